"""Lists the documents under a path, without reading them."""

import os
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from engine.sources import limits
from engine.sources.document import Document, Opener
from engine.sources.limits import Irrelevant, Unreadable
from engine.sources.options import SourceOptions

MEMBER = "!/"
"""Stands between an archive's path and a member's."""
_OFFICE_PARTS = frozenset({"[Content_Types].xml", "xl/workbook.xml", "mimetype"})
_BACKUP_PARTS = frozenset({"corpus.db", "users.db"})
_DATA_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson"})


class Entry(NamedTuple):
    """A document that can be opened when it turns out to have changed."""

    location: str
    version: str
    modified: int
    size: int
    opener: Opener

    def document(self, options: SourceOptions) -> Document:
        return Document(self.location, self.opener, self.size, options)


def _is_clutter(name: str) -> bool:
    """Hidden files, Excel's locks, unfinished downloads, and what macOS and browsers save beside a file."""
    return name.startswith((".", "~$", "__MACOSX")) or name.endswith(("_files", ".part", ".crdownload", "~"))


def is_named_as_data(location: str) -> bool:
    """Content tells the format. A name only tells whether a file in no known format deserves an alarm."""
    return not _DATA_SUFFIXES.isdisjoint(PurePosixPath(location.lower()).suffixes)


def files_under(root: Path, avoid: set[str], on_error: Callable[[OSError], None]) -> Iterator[Entry]:
    """`avoid` has the paths that belong to something else: other sources, and the data folder's own files."""
    seen = set()
    pending = [root]
    while pending:
        path = pending.pop()
        try:
            status = path.stat()
            if stat.S_ISDIR(status.st_mode) and (status.st_dev, status.st_ino) not in seen:
                seen.add((status.st_dev, status.st_ino))
                children = (child for child in path.iterdir() if avoid.isdisjoint(_names(child)))
                pending += sorted((child for child in children if not _is_clutter(child.name)), reverse=True)
            elif stat.S_ISREG(status.st_mode):
                # The change time shows an overwrite that kept the size and the modification time.
                version = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
                location = os.fsencode(path).decode(errors="backslashreplace")
                yield Entry(location, version, status.st_mtime_ns, status.st_size, partial(_on_disk, path))
        except OSError as error:
            on_error(error)


def _names(path: Path) -> tuple[str, str]:
    return str(path), os.path.realpath(path)


def is_gone(location: str) -> bool:
    return "://" not in location and not os.path.lexists(location.partition(MEMBER)[0])


def members(entry: Entry) -> list[Entry]:
    """The files in a zip or tar archive. Anything else is its own only member."""
    archive = entry.document(SourceOptions())
    with archive.open() as stream:
        start = stream.read(512)
    found: list[tuple[str, int, Opener]] = []
    if start.startswith(b"PK\x03\x04"):
        with entry.opener() as packed:
            if packed.read(2) != b"PK":  # A workbook that was then compressed.
                return [entry]
            with zipfile.ZipFile(packed) as package:
                if not _OFFICE_PARTS.isdisjoint(package.namelist()):
                    return [entry]
                if not _BACKUP_PARTS.isdisjoint(package.namelist()):
                    raise Irrelevant("it is a dishbot backup, which `dishbot restore` reads.")
                listing = [member for member in package.infolist() if not member.is_dir()]
        found = [(m.filename, m.file_size, partial(_zipped, entry, m)) for m in listing]
    elif start[257:262] == b"ustar":
        with archive.open() as stream, tarfile.open(fileobj=stream, mode="r|") as tape:
            found = [(m.name, m.size, partial(_taped, archive, m.name)) for m in tape if m.isfile()]
    else:
        return [entry]
    if sum(size for _, size, _ in found) > (limit := limits.unpacked_limit(entry.size)):
        raise limits.too_large_unpacked(limit)
    if len(found) > limits.ARCHIVE_MEMBERS:
        raise Unreadable(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files. Unpack it.")
    return [
        entry._replace(location=f"{entry.location}{MEMBER}{PurePosixPath(name)}", size=size, opener=opener)
        for name, size, opener in found
        if not any(map(_is_clutter, PurePosixPath(name).parts))
    ]


def _on_disk(path: Path) -> IO[bytes]:
    return path.open("rb")


@contextmanager
def _zipped(archive: Entry, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    with archive.opener() as packed, zipfile.ZipFile(packed) as package, package.open(member) as stream:
        yield stream


@contextmanager
def _taped(archive: Document, name: str) -> Iterator[IO[bytes]]:
    with archive.open() as packed, tarfile.open(fileobj=packed, mode="r|") as tape:
        stream = tape.extractfile(next(member for member in tape if member.name == name))
        assert stream
        yield stream
