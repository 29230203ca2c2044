"""Corrects small misspellings against the words that the index holds."""

from collections.abc import Sequence
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import fold
from engine.search.terms import spellable, stem
from storage.index.reader import Snapshot

_MOST_WORDS = 5


def _slack(word: str) -> int:
    return 0 if len(word) < 5 else 1 if len(word) < 8 else 2


def nearest_word(word: str, known: Sequence[str]) -> str | None:
    """The earliest of the closest. People seldom get the first letter wrong, and "beer" is not "deer"."""
    alike = [other for other in known if other[0] == word[0]]
    found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=_slack(word))
    return found[0] if found else None


async def respelled(index: Snapshot, kind: Literal["dish", "place"], text: str) -> str | None:
    """None if nothing in it could be corrected."""
    words = fold(text).split()
    if len(words) > _MOST_WORDS:
        return None
    corrected = []
    for word in words:
        known = await index.words_like(kind, word, max(2, _slack(word))) if spellable(word) else []
        is_known = any(stem(other) == stem(word) for other in known if other[:2] == word[:2])
        singular = word.removesuffix("s")
        corrected.append(
            word if is_known else nearest_word(word, known) or nearest_word(singular or word, known) or word
        )
    return " ".join(corrected) if corrected != words else None
