"""The default ranking, `best`: how much diners like a dish, and how sure of that we can be."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.mining.opinions import Opinion


class Weights(NamedTuple):
    verdicts: float = 2.5
    stars: float = 2.0
    embedding: float = 0.1
    evidence: float = 0.7
    breadth: float = 0.5
    recency: float = 1.0
    """1 fades old texts as `documents` weighs them; 0 weighs all alike."""


class Tally(NamedTuple):
    """One dish's texts, each counted by its weight."""

    texts: float
    liking: float
    rated: float
    stars: float


class Signals(NamedTuple):
    opinions: Sequence[Opinion]
    embedding: float
    """Similarity to praise less similarity to complaint, in standard deviations among all dishes."""
    breadth: float


_VERDICT_PRIOR, _STAR_PRIOR, _EMBEDDING_PRIOR = 6.0, 15.0, 15.0
"""How many texts a dish needs before its own figure counts for as much as its place's."""
_USUAL_LIKING, _USUAL_TEXTS = 0.5, 10
_OVERLAP_FACTOR, _UNLIKED_FACTOR = 0.45, 0.25


def _tally(opinions: Sequence[Opinion], recency: float) -> Tally:
    texts = liking = rated = stars = 0.0
    for opinion in opinions:
        weight, given = opinion.document.weight**recency, opinion.document.source.stars
        texts += weight
        liking += weight * opinion.liking
        if given:
            rated += weight
            stars += weight * given
    return Tally(texts, liking, rated, stars)


def best_scores(dishes: Sequence[Signals], weights: Weights) -> list[float]:
    """From 0 to 1, for one place's dishes. Each signal is drawn toward the place's own mean."""
    tallies = [_tally(dish.opinions, weights.recency) for dish in dishes]
    place = Tally(*map(sum, zip(Tally(0, 0, 0, 0), *tallies, strict=True)))
    place_liking = (place.liking + _VERDICT_PRIOR * _USUAL_LIKING) / (place.texts + _VERDICT_PRIOR)
    place_stars = place.stars / place.rated if place.rated else 0.0
    scores = []
    for dish, tally in zip(dishes, tallies, strict=True):
        liking = (tally.liking + _VERDICT_PRIOR * place_liking) / (tally.texts + _VERDICT_PRIOR)
        merit = (
            weights.verdicts * (liking - _USUAL_LIKING)
            + weights.stars * (tally.stars - tally.rated * place_stars) / (tally.rated + _STAR_PRIOR)
            + weights.embedding * dish.embedding * tally.texts / (tally.texts + _EMBEDDING_PRIOR)
            + weights.evidence * math.log(tally.texts / _USUAL_TEXTS)
            - weights.breadth * dish.breadth
        )
        score = 1 / (1 + math.exp(-merit / 2))
        scores.append(score if is_recommended(dish.opinions) else score * _UNLIKED_FACTOR)
    return scores


def distinct_first(
    scores: Sequence[float], overlap: Callable[[int, int], bool], leaders: int = 6
) -> list[float]:
    """Mark down a dish whose name overlaps that of a better one, so that the top of the list is all different."""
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


def gem_score(praised: int, complained: int, texts: int, most_texts: int) -> float:
    """Above 0 for a dish that is named far less than the place's favourite, and loved by those who do."""
    if praised < 3 or texts > most_texts / 3 or praised < 0.85 * (praised + complained):
        return 0.0
    return _at_least(praised, texts)
