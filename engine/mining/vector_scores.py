"""Reads every dish's embedding scores from a trained space, against the words of the dish's own language."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.mining.dishes import Dish
from engine.mining.embedding import POSITIVE_WORDS, Lexicon, Space, grow_lexicon, paper_scores, praise_axis
from engine.mining.lang import Language, language_of_name
from engine.names import fold_characters
from engine.options import MiningOptions


class Scores(NamedTuple):
    average: float
    nearest: float
    custom: float
    leaning: float
    """Toward praise rather than complaint, in standard deviations among the language's dishes."""


class VectorScores:
    def __init__(self, space: Space, tokens: Mapping[Dish, str], options: MiningOptions) -> None:
        self.of: dict[Dish, Scores] = {}
        self.lexicons: dict[Language, Lexicon] = {}
        for language in dict.fromkeys(dish.language for dish in tokens):
            dishes = [dish for dish in tokens if dish.language is language]
            vectors = space.of(tokens[dish] for dish in dishes)

            food = {word for dish in dishes for word in language.words(dish.name)}
            foreign = {word for word in space.rows if language_of_name(word) is not language or len(word) < 2}
            barred = food | foreign | language.negators
            self.lexicons[language] = grow_lexicon(space, language.praise, language.complaint, barred)
            leanings = vectors @ praise_axis(space, self.lexicons[language])
            leanings = (leanings - leanings.mean()) / (leanings.std() + 1e-9)

            given = {fold_characters(w) for w in options.positive_words if language_of_name(w) is language}
            positives = space.of(space.present(given or language.positive)[:POSITIVE_WORDS])
            farthest_only = [0.0] * (len(positives) - 1) + [1.0]
            columns = [paper_scores(vectors, positives, w) for w in (farthest_only, [1.0], options.weights)]
            rows = zip(*(column.tolist() for column in (*columns, leanings)), strict=True)
            self.of.update(zip(dishes, map(Scores._make, rows), strict=True))
