"""Decides whether a dish may be shown under a diet. It errs toward leaving out, and vouches for nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from engine.food.concept_phrases import key_of, kinds_of, request_phrases
from engine.food.concepts import concepts
from engine.food.facts import EGG_AND_DAIRY, FLESH, MEAT
from engine.food.facts.prose import KIND_OF, named_in, served_in
from engine.food.facts.serving import (
    hiding,
    may_be_garlicky,
    may_be_raw,
    may_be_spicy,
    may_be_starchy,
    may_be_sweet,
)
from engine.index import contents
from engine.language.folding import fold, fold_characters
from engine.language.glossing import gloss
from engine.language.request_words import request_words
from engine.language.stemming import number_free
from engine.model import Dish, Trait
from engine.search.diet import ALLERGENS, Diet, ruled_out_by
from engine.search.request import Term

_PART_OF = KIND_OF | {"cheese": "dairy", "garlic": "allium", "onion": "allium"}
_SERVED = {"raw": may_be_raw, "spicy": may_be_spicy, "starch": may_be_starchy, "sugar": may_be_sweet}
_SERVED |= dict.fromkeys(("garlic", "onion"), may_be_garlicky)
_KINDS_OF_DISH = {
    "fried": ("fried",),
    "cheese": ("cheese", "pizza"),
    "offal": ("offal",),
    "sugar": ("desserts", "bubble_tea", "juice", "cocktails"),
    "starch": (
        "carbs",
        *concepts()["carbs"].dishes,
        "burgers",
        "sandwiches",
        "tacos",
        "bakery",
        "bubble_tea",
    ),
}
"""The concepts whose dishes go with a thing."""
_MAKE_A_PLACE = {"pizza", "pasta", "noodles", "dumplings", "sandwiches", "tacos", "bakery"}
_STAPLES = {"gluten", "soy"}
"""Nearly every review names something that holds one of these."""


@cache
def _phrases(kind: str) -> dict[str, list[str]]:
    """By thing, in every language."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for entry in request_words():
        if entry.kind == kind:
            for thing in entry.value.split():
                found[thing] += entry.phrases
    return dict(found)


def _names(thing: str) -> list[str]:
    return _phrases("thing").get(thing) or [thing, gloss(thing) or thing]


def _word_pattern(phrase: str) -> str:
    if not (folded := fold(phrase)).isascii():
        return re.escape(folded)
    root = re.escape(number_free(folded)).replace(r"\ ", r"[\s-]?")
    return rf"(?<![a-z]){re.sub('i$', '[iy]', root)}(?:e?s|e|t?y)?(?![a-z]|[\s-]free\b)"


def _any_of(phrases: Iterable[str]) -> re.Pattern[str] | None:
    patterns = sorted({_word_pattern(phrase) for phrase in phrases if fold(phrase)})
    return re.compile("|".join(patterns)) if patterns else None


def _finds(pattern: re.Pattern[str] | None, text: str) -> bool:
    return bool(pattern and pattern.search(text))


def _kinds_meant(term: Term) -> list[str]:
    """ "No soup" rules out pho too, but "no tomato soup" only that dish."""
    key = key_of(term.label)
    is_whole = any(phrase.stop - phrase.first == len(key) for phrase in request_phrases().find(key))
    return [concept for concept, _ in term.senses if is_whole or term.kind != "dish"]


class Exclusions:
    def __init__(self, diet: Diet, ruled_out: Sequence[Term]) -> None:
        self.diet = diet
        things = diet.allergies | diet.without
        things |= {"sugar"} if "starch" in things else set()
        rules = {*diet.styles, *things, *(_PART_OF.get(thing, thing) for thing in diet.allergies)}
        self._contents = ruled_out_by(*rules)
        # Nearly any dish might have met butter or egg. That bars it for an allergy, but a vegan can ask.
        is_vegan = "vegan" in diet.styles
        self._if_usual = EGG_AND_DAIRY - things if is_vegan else frozenset()
        # Whoever only goes without pork may have the beef dumplings. An allergy or a creed takes no chances.
        self._if_plain = (contents.NAMED_MEATS & diet.without) - ruled_out_by(*rules - diet.without)
        self._if_plain -= ruled_out_by(*diet.without - contents.NAMED_MEATS)
        self.bits = (
            contents.bits(self._contents - self._if_usual - self._if_plain)
            | contents.plain_bits(self._if_plain)
            | contents.USUALLY_EGG_OR_DAIRY * is_vegan
        )
        """A dish with any of them is not allowed. One with none may still not be."""
        beyond_facts = [thing for thing in things if not contents.bits(ruled_out_by(thing))]
        signs = (sign for rule in (*beyond_facts, *diet.styles) for sign in _phrases("sign").get(rule, ()))
        dishes = (name for term in ruled_out if term.kind == "dish" for name in _names(term.value))
        self._in_name = _any_of(
            [*(name for thing in beyond_facts for name in _names(thing)), *signs, *dishes]
        )
        self._allergens = (ruled_out_by(*rules - diet.styles - diet.without) & ALLERGENS) - _STAPLES
        self._served = [test for thing, test in _SERVED.items() if thing in things]
        self._hiding = [tuple(map(_any_of, hiding()[thing])) for thing in things if thing in hiding()]
        # A name seldom tells of a garnish, but a review may: "topped with crushed peanuts".
        hidden = diet.allergies | (diet.without & ALLERGENS).union(beyond_facts) - KIND_OF.keys()
        # Reviews name MSG mostly to say that there is none.
        hidden -= {"msg"}
        self._in_quotes = _any_of(name for thing in hidden for name in _names(thing))
        of_things = {concept for thing in things for concept in _KINDS_OF_DISH.get(thing, ())}
        self._concepts = {key for term in ruled_out for key in _kinds_meant(term) if concepts()[key].is_food}
        self._concepts |= of_things
        self.kinds_of_place = (of_things & _MAKE_A_PLACE) | ({"sushi"} if "raw" in things else set())
        """Those that would have little else to offer, whatever their dishes are called."""
        kinds = {KIND_OF[thing] for thing in things if thing in KIND_OF}
        self._other_kinds = {
            kind: _any_of(name for other, its in KIND_OF.items() if its == kind for name in _names(other))
            for kind in kinds
        }

    def __bool__(self) -> bool:
        return bool(self.diet or self._in_name or self._concepts)

    def allows(self, dish: Dish) -> bool:
        possible = contents.possible(dish)
        if contents.of_dish(dish) & self.bits or (
            "kosher" in self.diet.styles and possible & MEAT and "dairy" in possible
        ):
            return False
        if self._served and (contents.is_untold(dish) or any(test(dish) for test in self._served)):
            return False
        # "In a tom yum broth" tells of shrimp without naming it. What is named with a coffee was beside it.
        quotes = dish.quotes if possible or dish.course != "drink" else ()
        # A salad that reviewers call creamy has cream in it, for all that an allergy knows.
        if self._allergens and any(self._allergens & named_in(word) for word in dish.descriptors):
            return False
        told = (named_in(quote.text) for quote in quotes)
        if (doubts := self._allergens | (possible & self._if_usual)) and any(doubts & held for held in told):
            return False
        if self._concepts and not self._concepts.isdisjoint(kinds_of(dish)):
            return False
        names = fold_characters("\n".join([dish.name, dish.gloss or "", *dish.spellings]))
        if _finds(self._in_name, names):
            return False
        if any(_finds(usual, names) and not _finds(spared, names) for usual, spared in self._hiding):
            return False
        # With no shrimp, a dish of unnamed shellfish goes, and clam chowder stays.
        if any(
            kind in dish.holds and other and not other.search(names)
            for kind, other in self._other_kinds.items()
        ):
            return False
        # Where the name does not say which meat it is, a review that names one may be telling.
        meats: set[str] = self._contents & FLESH
        is_open = meats and not dish.vegetarian and not named_in(dish.name, surely=True) & FLESH
        meats = meats if is_open else set(self._if_plain & possible)
        if meats and any(named_in(quote.text, surely=True) & meats for quote in dish.quotes):
            return False
        said = "\n".join([*dish.descriptors, *(quote.text for quote in quotes)])
        return not (self._in_quotes and self._in_quotes.search(fold_characters(said)))

    def fit_to_show(self, trait: Trait) -> Trait:
        """What reviews say in praise of a place's Thai food may well be about its pad thai."""
        is_food = trait.is_word or (
            concepts()[trait.concept].is_food and trait.concept not in self.diet.concepts
        )
        if self.diet and trait.quote and (is_food or self._speaks_of_any(trait.quote.text)):
            return trait._replace(quote=None)
        return trait

    def may_quote(self, text: str) -> bool:
        return not (self.diet and self._speaks_of_any(text))

    def _speaks_of_any(self, text: str) -> bool:
        patterns = filter(None, (self._in_name, self._in_quotes))
        return bool(named_in(text) & self._contents) or any(p.search(fold_characters(text)) for p in patterns)

    def with_fit_quotes(self, dish: Dish) -> Dish:
        """Less those that also praise what is ruled out. A mock meat's own name does not count."""
        if not self._contents:
            return dish
        unfit = self._contents - named_in(dish.name)
        fit = (quote for quote in dish.quotes if not served_in(quote.text, dish.course) & unfit)
        return dish._replace(quotes=tuple(fit))


@lru_cache(maxsize=64)
def exclusions(diet: Diet, ruled_out: tuple[Term, ...] = ()) -> Exclusions:
    return Exclusions(diet, ruled_out)
