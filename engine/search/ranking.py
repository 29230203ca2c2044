"""The order of places and of dishes. docs/search.md explains the numbers."""

import math
from collections.abc import Iterable
from typing import Literal

from engine.search.values import Dish, Ranking, Sort
from storage.index.rows import Hit

Order = Sort | Literal["rising"]

HOTTEST = 2000
MOST_PRAISED = 300
PLACE_HALVES_AT_M = 1500
# People go further for a dish that they have asked for.
DISH_HALVES_AT_M = 4000
WITHOUT_DISHES = 0.6
UNKNOWN_HOURS = 0.5
NOT_RECOMMENDED = 0.5


def place_merit(texts: int, praise: float, has_dishes: bool) -> float:
    heat = min(1.0, math.log1p(texts) / math.log1p(HOTTEST))
    return (heat + praise) / 2 * (1 if has_dishes else WITHOUT_DISHES)


def dish_merit(dish: Dish) -> float:
    """For comparing places by one dish. Its `best` score would say how it stands among its own place's."""
    liked = (dish.praised + 1) / (dish.praised + dish.complained + 3)
    backing = min(1.0, math.log(2 + dish.praised) / math.log(MOST_PRAISED))
    return liked**2 * backing * (1 if dish.recommended else NOT_RECOMMENDED)


def score(hit: Hit, order: Order, metres: float) -> float:
    if order == "mentioned":
        return hit.mentions
    worth = hit.merit if order == "best" else hit.gem if order == "gems" else hit.rising
    return worth / (1 + metres / (DISH_HALVES_AT_M if hit.dish else PLACE_HALVES_AT_M))


def ranked(dishes: Iterable[Dish], ranking: Ranking) -> tuple[Dish, ...]:
    if ranking == "best":
        return tuple(sorted(dishes, key=lambda dish: (not dish.recommended, -dish.best)))
    # Ties go by name, or another ranking would borrow the order of `best`.
    return tuple(sorted(dishes, key=lambda dish: (-dish.score(ranking), dish.name)))


def dish_orders(dishes: list[Dish]) -> dict[str, list[int]]:
    """Which of a place's dishes, given best first, each view shows."""
    liked = [n for n, dish in enumerate(dishes) if dish.recommended and not dish.skip]
    by_mentions = sorted(range(len(dishes)), key=lambda n: -dishes[n].reviews)
    return {
        "best": liked,
        "mentioned": [n for n in by_mentions if not dishes[n].skip],
        "gems": sorted((n for n in liked if dishes[n].gem > 0), key=lambda n: -dishes[n].gem),
        "vegetarian": [n for n, dish in enumerate(dishes) if dish.vegetarian],
        "skip": [n for n in by_mentions if dishes[n].skip],
    }
