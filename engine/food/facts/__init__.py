"""A dish's course and contents, from its name. docs/food.md has the method."""

from collections.abc import Iterable, Sequence

from engine.food.batches import remembered
from engine.food.facts.guessing import NAME_MODEL, WORD_MODEL, Guess, guesses
from engine.food.facts.lexicon import (
    EGG_AND_DAIRY,
    EVERYTHING,
    FLESH,
    MEAT,
    NOTHING,
    Contents,
    Term,
    meant_by,
    terms_of,
)
from engine.food.facts.recipe import Recipe, recipe_of
from engine.language import language_of_name
from engine.model import Facts

__all__ = ["EGG_AND_DAIRY", "FLESH", "MEAT", "facts_of", "read", "recipes_of", "spelt_out"]

_LONGEST_NAME = 300
# Missing an allergen is far worse than marking one needlessly, so these chances are low.
_CONCEIVABLE, _POSSIBLE, _LIKELY, _FIRST_MEAT, _PROBABLE = 0.02, 0.05, 0.15, 0.3, 0.5
_SURELY_MEATLESS, _SURELY_MEATLESS_SWEET, _SUSPECT = 0.1, 0.25, 0.3


def _names_flesh(name: str) -> bool:
    return any(term.role == "filling" and term.holds & FLESH for term in terms_of(name))


def _with_strange_words(recipe: Recipe, guess: Guess, name: str) -> Recipe:
    names_flesh = _names_flesh(name)
    # "Chilean sea bass" may have any sauce, but it has said what its flesh is.
    anything = EVERYTHING - (MEAT - guess.above(_CONCEIVABLE)) if names_flesh else EVERYTHING
    if not recipe.is_known:
        return recipe.adding(guess.above(_LIKELY) - FLESH | guess.above(_PROBABLE), anything)
    is_open = recipe.is_savoury and guess.flesh > _POSSIBLE
    doubts = (anything if names_flesh else FLESH) if is_open else NOTHING
    return recipe.adding(guess.above(_LIKELY) - FLESH, (guess.above(_POSSIBLE) - FLESH) | doubts)


def read(names: Sequence[str]) -> list[Recipe]:
    """What each name's words say, before the name is weighed as a whole."""
    recipes, strange = [], {}
    for number, name in enumerate(names):
        terms = terms_of(name)
        recipe, unknown = recipe_of(terms), [term.text for term in terms if term.role == "unknown"]
        for term in (term for word in unknown for term in meant_by(word)):
            recipe = recipe.adding(term.holds, term.may_hold)
        recipes.append(recipe)
        if unknown or not recipe.is_known:
            strange[number] = language_of_name(name).word_gap.join(unknown)
    for number, guess in zip(strange, guesses(WORD_MODEL, list(strange.values())), strict=True):
        recipes[number] = _with_strange_words(recipes[number], guess, names[number])
    return recipes


def _usual(name: str, recipe: Recipe, guess: Guess) -> Contents:
    open_flesh = recipe.may_hold & FLESH
    usual = guess.above(_PROBABLE if recipe.is_listed else _LIKELY) - FLESH
    if recipe.holds & FLESH:
        usual |= guess.above(_LIKELY) & (open_flesh if recipe.is_listed else FLESH)
    elif guess.flesh > _PROBABLE:
        usual |= guess.above(_FIRST_MEAT if recipe.is_known else _PROBABLE) & open_flesh
    if recipe.is_known:
        # One more meat costs a dish little, but the first would make it unfit for vegetarians.
        if (recipe.holds | usual) & FLESH:
            usual |= guess.above(_POSSIBLE if _names_flesh(name) else _CONCEIVABLE) & open_flesh
        # A vegan loses what holds egg or dairy, but not what only may.
        usual |= guess.above(_POSSIBLE) & (recipe.may_hold - FLESH - EGG_AND_DAIRY)
    return usual


def _is_unfilled(terms: Sequence[Term]) -> bool:
    """A wrap, bowl or taco whose name gives no filling."""
    kinds = [term for term in terms if term.role == "open" and term.course == "main" and term.perhaps & FLESH]
    rest = [term for term in terms if term not in kinds]
    return bool(kinds) and all(t.role == "extra" or (t.role, t.course) == ("dish", "side") for t in rest)


def _is_plainly_named(name: str, recipe: Recipe) -> bool:
    """An "avocado dream" may be a crab roll, and one strange character may be a fish."""
    terms = terms_of(name)
    if any(term.role == "unknown" for term in terms):
        if not language_of_name(name).word_gap:
            is_sauced = any(term.role == "extra" and "soy" in term.holds for term in terms)
            return not (recipe.is_savoury or is_sauced) and any(t.course == recipe.course for t in terms)
        return recipe.is_known or not recipe.is_savoury
    # 七彩大雀巢 says only how it looks.
    return not recipe.is_savoury or any(term.course for term in terms)


def _weighed(name: str, recipe: Recipe, guess: Guess) -> Recipe:
    """The model settles what the words leave open. It never takes away what they say is there."""
    recipe = recipe.adding(_usual(name, recipe, guess))._replace(course=guess.course)
    open_flesh = recipe.may_hold & FLESH
    if recipe.holds & FLESH:
        # One strange character may be a second meat.
        is_strange = not language_of_name(name).word_gap and any(term.text for term in terms_of(name))
        return recipe.adding(NOTHING, FLESH) if is_strange else recipe
    # No model can rule out gelatine, the meat that a name both gives and denies, or a listed dish's doubts.
    can_tell = open_flesh != {"other_meat"} and not (recipe.ruled_out or recipe.is_listed)
    is_plain = _is_plainly_named(name, recipe)
    can_tell &= is_plain and not _is_unfilled(terms_of(name))
    if can_tell and guess.flesh < (_SURELY_MEATLESS if recipe.is_savoury else _SURELY_MEATLESS_SWEET):
        return recipe._replace(may_hold=recipe.may_hold - FLESH)
    is_suspect = guess.flesh > _SUSPECT or not is_plain
    return recipe.adding(NOTHING, FLESH) if is_suspect and not open_flesh else recipe


def spelt_out(name: str) -> str:
    return language_of_name(name).glossary.spelt_out(name)


@remembered
def _recipes(names: Sequence[str]) -> Iterable[Recipe]:
    in_full = list(map(spelt_out, names))
    recipes = read(in_full)
    weighed = map(_weighed, in_full, recipes, guesses(NAME_MODEL, in_full, recipes))
    # What was taken for a misprint may have been meant.
    return (
        recipe if name == full else recipe.adding(NOTHING, recipe_of(terms_of(name)).holds)
        for name, full, recipe in zip(names, in_full, weighed, strict=True)
    )


def recipes_of(names: Iterable[str]) -> list[Recipe]:
    # A name too long to read whole tells nothing, since its meat may come last.
    return _recipes(name.lower() if len(name) <= _LONGEST_NAME else "" for name in names)


def facts_of(names: Iterable[str]) -> list[Facts]:
    return [recipe.facts() for recipe in recipes_of(names)]
