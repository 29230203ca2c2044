"""Puts a place's dishes, their vectors and their evidence together as findings."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from engine.findings import DishFindings, PlaceFindings
from engine.mining import evidence, ranking
from engine.mining.activity import Calendar, recent_rise
from engine.mining.contexts import Context
from engine.mining.dishes import Dish, overlap
from engine.mining.documents import Document
from engine.mining.embedding import Space, dish_token
from engine.mining.landscape import MOST_DISHES, landscape, related_names
from engine.mining.notes import place_notes
from engine.mining.opinions import Opinion, opinions_of
from engine.mining.vector_scores import VectorScores
from engine.names import fold
from engine.options import MiningOptions
from storage.records import Place

_MOST_SPELLINGS = 12
_PRAISE_PRIOR = 8
_RELATED_LEAST_TEXTS = 5


class Reading(NamedTuple):
    """A place's texts, and the dishes found in them."""

    place: Place
    calendar: Calendar
    documents: list[Document]
    dishes: dict[Dish, list[Context]]

    def token(self, dish: Dish) -> str:
        return dish_token(dish.name, self.place.key)


def _praise(documents: Sequence[Document], opinions: Sequence[Opinion]) -> float:
    """Stars where a text has them, its verdicts where it has none. Three and a half stars are the middle."""
    votes = [(d.weight, max(0.0, (d.source.stars - 2) / 3)) for d in documents if d.source.stars]
    unrated = {id(o.document): o for o in opinions if not o.document.source.stars}
    votes += [(opinion.document.weight, 0.4 + 0.4 * opinion.liking) for opinion in unrated.values()]
    total = sum(weight * max(0.0, vote) for weight, vote in votes) + _PRAISE_PRIOR / 2
    return total / (sum(weight for weight, _ in votes) + _PRAISE_PRIOR)


class Appraiser:
    def __init__(self, readings: Sequence[Reading], space: Space, options: MiningOptions) -> None:
        self._space = space
        tokens = {dish: reading.token(dish) for reading in readings for dish in reading.dishes}
        self.scores = VectorScores(space, tokens, options)
        self._contexts = [c for reading in readings for own in reading.dishes.values() for c in own]
        self._written: dict[str, str] = {}
        settled = [dish for dish in tokens if dish.texts() >= _RELATED_LEAST_TEXTS]
        vectors = space.of(tokens[dish] for dish in settled)
        self._related = related_names(vectors, [dish.name for dish in settled]) if settled else {}

    def best(self, opinions: dict[Dish, list[Opinion]], weights: ranking.Weights) -> list[float]:
        dishes = list(opinions)
        signals = [ranking.Signals(opinions[d], self.scores.of[d].leaning, d.breadth) for d in dishes]
        scores = ranking.best_scores(signals, weights)
        return ranking.distinct_first(scores, lambda one, other: overlap(dishes[one], dishes[other]))

    def findings(self, reading: Reading, weights: ranking.Weights) -> PlaceFindings:
        place, calendar, documents, _ = reading
        opinions = {dish: opinions_of(dish.mentions, documents) for dish in reading.dishes}
        most_texts = max(map(len, opinions.values()), default=0)
        ranked = sorted(zip(self.best(opinions, weights), opinions, strict=True), key=lambda pair: -pair[0])
        dishes = [self._dish(d, best, opinions[d], reading.dishes[d], most_texts) for best, d in ranked]

        landmarks = []
        if ranked:
            # The best, and the most talked of, which may be ones to skip.
            shown = dict.fromkeys([*(dish for _, dish in ranked[: MOST_DISHES - 3]), *reading.dishes])
            drawn = list(shown)[:MOST_DISHES]
            lexicon = self.scores.lexicons[drawn[0].language]
            points, landmarks = landscape(self._space, [reading.token(dish) for dish in drawn], lexicon)
            at = dict(zip((dish.name for dish in drawn), points, strict=False))
            dishes = [replace(dish, point=at[dish.name]) if dish.name in at else dish for dish in dishes]

        dates = [document.source.date for document in documents if document.source.date]
        stars = [document.source.stars for document in documents if document.source.stars]
        recent_texts, rising = recent_rise(dates, calendar)
        meal_times, cautions = place_notes([document.source for document in documents])
        return PlaceFindings(
            place=place,
            hotness=len(documents),
            praise=_praise(documents, [opinion for own in opinions.values() for opinion in own]),
            stars=fmean(stars) if stars else None,
            newest=max(dates, default=None),
            horizon=calendar.horizon,
            recent_texts=recent_texts,
            rising=rising,
            meal_times=meal_times,
            cautions=cautions,
            dishes=tuple(dishes),
            landmarks=tuple(mark._replace(word=self._as_written(mark.word)) for mark in landmarks),
        )

    def _as_written(self, word: str) -> str:
        if word not in self._written:
            using = (context for context in self._contexts if word in context.after or word in context.before)
            self._written[word] = evidence.as_written(word, using)
        return self._written[word]

    def _dish(
        self, dish: Dish, best: float, opinions: list[Opinion], contexts: list[Context], most_texts: int
    ) -> DishFindings:
        praised, complained = ranking.verdict_counts(opinions)
        scores, folded = self.scores.of[dish], fold(dish.name)
        others = [*filter(None, [dish.menu_item]), *(name for name, _ in dish.spellings.most_common())]
        spellings = {
            fold(name): name for name in others if dish.language.parts(name) not in dish.language.not_dishes
        }
        spellings.pop(folded, None)
        return DishFindings(
            name=dish.name,
            spellings=tuple(spellings.values())[:_MOST_SPELLINGS],
            reviews=len(opinions),
            praised=praised,
            complained=complained,
            best=best,
            gem=ranking.gem_score(praised, complained, len(opinions), most_texts),
            average=scores.average,
            nearest=scores.nearest,
            custom=scores.custom,
            recommended=ranking.is_recommended(opinions),
            skip=ranking.is_to_skip(praised, complained),
            on_menu=bool(dish.menu_item),
            vegetarian=any(word in folded for word in dish.language.vegetarian),
            descriptors=evidence.descriptors(dish.name, contexts),
            quotes=evidence.quotes(opinions, self.scores.lexicons[dish.language]),
            related=tuple(name for name in self._related.get(dish.name, ()) if fold(name) != folded),
        )
