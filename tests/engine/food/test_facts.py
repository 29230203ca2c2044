import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.food.facts import FLESH, facts_of
from engine.food.facts.lexicon import EVERYTHING, MEAT, listed_terms
from engine.language import LANGUAGES
from engine.language.zh.gloss import listed_parts
from engine.search import Diet
from engine.search.exclusions import exclusions
from tests.engine.search.town import served


def facts(name):
    return facts_of([name])[0]


def possible(name):
    return {*facts(name).holds, *facts(name).may_hold}


@pytest.mark.parametrize(
    ("name", "held"),
    [
        ("Pad Thai", "peanut egg fish"),
        ("fettuccine", "gluten"),
        ("bacon cheeseburger", "pork beef dairy gluten"),
        ("oyster and mushroom soup", "shellfish"),
        ("pistacchio gelato", "tree_nut dairy"),
        ("湯包", "pork gluten"),
        ("茄紅素牛肉麵", "beef gluten"),
        ("宫保鸡丁", "poultry peanut"),
        ("蝦仁 fried rice", "shellfish egg"),
        ("vegan burger with bacon", "pork"),
        ("煙燻三紋魚", "fish"),
        ("腰果肉丁", "tree_nut pork"),
        ("黑麻麵", "sesame gluten"),
        ("雞扒意", "poultry gluten"),
        ("星州炒米", "pork shellfish"),
    ],
)
def test_what_a_dish_plainly_or_usually_holds(name, held):
    assert set(held.split()) <= set(facts(name).holds)


@pytest.mark.parametrize(
    ("name", "absent"),
    [
        ("eggplant", "egg"),
        ("oyster mushrooms", "shellfish"),
        ("coconut milk sorbet", "dairy"),
        ("root beer", "alcohol"),
        ("chicken burger", "beef"),
        ("fish tacos", "pork"),
        ("gluten-free pancakes", "gluten"),
        ("vegan mac and cheese", "dairy"),
        ("魚香茄子", "fish"),
        ("炒牛肝菌", "beef"),
        ("三杯田雞", "poultry"),
        ("全素蛋糕", "egg"),
    ],
)
def test_what_only_seems_to_be_there(name, absent):
    assert absent not in possible(name)


@pytest.mark.parametrize(
    ("vegetarian", "names"),
    [
        (True, "guacamole; hummus; coffee; veggie ramen; mushroom tacos; vegan chicken; 素水餃; 齋甜酸雞"),
        (False, "mushroom burger; beef and veggie soup; vegetarian and lamb combo; rabbit; 高麗菜水餃"),
        (None, "tacos; non-vegetarian thali; chicken curry (vegan); The Zorblax; avocado dream; 番茄麵"),
        (None, "七彩大雀巢; 粟米夢片; 金銀菠菜"),
    ],
)
def test_vegetarian(vegetarian, names):
    assert [name for name in names.split("; ") if facts(name).vegetarian is not vegetarian] == []


def test_an_unknown_dish_is_told_from_one_that_holds_nothing():
    assert possible("steamed rice") == set()
    assert possible("The Zorblax") == possible("") == EVERYTHING


def test_a_strange_word_leaves_the_sauce_in_doubt_but_not_a_named_meat():
    assert possible("chicken zorblax") >= EVERYTHING - MEAT | {"poultry"}
    assert "lamb" not in possible("chicken zorblax")


def test_every_chinese_name_of_a_fish_is_read_as_seafood():
    fishes = [
        word for word, part in listed_parts().items() if word.endswith("鱼") and "mock" not in part.english
    ]
    assert len(fishes) > 50
    assert [fish for fish in fishes if facts(fish).vegetarian is not False] == []


def test_the_model_guesses_at_words_that_no_list_has():
    assert "poultry" in facts("chickenfillets").holds


@pytest.mark.parametrize(
    ("name", "course"),
    [
        ("chicken salad sandwich", "main"),
        ("steak with fries", "main"),
        ("coffee ribs", "main"),
        ("crab cakes", "starter"),
        ("garlic fries", "side"),
        ("coffee ice cream", "dessert"),
        ("芒果冰", "dessert"),
        ("珍珠奶茶", "drink"),
    ],
)
def test_course(name, course):
    assert facts(name).course == course


@pytest.mark.parametrize(
    ("diet", "kept", "gone"),
    [
        ("no:coconut", "pad thai; katsu curry", "green curry; khao soi; tom kha gai; laksa"),
        ("vegan", "baguette", "Viennese bread; brioche; milk toast; 維也納麵包; 生吐司"),
        ("allergy:dairy", "steamed rice", "chicken salad; creamy chicken salad; coleslaw"),
        ("no:starch", "ribeye steak", "chicken curry; panang beef"),
    ],
)
def test_a_diet_knows_what_a_dish_has_unsaid(diet, kept, gone):
    allows = exclusions(Diet.of(diet)).allows
    assert [name for name in f"{kept}; {gone}".split("; ") if allows(served(name))] == kept.split("; ")


def test_an_allergy_heeds_how_a_dish_is_described():
    allows = exclusions(Diet.of("allergy:dairy")).allows
    assert [allows(served("guacamole", descriptors=(word,))) for word in ("fresh", "creamy")] == [True, False]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lexicon_names_only_known_contents(language):
    for name, term in listed_terms(language):
        assert term.holds | term.may_hold | term.usually | term.perhaps <= EVERYTHING, name


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_no_other_words_hide_a_named_meat(words):
    found = facts(f"{words}, with roast pork")
    assert "pork" in found.holds
    assert found.vegetarian is False
    assert not FLESH.intersection(found.holds).intersection(found.may_hold)


@pytest.mark.parametrize(
    ("name", "content"),
    [("蝦仁素炒麵", "shellfish"), ("鹹魚花腩煲", "pork"), ("粟米現塊", "fish"), ("芝士丸", "fish")],
)
def test_a_meat_is_not_lost_among_other_words(name, content):
    assert content in facts_of([name])[0].holds


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("雞/牛/魑炒飯", "pork"),
        ("粟米寶塊", "fish"),
        ("大拉皮", "peanut"),
        ("雞絲蕎麵", "peanut"),
        ("冒菜", "peanut"),
    ],
)
def test_what_a_name_leaves_open_is_not_ruled_out(name, content):
    (facts,) = facts_of([name])
    assert content in facts.holds + facts.may_hold


@pytest.mark.parametrize("name", ["蒸魚頭腩", "牛油蝦", "羊腩煲"])
def test_butter_and_another_animals_belly_are_no_beef(name):
    assert "beef" not in facts_of([name])[0].holds
