"""Stores one document, in one transaction, on top of what the corpus has."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from engine.ingest.extraction import OUTSIDE, Extraction
from engine.ingest.labels import READINGS_RECHECKED, Labels, follow_late_list, look_again
from engine.ingest.numbering import Renumbering
from engine.ingest.place_lists import PlaceLists
from engine.ingest.repeats import TELLING_LENGTH, Edits, count_once
from engine.ingest.report import FileReport
from engine.ingest.writing import Writing
from engine.places.added import added_places
from engine.places.editions import successors
from engine.sources import Reader, Unreadable
from engine.sources.discovery import Entry, is_gone
from storage.corpus.values import PROVIDER, File, Ids, StoredPlace
from storage.corpus.writer import CorpusWriter
from storage.records import PlaceRef

_EDITIONS_COMPARED = 3


class Stored(NamedTuple):
    new_records: int
    moved: File | None
    """A file that is gone, and whose records this one has taken over."""


def _note(report: FileReport) -> str | None:
    return (
        f"{report.bad_rows:,} bad rows when last read, such as {report.row_problems[0]}"
        if report.bad_rows
        else None
    )


def _namespace(reader: Reader) -> str:
    return PROVIDER + reader.namespace if reader.namespace else ""


class Store:
    def __init__(self, corpus: CorpusWriter) -> None:
        self._corpus = corpus
        self._files: dict[int, File] = {}
        self.by_location: dict[str, File] = {}
        self._by_digest: dict[int, set[int]] = defaultdict(set)
        self._times: set[int] = set()
        self._lists = PlaceLists(corpus, self._files)
        self._in_doubt: dict[int, File] = {}
        """By the id of each file whose numbers could mean either of two editions: the list."""
        for file in corpus.files():
            self._remember(file)

    def is_upload(self, location: str) -> bool:
        return self._corpus.folder.is_upload(location)

    def place_names(self) -> list[str]:
        places = [*self._corpus.places(), *added_places(self._corpus.folder)]
        return [name for place in places for name in (place.details.name, *place.details.other_names)]

    def outside_ids(self, reader: Reader, location: str) -> set[str]:
        """The ids that a document's reviews would use for places outside the area."""
        if namespace := _namespace(reader):
            excluded = self._corpus.excluded().items()
            return {ref.id for ref, reason in excluded if reason == OUTSIDE and ref.namespace == namespace}
        beside = (f for f in self._files.values() if f.places and f.folder == location.rpartition("/")[0])
        places = [place for file in beside for place in self._lists.load(file).by_label.values()]
        return {place.label for place in places} - {p.label for p in places if p.details.excluded != OUTSIDE}

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._corpus.transaction():
            yield
            count_once(self._corpus.records)

    def update(self, file: File) -> None:
        self._corpus.save_file(file)
        self._remember(file)

    def drop(self, file: File) -> None:
        with self._transaction():
            self._corpus.remove_file(file.id)
        self._forget(file)

    def remove_source(self, source: int) -> None:
        with self._transaction():
            self._corpus.remove_source(source)
        for file in [file for file in self._files.values() if file.source == source]:
            self._forget(file)

    def _remember(self, file: File) -> None:
        self._files[file.id] = self.by_location[file.location] = file
        self._by_digest[file.digest].add(file.id)
        self._times.add(file.modified)

    def _forget(self, file: File) -> None:
        del self._files[file.id], self.by_location[file.location]

    def find_waiting_places(self) -> None:
        """If the place lists have changed, let the files that depend on them look again."""
        lists = sorted((f.modified, f.location) for f in self._files.values() if f.places or f.named)
        uploads = sum(self.is_upload(file.location) for file in self._files.values())
        mark = f"{zlib.crc32(repr(lists).encode()):x} {uploads}"
        if mark != self._corpus.lists_seen:
            with self._transaction():
                for file in [file for file in self._files.values() if file.lists]:
                    self.update(look_again(self._corpus, file, self._lists))
                self._corpus.remember_lists_seen(mark)

    def add(
        self,
        source: int,
        entry: Entry,
        extraction: Extraction,
        on_progress: Callable[[int], None],
        *,
        replace: bool,
    ) -> Stored:
        """Raises `Unreadable`, having changed nothing."""
        corpus, old, report = self._corpus, self.by_location.get(entry.location), extraction.report
        modified = max(entry.modified, old.modified + 1 if old else 1)
        while modified in self._times:
            modified += 1
        with corpus.transaction():
            texts_before = corpus.counts().texts
            new = (old or corpus.add_file(source, entry.location))._replace(
                source=source,
                version=entry.version,
                modified=modified,
                namespace=_namespace(extraction.reader),
            )
            # The same bytes under other options: this reading corrects the last, and does not add to it.
            reread = old is not None and old.version.partition(" ")[2] == new.version.partition(" ")[2]
            is_behind = old is not None and bool(self._lists.renumbered_since(old))
            earlier = self._last_meanings(new) if reread or is_behind else {}
            labels = Labels(new, self._lists, earlier if reread else None)
            writing = Writing(
                corpus.records, labels, {old.digest: old}.get if old else partial(self._original, new)
            )
            writing.write(extraction.rows(on_progress))
            if old and old.records and not writing.digest and f"reviews {OUTSIDE}" not in report.left_out:
                raise Unreadable("it is suddenly empty of usable records.")

            forerunner = writing.continues
            moved = forerunner if forerunner and not old and self._has_left(forerunner) else None
            new = new._replace(note=_note(report), digest=writing.digest, lists=labels.consulted())
            mirror = replace and not report.truncated
            if (same := old or moved) and same.digest == new.digest and not mirror:
                # Only touched, packed or moved: it is no newer than it was, and the index is still current.
                corpus.roll_back()
                self._forget(same)
                self.update(same._replace(source=source, location=new.location, version=new.version))
                return Stored(0, moved)

            if old and not reread and self._keep_known_places(writing, labels):
                new = new._replace(lists=labels.consulted())
            is_repeated = reread or (forerunner and new.digest == forerunner.digest)
            if forerunner and (
                is_repeated or (is_behind and self._keep_earlier_numbers(new, labels, earlier))
            ):
                new = new._replace(lists=forerunner.lists)
            ids = self._store_texts(new, writing, labels, report, mirror=mirror, reread=reread)
            new = new._replace(ids=max(ids, forerunner.ids) if forerunner else ids)
            corpus.save_file(new)
            if moved:
                corpus.hand_over(moved, new)
            elif forerunner and not old:
                corpus.records.copy_last_reading(forerunner.id, new.id)
            new = self._store_places(new, old or moved, labels.places, mirror=mirror, reread=reread)
            if old and new.numbering != old.numbering:
                self._follow(new)
            count_once(corpus.records)
            new = corpus.tallied(new)
            if old and mirror and new._replace(modified=old.modified, version=old.version) == old:
                corpus.roll_back()
                new = new._replace(modified=old.modified)
            self.update(new)
            if moved:
                self._forget(moved)
            others = new.places + new.dishes - (same.places + same.dishes if same else 0)
            return Stored(max(0, corpus.counts().texts - texts_before) + max(0, others), moved)

    def _follow(self, renumbered: File) -> None:
        """The reviews that were read last may have come before their list."""
        self._remember(renumbered)
        behind = (file for file in self._files.values() if renumbered in self._lists.renumbered_since(file))
        for file in reversed(nlargest(READINGS_RECHECKED, behind, key=attrgetter("modified"))):
            if not (file.places or file.named):
                followed, is_in_doubt = follow_late_list(self._corpus, file, self._lists)
                self.update(followed)
                if is_in_doubt:
                    self._in_doubt[file.id] = renumbered

    def doubts(self) -> list[str]:
        files = ((self._files.get(number), renumbered) for number, renumbered in self._in_doubt.items())
        return [
            f"{renumbered.location} has been renumbered, but {file.location} has not changed, so its numbers "
            "keep their earlier meaning. If they are the new list's, remove its source and ingest it again."
            for file, renumbered in files
            if file and self._lists.renumbered_since(file)
        ]

    def _keep_earlier_numbers(self, file: File, labels: Labels, earlier: Mapping[str, PlaceRef]) -> bool:
        """Rows that are added to a file may be numbered as the rest of it, though its list is no longer."""
        renumbering = Renumbering(
            self._corpus.records,
            file.id,
            file.modified,
            lambda label: earlier.get(label) or labels.waiting(label),
        )
        return bool(renumbering.apply_if_right())

    def _last_meanings(self, file: File) -> dict[str, PlaceRef]:
        filed = self._corpus.records.labels(file.id)
        return {label: ref for label, ref, is_current in filed if is_current and not ref.namespace}

    def _has_left(self, file: File) -> bool:
        return is_gone(file.location) and not self.is_upload(file.location)

    def _original(self, new: File, digest: int) -> File | None:
        """A file with that content, which was moved to the new one, or copied beside it."""
        if digest not in self._by_digest:
            return None
        files = (self._files[number] for number in sorted(self._by_digest[digest]) if number in self._files)
        related = (file for file in files if file.folder == new.folder or is_gone(file.location))
        return next(
            (file for file in related if (file.digest, file.namespace) == (digest, new.namespace)), None
        )

    def _keep_known_places(self, writing: Writing, labels: Labels) -> bool:
        """Old reviews under other numbers tell what those mean, if they are most rows or under most."""
        records, held = self._corpus.records, writing.held
        recurring = records.recurring(held.rows(seen=False, gone=False), writing.start, TELLING_LENGTH)
        if not recurring:
            return False
        if 2 * len(recurring) <= records.last_row - writing.start:
            fresh = records.labels_since(labels.file.id, labels.file.modified)
            if 2 * len(dict(recurring)) <= len(fresh):
                return False
        moves = labels.renumberings(recurring, records.labels_of(held.rows(seen=True, gone=False)))
        for label, wrong, right in moves:
            records.move(labels.file.id, label, wrong, right, labels.file.modified)
        return bool(moves)

    def _store_texts(
        self, file: File, writing: Writing, labels: Labels, report: FileReport, *, mirror: bool, reread: bool
    ) -> Ids:
        """Settle what the file held before, now that the new rows are in."""
        records, held = self._corpus.records, writing.held
        missing, returned = held.rows(seen=False, gone=False), held.rows(seen=True, gone=True)
        records.mark_back(returned)
        if mirror:
            records.delete(missing + held.rows(seen=False, gone=True))
        elif reread:
            records.delete(missing)
        else:
            records.mark_gone(missing, file.ids)
        for label, wrong, right in labels.corrections():
            records.move(file.id, label, wrong, right)
        if missing and file.dishes:
            (records.keep_dishes if report.truncated else records.drop_outdated_dishes)(file.id)
        edits = Edits(records, file, writing.start, len(held.rows(seen=True, gone=False)), len(missing))
        if missing and not edits.shifted:
            records.delete(records.refiled(file.id, writing.start, TELLING_LENGTH))
        if edits.apply(starts_low=writing.starts_low):
            return Ids.REUSED
        return Ids.ROW_NUMBERS if writing.has_row_numbers and not file.namespace else Ids.OWN

    def _store_places(
        self, new: File, old: File | None, places: list[StoredPlace], *, mirror: bool, reread: bool
    ) -> File:
        corpus = self._corpus
        earlier = corpus.places_in(new.id)
        last = {place.label: place.ref for place in earlier if old and place.modified == old.modified}
        corpus.store_places(places)
        heirs: dict[PlaceRef, PlaceRef] = {}
        if places and not new.namespace:
            if reread:
                heirs = {last[p.label]: p.ref for p in places if last.get(p.label, p.ref) != p.ref}
            heirs = self._heirs(new, earlier, places) | heirs
        present = {place.ref for place in places}
        for former, heir in heirs.items():
            if not (former in present or former.namespace or corpus.are_listed_apart(former, heir, new.id)):
                corpus.rename_place(former, heir)
                self._lists.forget()
        if old and (mirror or reread):
            corpus.drop_places_read(new.id, 0 if mirror else old.modified, old.modified)
        renumbered = any(heirs.get(last[p.label], last[p.label]) != p.ref for p in places if p.label in last)
        return new._replace(numbering=(old.numbering if old else 0) + renumbered)

    def _heirs(
        self, new: File, earlier: list[StoredPlace], places: list[StoredPlace]
    ) -> dict[PlaceRef, PlaceRef]:
        """Earlier editions of a list are what its path held, and perhaps the latest lists like it."""
        heirs = successors(earlier, places, overwritten=True)
        if listed := [place for place in places if not place.details.implied]:
            sharing = set(self._corpus.files_sharing_places(new.id))
            lists = (f for f in self._files.values() if f.places and not f.namespace and f.id != new.id)
            for other in nlargest(_EDITIONS_COMPARED, lists, key=lambda f: (f.id in sharing, f.modified)):
                heirs = successors(self._corpus.places_in(other.id), listed, overwritten=False) | heirs
        return heirs
