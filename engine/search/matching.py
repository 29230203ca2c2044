"""Decides which dishes a typed name means, and how well each one fits it."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from engine.names import HAN
from engine.search.catalogue import Catalogue
from engine.search.corrections import Corrections
from engine.search.gloss import gloss
from engine.search.spelling import respelled
from engine.search.terms import phrases, terms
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


class Wanted(NamedTuple):
    words: Sequence[Words]
    readings: Sequence[str]
    """The terms that a dish's names are compared with."""
    corrected: str | None = None
    sample: Sequence[Hit] = ()
    """The best few such dishes anywhere."""

    def fit(self, hit: Hit, corrections: Corrections) -> float:
        """0 for a hidden dish."""
        names = hit.terms.split("|")
        if corrections.touch_dishes_at(hit.place):
            keys = hit.dish_keys.split()
            if corrections.hides(hit.place, keys):
                return 0.0
            if renamed := corrections.new_name(hit.place, keys):
                names.append(terms(renamed))
        return max([name_fit(asked, name) for asked in self.readings for name in names])


def _as_written(name: str, corrections: Corrections, corrected: str | None = None) -> Wanted:
    words, readings = [Words("name gloss", phrases(name))], [terms(name)]
    if english := gloss(name):
        words.append(Words("name", [terms(english)]))
        readings.append(terms(english))
    former = [old for new, old in corrections.renamings if name_fit(readings[0], new) and phrases(old)]
    words += (Words("name", phrases(old)) for old in former[:_MOST_RENAMINGS])
    return Wanted(words, readings, corrected)


async def _guesses(catalogue: Catalogue, name: str) -> AsyncIterator[Wanted]:
    corrections = catalogue.corrections
    yield _as_written(name, corrections)
    # Pinyin, or the wrong character for the right sound, which is how Chinese gets mistyped.
    if sound := (await catalogue.pinyin()).sound(name):
        yield Wanted([Words("sound", [sound])], [sound], corrected=sound if HAN.search(name) else None)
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
