"""What mining and search need to know of a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.language.folding import fold_characters
from engine.language.glossary import Glossary
from engine.language.romaniser import Romaniser

Parts = tuple[str, ...]
"""A name in comparable pieces: English words in the singular, or Chinese characters."""


class Synonyms(NamedTuple):
    same: list[str]
    """Names of one thing. The first stands for the rest."""
    near: list[str]
    """Other things that a search for it should find too."""


class Cues(NamedTuple):
    """What stands beside a name, and hints at what it is. The first two end where the name starts."""

    thing: re.Pattern[str]
    """It is a thing on the table, not a person: "the", "ordered"."""
    part: re.Pattern[str]
    """It comes in or with something else."""
    free: re.Pattern[str]
    """It comes unasked, for nothing."""


class Language(ABC):
    code: str
    glossary = Glossary()
    romaniser = Romaniser()
    word_gap = " "
    shortest_name: int
    """In characters. Less of a place's or a street's name tells nothing."""
    towns: tuple[re.Pattern[str], ...]
    """Each may find the town in an address."""
    sample_review: str
    """It praises two dishes and the place, so that mining it takes every step."""
    batch_characters: int
    """Few enough for the tagger's states to stay in the processor's cache."""
    longest_quote: int
    context_characters: int
    """About as many as hold five telling words."""
    sentence_end: re.Pattern[str]
    cues: Cues
    telling_parts: int
    """How many of a name's last parts are enough to order it by."""
    threshold: float
    """How sure the tagger must be of a mention."""
    sure_of_praise: float
    """How sure it must be that a text praises a dish, for about 95% of the praise counted to be true."""
    sure_of_detail: float
    """How sure it must be that a quote has detail, for it to follow another."""

    def __init__(self) -> None:
        self.parts = lru_cache(1 << 16)(self._parts)

    @abstractmethod
    def reads(self, text: str) -> bool: ...

    def is_common(self, word: str) -> bool:
        """Whether a folded word is among the few thousand most used."""
        return False

    def may_read(self, text: str) -> bool:
        """For a few words that are mostly names, and so leave `reads` too little to go by."""
        return False

    @abstractmethod
    def could_be_name(self, span: str) -> bool:
        """False for what the tagger may mistake for a dish because it has never seen the like."""

    @abstractmethod
    def words(self, text: str) -> list[str]:
        """Folded, without punctuation."""

    @abstractmethod
    def spaced(self, text: str) -> str:
        """Folded, and such that a word's own `spaced` form is in it only where the word is."""

    @abstractmethod
    def sound(self, parts: Parts) -> str:
        """Roughly how a name is said, so that two ways to write one sound come out alike."""

    @abstractmethod
    def whereabouts(self, text: str) -> Iterable[tuple[str, float]]:
        """What may be the names of neighbourhoods and landmarks in a review, each with a weight."""

    @abstractmethod
    def split(self, text: str) -> list[str]:
        """Folded into comparable pieces, with no synonym replaced."""

    def roots(self, word: str) -> list[str]:
        """What a folded word may be a comparative of."""
        return []

    def script_mender(self, page: str) -> Callable[[str], str]:
        """Puts right, in any part of the page, the forms of letters that OCR mixes up."""
        return str

    def spelling_key(self, parts: Parts) -> str:
        """The same for names that surely differ only in how they are written."""
        return "".join(parts)

    def _parts(self, name: str) -> Parts:
        pieces = self.split(name)
        pattern, usual, openings = self._usual_spellings
        if not openings.isdisjoint(pieces):
            pieces = pattern.sub(lambda match: usual[match[0]], " ".join(pieces)).split()
        return tuple(pieces)

    @property
    def folder(self) -> Path:
        """Where its word lists and weights lie."""
        return Path(__file__).parent / self.code

    def lines(self, name: str) -> list[str]:
        lines = (self.folder / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if not line.startswith("#")]

    def _word_list(self, name: str) -> frozenset[str]:
        return frozenset(map(fold_characters, self.lines(name)))

    @cached_property
    def synonyms(self) -> list[Synonyms]:
        rows = (line.partition("; ") for line in self.lines("synonyms"))
        return [Synonyms(same.split(", "), near.split(", ") if near else []) for same, _, near in rows]

    @cached_property
    def _usual_spellings(self) -> tuple[re.Pattern[str], dict[str, str], set[str]]:
        """A pattern for the synonyms, the usual spelling of each, and the pieces that they start with."""
        rows = [[" ".join(self.split(name)) for name in row.same] for row in self.synonyms]
        usual = {spelling: row[0] for row in rows for spelling in row}
        pattern = re.compile(rf"\b(?:{'|'.join(sorted(usual, key=len, reverse=True))})\b")
        return pattern, usual, {spelling.split()[0] for spelling in usual}

    @cached_property
    def praise(self) -> frozenset[str]:
        return self._word_list("praise")

    @cached_property
    def complaint(self) -> frozenset[str]:
        return self._word_list("complaint")

    @cached_property
    def positive(self) -> frozenset[str]:
        return self._word_list("positive")

    @cached_property
    def descriptors(self) -> frozenset[str]:
        return self._word_list("descriptors")

    @cached_property
    def negators(self) -> frozenset[str]:
        return self._word_list("negators")

    @cached_property
    def _embellishments(self) -> re.Pattern[str]:
        listed = (" ".join(self.parts(line)) for line in self.lines("embellishments"))
        return re.compile(f"(?:(?:{'|'.join(listed)}) )+")

    def embellishes(self, parts: Parts) -> bool:
        """Whether these words, added to a name, usually leave it the same dish: "famous", "half"."""
        return bool(self._embellishments.fullmatch(" ".join(parts) + " "))
