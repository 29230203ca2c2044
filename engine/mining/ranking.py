"""The default ranking, `best`: what a place is known for, if diners like it, and then what delights."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.food.facts import facts_of
from engine.mining.dishes import DishGroup
from engine.mining.known_for import SAME_DISH, known_for
from engine.mining.lineup import Marks, Scores, in_turn, repeats_any
from engine.mining.opinions import Opinion


class Candidate(NamedTuple):
    dish: DishGroup
    opinions: Sequence[Opinion]
    leaning: float
    """How much nearer the words around its mentions lie to praise than to complaint."""


class Weights(NamedTuple):
    """Against `evidence`, they set how much lift is worth a risk that later diners do not find the dish."""

    signature: float = 0.3
    fame: float = 0.03
    evidence: float = 1.6
    stars: float = 2.0
    verdicts: float = 0.7
    embedding: float = 2.1
    course: float = 0.25
    clarity: float = 0.15


# How many texts a dish needs before its own figure counts for as much as its place's.
_STAR_PRIOR, _VERDICT_PRIOR, _EMBEDDING_PRIOR = 50, 12, 15
_ENOUGH_TEXTS, _STEEPNESS = 7.0, 2.3
"""With so many texts, it is an even chance that later reviews confirm a dish."""
_INHERITANCE = 0.6
_SAID_TO_BE_FREE = 0.25
_MENU_TURNOVER, _STILL_SERVED = 3.0, 8.0
"""How fast a mention fades, from a place's newest text to its oldest. Dishes leave menus.

The second rate asks whether a dish is still served, of which only the very latest texts tell.
"""
_REPEAT_FACTOR, _UNLIKED_FACTOR = 0.1, 0.04
_WARM_PRAISE, _WARM_STARS = 0.8, 4
_DISLIKED = 0.42


def _demand(opinions: Iterable[Opinion], texts: int, turnover: float = _MENU_TURNOVER) -> float:
    """How many diners name it, as of the place's latest texts."""
    even_out = turnover / -math.expm1(-turnover)
    total = 0.3
    for document, clearest, *_ in opinions:
        share = even_out * math.exp(-turnover * clearest.document / texts) if document.source.date else 1.0
        total += share * document.trust
    return total


def _evidence(candidate: Candidate, texts: int) -> float:
    """How many texts use its name. The few latest are a noisy guide, so all the others have a say."""
    using = candidate.dish.texts_by_name()
    opinions = (opinion for opinion in candidate.opinions if opinion.clearest.document in using)
    return float(_demand(opinions, texts, _STILL_SERVED) ** 0.4 * len(using) ** 0.6)


def _fame(candidate: Candidate, texts: int) -> float:
    """How much a place is known for it. With few texts, dwelling on a dish is all the sign there is."""
    dish, named = candidate.dish, len(candidate.opinions)
    dwelling = (len(dish.mentions) / named) ** 0.3
    demand = _demand(candidate.opinions, texts) + _INHERITANCE * min(dish.inherited, 3 * named)
    return float(demand * dwelling * (1.5 if dish.is_namesake else 1))


def _with_repeats(fame: Scores, dishes: Sequence[DishGroup], distinct: Marks) -> Scores:
    """A dish that stands on the card for its likely repeats is known by their names too."""
    pooled = fame.copy()
    for repeat in np.flatnonzero(~distinct).tolist():
        chances = distinct * [dishes[repeat].repeats.get(dish, 0.0) for dish in dishes]
        if chances.max() >= SAME_DISH:
            pooled[chances.argmax()] += _INHERITANCE * chances.max() * fame[repeat]
    return pooled


def _signature(candidates: Sequence[Candidate], claims: Scores) -> Scores:
    """Of the dishes that diners like, 1 for the best claim to be the place's own, and much less for others.

    So only a close rival keeps a leading place on fame, and delight decides among the rest.
    """
    counts = (verdict_counts(candidate.opinions) for candidate in candidates)
    liked = claims * [praised > 1.3 * complained for praised, complained in counts]
    return np.power(liked / (liked.max() or 1), 4)


def _above_usual(votes: Sequence[Sequence[tuple[float, float]]], prior: float) -> Scores:
    """Each dish's mean of (weight, value) pairs less the place's, drawn toward zero where they are few."""
    counts = np.array([len(own) for own in votes])
    means = np.array([sum(w * value for w, value in own) / (sum(w for w, _ in own) or 1) for own in votes])
    gaps: Scores = (means - means @ counts / max(1, counts.sum())) * counts / (counts + prior)
    return gaps


def _star_variance(stars: Sequence[Sequence[tuple[float, float]]]) -> float:
    """Drawn toward the usual 1. Where nearly all give five stars, even a loved dish can add few."""
    given = [value for own in stars for _, value in own]
    return float((np.var(given or [0]) * len(given) + _STAR_PRIOR) / (len(given) + _STAR_PRIOR))


def _on_the_side(candidates: Sequence[Candidate]) -> Scores:
    """0 for a main, and for the course that people come for, as at a bar or a bakery. Up to 2 for others."""
    courses = [facts.course for facts in facts_of(candidate.dish.name for candidate in candidates)]
    talk: Counter[str | None] = Counter()
    for course, candidate in zip(courses, candidates, strict=True):
        talk[course] += len(candidate.opinions)
    most = max(talk.values())
    aside = [
        1 - talk[course] / most if course in ("side", "drink") and not candidate.dish.is_speciality else 0.0
        for course, candidate in zip(courses, candidates, strict=True)
    ]
    # Few of those who get a thing for nothing say so.
    free = [min(1.0, candidate.dish.free / _SAID_TO_BE_FREE) ** 2 for candidate in candidates]
    return np.add(aside, free)


def signals(candidates: Sequence[Candidate], texts: int, distinct: Marks) -> Scores:
    """A row for each dish of a place with so many texts, and a column for each of `Weights`."""
    evidence = np.array([_evidence(candidate, texts) for candidate in candidates])
    opinions = [candidate.opinions for candidate in candidates]
    stars = [
        [(o.document.weight, given) for o in own if (given := o.document.source.stars)] for own in opinions
    ]
    likings = [[(o.document.weight, o.liking) for o in own] for own in opinions]
    leanings = [[(1.0, candidate.leaning)] * len(candidate.opinions) for candidate in candidates]
    fame = np.array([_fame(candidate, texts) for candidate in candidates])
    fame = _with_repeats(fame, [candidate.dish for candidate in candidates], distinct)
    aside, vagueness = _on_the_side(candidates), np.array([c.dish.vagueness for c in candidates])
    claims = fame * 0.5**aside * [1 - candidate.dish.unclear for candidate in candidates]
    # What a dish adds is had only if later diners still find it, so each sign of delight is an expectation.
    found = 1 / (1 + (_ENOUGH_TEXTS / evidence) ** _STEEPNESS)
    variance = _star_variance(stars)
    return np.column_stack(
        [
            _signature(candidates, claims),
            np.log(fame / fame.max()),
            found - 1,
            found * _above_usual(stars, _STAR_PRIOR),
            found * variance * _above_usual(likings, _VERDICT_PRIOR),
            found * variance * _above_usual(leanings, _EMBEDDING_PRIOR),
            -aside,
            -vagueness,
        ]
    )


class Field(NamedTuple):
    """What ranking needs of a place's dishes, whatever the weights."""

    dishes: list[DishGroup]
    signals: Scores
    standing: Scores
    liked: Marks
    leading: list[Marks]

    def scores(self, weights: Weights) -> Scores:
        """What the place is known for is in the top three, whatever else pleases."""
        blended = self.standing / (1 + np.exp(-2.5 * (self.signals @ weights + 0.3)))
        fame = np.exp(self.signals[:, Weights._fields.index("fame")])
        return in_turn(blended, fame, self.dishes, self.liked, self.leading if weights.signature else [])


def field_of(candidates: Sequence[Candidate], texts: int) -> Field | None:
    """Of the dishes that are not broad, if any, at a place with so many texts. The commonest come first."""
    if not (ranked := [candidate for candidate in candidates if not candidate.dish.is_broad]):
        return None
    liked = np.array([is_recommended(candidate.opinions) for candidate in ranked])
    factors = standing(ranked)
    table = signals(ranked, texts, factors == 1)
    column = dict(zip(Weights._fields, table.T, strict=True))
    every = [candidate.dish for candidate in candidates]
    leading = known_for(every, column["signature"], column["evidence"], -column["course"], factors == 1)
    return Field([candidate.dish for candidate in ranked], table, factors, liked, leading)


def best_scores(candidates: Sequence[Candidate], texts: int, weights: Weights) -> list[float]:
    """From 0 to 1, for the dishes of a place with so many texts. A broad name has no rank, and gets 0."""
    field = field_of(candidates, texts)
    scores = dict(zip(field.dishes, field.scores(weights).tolist(), strict=True)) if field else {}
    return [scores.get(candidate.dish, 0.0) for candidate in candidates]


def standing(candidates: Sequence[Candidate]) -> Scores:
    """A factor that puts last what is not recommended, and before that what may repeat a commoner dish."""
    liked = [candidate.dish for candidate in candidates if is_recommended(candidate.opinions)]
    texts = {candidate.dish: len(candidate.opinions) for candidate in candidates}
    factors = dict.fromkeys(liked, _REPEAT_FACTOR)
    distinct: list[DishGroup] = []
    # Of two about as common, the more telling name stays: garlic fries rather than fries.
    for dish in sorted(liked, key=lambda dish: -texts[dish] * 0.1**dish.vagueness * len(dish.parts) ** 0.5):
        if not repeats_any(dish, distinct):
            distinct.append(dish)
            factors[dish] = 1.0
    return np.array([factors.get(dish) or _unliked(opinions) for dish, opinions, _ in candidates])


def _unliked(opinions: Sequence[Opinion]) -> float:
    return _UNLIKED_FACTOR * 4 ** (fmean(opinion.liking for opinion in opinions) - 1)


def verdict_counts(opinions: Sequence[Opinion]) -> tuple[int, int]:
    verdicts = [opinion.verdict for opinion in opinions]
    return verdicts.count("positive"), verdicts.count("negative")


def is_recommended(opinions: Sequence[Opinion]) -> bool:
    praised, complained = verdict_counts(opinions)
    return praised > 1.25 * complained and (praised > 1 or any(map(_is_warm, opinions)))


def _is_warm(opinion: Opinion) -> bool:
    stars = opinion.document.source.stars
    return opinion.liking >= _WARM_PRAISE and (stars is None or stars >= _WARM_STARS)


def _at_least(hits: float, trials: float) -> float:
    """The lower end of Wilson's 90% interval for a share."""
    z = 1.645
    spread = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 - spread) / (trials + z * z)


def is_to_skip(opinions: Sequence[Opinion]) -> bool:
    """Praise that is too faint to be counted still speaks for a dish."""
    praised, complained = verdict_counts(opinions)
    if complained < max(4, 2 * praised):
        return False
    against = sum(max(0.0, -opinion.liking) for opinion in opinions)
    return _at_least(against, sum(abs(opinion.liking) for opinion in opinions)) > _DISLIKED


def gem_score(praised: int, complained: int, texts: int) -> float:
    """Above 0 for a dish that nearly all who judge it love."""
    if praised < 3 or praised < 0.85 * (praised + complained):
        return 0.0
    return _at_least(praised, texts)
