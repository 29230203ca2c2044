"""Settles what a place is known for, as sets of dishes: its top three must hold one of each."""

from collections.abc import Sequence
from itertools import islice
from operator import itemgetter

import numpy as np

from engine.mining.dishes import DishGroup
from engine.mining.dishes.kinds import named_kinds
from engine.mining.lineup import Marks, Scores

SAME_DISH = 0.6
_AS_GOOD_A_CLAIM, _LEADING_KINDS = 0.65, 2
_EVIDENCE_LOST_TO_KIND, _EVIDENCE_LOST_TO_FAME = 0.45, 0.3
_ALL_THE_TALK = 2.0
"""A speciality's texts, against those of the commonest other dish."""
_WHOLES, _VAGUE_WHOLE = 12, 0.6
"""How many names are weighed as the most named thing, and what a vague one such as "salad" loses."""
_KINDS_OF_SIDE, _ONE_SIDE = 0.5, 0.75
"""What is left of a side's or a drink's texts. Kinds of fries add up anywhere; one side seldom stands out."""


def _clearness(dish: DishGroup) -> float:
    return (1 - _VAGUE_WHOLE * min(1, dish.vagueness)) * (1 - dish.unclear)


def _most_named(every: Sequence[DishGroup], aside: dict[DishGroup, float]) -> set[DishGroup]:
    """The names and kinds of the one thing that most texts name. Counted apart, none of them may lead."""
    claims = []
    for whole, kinds in islice(named_kinds(every), _WHOLES):
        own = [whole, *kinds]
        same = (other for dish in own for other, chance in dish.repeats.items() if chance >= SAME_DISH)
        members = {*own, *same}
        texts = len(frozenset().union(*(dish.documents() for dish in members)))
        # A broad name has no rank, and so no course but that of its kinds.
        minor = next((aside[dish] for dish in own if dish in aside), 0.0)
        claims.append((texts * _clearness(whole) * _KINDS_OF_SIDE**minor, members))
    return max(claims, key=itemgetter(0))[1]


def _is_all_the_talk(every: Sequence[DishGroup]) -> bool:
    """Whether diners speak of the speciality, by its broad name or by its kinds, and of little else."""
    special = [dish for dish in every if dish.is_speciality]
    by_kinds = sum(dish.texts() + dish.inherited for dish in special if not dish.is_broad)
    others = (dish.texts() + dish.inherited for dish in every if not (dish.is_speciality or dish.is_broad))
    return max([by_kinds, *(dish.texts() for dish in special)]) >= _ALL_THE_TALK * max(others, default=0)


def known_for(
    every: Sequence[DishGroup], claims: Scores, evidence: Scores, aside: Scores, distinct: Marks
) -> list[Marks]:
    """Its signatures, the kinds of its speciality, the names of what is most named, and its commonest dish.

    The dishes come commonest first. The arrays are of those that are not broad.
    """
    dishes = [dish for dish in every if not dish.is_broad]
    signature = distinct & (claims > 0) & (claims >= _AS_GOOD_A_CLAIM * claims[distinct].max(initial=0))
    lost = evidence.max() - evidence
    kinds = distinct & np.array([dish.is_speciality for dish in dishes])
    # A kind that hardly anyone names would be a poor guide, but a cider bar's card must hold a cider.
    backed = kinds & (lost <= _EVIDENCE_LOST_TO_KIND)
    if backed.any() or not _is_all_the_talk(every):
        kinds = backed
    most_named = _most_named(every, dict(zip(dishes, aside.tolist(), strict=True)))
    attested = distinct & (lost <= _EVIDENCE_LOST_TO_FAME)
    famed = attested & np.array([dish in most_named for dish in dishes])
    # One dish can make a place's name though it is a side, or the kinds of another add up to more.
    named = distinct * _ONE_SIDE**aside * [dish.texts() * _clearness(dish) for dish in dishes]
    return [
        signature,
        *(own & (signature | (own.cumsum() <= _LEADING_KINDS)) for own in (kinds, famed)),
        attested & (named == named.max()),
    ]
