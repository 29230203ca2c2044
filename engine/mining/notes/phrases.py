"""Finds the phrases of `phrases.toml` in a place's texts, and whether each is affirmed or negated."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from engine.names import HAN, fold_characters

_NEGATION = re.compile(
    r"(?:\b(?:no|not|never|without|nor|dont|didnt|cant|wasnt)|n't)"
    r"(?: (?!but\b|so\b|and\b|forget\b|mind\b)[\w']+){0,4} $"
    r"|(?:不用|不必|不需|无需|无须|不须|没有|没什么|没人|不太|不是|不再|不会|不卖|不供应|不适合)[^\s,。!?.]{0,3}$|[不没免无未]$"
)
_NEGATION_REACH = 40


class Phrases(NamedTuple):
    says: tuple[str, ...] = ()
    denies: tuple[str, ...] = ()
    not_after: tuple[str, ...] = ()
    not_before: tuple[str, ...] = ()


@cache
def phrases() -> dict[str, Phrases]:
    notes = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        note: Phrases(
            **{key: tuple(fold_characters(row).replace("\n", "").split("|")) for key, row in rows.items()}
        )
        for note, rows in notes.items()
    }


class Sample:
    """Texts joined end to end, so that each phrase costs one search."""

    def __init__(self, texts: Sequence[str]) -> None:
        chinese = [not text.isascii() and bool(HAN.search(text)) for text in texts]
        folded = [
            fold_characters(text) if is_chinese else text.lower().replace("’", "'")
            for text, is_chinese in zip(texts, chinese, strict=True)
        ]
        self._joined = "\n".join(folded)
        self._ends = list(accumulate(len(text) + 1 for text in folded))
        self._has_chinese = any(chinese)

    def stances(self, note: Phrases) -> tuple[set[int], set[int]]:
        """The numbers of the texts that affirm a note, and of those that only deny it."""
        affirming: set[int] = set()
        denying: set[int] = set()
        for number, negated in self._uses(note.says, note):
            (denying if negated else affirming).add(number)
        denying.update(number for number, negated in self._uses(note.denies, note) if not negated)
        return affirming, denying - affirming

    def _uses(self, wordings: tuple[str, ...], note: Phrases) -> Iterator[tuple[int, bool]]:
        text = self._joined
        for wording in filter(lambda wording: self._has_chinese or wording.isascii(), wordings):
            end = 0
            while (start := text.find(wording, end)) >= 0:
                end = start + len(wording)
                before = text[max(start - _NEGATION_REACH, 0) : start]
                within_word = wording.isascii() and before[-1:].isascii() and before[-1:].isalnum()
                if not (
                    within_word or before.endswith(note.not_after) or text.startswith(note.not_before, end)
                ):
                    yield bisect_right(self._ends, start), bool(_NEGATION.search(before))
