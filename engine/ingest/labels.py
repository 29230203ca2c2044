"""Settles which place each label of a file means. A row number means nothing outside its own export."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set

import orjson

from engine.ingest.numbering import Renumbering
from engine.ingest.place_lists import Lookup, PlaceLists, consulted_by
from engine.places.editions import is_correction
from engine.places.identity import has_whereabouts, identity, is_id, metres_apart
from engine.places.namesakes import SAME_NAME_METRES
from storage.corpus.values import POSTS, WAITING, Details, File, PlaceRow, StoredPlace
from storage.corpus.writer import CorpusWriter
from storage.records import PlaceRef

READINGS_RECHECKED = 5


class Labels:
    """Follows a file as it is read: its own places first, and then the lists that came with it."""

    def __init__(self, file: File, lists: PlaceLists, pinned: Mapping[str, PlaceRef] | None = None) -> None:
        """`pinned` has what the labels meant when the very same bytes were last read."""
        self.file, self._lists, self._pinned = file, lists, pinned or {}
        self._lookups: dict[bool, Lookup] = {}
        self._own: dict[str, StoredPlace] = {}
        self._used: set[str] = set()
        self._disputed: set[str] = set()
        self._just_defined = ""
        self._twins: Counter[PlaceRef] = Counter()
        self._places: dict[tuple[PlaceRef, bool], StoredPlace] = {}
        self._looked_up: dict[str, PlaceRef] = {}
        self._awaits_list = False

    @property
    def places(self) -> list[StoredPlace]:
        """An id that the list gives to several places is no way to find any of them."""
        return [
            place._replace(label=place.ref.id) if place.label in self._disputed else place
            for place in self._places.values()
        ]

    def lookup(self, *, implied_too: bool) -> Lookup:
        if implied_too not in self._lookups:
            self._lookups[implied_too] = Lookup(self.file, self._lists, implied_too=implied_too)
        return self._lookups[implied_too]

    def consulted(self) -> str | None:
        """For `File.lists`."""
        if self._awaits_list:
            return "{}"
        lists = {str(k): v for lookup in self._lookups.values() for k, v in lookup.consulted.items()}
        return orjson.dumps(lists, option=orjson.OPT_SORT_KEYS).decode() if self._lookups else None

    def define(self, row: PlaceRow) -> None:
        """From here on, the label means this place."""
        label, details, earlier = row.label, row.details, self._own.get(row.label)
        if earlier and details.implied and _is_named_again(earlier.details, details):
            details = earlier.details._replace(closed=details.closed or earlier.details.closed)
            ref = earlier.ref
        else:
            if earlier and label not in self._used and not earlier.details.implied:
                self._give_way(earlier, details)
            ref = self._identity(label, details)
        place = StoredPlace(ref, label, details, self.file.id, self.file.modified)
        self._own[label] = self._places[ref, details.implied] = place
        self._just_defined = label

    def _give_way(self, earlier: StoredPlace, details: Details) -> None:
        """A list repeats an id to correct a row, or because another list was pasted below it."""
        if self.file.namespace or is_correction(earlier.details, details):
            self._places.pop((earlier.ref, False), None)
            self._twins[identity(earlier.label, earlier.details)] -= 1
        else:
            self._disputed.add(earlier.label)
            # The pasted list may have a place of the first under another number.
            self._twins[identity(earlier.label, details)] = 0

    def _identity(self, label: str, details: Details) -> PlaceRef:
        if self.file.namespace:
            return PlaceRef(self.file.namespace, label)
        if details.implied and not has_whereabouts(details):
            return self._pinned.get(label) or self.named(label, details)
        ref = identity(label, details)
        if not details.implied:
            # Two entries of one list are two places, even with one name and one position.
            self._twins[ref] += 1
            if self._twins[ref] > 1:
                return PlaceRef("", f"{ref.id} ({self._twins[ref]})")
        return ref

    def named(self, label: str, details: Details) -> PlaceRef:
        """A place that is only named beside its reviews. Beside a place list that lacks it, it waits."""
        lookup = self.lookup(implied_too=False)
        # A bare name is looked for in other folders when places are merged, among all their namesakes.
        may_look = is_id(label, details) or lookup.has_own_list
        if may_look and (place := lookup.find(label, details.name)):
            return place.ref
        own = identity(label, details)
        return self.waiting(own.id) if lookup.has_own_list else own

    def waiting(self, label: str) -> PlaceRef:
        return PlaceRef(WAITING + self.file.folder, label)

    def listed(self, label: str) -> PlaceRef:
        place = self.lookup(implied_too=True).find(label)
        return place.ref if place else self.waiting(label)

    def meaning(self, label: str) -> PlaceRef:
        if not label:
            return POSTS
        self._used.add(label)
        # A review inside its place's record leaves no doubt, as one on another sheet does.
        is_inside, self._just_defined = label == self._just_defined, ""
        if label in self._disputed and not is_inside:
            return self.waiting(label)
        if label in self._own:
            return self._own[label].ref
        if self.file.namespace:
            return PlaceRef(self.file.namespace, label)
        self._looked_up[label] = self._pinned.get(label) or self.listed(label)
        return self._looked_up[label]

    def corrections(self) -> list[tuple[str, PlaceRef, PlaceRef]]:
        """Once the whole file is known: each label that was filed under a wrong place, and the right one."""
        foreign = self._looked_up.keys() - self._own.keys() - self._pinned.keys()
        misfits = self.lookup(implied_too=True).misfits(foreign) if foreign else set()
        right = {label: self.waiting(label) for label in misfits}
        right |= {label: self._own[label].ref for label in self._looked_up.keys() & self._own.keys()}
        return [
            (label, old, right[label])
            for label, old in self._looked_up.items()
            if right.get(label, old) != old
        ]

    def renumberings(
        self, recurring: Iterable[tuple[str, PlaceRef]], unchanged: Set[str]
    ) -> list[tuple[str, PlaceRef, PlaceRef]]:
        """As `corrections`, for a file that is numbered otherwise than its list, whose export is yet to come.

        `recurring` has the label and the earlier place of each review that the file has written anew, and
        `unchanged` the labels that mean what they did. A label that neither vouches for waits for the list.
        """
        shown = {(label, ref) for label, ref in recurring if label in self._looked_up}
        meant = dict(shown)
        shifted = {label for label, ref in shown if ref != self._looked_up[label]}
        is_one_to_one = len(shown) == len(meant) == len(set(meant.values()))
        if self._own or len(shifted) < 2 or not is_one_to_one or not shifted.isdisjoint(unchanged):
            return []
        if not self.lookup(implied_too=True).refs.issuperset(meant.values()):
            return []
        self._awaits_list = True
        return [
            (label, old, right)
            for label, old in self._looked_up.items()
            if label not in unchanged and (right := meant.get(label) or self.waiting(label)) != old
        ]


def _is_named_again(earlier: Details, details: Details) -> bool:
    """Rows about one place may differ a little. After a paste, the same id may be another branch's."""
    metres = metres_apart(earlier, details)
    if metres is None:
        return earlier.name == details.name and details.address in (None, earlier.address)
    return earlier.name == details.name and metres <= SAME_NAME_METRES


def look_again(corpus: CorpusWriter, file: File, lists: PlaceLists) -> File:
    """Give waiting reviews the list that has come for them, or a closer list than they had.

    Once a list that the file was read through has been renumbered or removed, nothing that was settled moves.
    """
    labels, filed = Labels(file, lists), corpus.records.labels(file.id)
    own = {place.label: place for place in corpus.places_in(file.id)}
    consulted = consulted_by(file)
    intact = consulted.keys() <= lists.files.keys() and not lists.renumbered_since(file)
    removed = not consulted.keys() & lists.files.keys()
    if not intact and not (removed and all(ref.namespace.startswith(WAITING) for _, ref, _ in filed)):
        return file
    foreign = {label for label, *_ in filed} - own.keys()
    lookup = labels.lookup(implied_too=bool(foreign))
    ranks = [lookup.closeness[number] for number in consulted if number in lookup.closeness]
    outranked = bool(consulted and lookup.closeness) and (
        not ranks or max(lookup.closeness.values()) > max(ranks)
    )
    misfits, moved = lookup.misfits(foreign), False
    for label, ref, is_current in filed:
        place = own.get(label)
        if place and (not place.details.implied or has_whereabouts(place.details) or place.ref != ref):
            continue
        unsettled = ref.namespace.startswith(WAITING) or (place and ref == identity(label, place.details))
        if not unsettled and not (outranked and is_current):
            continue
        right = labels.named(label, place.details) if place else labels.listed(label)
        right = labels.waiting(label) if label in misfits else right
        if right != ref:
            corpus.records.move(file.id, label, ref, right)
            if place:
                corpus.move_mention(place, right)
            if place and unsettled:
                corpus.keep_alias(ref, right)
            moved = True
    if not moved:
        return file
    found = orjson.loads(labels.consulted() or "{}")
    kept = {} if outranked or not intact else orjson.loads(file.lists or "{}")
    return file._replace(lists=orjson.dumps(kept | found, option=orjson.OPT_SORT_KEYS).decode())


def follow_late_list(corpus: CorpusWriter, file: File, lists: PlaceLists) -> tuple[File, bool]:
    """Move the rows that were numbered as the file's list now is. Also says if that stays in doubt."""
    labels, is_in_doubt = Labels(file, lists), False
    for reading in corpus.records.readings(file.id)[-READINGS_RECHECKED:]:
        renumbering = Renumbering(corpus.records, file.id, reading, labels.listed)
        if is_right := renumbering.apply_if_right():
            return file._replace(lists=labels.consulted()), False
        is_in_doubt = is_right is None and bool(renumbering.shifts)
    return file, is_in_doubt
