import math

import numpy as np
import pytest

from engine.mining.embedding import DIMENSIONS, Space, dish_token, paper_scores
from engine.mining.lexicon import Lexicon, grow_lexicon
from tests.engine.mining.kitchen import many, mined

# From (1, 0) these lie 2, 1 and √2 away.
POSITIVES = np.array([[-1, 0], [0.5, math.sqrt(3) / 2], [0, 1]], np.float32)


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([1], 1.0),
        ([0, 0, 1], 0.679623),  # 3 / (1 + √2 + 2)
        ([0.5, 0.25, 0.25], 0.877013),  # 0.5 + 0.25 · 2 / (1 + √2) + 0.25 · 0.679623
        ([0, 1, 0, 7], 0.828427),  # there is no fourth word
        ([], 0.0),
    ],
)
def test_the_papers_score_matches_values_worked_by_hand(weights, expected):
    [scores] = paper_scores(np.array([[1, 0]], np.float32), POSITIVES, weights)
    assert scores == pytest.approx([expected], 1e-5)


def test_the_same_dish_at_two_places_is_two_tokens():
    assert dish_token("Country Pate", "a") == "Country-Pate_a" != dish_token("Country Pate", "b")


def test_weights_and_another_lexicon_reach_the_score():
    reviews = many(6, "The pho was great, fragrant and delicious.")
    [usual] = mined(reviews, weights=[2]).dishes
    [other] = mined(reviews, positive_words=["fragrant"]).dishes
    assert usual.custom == pytest.approx(2 * usual.nearest)
    assert usual.nearest > usual.average
    assert other.nearest == pytest.approx(other.average)


def test_the_lexicon_grows_by_nearness_on_the_side_that_verdicts_confirm():
    angles = {"tasty": 0, "bland": 1.5, "moreish": 0.1, "zingy": 0.5, "gluey": 0.2, "plated": 0.05, "rice": 0}
    vectors = np.zeros((len(angles), DIMENSIONS), np.float32)
    vectors[:, :2] = [(math.cos(angle), math.sin(angle)) for angle in angles.values()]
    space = Space({word: row for row, word in enumerate(angles)}, vectors)
    likings = {"zingy": 0.9, "moreish": 0.9, "gluey": -0.8, "plated": 0.3, "rice": 0.9}
    grown = grow_lexicon(space, Lexicon(["tasty"], ["bland"]), likings, barred={"rice"})
    assert grown == Lexicon(["tasty", "moreish", "zingy"], ["bland", "gluey"])


def test_the_landscape_has_dishes_among_words_as_they_were_written():
    found = mined([*many(8, "小籠包很好吃，推薦。"), *many(8, "炒飯很難吃，失望。")])
    assert {("推薦", True), ("難吃", False)} <= {(mark.word, mark.praises) for mark in found.landmarks}
    assert all(0 <= axis <= 1 for dish in found.dishes for axis in dish.point)
