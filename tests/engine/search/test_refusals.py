import pytest

from engine.search import Context, Diet
from tests.engine.search.town import asked, eatery
from tests.made_up import HOME, dish_names, place_names


def values(terms):
    return {term.value for term in terms}


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("豬羊都不吃", "no:lamb no:pork"),
        ("不吃牛羊豬", "no:beef no:lamb no:pork"),
        ("我只吃魚不吃別的肉", "no:meat"),
        ("I don't eat any meat other than fish", "no:meat"),
        ("no meat except chicken", "no:beef no:duck no:lamb no:other_meat no:pork"),
        ("除了海鮮以外 肉也不吃", "no:meat no:seafood"),
        ("anything except fish", "no:fish"),
        ("碳水要少", "no:starch"),
        ("go easy on the cheese", "no:cheese"),
        ("low on cash", ""),
        ("no raw stuff or soft cheese", "no:cheese no:raw"),
        ("no pork or anything with shellfish in it", "no:pork no:shellfish"),
        ("steak and some veg", ""),
        ("nothing fried, my stomach is upset", "no:fried"),
        ("腸胃不舒服 不要炸的", "no:fried"),
        ("no spicy, it makes my throat close up", "allergy:spicy"),
        ("no crab today, my lips swell", "allergy:crab"),
        ("I quit drinking", "no:alcohol"),
        ("I stopped drinking milk", "no:dairy"),
        ("I want shrimp but my son is allergic to shellfish", "allergy:shellfish"),
        ("I'm vegan, my friend wants steak", "vegan"),
    ],
)
async def test_just_what_is_refused_is_left_out(town, typed, codes):
    request = await town.parse(typed, HOME)
    assert " ".join((request.diet | request.own_diet).codes) == codes


@pytest.mark.parametrize(
    ("typed", "refused"),
    [
        ("I don't want a chain or a mall restaurant", "mall"),
        ("not a bar or a noisy pub", "bar"),
        ("nothing fancy, dont wanna dress up or spend a lot", "upscale"),
        ("不要再給我日式的", "japanese"),
    ],
)
async def test_a_negation_reaches_all_that_follows_it(town, typed, refused):
    request = await town.parse(typed, HOME)
    assert refused in values(request.ruled_out) - values(request.wanted)


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("not too loud italian", {"quiet", "italian"}),
        ("no wait brunch", {"no_wait", "brunch"}),
        ("不用爬樓梯的", {"accessible"}),
        ("I don't drink, dinner with good drinks", {"dinner"}),
    ],
)
async def test_what_a_refusal_asks_for_is_wanted(town, typed, wanted):
    request = await town.parse(typed, HOME)
    assert (values(request.wanted), request.ruled_out) == (wanted, ())


async def test_to_refuse_one_sort_of_a_dish_keeps_the_others(town):
    assert "margherita pizza" in dish_names((await asked(town, "pizza, not deep dish")).picks)


async def test_a_restaurant_can_be_refused(town):
    assert "Tonbo" not in place_names((await asked(town, "ramen, just not tonbo")).picks)


async def test_a_refusal_that_is_not_understood_is_kept_to_be_told(town):
    assert [term.kind for term in (await town.parse("沒有中藥味的牛肉麵", HOME)).ruled_out] == ["words"]


@pytest.mark.parametrize(
    ("typed", "catered"),
    [
        ("dinner for 12, two are vegetarian", "vegetarian"),
        ("my sister is vegan but I want steak", "vegan"),
        ("我們有葷有素", "vegetarian"),
        ("我想吃辣但我男友不能吃辣", "mild"),
    ],
)
async def test_a_mixed_table_hides_nothing(town, typed, catered):
    request = await town.parse(typed, HOME)
    assert catered in values(request.wanted)
    assert not request.diet | request.own_diet


async def test_ones_own_allergy_lasts_whoever_comes_along(town):
    request = await town.parse("a place for my kids, I'm allergic to sesame", HOME)
    assert request.own_diet.codes == ("allergy:sesame",)


async def test_one_meat_can_be_let_back_in(finder_of):
    town = finder_of(eatery("Spit", "roast chicken", "pork chop"))
    last = await town.parse("no meat", HOME)
    request = await town.parse("actually chicken is fine", HOME, Context(last))
    shown = dish_names([await town.place("Spit", diet=last.diet - request.lifted)])
    assert (shown, request.wanted) == (["roast chicken"], ())


def test_an_allergy_to_meat_is_not_narrowed():
    assert Diet.of("allergy:meat") - Diet.of("no:chicken") == Diet.of("allergy:meat")


async def test_less_heat_is_not_none(town):
    last = await town.parse("something spicy", HOME)
    request = await town.parse("a bit less spicy", HOME, Context(last))
    assert ("spicy" in values(request.wanted), bool(request.diet)) == (True, False)


@pytest.mark.parametrize(
    "refusal", ["but not near Heron Square", "just not by the Heron Square", "not in the Heron Square"]
)
async def test_a_refused_area_is_left_out(town, refusal):
    assert "Pier Grill" in place_names((await asked(town, "a burger", size=20)).picks)
    answer = await asked(town, f"a burger, {refusal}", size=20)
    assert (answer.request.where, "Pier Grill" in place_names(answer.picks)) == (None, False)


async def test_a_diet_that_rules_out_a_kind_of_place_leaves_it_out(town):
    assert "Forno Rosso" in place_names((await asked(town, "good for kids")).picks)
    assert "Forno Rosso" not in place_names((await asked(town, "good for kids, I'm keto")).picks)


async def test_an_allergy_told_beside_children_is_ones_own(town):
    request = await town.parse("a nice spot for the children, I'm allergic to sesame", HOME)
    assert request.own_diet.codes == ("allergy:sesame",)


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("紅燒牛肉麵", "不要牛肉麵", set()),
        ("ramen", "not japanese", set()),
        ("pizza", "no pepperoni pizza", {"pizza"}),
        ("thai for breakfast", "make it dinner instead", {"thai", "dinner"}),
    ],
)
async def test_a_follow_up_drops_only_what_it_contradicts(town, first, second, left):
    request = await town.parse(second, HOME, Context(await town.parse(first, HOME)))
    assert values(request.wanted) == left


@pytest.mark.parametrize(
    ("typed", "allergies"),
    [
        ("noodles spicy enough to make me sweat", set()),
        ("spicy food makes me break out in a rash", {"spicy"}),
    ],
)
async def test_a_wish_to_suffer_from_chilli_is_no_allergy(town, typed, allergies):
    assert (await town.parse(typed, HOME)).own_diet.allergies == allergies


async def test_to_refuse_noise_is_to_ask_for_quiet(town):
    assert place_names((await asked(town, "anywhere that isn't loud")).picks) == ["Kiln"]


@pytest.mark.parametrize(
    "typed", ["had sushi yesterday so no japanese today", "what is good on Quince Street"]
)
async def test_a_new_request_leaves_the_last_food_behind(town, typed):
    request = await town.parse(typed, HOME, Context(await town.parse("thai", HOME)))
    assert not request.wanted and (request.ruled_out or request.where)


async def test_an_area_of_an_earlier_request_is_only_where_to_start(town):
    first = await town.parse("what is good near Heron Square", HOME)
    request = await town.parse("we need a place for a date", HOME, Context(first))
    assert request.where.position == first.where.position
    assert place_names((await town.answer(request, HOME)).picks) == ["Kiln"]


@pytest.mark.parametrize(
    ("typed", "left"), [("not that one", "Slurp Shack"), ("anywhere except Slurp Shack", "Tonbo")]
)
async def test_refusing_one_place_keeps_the_rest_of_its_list(town, typed, left):
    context = Context(await town.parse("ramen", HOME), ("Tonbo", "Slurp Shack"))
    answer = await town.answer(await town.parse(typed, HOME, context), HOME)
    assert place_names(answer.picks) == [left]


async def test_a_booking_is_asked_of_the_bot_and_not_of_a_listed_place(town):
    assert (await town.parse("可以幫我訂位嗎", HOME, Context(shown=("Tonbo", "Kiln")))).act == "help"
