"""Stores one document, in one transaction, on top of what the corpus has."""

from collections.abc import Callable
from typing import NamedTuple

from engine.ingest.extraction import OUTSIDE, Extraction
from engine.ingest.namespaces import choose_namespace, reuses_ids
from engine.ingest.report import FileReport
from engine.joining import SHARED_NAMESPACE
from engine.sources import Reader, Unreadable
from engine.sources.discovery import Entry, is_gone
from storage.corpus.values import File
from storage.corpus.writing import CorpusWriter


class Stored(NamedTuple):
    new_records: int
    moved: list[File]
    """Files that are gone, and whose records this one has taken over."""


def _note(report: FileReport) -> str | None:
    return (
        f"{report.bad_rows:,} bad rows when last read, such as {report.row_problems[0]}"
        if report.bad_rows
        else None
    )


class Store:
    def __init__(self, corpus: CorpusWriter) -> None:
        self._corpus = corpus
        self._files = {file.id: file for file in corpus.files()}
        self.by_location = {file.location: file for file in self._files.values()}
        self._times = {file.modified for file in self._files.values()}

    def outside_ids(self, reader: Reader, location: str) -> set[str]:
        """The ids that a document's reviews would use for places outside the area."""
        namespaces = {f.namespace for f in self._files.values() if f.folder == location.rpartition("/")[0]}
        if reader.namespace:
            namespaces = {SHARED_NAMESPACE + reader.namespace}
        elif len(namespaces) > 1:
            return set()
        excluded = self._corpus.excluded().items()
        return {ref.id for ref, reason in excluded if reason == OUTSIDE and ref.namespace in namespaces}

    def update(self, file: File) -> None:
        self._corpus.save_file(file)
        self._remember(file)

    def drop(self, file: File) -> None:
        with self._corpus.transaction():
            self._corpus.remove_file(file.id)
        self._forget(file)

    def _remember(self, file: File) -> None:
        self._files[file.id] = self.by_location[file.location] = file
        self._times.add(file.modified)

    def _forget(self, file: File) -> None:
        del self._files[file.id], self.by_location[file.location]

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
        corpus, old = self._corpus, self.by_location.get(entry.location)
        modified = max(entry.modified, old.modified + 1 if old else 1)
        while modified in self._times:
            modified += 1
        with corpus.transaction():
            new = corpus.add_file(source, "")._replace(location=entry.location, modified=modified)
            corpus.store(new, extraction.rows(on_progress))
            new = corpus.tallied(new)._replace(version=entry.version, note=_note(extraction.report))
            if (
                old
                and old.records
                and not new.records
                and f"reviews {OUTSIDE}" not in extraction.report.left_out
            ):
                raise Unreadable("it is suddenly empty of usable records.")

            comparable = any(
                all(pair) for f in self._files.values() for pair in zip(f.counts, new.counts, strict=True)
            )
            overlaps = corpus.overlaps(new) if comparable else []
            if shared := extraction.reader.namespace:
                new = new._replace(namespace=SHARED_NAMESPACE + shared)
            elif old and old.records and not old.namespace.startswith(SHARED_NAMESPACE):
                new = new._replace(namespace=old.namespace)
            else:
                namespace = choose_namespace(new, overlaps, self._files, lists_places=extraction.lists_places)
                new = new._replace(namespace=namespace)
            kin = {self._files[o.file]: o for o in overlaps if self._files[o.file].namespace == new.namespace}
            moved = [
                file
                for file, overlap in kin.items()
                if file != old and is_gone(file.location) and overlap.shared >= corpus.last_read(file)
            ]

            reread = old and old.version.partition(" ")[2] == new.version.partition(" ")[2]
            mirror = replace and not extraction.report.truncated
            if old in kin and not (mirror or shared or reread) and reuses_ids(kin[old]):
                corpus.set_aside_changed(old, new)
            new_records = corpus.count_new(new) if kin else new.records
            if old and reread:
                # The same bytes under other options: this reading corrects the last, and does not add to it.
                corpus.drop_last_read(old)
            retired = [*moved, *([old] if old else [])]
            for file in retired:
                if mirror or not file.digest:
                    corpus.remove_file(file.id)
                elif file.namespace == new.namespace:
                    corpus.hand_over(file, new, whole_menus=not extraction.report.truncated)
                else:
                    # The path now holds another format. What it gave before stays, under its own ids.
                    retired = moved
                    self.update(
                        file._replace(location=f"{file.location} (until reading {new.id})", version="")
                    )
            new = corpus.tallied(new) if retired else new
            if [(file.namespace, file.digest) for file in retired] == [(new.namespace, new.digest)]:
                # Only touched, packed or moved: it is no newer than it was, and the index is still current.
                corpus.roll_back()
                new = new._replace(id=retired[0].id, modified=retired[0].modified)
            corpus.save_file(new)
        for file in retired:
            self._forget(file)
        self._remember(new)
        return Stored(new_records, moved)
