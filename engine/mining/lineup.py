"""Settles a card as a whole: it leads with what the place is known for, and risks no repeat or non-dish."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.mining.dishes import DishGroup

Scores = NDArray[np.float64]
Marks = NDArray[np.bool_]

SURE_REPEAT = 0.4
_LEADERS, _CARD = 3, 8
_LEADERS_CAUTION, _CAUTION_PER_DOUBT = 0.25, 5.0
"""Among the leaders, heeding a faint doubt costs delight and averts few faults. A real one still decides."""
_CAUTION, _CARD_CAUTION, _FAME = 2.0, 60.0, 0.5
"""Past the leaders, dishes differ little in merit, so a small doubt or more fame is enough to decide."""
_WELL_KNOWN, _TAPER = 10, 3
"""That caution fades for the best known dishes, given about so many texts: to omit one is the worse fault."""
_OUTSHINING = 2.0
_RISK_BORNE, _RISK_PER_TEXT, _TOO_VAGUE = 0.04, 0.05, 0.8
_LEAST_STEP, _MOST_STEP = 0.01, 0.2
"""By what share a score lies below the one before it."""


def repeats_any(dish: DishGroup, others: Iterable[DishGroup]) -> bool:
    return any(dish.repeats.get(other, 0.0) >= SURE_REPEAT for other in others)


def _repeat_chances(dishes: Sequence[DishGroup]) -> Scores:
    numbers, chances = {dish: n for n, dish in enumerate(dishes)}, np.zeros((len(dishes), len(dishes)))
    for row, dish in zip(chances, dishes, strict=True):
        for other in dish.repeats.keys() & numbers.keys():
            row[numbers[other]] = dish.repeats[other]
    return chances


def in_turn(
    scores: Scores, fame: Scores, dishes: Sequence[DishGroup], liked: Marks, leading: Sequence[Marks]
) -> Scores:
    """Fills a card from the top. A score falls with the risk that its dish repeats one above, or is none.

    The liked come first. The leaders include a dish of each set in `leading`, and the first set leads.
    """
    repeats = _repeat_chances(dishes)
    # A dish answers for repeating a far better known one from the start, so it cannot take that one's place.
    outshines = (fame[:, None] >= _OUTSHINING * fame) & (liked[:, None] & (repeats < SURE_REPEAT))
    trust = (1 - np.array([dish.unclear for dish in dishes])) * (1 - repeats * outshines).prod(axis=0)
    texts = np.array([dish.texts() for dish in dishes])
    caution = _CAUTION + _CARD_CAUTION * (1 - fame * texts / (texts + _WELL_KNOWN)) ** _TAPER
    final, waiting, owed = np.zeros(len(dishes)), np.ones(len(dishes), bool), [s for s in leading if s.any()]
    above = scores.max()
    for rank in range(len(dishes)):
        if rank < _LEADERS:
            merit = scores * trust ** (_LEADERS_CAUTION + _CAUTION_PER_DOUBT * (1 - trust))
        else:
            merit = scores * (fame**_FAME * trust**caution if rank < _CARD else trust**_CAUTION)
        allowed = waiting & liked if (waiting & liked).any() else waiting
        if owed and (rank == 0 or _LEADERS - len(owed) <= rank < _LEADERS):
            allowed = owed[0]
        chosen = int(np.where(allowed, merit, -1).argmax())
        step = min(max(1 - merit[chosen] / above, _LEAST_STEP), _MOST_STEP)
        final[chosen] = above = above * (1 - step)
        waiting[chosen], owed = False, [marks for marks in owed if not marks[chosen]]
        if rank < _CARD:
            trust *= 1 - repeats[chosen] * ~outshines[chosen]
    return final


def fillers(ranked: Iterable[DishGroup]) -> set[DishGroup]:
    """Of dishes given best first, the doubtful ones that would only pad a short card."""
    card: list[DishGroup] = []
    padding = set()
    for dish in ranked:
        risk = 1 - (1 - dish.unclear) * math.prod(1 - dish.repeats.get(other, 0.0) for other in card)
        is_doubtful = risk >= _RISK_BORNE + _RISK_PER_TEXT * dish.texts() or dish.vagueness >= _TOO_VAGUE
        if _LEADERS <= len(card) < _CARD and is_doubtful:
            padding.add(dish)
        else:
            card.append(dish)
    return padding
