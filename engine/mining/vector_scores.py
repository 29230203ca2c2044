"""Reads every dish's embedding scores from a trained space, against the words of the dish's own language."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.mining.dishes import Dish
from engine.mining.embedding import POSITIVE_WORDS, Space, paper_scores
from engine.mining.kinds import kind_lifts
from engine.mining.lang import Language, language_of_name
from engine.mining.lexicon import Lexicon, grow_lexicon, praise_axis, seed_lexicon, word_likings
from engine.mining.ranking import star_gaps
from engine.mining.reading import Reading, Talk
from engine.names import fold_characters
from engine.options import MiningOptions


class Scores(NamedTuple):
    average: float
    nearest: float
    custom: float
    leaning: float
    """Toward praise rather than complaint, in standard deviations among the language's dishes."""
    kind: float


def _lexicon(space: Space, language: Language, talks: dict[Dish, Talk]) -> Lexicon:
    food = set(language.split(" ".join({name for dish in talks for name in dish.spellings})))
    likings = word_likings(context for talk in talks.values() for context in talk.contexts)
    barred = {
        word
        for word in likings
        if len(word) < 2
        or language_of_name(word) is not language
        or word in language.negators
        or food.issuperset(language.split(word))
    }
    return grow_lexicon(space, seed_lexicon(language), likings, barred)


class VectorScores:
    def __init__(self, space: Space, readings: Sequence[Reading], options: MiningOptions) -> None:
        self.of: dict[Dish, Scores] = {}
        self.lexicons: dict[Language, Lexicon] = {}
        everything = {dish: talk for reading in readings for dish, talk in reading.dishes.items()}
        gaps: dict[Dish, tuple[float, int]] = {}
        for reading in readings:
            gaps.update(
                zip(reading.dishes, star_gaps([t.opinions for t in reading.dishes.values()]), strict=True)
            )

        for language in dict.fromkeys(dish.language for dish in everything):
            talks = {dish: talk for dish, talk in everything.items() if dish.language is language}
            vectors = space.of(talk.token for talk in talks.values())
            self.lexicons[language] = _lexicon(space, language, talks)
            leanings = vectors @ praise_axis(space, self.lexicons[language])
            leanings = (leanings - leanings.mean()) / (leanings.std() + 1e-9)
            kinds = kind_lifts(
                language.network.inputs.meanings([d.name for d in talks]), [gaps[d] for d in talks]
            )

            given = {fold_characters(w) for w in options.positive_words if language_of_name(w) is language}
            positives = space.of(space.present(given or language.positive)[:POSITIVE_WORDS])
            all_alike = [0.0] * (len(positives) - 1) + [1.0]
            columns = paper_scores(vectors, positives, all_alike, [1.0], options.weights)
            rows = zip(*columns, leanings.tolist(), kinds, strict=True)
            self.of.update(zip(talks, map(Scores._make, rows), strict=True))
