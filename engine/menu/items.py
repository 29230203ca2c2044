"""Each item's gloss and facts, and what diners say of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.food.facts import recipes_of
from engine.food.facts.kitchens import as_italian, is_italian
from engine.food.facts.lexicon import EGG_AND_DAIRY, FLESH, NOTHING, terms_of
from engine.food.facts.recipe import Recipe, recipe_of
from engine.food.menu_names import clean_item
from engine.language import language_of_name
from engine.language.folding import BRACKETED, HAN
from engine.language.glossing import gloss
from engine.language.romanising import pronunciation
from engine.menu.matching import Match, matches
from engine.menu.page import Entry
from engine.model import Content, Dish, Facts

MOST_ITEMS = 10_000
_UNLISTED_MEATS = frozenset({"other_meat"})
_VEGETARIAN_SIGN = re.compile(r"\((?:v|vg|ve)\)", re.IGNORECASE)


class MenuItem(NamedTuple):
    entry: Entry
    gloss: str | None
    pinyin: str | None
    facts: Facts
    dish: Dish | None
    """The place's dish that it is, with its counts and quotes."""
    other_meats: tuple[Content, ...] = ()
    """What it plainly holds though `facts.holds` has no word for it, as with frog or rabbit."""


def is_readable(name: str, reader: str) -> bool:
    return language_of_name(name).code == reader.partition("-")[0]


def _glossed(printed: str, reader: str) -> str | None:
    """A Chinese note in brackets may be a choice of meats, so it stays where numbers and prices go."""
    name = clean_item(printed)
    notes = [f"({note})" for note in BRACKETED.findall(printed) if HAN.search(note)]
    is_noted = notes and (HAN.search(name) or not name)
    return (is_noted and gloss("".join([name, *notes]), reader)) or gloss(name, reader)


def _merged(entry: Entry, recipes: Sequence[Recipe]) -> Recipe:
    """Of its name in each language. A 素 or a (V) takes away what is only usual, never what is named."""
    known = [recipe for recipe in recipes if recipe.is_known] or recipes
    ruled_out = NOTHING.union(*(recipe.ruled_out for recipe in known))
    merged = known[0]._replace(
        holds=NOTHING.union(*(recipe.holds for recipe in recipes)),
        may_hold=NOTHING.union(*(recipe.may_hold for recipe in known)),
    )
    if _VEGETARIAN_SIGN.search(entry.name):
        ruled_out |= FLESH
    elif len(recipes) == 1:
        return merged
    terms = (term for name in entry.names for term in terms_of(name) if term.role == "filling")
    return merged.without(ruled_out - (merged.holds & NOTHING.union(*(term.holds for term in terms))))


def _facts(entry: Entry, recipe: Recipe, match: Match | None) -> Facts:
    """A dish's own facts know the reviews. A longer line, such as "… with bacon", may add to them."""
    if match:
        dish = match.dish
        if match.is_exact and not entry.description:
            return Facts(dish.course, dish.holds, dish.may_hold, dish.vegetarian)
        recipe = recipe.adding(frozenset(dish.holds), frozenset(dish.may_hold))
    if entry.description:
        described = recipe_of(terms_of(entry.description))
        recipe = recipe._replace(holds=recipe.holds | described.holds).adding(NOTHING, described.may_hold)
    return recipe.facts()


def explain_menu(entries: Sequence[Entry], dishes: Sequence[Dish] = (), reader: str = "en") -> list[MenuItem]:
    """An item for each entry, in order. A name may have its number and price. `dishes` are the place's."""
    recipes = iter(recipes_of(name for entry in entries for name in entry.names))
    foreign = [min(entry.names, key=lambda name: is_readable(name, reader)) for entry in entries]
    glosses = [_glossed(name, reader) for name in foreign]
    italian = is_italian([*glosses, *(dish.gloss for dish in dishes)])
    found = matches([entry.name for entry in entries], dishes)
    items = []
    for entry, name, glossed, match in zip(entries, foreign, glosses, found, strict=True):
        recipe = _merged(entry, [next(recipes) for _ in entry.names])
        if italian and glossed and as_italian(glossed) != glossed:
            glossed, recipe = as_italian(glossed), recipe.adding(NOTHING, EGG_AND_DAIRY)
        facts = _facts(entry, recipe, match)
        others = tuple(meat for meat in facts.may_hold if meat in recipe.holds & _UNLISTED_MEATS)
        pinyin = pronunciation(clean_item(name))
        items.append(MenuItem(entry, glossed, pinyin, facts, match and match.dish, others))
    return items
