"""What a dish may hold because of where it is cooked: a Thai salad's peanuts, a pork shop's stock."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from engine.food.facts.cues import says
from engine.food.facts.lexicon import EVERYTHING, FLESH, NOTHING, Contents, terms_of
from engine.food.facts.recipe import UNSAID, Recipe
from engine.language.terms import word_list

_PUNGENT: Contents = frozenset({"allium"})
"""Every kitchen cooks with onion or garlic, except that Chinese vegetarian cooking is Buddhist."""
_CHINESE = frozenset({"chinese", "taiwanese"})
_FLOUR: Contents = frozenset({"gluten"})
_PEANUT: Contents = frozenset({"peanut"})
_SOY: Contents = frozenset({"soy"})
_ITALIAN = re.compile(
    r"\b(?:pasta|risotto|pizza|penne|spaghetti|linguine|fettuccine|rigatoni|lasagna|gnocchi)\b"
)
_OTHER_NOODLES = re.compile(r"noodle|ramen|udon|ho fun|dumpling|wonton")
_FEWEST_ITALIAN = 2


def _seldom_in(name: str) -> Contents:
    """What one of its terms is made without, if no other could bring it: chana masala, but not its thali."""
    terms = terms_of(name)
    if any(term.role == "unknown" for term in terms):
        return NOTHING
    brought = ((term.holds | term.may_hold | term.usually | term.perhaps) - term.seldom for term in terms)
    return NOTHING.union(*(term.seldom for term in terms)).difference(*brought)


def _unsaid_in(name: str) -> Contents:
    """The doubts that arise only because it names a food and no kind of dish."""
    terms = terms_of(name)
    if any(term.role in ("dish", "open", "unknown") for term in terms):
        return NOTHING
    return UNSAID.difference(*(term.holds | term.may_hold for term in terms))


class Kitchen(NamedTuple):
    """`kitchens.tsv` explains the fields."""

    savoury: Contents
    sweet: Contents
    seldom: Contents
    sauces: Contents
    is_chinese: bool = False

    def as_usual(self, recipe: Recipe, name: str) -> Recipe:
        """Less the doubts that a name alone leaves, but that usual cooking does not bear out."""
        seldom, unsaid = _seldom_in(name), _unsaid_in(name) - self.savoury
        holds, may_hold = recipe.holds - seldom, recipe.may_hold - seldom
        if "gluten" in unsaid and says(name, "plain") and not says(name, "floured"):
            may_hold -= _FLOUR
            # Soy that is held counts as soy sauce, and so as gluten. Here it was only a guess.
            holds, may_hold = holds - (unsaid & _SOY), may_hold | (holds & _SOY)
        is_unbuttered = "dairy" in self.seldom or says(name, "unbuttered")
        if "dairy" in unsaid and is_unbuttered and not says(name, "buttered"):
            may_hold -= {"dairy"}
        return recipe._replace(holds=holds, may_hold=may_hold)

    def cooking(self, recipe: Recipe, name: str) -> Recipe:
        if recipe.course == "dessert":
            return recipe.adding(NOTHING, self.sweet)
        is_plain = recipe.is_listed and recipe.course == "side" and recipe.holds | recipe.may_hold <= _FLOUR
        if not recipe.is_savoury or is_plain:
            return recipe
        if recipe.is_known and not recipe.holds & FLESH:
            recipe = recipe._replace(may_hold=recipe.may_hold - self.seldom)
        is_dry = says(name, "dry") and not says(name, "sauced")
        is_buddhist = self.is_chinese and recipe.ruled_out >= FLESH
        added = self.savoury | (NOTHING if is_dry else self.sauces) | (NOTHING if is_buddhist else _PUNGENT)
        # A kitchen that garnishes with peanuts still has dishes that never get them.
        spared = _PEANUT if says(name, "nutless") else NOTHING
        return recipe.adding(NOTHING, added - _seldom_in(name) - spared)


def _named(column: str) -> Contents:
    return EVERYTHING.intersection(column.split())


@cache
def _listed() -> list[tuple[set[str], Kitchen]]:
    return [
        (set(concepts.split()), Kitchen(_named(savoury), _named(sweet), _named(seldom), _named(sauces)))
        for concepts, savoury, sweet, seldom, sauces in word_list("kitchens.tsv", "engine.food.facts")
    ]


def kitchen_of(concepts: Collection[str], cuisines: Collection[str]) -> Kitchen:
    """Of a place known for these concepts. A thing is seldom used only if none of its cuisines uses it."""
    rows = [(keys, kitchen) for keys, kitchen in _listed() if keys.intersection(concepts)]
    sparing = {key for keys, kitchen in rows if kitchen.seldom for key in keys}
    return Kitchen(
        NOTHING.union(*(kitchen.savoury for _, kitchen in rows)),
        NOTHING.union(*(kitchen.sweet for _, kitchen in rows)),
        NOTHING.union(*(kitchen.seldom for _, kitchen in rows if sparing.issuperset(cuisines))),
        NOTHING.union(*(kitchen.sauces for _, kitchen in rows)),
        not _CHINESE.isdisjoint(concepts),
    )


def is_italian(glosses: Iterable[str | None]) -> bool:
    """Whether these dishes, glossed in English, have more pasta, risotto and pizza than Asian noodles."""
    known = list(filter(None, glosses))
    italian, others = (
        sum(bool(kind.search(gloss)) for gloss in known) for kind in (_ITALIAN, _OTHER_NOODLES)
    )
    return italian >= max(_FEWEST_ITALIAN, others)


def as_italian(gloss: str) -> str:
    """An Italian kitchen's 麵疙瘩 is gnocchi, and its plain 麵 is pasta."""
    gloss = re.sub("dough-drop noodles?|gnocchi or rice dumplings?", "gnocchi", gloss)
    return re.sub(r"(?<!rice )(?<!glass )(?<!fried )(?<!instant )\bnoodles\b", "pasta", gloss)
