"""Finds the phrases of every concept in a passage, and whether each is affirmed or denied."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation
from numpy.typing import NDArray

from engine.food.concepts import concepts
from engine.language import Language
from engine.language.phrasing import phrasing, wordings
from engine.mining.traits.passage import Ints, Passage, plain_text


class Role:
    """Plain numbers, since numpy takes ten times as long to compare an array with an enum."""

    NAMES = 0
    HINTS = 1
    DENIES = 2
    MISLEADS = 3
    NEGATOR = 4
    BREAK = 5


class Cues(NamedTuple):
    """An entry in each array for each phrase found, in the order of the text."""

    concepts: Ints
    """Positions in `concepts()`."""
    roles: Ints
    starts: Ints
    ends: Ints
    negated: Ints
    """1 after a negation, even where that denies nothing."""

    def where(self, chosen: NDArray[np.bool_]) -> "Cues":
        return Cues(*(column[chosen] for column in self))


def _latest_before(marks: Ints, offsets: Ints) -> Ints:
    """For each offset, the last mark at or before it, or -1."""
    ordered = np.append(-1, np.sort(marks))
    latest: Ints = ordered[ordered.searchsorted(offsets, side="right") - 1]
    return latest


class CueFinder:
    def __init__(self, language: Language) -> None:
        self._phrasing = phrasing(language)
        uses: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for number, key in enumerate(concepts()):
            wording = wordings(language)[key]
            for role, phrases in (
                (Role.NAMES, wording.words),
                (Role.HINTS, wording.said),
                (Role.DENIES, wording.denied),
                (Role.MISLEADS, wording.misleading),
            ):
                for pattern in self._patterns(phrases):
                    uses[pattern].append((number, role))
        for role, phrases in ((Role.NEGATOR, self._phrasing.negators), (Role.BREAK, self._phrasing.breaks)):
            for phrase in phrases:
                uses[self._padded(phrase)].append((0, role))
        self._search = AhoCorasick(uses, implementation=Implementation.ContiguousNFA)
        self._use_counts = np.array([len(listed) for listed in uses.values()])
        self._first_uses = np.cumsum(self._use_counts) - self._use_counts
        self._concepts, self._roles = np.array(list(chain(*uses.values())), np.intp).T
        self._is_food = np.array([concept.is_food for concept in concepts().values()])
        # "I have never had better pho" still speaks of a Vietnamese place.
        self._deniable = np.array([c.family not in ("cuisine", "kind") for c in concepts().values()])

    def _padded(self, phrase: str) -> str:
        return self._phrasing.gap + plain_text(phrase) + self._phrasing.gap

    def _patterns(self, phrases: Iterable[str]) -> list[str]:
        endings = self._phrasing.endings
        return list(dict.fromkeys(self._padded(phrase + ending) for phrase in phrases for ending in endings))

    def _all_in(self, text: str) -> Cues:
        matches = self._search.find_matches_as_indexes(text, overlapping=True)
        patterns, starts, ends = np.fromiter(chain(*matches), np.intp, 3 * len(matches)).reshape(-1, 3).T
        counts = self._use_counts[patterns]
        match = np.repeat(np.arange(len(patterns)), counts)
        uses = self._first_uses[patterns][match] + np.arange(len(match)) - (np.cumsum(counts) - counts)[match]
        gap = len(self._phrasing.gap)
        return Cues(
            self._concepts[uses],
            self._roles[uses],
            starts[match] + gap,
            ends[match] - gap,
            np.zeros_like(match),
        )

    def _negated(self, cues: Cues, found: Cues, passage: Passage) -> NDArray[np.bool_]:
        negator = _latest_before(found.ends[found.roles == Role.NEGATOR], cues.starts)
        breaks = np.append(found.ends[found.roles == Role.BREAK], passage.clause_ends)
        is_in_reach = cues.starts - negator <= self._phrasing.negation_reach
        negated: NDArray[np.bool_] = is_in_reach & (_latest_before(breaks, cues.starts) < negator)
        return negated

    def find(self, passage: Passage) -> Cues:
        """Those that name, hint at or deny a concept. A negated phrase denies it."""
        found = self._all_in(passage.text)
        cues = _unmasked(found.where(found.roles <= Role.MISLEADS), len(passage.text))
        cues = cues.where(self._is_food[cues.concepts] | ~_in_own_name(cues, passage))
        negated = self._negated(cues, found, passage)
        denied = negated & self._deniable[cues.concepts]
        twice_denied = denied & (cues.roles == Role.DENIES)
        return cues._replace(
            roles=np.where(denied, Role.DENIES, cues.roles), negated=negated.astype(np.intp)
        ).where(~twice_denied)


def _in_own_name(cues: Cues, passage: Passage) -> NDArray[np.bool_]:
    """Those who write of Garden Terrace are not all praising its terrace."""
    name = plain_text(passage.place_name).strip().removeprefix("the ")
    uses = [found.start() for found in re.finditer(re.escape(name), passage.text)] if name else []
    latest = _latest_before(np.array(uses, np.intp), cues.starts)
    inside: NDArray[np.bool_] = (latest >= 0) & (cues.ends <= latest + len(name))
    return inside


def _unmasked(cues: Cues, length: int) -> Cues:
    """Less the misleading phrases, and less any cue that lies within one, or within a denial."""
    starts, ends = cues.concepts * length + cues.starts, cues.concepts * length + cues.ends
    masks = np.flatnonzero(cues.roles >= Role.DENIES)
    masks = masks[np.argsort(starts[masks])]
    reaches = np.maximum.accumulate(np.append(-1, ends[masks]))
    is_masked = reaches[starts[masks].searchsorted(starts, side="right")] >= ends
    return cues.where(~is_masked | (cues.roles == Role.DENIES))


@cache
def cue_finder(language: Language) -> CueFinder:
    return CueFinder(language)
