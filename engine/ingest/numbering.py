"""A list and its reviews may be renumbered at different times. Words tell which numbers reviews use."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from engine.language.terms import terms
from storage.corpus.records import Records
from storage.records import PlaceRef

_LABELS_COMPARED, _OTHER_PLACES_COMPARED = 20, 10
_VOTES_FOR_A_LABEL, _TEXTS_COMPARED, _CHARACTERS_COMPARED = 5, 30, 1000
_CHANCE = 0.001


class Shift(NamedTuple):
    label: str
    old: PlaceRef
    new: PlaceRef


class Renumbering:
    """Another meaning for the labels that a file has used since one of its readings."""

    def __init__(self, records: Records, file: int, since: int, meaning: Callable[[str], PlaceRef]) -> None:
        self._records, self._file, self._since = records, file, since
        self._every = [Shift(label, ref, meaning(label)) for label, ref in records.labels_since(file, since)]
        self.shifts = [shift for shift in self._every if shift.old != shift.new]

    def apply_if_right(self) -> bool | None:
        """Returns whether it was, or None if that is unclear."""
        if is_right := self._is_right():
            for label, old, new in self.shifts:
                self._records.move(self._file, label, old, new, self._since)
        return is_right

    def _is_right(self) -> bool | None:
        """Each text of that reading votes for the place whose other texts are likest."""
        records, file, since = self._records, self._file, self._since
        sample = self.shifts[:: math.ceil(len(self.shifts) / _LABELS_COMPARED) or 1]
        others = islice((each.old for each in self._every if each.old == each.new), _OTHER_PLACES_COMPARED)
        places = {*others, *(ref for shift in sample for ref in (shift.old, shift.new))}
        said = ((ref, _terms(records.texts_besides(file, since, ref, _TEXTS_COMPARED))) for ref in places)
        if not sample or not (known := {ref: found for ref, found in said if found}):
            return None
        likest = _likest(known)
        votes = [
            (shift, likest(_terms([text])))
            for shift in sample
            for text in records.texts_added(file, since, shift.label, shift.old, _VOTES_FOR_A_LABEL)
        ]
        for_new = sum(place == shift.new for shift, place in votes)
        for_old = sum(place == shift.old for shift, place in votes)
        least, most = sorted((for_new, for_old))
        is_plain = most > 2 * least and _chance_of(most, len(votes), 1 / len(known)) < _CHANCE
        return for_new > for_old if is_plain else None


def _terms(texts: Iterable[str]) -> set[str]:
    """With their pairs, since one Chinese character says little."""
    found = " ".join(terms(text[:_CHARACTERS_COMPARED]) for text in texts).split()
    return {*found, *map(" ".join, pairwise(found))}


def _likest(known: Mapping[PlaceRef, set[str]]) -> Callable[[set[str]], PlaceRef | None]:
    """Finds the one place whose terms are most like the given ones, by their cosine with IDF weights."""
    counts = Counter(term for said in known.values() for term in said)
    weights = {term: math.log(len(known) / count) ** 2 for term, count in counts.items()}

    def weight(some: set[str]) -> float:
        return math.fsum(map(weights.__getitem__, some))

    lengths = {ref: math.sqrt(weight(said)) or 1 for ref, said in known.items()}

    def likest(said: set[str]) -> PlaceRef | None:
        scores = {ref: weight(said & known[ref]) / length for ref, length in lengths.items()}
        most = max(scores.values())
        best = [ref for ref, score in scores.items() if score == most]
        return best[0] if len(best) == 1 else None

    return likest


def _chance_of(hits: int, tries: int, odds: float) -> float:
    """Of at least so many."""
    return sum(math.comb(tries, n) * odds**n * (1 - odds) ** (tries - n) for n in range(hits, tries + 1))
