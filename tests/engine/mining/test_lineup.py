import numpy as np

from engine.language import ENGLISH
from engine.mining.dishes import DishGroup
from engine.mining.lineup import in_turn
from engine.mining.mentions import Mention


def dish(name, texts, unclear=0.0):
    mentions = [Mention(number, 0, 1, name, 1, 1, 1, 0) for number in range(texts)]
    return DishGroup(ENGLISH, name, mentions, unclear=unclear)


def card(dishes, scores):
    texts = np.array([each.texts() for each in dishes])
    final = in_turn(np.array(scores), texts / texts.max(), dishes, np.ones(len(dishes), bool), [])
    return [dishes[number].name for number in np.argsort(-final)]


LEADERS = [dish(name, 100) for name in ("pho", "bun cha", "banh xeo")]


def test_a_small_doubt_costs_a_rare_dish_its_place_but_not_a_famous_one():
    for texts, fourth in ((10, "flan"), (100, "claypot")):
        dishes = [*LEADERS, dish("claypot", texts, unclear=0.1), dish("flan", 7)]
        assert card(dishes, [0.9, 0.9, 0.9, 0.5, 0.5])[3] == fourth


def test_of_two_that_may_be_one_the_far_better_known_stays():
    famous, rare = dish("beef noodles", 90), dish("beef soup", 10)
    famous.repeats[rare] = rare.repeats[famous] = 0.3
    assert card([*LEADERS[:2], famous, rare], [0.9, 0.9, 0.5, 0.6])[2] == "beef noodles"


def test_a_faint_doubt_does_not_keep_a_better_dish_from_the_leaders():
    for unclear, third in ((0.04, "claypot"), (0.3, "flan")):
        dishes = [*LEADERS[:2], dish("claypot", 40, unclear), dish("flan", 40)]
        assert card(dishes, [0.9, 0.9, 0.63, 0.6])[2] == third
