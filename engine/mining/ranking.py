"""The default ranking, `best`: how much diners like a dish, and how sure of that we can be."""

import math
from collections.abc import Callable, Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from engine.mining.opinions import Opinion


class Weights(NamedTuple):
    """Each turns its signal into stars: how much happier than usual the next diner to order it will be."""

    verdicts: float = 0.5
    stars: float = 1.1
    kind: float = 0.8
    embedding: float = 0.01
    evidence: float = 0.14
    recency: float = 1.0
    breadth: float = 0.07


class Signals(NamedTuple):
    opinions: Sequence[Opinion]
    by_name: Collection[int]
    """The texts that call it by the name shown, numbered from the place's newest."""
    kind: float
    """How the stars of dishes with such names stand against their places' usual stars."""
    embedding: float
    """Similarity to praise less similarity to complaint, in standard deviations among all dishes."""
    breadth: float


# How many texts a dish needs before its own figure counts for as much as its place's.
_VERDICT_PRIOR, _STAR_PRIOR, _EMBEDDING_PRIOR = 12, 50, 15
_USUAL_LIKING = 0.5
_MENU_TURNOVER = 3.0
"""How fast a mention fades, from a place's newest text to its oldest. Dishes leave menus."""
_OVERLAP_FACTOR, _UNLIKED_FACTOR = 0.3, 0.2


def star_gaps(dishes: Sequence[Sequence[Opinion]]) -> list[tuple[float, int]]:
    """Per dish, its reviews' stars less the mean for all the place's dishes, summed; and their number."""
    given = [[stars for o in opinions if (stars := o.document.source.stars)] for opinions in dishes]
    usual = sum(map(sum, given)) / max(1, sum(map(len, given)))
    return [(sum(stars) - usual * len(stars), len(stars)) for stars in given]


def _currency(dish: Signals, texts: int, recency: float) -> float:
    """How many diners ask for it by this name, as of the place's latest texts."""
    fading = _MENU_TURNOVER * recency
    even_out = fading / -math.expm1(-fading) if fading else 1.0
    total = 0.3
    for opinion in dish.opinions:
        if (number := opinion.clearest.document) in dish.by_name:
            document = opinion.document
            share = even_out * math.exp(-fading * number / texts) if document.source.date else 1.0
            total += share * document.trust
    return total


def best_scores(dishes: Sequence[Signals], texts: int, weights: Weights) -> list[float]:
    """From 0 to 1, for the dishes of a place with so many texts. Signals are drawn toward its mean."""
    if not dishes:
        return []
    freshness = [
        [o.document.trust * o.document.freshness**weights.recency for o in d.opinions] for d in dishes
    ]
    masses = list(map(sum, freshness))
    # Scaled back up to the number of texts, or a place whose reviews are all old would have no opinions.
    likings = [
        sum(w * o.liking for w, o in zip(own, dish.opinions, strict=True)) / mass * len(own)
        for dish, own, mass in zip(dishes, freshness, masses, strict=True)
    ]
    counts = [len(dish.opinions) for dish in dishes]
    usual = (sum(likings) + _VERDICT_PRIOR * _USUAL_LIKING) / (sum(counts) + _VERDICT_PRIOR)
    currencies = [_currency(dish, texts, weights.recency) for dish in dishes]
    # Past this many mentions, more say little about a dish's worth. It grows with the place.
    enough = 4.1 * math.sqrt(min(80, max(5, fmean(sorted(currencies)[-3:]))))

    scores = []
    gaps = star_gaps([dish.opinions for dish in dishes])
    for dish, count, liking, (gap, rated), currency in zip(
        dishes, counts, likings, gaps, currencies, strict=True
    ):
        merit = (
            weights.verdicts * ((liking + _VERDICT_PRIOR * usual) / (count + _VERDICT_PRIOR) - _USUAL_LIKING)
            + weights.stars * gap / (rated + _STAR_PRIOR)
            + weights.kind * dish.kind
            + weights.embedding * dish.embedding * count / (count + _EMBEDDING_PRIOR)
            - weights.evidence * math.log1p((enough / currency) ** 3)
            - weights.breadth * dish.breadth
        )
        score = 1 / (1 + math.exp(-2.5 * (merit + 0.3)))
        scores.append(score if is_recommended(dish.opinions) else score * _UNLIKED_FACTOR)
    return scores


def distinct_first(
    scores: Sequence[float], overlap: Callable[[int, int], bool], leaders: int = 6
) -> list[float]:
    """Mark down a dish whose name overlaps a better one's, so that the top of the list is all different."""
    adjusted = list(scores)
    waiting = list(range(len(scores)))
    marked: set[int] = set()
    for _ in range(min(leaders, len(scores))):
        leader = max(waiting, key=adjusted.__getitem__)
        waiting.remove(leader)
        for other in waiting:
            if other not in marked and overlap(leader, other):
                marked.add(other)
                adjusted[other] *= _OVERLAP_FACTOR
    return adjusted


def verdict_counts(opinions: Sequence[Opinion]) -> tuple[int, int]:
    verdicts = [opinion.verdict for opinion in opinions]
    return verdicts.count("positive"), verdicts.count("negative")


def is_recommended(opinions: Sequence[Opinion]) -> bool:
    praised, complained = verdict_counts(opinions)
    return praised > 1.25 * complained


def _at_least(hits: int, trials: int) -> float:
    """The lower end of Wilson's 90% interval for a share."""
    z = 1.645
    spread = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 - spread) / (trials + z * z)


def is_to_skip(praised: int, complained: int) -> bool:
    return complained >= 4 and _at_least(complained, praised + complained) > 0.45


def gem_score(praised: int, complained: int, texts: int) -> float:
    """Above 0 for a dish that nearly all who judge it love."""
    if praised < 3 or praised < 0.85 * (praised + complained):
        return 0.0
    return _at_least(praised, texts)
