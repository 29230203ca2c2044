import pytest

from engine.search import Context
from tests.engine.search.town import asked
from tests.made_up import HOME, place_names


@pytest.mark.parametrize(
    ("typed", "dish"),
    [
        ("pizza with pepperoni", "pepperoni pizza"),
        ("a kebab with lamb", "lamb kebab"),
        ("牛肉麵要紅燒的", "紅燒牛肉麵"),
    ],
)
async def test_what_is_said_of_a_dish_chooses_its_kind(town, typed, dish):
    answer = await asked(town, typed)
    assert ([each.name for pick in answer.picks for each in pick.dishes], answer.unmet) == ([dish], ())


async def test_an_ingredient_of_a_dish_is_not_sought_by_itself(town):
    assert place_names((await asked(town, "pizza with salmon")).picks) == ["Forno Rosso"]


async def test_two_dishes_are_both_sought(town):
    assert set(place_names((await asked(town, "pizza or falafel")).picks)) == {"Forno Rosso", "Olive Branch"}


@pytest.mark.parametrize(
    ("typed", "place"), [("what about tiramisu", "Forno Rosso"), ("what about hummus", "Olive Branch")]
)
async def test_another_dish_is_asked_of_the_open_place_only_if_it_has_it(town, typed, place):
    request = await town.parse(typed, HOME, Context(place="Forno Rosso"))
    answer = await town.answer(request, HOME)
    assert (request.act == "place", place_names(answer.picks)) == (place == "Forno Rosso", [place])


async def test_a_dish_on_the_side_does_not_describe_the_main_one(town):
    request = await town.parse("pizza with garlic shrimp and a side of focaccia", HOME)
    assert "focaccia" not in request.wanted[0].details


async def test_a_kind_of_place_must_be_of_the_cuisine_named(town):
    answer = await asked(town, "thai pizzeria")
    assert place_names(answer.picks) == ["Siam Orchid"]


async def test_a_flavour_in_a_follow_up_chooses_the_kind_of_the_last_dish(town):
    request = await town.parse("with miso instead", HOME, Context(await town.parse("ramen", HOME)))
    assert place_names((await town.answer(request, HOME)).picks) == ["Slurp Shack"]
    assert [term.details for term in request.wanted] == [("miso",)]


@pytest.mark.parametrize(("typed", "wanted"), [("thai instead", "thai"), ("what about lamb", "lamb")])
async def test_another_food_in_a_follow_up_replaces_the_last_dish(town, typed, wanted):
    request = await town.parse(typed, HOME, Context(await town.parse("pizza", HOME)))
    assert [term.value for term in request.wanted] == [wanted]
