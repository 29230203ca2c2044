"""Decides which dishes a typed name means, and how well each one fits it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.food.facts import spelt_out
from engine.language import LANGUAGES, romanising
from engine.language.folding import fold
from engine.language.glossing import gloss
from engine.language.terms import OTHER_SPELLING, phrases, phrases_of_terms, terms
from engine.model import Dish
from engine.search.applied_fixes import Corrections
from engine.search.catalogue import Catalogue
from storage.index.rows import Hit, Match, Phrases

SAME_DISH = 1.0
"""Asked for "beef noodles": "braised beef noodles"."""
SAME_KIND = 0.8
"""Beef tendon noodles."""
NAMED_IN = 0.6
"""Beef noodle salad."""
SCATTERED = 0.3
"""Noodle soup with beef."""

_SAMPLE = 12
_MOST_RENAMINGS = 20
_MOST_SYNONYMS = 6


def name_fit(asked: str, name: str) -> float:
    """Both are search terms. A name's last word says what kind of dish it is, in English as in Chinese."""
    padded = f" {name} "
    if padded.endswith(f" {asked} "):
        return SAME_DISH
    words = asked.split()
    if not all(f" {word} " in padded for word in words):
        return 0.0
    if padded.endswith(f" {words[-1]} "):
        return SAME_KIND
    return NAMED_IN if f" {asked} " in padded else SCATTERED


def _spelling_fit(asked: str, name: str) -> float:
    """Someone who wants steak is not shown "Fries" because a reviewer once called them steak fries."""
    if name.startswith(OTHER_SPELLING):
        return SAME_DISH if name == OTHER_SPELLING + asked else 0.0
    return name_fit(asked, name)


@lru_cache(maxsize=10_000)
def _best_fit(readings: tuple[str, ...], names: str) -> float:
    possible = (asked for asked in readings if asked.partition(" ")[0] in names)
    return max((_spelling_fit(asked, name) for asked in possible for name in names.split("|")), default=0.0)


class Wanted(NamedTuple):
    words: Sequence[Phrases]
    readings: tuple[str, ...]
    """The terms that a dish's names are compared with."""
    corrected: str | None = None
    sample: Sequence[Hit] = ()
    """The best few such dishes anywhere."""

    def fit(self, hit: Hit, corrections: Corrections) -> float:
        """0 for a hidden dish."""
        names = hit.terms
        if corrections.touch_dishes_at(hit.place):
            keys = hit.dish_keys.split()
            if corrections.hides(hit.place, keys):
                return 0.0
            if renamed := corrections.new_name(hit.place, keys):
                names += f"|{terms(renamed)}"
        return _best_fit(self.readings, names)

    def covers(self, name: str) -> bool:
        return _best_fit(self.readings, f"{terms(name)}|{terms(gloss(name) or '')}") >= NAMED_IN

    def fit_of_dish(self, dish: Dish) -> float:
        """For one that is at hand, and that a search may pass over because it is disliked."""
        names = [terms(dish.name), terms(dish.gloss or ""), fold(dish.pinyin or "")]
        return _best_fit(self.readings, "|".join(names + [OTHER_SPELLING + terms(s) for s in dish.spellings]))

    def is_just(self, name: str) -> bool:
        return terms(name) in self.readings


@cache
def _synonyms() -> list[list[str]]:
    rows = (row for language in LANGUAGES for row in language.synonyms)
    return [list(dict.fromkeys(f" {terms(name)} " for name in row.same + row.near)) for row in rows]


def _other_ways_to_say(asked: str) -> list[str]:
    padded = f" {asked} "
    swaps = ((one, other) for names in _synonyms() for one in names if one in padded for other in names)
    return [padded.replace(one, other).strip() for one, other in swaps if one != other][:_MOST_SYNONYMS]


def as_written(name: str, catalogue: Catalogue) -> Wanted:
    words, readings = [Phrases("name gloss", phrases(name))], [terms(name)]
    for other in _other_ways_to_say(readings[0]):
        words.append(Phrases("name gloss", phrases_of_terms(other)))
        readings.append(other)
    if english := gloss(name):
        # 火鍋 is no part of the name 麻辣鍋, but both are hot pot.
        words.append(Phrases("name gloss", [terms(english)]))
        readings.append(terms(english))
    renamings = catalogue.corrections.renamings
    former = [old for new, old in renamings if name_fit(readings[0], new) and phrases(old)]
    words += (Phrases("name", phrases(old)) for old in former[:_MOST_RENAMINGS])
    return Wanted(words, tuple(readings), _mended(name))


def _mended(name: str) -> str | None:
    """The glossary reads through a wrong character for the right sound, so a reply must say that it did."""
    meant = spelt_out(name)
    return meant if fold(meant) != fold(name) and romanising.sound(meant) == romanising.sound(name) else None


async def _sampled(catalogue: Catalogue, guess: Wanted) -> Wanted | None:
    hits = await catalogue.index.dishes(Match(guess.words), _SAMPLE)
    if hits and guess.corrected and (sound := romanising.sound(guess.corrected)):
        guess = guess._replace(corrected=await _spelling_of(catalogue, sound, hits[0]))
    return guess._replace(sample=hits) if hits else None


async def as_typed(catalogue: Catalogue, names: Sequence[str]) -> list[Wanted | None]:
    """For each name, the dishes that answer to it, a synonym or its gloss. None if there are none."""
    guesses = [as_written(name, catalogue) if terms(name) else None for name in names]
    exist = await catalogue.index.any_dishes([guess and Match(guess.words) for guess in guesses])
    return [
        await _sampled(catalogue, guess) if guess and exists else None
        for guess, exists in zip(guesses, exist, strict=True)
    ]


async def by_guess(catalogue: Catalogue, name: str) -> Wanted | None:
    """Words typed apart, pinyin, or the wrong character for the right sound, as Chinese gets mistyped."""
    if " " in name and (found := await _sampled(catalogue, as_written(name.replace(" ", ""), catalogue))):
        return found
    sound = romanising.typed_sound(name)
    found = await _sampled(catalogue, Wanted([Phrases("sound", [sound])], (sound,))) if sound else None
    if found and sound and romanising.sound(name):
        return found._replace(corrected=await _spelling_of(catalogue, sound, found.sample[0]) or sound)
    return found


async def understand(catalogue: Catalogue, name: str) -> Wanted | None:
    if not terms(name):
        return None
    return await _sampled(catalogue, as_written(name, catalogue)) or await by_guess(catalogue, name)


async def _spelling_of(catalogue: Catalogue, sound: str, hit: Hit) -> str | None:
    """The characters in a dish's name that are read with that sound."""
    length = len(sound.split())
    for dish in (await catalogue.dishes({hit.place: [hit.dish]})).values():
        for start in range(len(dish.name)):
            if romanising.sound(dish.name[start : start + length]) == sound:
                return dish.name[start : start + length]
    return None
