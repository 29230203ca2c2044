"""The ways in which a review may put the words of a question, in either language."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.food.facts.prose import foods_holding
from engine.food.neighbours import words_like
from engine.food.vectors import shipped_vectors
from engine.language import LANGUAGES
from engine.language.folding import HAN, fold
from engine.language.phrasing import wordings
from engine.search.request import Word

_ENDING = re.compile(r"(?<=...)(?:ing|e?d|ers?|(?<!s)s|iness|y)$")
_LEAST_LIKENESS, _MOST_WEIGHED = 0.72, 30
_SYNONYM, _HAN_SYNONYM, _BEHIND_BEST_TRANSLATION = 0.8, 0.84, 0.12
_MOST_ALIKE = 8
_UNKNOWN_SHARE, _WEIGHTLESS_SHARE = 1e-5, 5e-3


class Notion(NamedTuple):
    """A word of the question, or a choice of them, as in "thick or thin"."""

    label: str
    phrases: frozenset[str]
    weight: float
    """Greater for a rarer word."""
    is_food: bool


def _forms(word: str) -> set[str]:
    """Its own, and those that a plain ending does not reach: "dancer" has "dancing"."""
    if HAN.search(word):
        return {word}
    known, root = shipped_vectors().rows, _ENDING.sub("", word)
    others = (root + ending for ending in ("e", "ing", "er", "y", "iness"))
    return {word, word.removesuffix("s") if len(word) > 3 else word} | {
        other for other in others if root != word and other in known
    }


def _alike(word: str, neighbours: Sequence[tuple[str, float]]) -> set[str]:
    """A neighbour in the other language is usually a translation. One in its own may be its opposite."""
    is_han = bool(HAN.match(word))
    own = [(other, cosine) for other, cosine in neighbours if bool(HAN.match(other)) == is_han]
    foreign = [each for each in neighbours if each not in own]
    least = _HAN_SYNONYM if is_han else _SYNONYM
    # One character of a word is in too many others: 素 is in 素質 as well as 素食.
    synonyms = [o for o, cosine in own if (cosine >= least or o[:4] == word[:4]) and len(o) > 1]
    translations = [other for other, cosine in foreign if cosine >= foreign[0][1] - _BEHIND_BEST_TRANSLATION]
    # Where they share a character, that is the word, and the rest is how strongly it was put: 偏鹹, 太鹹.
    cores = {c for c in "".join(translations) if HAN.match(c) and sum(c in t for t in translations[:4]) >= 4}
    return {*synonyms[:_MOST_ALIKE], *translations[:_MOST_ALIKE], *cores}


def _weight(word: str) -> float:
    vectors = shipped_vectors()
    share = float(vectors.shares[vectors.rows[word]]) if word in vectors.rows else _UNKNOWN_SHARE
    return max(0.5, math.log(_WEIGHTLESS_SHARE / max(share, _UNKNOWN_SHARE)))


@lru_cache(64)
def notions_of(words: tuple[Word, ...]) -> list[Notion]:
    folded = [fold(word.typed) for word in words]
    distinct = list(dict.fromkeys(folded))
    neighbours = dict(zip(distinct, words_like(distinct, _LEAST_LIKENESS, _MOST_WEIGHED), strict=True))
    notions: list[Notion] = []
    for word, key in zip(words, folded, strict=True):
        phrases = _forms(key) | _alike(key, neighbours[key][1:])
        if word.concept and len(key) == 1:
            phrases.clear()
        for language in LANGUAGES if word.concept else ():
            listed = wordings(language)[word.concept]
            phrases |= {*listed.words, *listed.denied}
        phrases.update(*map(foods_holding, word.allergens))
        if word.is_food and HAN.match(key) and len(key) > 2:
            phrases |= {key[:2], key[-2:]}
        notion = Notion(word.typed, frozenset(phrases), _weight(key), word.is_food)
        if word.is_choice and notions:
            other = notions.pop()
            notion = other._replace(label=f"{other.label}/{word.typed}", phrases=other.phrases | phrases)
        notions.append(notion)
    return notions
