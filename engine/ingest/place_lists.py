"""Finds the place list that came with a file of reviews or dishes, and looks its labels up there."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from itertools import groupby, takewhile
from pathlib import PurePath
from typing import NamedTuple

import orjson

from engine.ingest.uploads import paired_list
from engine.language.folding import fold
from engine.places.identity import is_id, is_serial
from engine.sources.discovery import is_gone
from storage.corpus import Corpus
from storage.corpus.values import File, StoredPlace
from storage.records import PlaceRef

_SAYS_NOTHING = re.compile(r"(?:place|restaurant|review|menu|dataset|data|export)s?|餐廳|店家|評論|菜單")


class Closeness(NamedTuple):
    """How plainly a list goes with a file. Each field only breaks ties in those before it."""

    beside: bool
    shared_folders: int
    shared_words: int
    sent_together: bool


@cache
def _name_words(location: str) -> frozenset[str]:
    name = _SAYS_NOTHING.sub(" ", PurePath(location).name.lower().split(".")[0])
    return frozenset(re.findall(r"[a-z]+|\d+|[^\W\da-z_]+", name))


def _shared_folders(first: File, second: File) -> int:
    pairs = zip(first.folder.split("/"), second.folder.split("/"), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def consulted_by(file: File) -> dict[int, int]:
    """`File.lists`, decoded."""
    return {int(number): numbering for number, numbering in orjson.loads(file.lists or "{}").items()}


class PlaceList:
    """A file's places as it last gave them."""

    def __init__(self, file: File, corpus: Corpus) -> None:
        self.file = file
        places = corpus.places_in(file.id)
        # A label that a later edition no longer uses may mean anything now.
        self.by_label = {place.label: place for place in places if place.modified == file.modified}
        self._gathered = places

    @cached_property
    def by_name(self) -> dict[str, list[StoredPlace]]:
        named = defaultdict(list)
        for place in self._gathered:
            named[fold(place.details.name)].append(place)
        return dict(named)

    @cached_property
    def refs(self) -> set[PlaceRef]:
        return {place.ref for place in self._gathered}

    def contradicts(self, labels: Mapping[str, StoredPlace]) -> bool:
        return any(labels.get(label, place).ref != place.ref for label, place in self.by_label.items())


class PlaceLists:
    def __init__(self, corpus: Corpus, files: Mapping[int, File]) -> None:
        """`files` is kept up to date by the caller."""
        self._corpus, self.files = corpus, files
        self._loaded: dict[int, PlaceList] = {}

    def forget(self) -> None:
        """Call it when places have changed their identities."""
        self._loaded.clear()

    def load(self, file: File) -> PlaceList:
        if file.id not in self._loaded or self._loaded[file.id].file.modified != file.modified:
            self._loaded[file.id] = PlaceList(file, self._corpus)
        return self._loaded[file.id]

    def renumbered_since(self, file: File) -> list[File]:
        """The lists that have been renumbered since the file's labels were looked up in them."""
        lists = ((self.files.get(number), numbering) for number, numbering in consulted_by(file).items())
        return [each for each, numbering in lists if each and each.numbering != numbering]

    def _has_ids(self, file: File) -> bool:
        """Whether it gives its places ids of its own, or refers to another file's."""
        if file.places or file.named:
            places = self.load(file).by_label.values()
            return not file.namespace and any(is_id(place.label, place.details) for place in places)
        return not file.namespace and bool(file.reviews or file.dishes)

    def ranked(self, file: File, *, implied_too: bool) -> list[tuple[Closeness, File]]:
        """Closest first. A folder that has lists means only their places."""
        others = [other for other in self.files.values() if other.id != file.id]
        lists = [other for other in others if other.places or (implied_too and other.named)]
        folder, words = self._corpus.folder, _name_words(file.location)
        is_upload = folder.is_upload(file.location)
        uploads = [other for other in others if is_upload and folder.is_upload(other.location)]
        partner = paired_list(file, list(filter(self._has_ids, uploads)))

        def closeness_of(other: File) -> Closeness:
            # Uploads are all equally near, wherever the data folder was when each was sent.
            depth = file.folder.count("/") if other in uploads else _shared_folders(file, other)
            shared = len(words & _name_words(other.location))
            return Closeness(other.folder == file.folder, depth, shared, other == partner)

        ranked = [(closeness_of(other), other) for other in lists]
        if any(closeness.beside and other.places for closeness, other in ranked):
            ranked = [(closeness, other) for closeness, other in ranked if closeness.beside]
        return sorted(
            ranked, key=lambda pair: (pair[0], bool(pair[1].places), pair[1].modified), reverse=True
        )


class Lookup:
    """One file's labels, in the lists that it may mean."""

    def __init__(self, file: File, lists: PlaceLists, *, implied_too: bool) -> None:
        self._file, self._lists = file, lists
        ranked = lists.ranked(file, implied_too=implied_too)
        self.closeness = {other.id: closeness for closeness, other in ranked}
        self.has_own_list = any(c.beside and other.places and not other.namespace for c, other in ranked)
        self._labels: dict[str, StoredPlace] = {}
        self._disputed: set[str] = set()
        self._beside: list[PlaceList] = []
        self.consulted: dict[int, int] = {}
        """The numbering of each list that has, or should have had, one of the file's labels."""
        for _, level in groupby(ranked, key=lambda pair: (pair[0], bool(pair[1].places))):
            self._admit([lists.load(other) for _, other in level])

    def _admit(self, level: list[PlaceList]) -> None:
        """Take in equally close lists, newest first, unless they use the ids of a closer one otherwise."""
        level = [each for each in level if not each.contradicts(self._labels)]
        if len(level) > 1 and self.closeness[level[0].file.id].beside:
            level = self._likeliest(level)
        is_closest = not self._labels
        for each in level:
            if is_closest and self.closeness[each.file.id].beside:
                self.consulted[each.file.id] = each.file.numbering
            for label, place in each.by_label.items():
                if self._labels.setdefault(label, place).ref != place.ref:
                    self._disputed.add(label)
        self._beside += [each for each in level if self.closeness[each.file.id].beside]

    def _likeliest(self, level: list[PlaceList]) -> list[PlaceList]:
        """Of the lists in its folder: not one that is gone, outdated, or named for other reviews."""
        words = _name_words(self._file.location)

        def faults(each: PlaceList) -> tuple[bool, bool, int]:
            outdated = each is not level[0] and not each.refs.isdisjoint(level[0].refs)
            return is_gone(each.file.location), outdated, len(_name_words(each.file.location) - words)

        best = min(level, key=faults)
        fewest = faults(best)
        return [each for each in level if faults(each) == fewest or not each.contradicts(best.by_label)]

    @property
    def refs(self) -> set[PlaceRef]:
        return {place.ref for place in self._labels.values()}

    def find(self, label: str, name: str | None = None) -> StoredPlace | None:
        """`name` is what the file calls the place besides, which has to agree."""
        place = None if label in self._disputed else self._labels.get(label)
        if place and name and fold(name) != fold(place.details.name):
            place = None
        if not place and not is_serial(name or label):
            named = {p.ref: p for each in self._beside for p in each.by_name.get(fold(name or label), ())}
            place = named.popitem()[1] if len(named) == 1 else None
        if place:
            self.consulted[place.file] = self._lists.files[place.file].numbering
        return place

    def misfits(self, labels: Collection[str]) -> set[str]:
        """The numbers that fit a list by chance: it is elsewhere, has its reviews, and lacks many."""
        serials = [label for label in labels if is_serial(label)]
        # A few may be places that have opened since the list was made.
        if sum(label not in self._labels for label in serials) <= max(1, len(serials) / 5):
            return set()
        reviewed = {f.folder for f in self._lists.files.values() if f.reviews and f.id != self._file.id}
        folders = {
            label: self._lists.files[p.file].folder for label in serials if (p := self._labels.get(label))
        }
        here = f"{self._file.folder}/"
        return {
            label
            for label, folder in folders.items()
            if folder in reviewed and not here.startswith(f"{folder}/")
        }
