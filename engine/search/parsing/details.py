"""Tells a dish from what is said of it: "pizza with mushrooms" asks for one thing, and not for mushrooms."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from engine.food.concept_phrases import tokens_of
from engine.food.facts import facts_of
from engine.food.meaning import is_helping, known_wishes, named_concepts
from engine.food.sorts import shipped_sorter
from engine.language import language_of_name
from engine.language.folding import fold
from engine.language.request_words import request_words
from engine.search.parsing.features import whole_words
from engine.search.parsing.readings import foodness
from engine.search.parsing.sentence import Sentence
from engine.search.request import Context, Request, Term, concept_term

_MOST_DETAILS = 4
_FOOD = 0.6

Placed = tuple[int, Term]
"""A term, after its first token."""


def is_dish_name(name: str) -> bool:
    sorts = shipped_sorter().sense(name).sorts
    return sorts.dish + sorts.family + sorts.kind > 0.5


def _is_a_course(term: Term) -> bool:
    return term.is_food and not term.is_diet and is_dish_name(term.label)


def _could_be_ordered(term: Term) -> bool:
    """Lobster could, but not garlic, "iced" or 肉."""
    return len(term.label) > 1 and shipped_sorter().sense(term.label).sorts.centrepiece > 0.4


@cache
def _qualifiers() -> dict[str, str]:
    """The side of each on which it describes a dish."""
    return {word: side for kind, side, words in request_words() if kind == "qualifier" for word in words}


def _items(sentence: Sentence) -> list[int]:
    """For each token, the number of the item of a list that it is in."""
    marks = sentence.marked("joiner", "stop", "negation")
    starts = {mark.first for mark in marks if sentence.words[mark.first] not in _qualifiers()}
    starts |= {clause.start for clause in sentence.clause_ranges()}
    return list(accumulate(int(token in starts) for token in range(len(sentence))))


def _qualifying(sentence: Sentence, items: Sequence[int]) -> set[int]:
    return {
        token
        for at, word in enumerate(sentence.words)
        if word in _qualifiers()
        for token in (range(at, len(items)) if _qualifiers()[word] == "after" else range(at))
        if items[token] == items[at]
    }


def _describes(word: str, dish: Term) -> bool:
    is_new = len(word) > 1 and language_of_name(word).split(word) and fold(word) not in fold(dish.label)
    return bool(is_new and not is_helping(word) and (foodness(word) > _FOOD or known_wishes(word)))


def _as_a_wish(term: Term) -> list[Term]:
    return [concept_term(key, term.label) for key in named_concepts(term.label)[:1]]


def as_a_kind_of_the_last(request: Request, sentence: Sentence, context: Context) -> Request:
    """ "With mushrooms" after pizza, or "make it miso" after ramen, asks for that kind of the same dish."""
    before = context.last.wanted if context.last and request.follows else ()
    dishes = [term for term in before if term.is_dish]
    added = [term for term in request.wanted if term.is_meal and term not in before]
    if len(dishes) != 1 or len(added) != 1:
        return request
    sorts = shipped_sorter().sense(added[0].label).sorts
    is_qualified = not _qualifiers().keys().isdisjoint(sentence.words)
    if sorts.ingredient + sorts.centrepiece * is_qualified < _FOOD:
        return request
    kind = dishes[0]._replace(details=(added[0].label,))
    return request._replace(wanted=tuple(kind if term in added else term for term in request.wanted))


class _Terms(NamedTuple):
    found: Sequence[Placed]
    items: Sequence[int]
    served: Container[int]
    """The first tokens of the names that some place serves."""
    qualifying: Container[int]
    """The tokens after "with", or before 的."""

    def is_subordinate(self, first: int, term: Term) -> bool:
        courses = [
            (at, other)
            for at, other in self.found
            if other != term and _is_a_course(other) and (other.kind != "dish" or at in self.served)
        ]
        beside = [other for at, other in courses if self.items[at] == self.items[first]]
        if term.kind != "dish":
            # New York hints at pizza, but not in "New York cheesecake".
            is_loose = term.kind == "words" or (term.is_food and not term.is_named)
            return is_loose and any(other.kind == "dish" for other in beside)
        if any(other.kind == "dish" and fold(term.label) in fold(other.label) for _, other in courses):
            return True
        if first in self.qualifying and beside:
            return True
        if is_dish_name(term.label) or len(tokens_of(term.label)) > 1 + (not term.label.isascii()):
            return bool(beside) and (first not in self.served or facts_of([term.label])[0].course == "side")
        if _could_be_ordered(term):
            return bool(beside)
        return bool(courses) or (len(term.label) == 1 and len(self.found) > 1)


def with_details(
    sentence: Sentence, found: Sequence[Placed], served: Container[int], spent: Container[int]
) -> list[Term]:
    """Less the terms that only describe a dish, which has their words as its details."""
    items, words = _items(sentence), whole_words(sentence)
    judge = _Terms(found, items, served, _qualifying(sentence, items))
    subordinate = [each for each in found if judge.is_subordinate(*each)]
    # A side dish is no kind of its main, and a phrase describes only as a whole.
    phrases = {first: term.label for first, term in found if term.kind == "dish"}
    for first, label in phrases.items():
        size = len(tokens_of(label))
        words[first : first + size] = ["" if is_dish_name(label) else label, *[""] * (size - 1)]
    kept = []
    for first, term in found:
        if (first, term) in subordinate and len(subordinate) < len(found):
            kept += _as_a_wish(term) if term.kind == "dish" and not is_dish_name(term.label) else []
        elif term.kind == "dish" or _is_a_course(term):
            said = (word for at, word in enumerate(words) if items[at] == items[first] and at not in spent)
            details = [word for word in dict.fromkeys(said) if _describes(word, term)]
            kept.append(term._replace(details=tuple(details[:_MOST_DETAILS])))
        else:
            kept.append(term)
    return list({term.value: term for term in kept}.values())
