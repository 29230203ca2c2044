import datetime

import pytest

from engine.mining.documents import Writing
from storage.records import Text
from tests.engine.mining.kitchen import TODAY, counts, many, mined, names


def test_two_reviews_do_not_beat_two_hundred():
    reviews = [
        *many(180, "The lasagna was delicious.", stars=4),
        *many(20, "The lasagna was bland.", stars=3),
        *many(2, "The tiramisu was the best thing ever, amazing!", stars=5),
    ]
    assert names(mined(reviews)) == ["Lasagna", "Tiramisu"]


def test_the_dish_that_a_place_is_known_for_leads_a_drink_that_pleases_more():
    reviews = [
        *many(50, "The burrito was delicious.", stars=5),
        *many(8, "The burrito was bland.", stars=2),
        *many(20, "The horchata was amazing!", stars=5),
    ]
    assert names(mined(reviews)) == ["Burrito", "Horchata"]


def test_the_signature_leads_dishes_that_please_more():
    others = ("garlic noodles", "papaya salad", "shaking beef", "lemongrass chicken")
    reviews = [
        *many(60, "The pho was good.", stars=3),
        *(review for name in others for review in many(30, f"The {name} was amazing!", stars=5)),
    ]
    assert names(mined(reviews))[0] == "Pho"


def test_a_main_comes_before_a_drink_except_where_drinks_are_the_point():
    both = [*many(10, "The mojito was delicious."), *many(9, "The meatloaf was delicious.")]
    mains = [*many(20, "The lasagna was delicious."), *many(8, "The pot roast was delicious.")]
    drinks = [*many(20, "The negroni was delicious."), *many(8, "The daiquiri was delicious.")]
    assert names(mined(both + mains))[:2] == ["Lasagna", "Meatloaf"]
    assert names(mined(both + drinks))[:2] == ["Negroni", "Mojito"]


def test_what_comes_free_ranks_below_what_is_ordered():
    reviews = [*many(12, "The free cheese bread was delicious."), *many(10, "The feijoada was delicious.")]
    assert names(mined(reviews)) == ["Feijoada", "Cheese bread"]


def test_one_lukewarm_mention_recommends_nothing():
    reviews = ["The goulash was decent.", "The schnitzel was absolutely delicious!"]
    assert {dish.name: dish.recommended for dish in mined(reviews).dishes} == {
        "Schnitzel": True,
        "Goulash": False,
    }


def test_a_much_mentioned_bad_dish_is_one_to_skip():
    reviews = [*many(40, "The nachos were soggy."), *many(8, "Loved the nachos."), *many(4, "Great churros!")]
    churros, nachos = mined(reviews).dishes
    assert (churros.name, churros.recommended, churros.skip) == ("Churros", True, False)
    assert (nachos.praised, nachos.complained, nachos.recommended, nachos.skip) == (8, 40, False, True)


def test_a_handful_of_complaints_against_some_praise_is_no_reason_to_skip():
    [dish] = mined([*many(5, "The nachos were soggy."), *many(2, "The nachos were delicious.")]).dishes
    assert (dish.complained, dish.recommended, dish.skip) == (5, False, False)


def test_a_repeated_review_counts_once():
    found = mined(["The gumbo is amazing."] * 30 + ["the gumbo is  AMAZING"] + many(3, "Great cornbread."))
    assert list(counts(found).items()) == [("Cornbread", 3), ("Gumbo", 1)]
    assert found.hotness == 4


def test_a_translation_and_its_original_count_once_and_the_original_is_quoted():
    both = "(Translated by Google) The beef noodle soup is delicious\n\n(Original)\n牛肉麵非常好吃"
    [dish] = mined([both, "牛肉麵非常好吃"]).dishes
    assert (dish.name, dish.reviews, dish.quotes[0].text) == ("牛肉麵", 1, "牛肉麵非常好吃")


def test_a_machine_translation_is_counted_but_never_quoted():
    [dish] = mined(["(由Google提供翻譯)小籠包很好吃\n\n(原始評論)\nThesoupdumplingsaredelicious"]).dishes
    assert (dish.praised, dish.quotes) == (1, ())


def test_stars_tell_equally_praised_dishes_apart():
    reviews = [*many(30, "The falafel was good.", stars=3), *many(30, "The shawarma was good.", stars=5)]
    assert names(mined(reviews)) == ["Shawarma", "Falafel"]


def test_old_praise_fades_but_does_not_vanish():
    long_ago = TODAY - datetime.timedelta(days=3000)
    reviews = [*many(14, "Great gnocchi.", date=long_ago), *many(10, "Great risotto.", date=TODAY)]
    assert names(mined(reviews)) == ["Risotto", "Gnocchi"]
    assert names(mined(reviews, max_age_days=730)) == ["Risotto"]


def test_sponsored_posts_weigh_less():
    paid = [Writing(text, from_post=True, sponsored=True) for text in many(5, "蛋餅很好吃。")]
    unpaid = [Writing(text, from_post=True) for text in many(4, "蘿蔔糕很好吃。")]
    assert names(mined(paid + unpaid)) == ["蘿蔔糕", "蛋餅"]


def test_the_top_does_not_hold_a_dish_and_its_own_family():
    reviews = [
        *many(30, "The katsu curry is great."),
        *many(30, "The beef curry is great."),
        *many(30, "The curry is great."),
        *many(25, "The gyoza are great."),
    ]
    assert set(names(mined(reviews))[:3]) == {"Katsu curry", "Beef curry", "Gyoza"}


def test_evidence_is_counted_quoted_linked_and_described():
    reviews = [
        *many(
            4,
            "Parking is hard. The fried chicken was crispy and not greasy! We left at ten.",
            url="https://a.example/1",
        ),
        Text("x", "I got the fried chicken. It was bland.", url="https://a.example/2", date=TODAY),
    ]
    [dish] = mined(reviews).dishes
    assert (dish.praised, dish.complained, dish.descriptors) == (4, 1, ("crispy",))
    assert dish.quotes[0].text == "The fried chicken was crispy and not greasy!"
    assert dish.quotes[-1][:4] == (
        "I got the fried chicken. It was bland.",
        False,
        "https://a.example/2",
        TODAY,
    )


def test_a_quote_from_an_endless_sentence_is_short_and_keeps_the_dish():
    text = (
        "so we walked in and sat down " * 20 + "and the paella was so delicious " + "and then we talked " * 20
    )
    [quote] = mined([text]).dishes[0].quotes
    assert "the paella was so delicious" in quote.text
    assert len(quote.text) < 160


def test_a_run_repeats_exactly():
    reviews = [*many(9, "The pho was great but the spring rolls were bland."), *many(7, "滷肉飯很好吃。")]
    assert mined(reviews) == mined(reviews)


def test_a_place_whose_texts_name_no_dish_is_still_counted():
    found = mined(["Nice view.", "👍", "とても美味しかったです"])
    assert (found.hotness, found.dishes) == (3, ())


def praise_for(**dishes):
    return [
        review
        for name, count in dishes.items()
        for review in many(count, f"The {name.replace('_', ' ')} was delicious.", stars=5)
    ]


def test_what_may_be_a_commoner_dish_by_another_name_goes_after_the_distinct_ones():
    found = mined(praise_for(kalbi=30, short_ribs=18, bibimbap=12, japchae=10, seafood_pancake=8))
    assert names(found)[0] == "Kalbi"
    assert [(dish.name, dish.recommended) for dish in found.dishes[4:]] == [("Short ribs", True)]


def test_dishes_of_one_family_with_different_fillings_keep_their_places():
    found = mined(praise_for(fish_tacos=30, carnitas_tacos=25, guacamole=8, churros=6))
    assert names(found)[:2] == ["Fish tacos", "Carnitas tacos"]


def test_a_dish_is_known_by_the_names_of_its_repeats_too():
    others = {"bibimbap": 26, "japchae": 10}
    assert names(mined(praise_for(kalbi=22, **others)))[0] == "Bibimbap"
    assert names(mined(praise_for(kalbi=22, galbi_short_ribs=20, **others)))[0] != "Bibimbap"


def test_a_clear_name_does_not_give_way_to_kinds_that_hardly_anyone_names():
    found = mined(praise_for(souffle=8, lemon_souffle=2, chocolate_souffle=2, onion_soup=3))
    assert (names(found)[0], found.dishes[0].broad) == ("Souffle", False)


def test_a_bar_that_is_all_about_one_drink_shows_a_kind_of_it():
    reviews = praise_for(meatballs=20, caesar_salad=18, chicken_wings=16, calamari=14, pear_cider=10)
    assert "Pear cider" not in names(mined(reviews))[:3]
    assert "Pear cider" in names(mined(reviews + many(90, "They have so much cider on tap.")))[:3]


def test_a_short_card_is_not_padded_with_a_little_praised_repeat():
    found = mined(praise_for(kalbi=30, bibimbap=12, japchae=10, short_ribs=3, seafood_pancake=2))
    assert [dish.name for dish in found.dishes if dish.broad] == ["Short ribs"]
    assert names(found)[-1] == "Short ribs"


def test_a_part_of_other_dishes_is_not_listed_beside_them():
    reviews = [
        *praise_for(miso_ramen=12, tonkotsu_ramen=7, gyoza=8, matcha_pudding=4),
        *many(5, "I had the miso ramen. The noodles were springy and delicious."),
    ]
    listed = {dish.name for dish in mined(reviews).dishes if not dish.broad}
    assert listed == {"Miso ramen", "Tonkotsu ramen", "Gyoza", "Matcha pudding"}


@pytest.mark.parametrize(
    ("whole", "kinds"),
    [("pizza", ["clam pizza", "sausage pizza"]), ("cocktails", ["negroni", "daiquiri"])],
)
def test_a_kind_of_what_the_place_is_known_for_is_in_the_top_three(whole, kinds):
    others = praise_for(meatballs=20, caesar_salad=18, tiramisu=16, chicken_wings=14, calamari=12, nachos=10)
    own = [review for kind in kinds for review in many(8, f"The {kind} was good.", stars=4)]
    known_for = many(60, f"Come for the {whole}, so good.", stars=4)
    assert not {name.lower() for name in names(mined(others + own))[:3]} & set(kinds)
    assert {name.lower() for name in names(mined(others + own + known_for))[:3]} & set(kinds)


@pytest.mark.parametrize("aside", ["My friend ordered the tiramisu.", "The tiramisu was dry and bland."])
def test_a_dish_that_its_one_post_does_not_praise_is_left_out(aside):
    text = Text("1", f"The lasagna was absolutely delicious. {aside}")
    assert names(mined([text])) == ["Lasagna", "Tiramisu"]
    assert names(mined([Writing(text, from_post=True)])) == ["Lasagna"]


def test_what_is_most_named_is_in_the_top_three_though_its_kinds_split_the_count():
    others = praise_for(bibimbap=30, japchae=26, kalbi=24, seafood_pancake=22)
    kinds = ("soft tofu soup", "kimchi tofu soup", "beef tofu soup", "tofu soup")
    soups = [many(12, f"The {kind} was good.", stars=4) for kind in kinds]
    for named, expected in ((soups[:2], 0), (soups, 1)):
        top = names(mined(others + [review for own in named for review in own]))[:3]
        assert sum("tofu soup" in name for name in top) == expected


def test_kinds_of_a_side_do_not_add_up_to_a_place_in_the_top_three():
    mains = praise_for(lasagna=24, meatloaf=22, pot_roast=20)
    kinds = ("garlic fries", "truffle fries", "fries")
    fries = [review for kind in kinds for review in many(12, f"The {kind} were good.", stars=4)]
    assert set(names(mined(mains + fries))[:3]) == {"Lasagna", "Meatloaf", "Pot roast"}


def test_a_seldom_named_kind_is_in_the_top_three_where_diners_speak_of_little_else():
    reviews = praise_for(meatballs=16, caesar_salad=15, chicken_wings=14, calamari=13, pear_cider=3)
    assert "Pear cider" in names(mined(reviews + many(90, "They have so much cider on tap.")))[:3]


def test_a_side_that_is_named_well_above_any_main_is_in_the_top_three():
    mains = praise_for(lasagna=30, meatloaf=30, pot_roast=30)
    for texts, expected in ((30, False), (38, True)):
        top = names(mined(mains + many(texts, "The hush puppies were good.", stars=3)))[:3]
        assert ("Hush puppies" in top) == expected
