"""What is being left out, and what a dish holds. Nothing here vouches for a dish."""

from collections.abc import Iterable, Sequence

from bot.chat.render import naming
from bot.chat.render.markup import Html, clip, dotted, italic, lines
from bot.chat.render.wording import Viewer, Words
from bot.locales import phrases
from engine.food.facts.prose import KIND_OF
from engine.search import Diet, Dish
from engine.search.diet import STYLES

_ALLERGENS = ("peanut", "tree_nut", "gluten", "dairy", "egg", "shellfish", "fish", "soy", "sesame")
COMMON_RULES = (*STYLES, "no:pork", "no:beef", "no:alcohol", *(f"allergy:{thing}" for thing in _ALLERGENS))
_LONGEST_THING = 24
_LONGEST_SUMMARY = 400
# A dish that may hold this many things is simply unknown.
_MOST_DOUBTS = 8


def thing_name(words: Words, thing: str) -> str:
    """One that the bot has no word for is as the diner typed it."""
    return phrases(words.language).get(f"food.{thing}") or clip(thing, _LONGEST_THING)


def _things(words: Words, things: Iterable[str]) -> list[str]:
    return [thing_name(words, thing) for thing in things]


def _allergy(words: Words, thing: str) -> str:
    """Coeliac disease and intolerances are kept to as strictly as allergies, but are not called so."""
    return phrases(words.language).get(f"diet_free_of.{thing}") or words.plain(
        "diet.allergy" if thing in _ALLERGENS or thing in KIND_OF else "diet.harmful",
        thing=thing_name(words, thing),
    )


def rule_name(words: Words, code: str) -> str:
    rule = Diet.of(code)
    if rule.styles:
        return words.plain(f"diet_style.{code}")
    (thing,) = rule.allergies | rule.without
    without = words.plain("diet.without", thing=thing_name(words, thing))
    return naming.capitalised(_allergy(words, thing) if rule.allergies else without)


def summary(words: Words, diet: Diet) -> str:
    """Plain text: "peanuts (allergy), meat and fish (vegetarian)"."""
    diet = diet.in_brief
    allergies = (_allergy(words, thing) for thing in sorted(diet.allergies))
    styles = (words.plain(f"diet_omits.{style}") for style in sorted(diet.styles))
    return clip(words.listed([*allergies, *styles, *_things(words, sorted(diet.without))]), _LONGEST_SUMMARY)


def leaving_out(words: Words, diet: Diet) -> str:
    return words.plain("diet.leaving_out", things=summary(words, diet)) if diet else ""


def ask_staff(words: Words, diet: Diet) -> str:
    return words.plain("diet.ask_staff") if diet.ask_staff else ""


def notice(viewer: Viewer) -> Html:
    """Every list and card has it."""
    return lines(leaving_out(viewer.words, viewer.diet), ask_staff(viewer.words, viewer.diet))


def group_reminder(viewer: Viewer) -> Html:
    """The same whoever is in the group, so it gives nobody away."""
    return italic("" if viewer.private or viewer.diet else viewer.words("diet.not_in_groups"))


def doubts(words: Words, may_hold: Sequence[str]) -> Html | None:
    if len(may_hold) >= _MOST_DOUBTS:
        return words("facts.unknown")
    return words("facts.may_hold", things=words.listed(_things(words, may_hold))) if may_hold else None


def facts(words: Words, dish: Dish) -> Html:
    holds = words.listed(_things(words, dish.holds))
    return lines(
        dotted(words(f"course.{dish.course}"), words("facts.vegetarian") if dish.vegetarian else None),
        words("facts.holds", things=holds) if holds else None,
        doubts(words, dish.may_hold),
    )
