"""A renumbered list may be saved after the reviews that go with it. Their words tell whether it was."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from engine.language.terms import terms
from storage.corpus.records import Records
from storage.corpus.values import File
from storage.records import PlaceRef

_LABELS_COMPARED = 40
_TEXTS_COMPARED = 40
_CHARACTERS_COMPARED = 1000
_CHANCE = 0.01


class Shift(NamedTuple):
    label: str
    old: PlaceRef
    new: PlaceRef


def late_shifts(records: Records, file: File, meaning: Callable[[str], PlaceRef]) -> list[Shift]:
    """How the file's newest rows have to move, if they are numbered as its list is now."""
    filed = (Shift(label, ref, meaning(label)) for label, ref in records.newest_labels(file))
    shifts = [shift for shift in filed if shift.old != shift.new]
    sample = shifts[:: math.ceil(len(shifts) / _LABELS_COMPARED) or 1]
    places = {ref for shift in sample for ref in (shift.old, shift.new)}
    known = {ref: said for ref in places if (said := _terms(records.other_texts(file, ref, _TEXTS_COMPARED)))}
    likest = _likest(known)
    votes = [
        (shift, likest(_terms(records.newest_texts(file, shift.label, shift.old, _TEXTS_COMPARED))))
        for shift in sample
        if shift.new in known
    ]
    for_new = sum(place == shift.new for shift, place in votes)
    for_old = sum(place == shift.old for shift, place in votes)
    is_plain = for_new > 2 * for_old and _chance_of(for_new, len(votes), 1 / len(known)) < _CHANCE
    return shifts if is_plain else []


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
