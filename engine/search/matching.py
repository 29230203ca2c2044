"""Decides which dishes a typed name means, and how well each one fits it."""

from collections.abc import AsyncIterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.names import HAN
from engine.search.catalogue import Catalogue
from engine.search.corrections import Corrections
from engine.search.gloss import gloss
from engine.search.spelling import respelled
from engine.search.terms import phrases, phrases_of_terms, terms, word_list
from storage.index.rows import Hit, Match, Words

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


@lru_cache(maxsize=10_000)
def _best_fit(readings: tuple[str, ...], names: str) -> float:
    return max(name_fit(asked, name) for asked in readings for name in names.split("|"))


class Wanted(NamedTuple):
    words: Sequence[Words]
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


@cache
def _synonyms() -> list[list[str]]:
    return [[f" {terms(name)} " for name in names] for names in word_list("synonyms.tsv")]


def _other_ways_to_say(asked: str) -> list[str]:
    padded = f" {asked} "
    swaps = ((one, other) for names in _synonyms() for one in names if one in padded for other in names)
    return [padded.replace(one, other).strip() for one, other in swaps if one != other][:_MOST_SYNONYMS]


def _as_written(name: str, corrections: Corrections, corrected: str | None = None) -> Wanted:
    words, readings = [Words("name gloss", phrases(name))], [terms(name)]
    for other in _other_ways_to_say(readings[0]):
        words.append(Words("name gloss", phrases_of_terms(other)))
        readings.append(other)
    if english := gloss(name):
        words.append(Words("name", [terms(english)]))
        readings.append(terms(english))
    former = [old for new, old in corrections.renamings if name_fit(readings[0], new) and phrases(old)]
    words += (Words("name", phrases(old)) for old in former[:_MOST_RENAMINGS])
    return Wanted(words, tuple(readings), corrected)


async def _guesses(catalogue: Catalogue, name: str) -> AsyncIterator[Wanted]:
    corrections = catalogue.corrections
    yield _as_written(name, corrections)
    # Pinyin, or the wrong character for the right sound, which is how Chinese gets mistyped.
    if sound := (await catalogue.pinyin()).sound(name):
        yield Wanted([Words("sound", [sound])], (sound,), corrected=sound if HAN.search(name) else None)
    if " " in name:
        yield _as_written(name.replace(" ", ""), corrections)
    if corrected := await respelled(catalogue.index, "dish", name):
        yield _as_written(corrected, corrections, corrected)


async def understand(catalogue: Catalogue, name: str) -> Wanted | None:
    """The first reading of the name that some dish in the index answers to."""
    if not terms(name):
        return None
    async for guess in _guesses(catalogue, name):
        if hits := await catalogue.index.dishes(Match(guess.words), _SAMPLE):
            if guess.corrected and HAN.search(name):
                guess = guess._replace(corrected=await _spelling_of(catalogue, guess.corrected, hits[0]))
            return guess._replace(sample=hits)
    return None


async def _spelling_of(catalogue: Catalogue, sound: str, hit: Hit) -> str:
    """The characters in a dish's name that are read with that sound."""
    pinyin, length = await catalogue.pinyin(), len(sound.split())
    for dish in (await catalogue.dishes({hit.place: [hit.dish]})).values():
        for start in range(len(dish.name)):
            if pinyin.sound(dish.name[start : start + length]) == sound:
                return dish.name[start : start + length]
    return sound
