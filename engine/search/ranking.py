"""The order of places. docs/search.md explains the numbers."""

from collections.abc import Sequence
from typing import Literal

from engine.index.cards import PlaceCard
from engine.index.contents import NO_MEAL
from engine.search.meaning import WEAK
from engine.search.request import Request, Term
from engine.search.values import Sort
from storage.index.rows import Hit

Order = Sort | Literal["rising"]

PLACE_HALVES_AT_M = 1500
SOUGHT_HALVES_AT_M = 4000
AREA_HALVES_AT_M = 700
UNKNOWN_HOURS = 0.5
FAIR_CHOICE = 0.25
_DISHES_WEIGHED = 20
_SIDE_WORTH = 0.25
_FIT_POWER = 8
"""Fits lie close together: 0.8 takes nearly twice the share of reviews that 0.7 does. With no radius set,
a fair match next door must still have a chance against a perfect one across town."""


def worth(hit: Hit, order: Order) -> float:
    return {"best": hit.merit, "mentioned": hit.mentions, "gems": hit.gem, "rising": hit.rising}[order]


def nearness(metres: float, request: Request, order: Order, has_radius: bool) -> float:
    """Someone who sets a radius is content with anywhere inside it."""
    if order == "mentioned":
        return 1.0
    if request.keeps_to_an_area:
        # Anywhere inside an area will do, and little outside it.
        return 1 / (1 + (metres / AREA_HALVES_AT_M) ** 3)
    halving = SOUGHT_HALVES_AT_M if request.is_worth_a_trip else PLACE_HALVES_AT_M
    ride = 0 if has_radius or not request.wanted else (metres / request.reach_m) ** 3
    return 1 / (1 + metres / halving + ride)


def for_speciality(known_for: float, order: Order) -> float:
    """A dish counts for more at a place that is known for its kind."""
    return 0.1 + 0.9 * known_for**4 if order == "best" else 1.0


def for_the_kind(fit: float, order: Order) -> float:
    """Beside other wishes, a seafood place still comes before a cheaper one with a clam pizza."""
    return fit**10 if order == "best" else 1.0


def for_wishes(score: float, fit: float, has_dish: bool, order: Order, has_radius: bool) -> float:
    if order != "best":
        return score * (fit >= WEAK or fit)
    if has_dish:
        return float(score * (0.2 + fit) ** 1.5)
    return float(score**0.3 * fit ** (_FIT_POWER if has_radius else _FIT_POWER / 2))


def for_slight_wishes(fit: float, wishes: Sequence[Term], order: Order) -> float:
    return (
        float((1 + fit) ** (1 if all(term.is_slight for term in wishes) else 5)) if order == "best" else 1.0
    )


def choice_left(card: PlaceCard, ruled_out: int) -> float:
    """The share of a place's best dishes that a diet allows. The first, and the meals, count most."""
    best = [card.contents[number] for number in card.orders["best"][:_DISHES_WEIGHED]]
    weights = [(_SIDE_WORTH if held & NO_MEAL else 1) / (rank + 3) for rank, held in enumerate(best)]
    allowed = sum(weight for weight, held in zip(weights, best, strict=True) if not held & ruled_out)
    return allowed / sum(weights) if best else 0.0


def leaves_a_meal(card: PlaceCard, ruled_out: int) -> bool:
    return any(not card.contents[number] & (NO_MEAL | ruled_out) for number in card.orders["best"])


def for_a_diet(choice: float, caters: float, order: Order) -> float:
    """`caters` is how well known the place is for the diet."""
    return (min(choice, 0.6) + caters / 4) * (1 + 3 * caters) if order == "best" else 1.0
