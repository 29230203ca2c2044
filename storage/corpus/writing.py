"""Changes corpus.db. Only the holder of the ingest lock does."""

import datetime
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Self

import orjson

from storage.corpus.reading import Corpus
from storage.corpus.schema import MIGRATIONS, Kind
from storage.corpus.values import File, Overlap, Row, Source
from storage.folder import DataFolder
from storage.migrations import migrate, stored_version

_CACHE_KIB = 100_000


class CorpusWriter(Corpus):
    @classmethod
    def open(cls, folder: DataFolder) -> Self:
        """Creates the corpus if need be."""
        with cls(folder, sqlite3.connect(":memory:")):  # Words a full disk during creation, too.
            if not stored_version(folder.corpus, len(MIGRATIONS)):
                folder.root.mkdir(mode=0o700, parents=True, exist_ok=True)
                with closing(sqlite3.connect(folder.corpus)) as new:
                    new.execute("PRAGMA page_size = 16384")
            migrate(folder.corpus, MIGRATIONS)
            db = sqlite3.connect(folder.corpus, timeout=30, isolation_level=None)
            # `status` and `backup` go on reading through a transaction that takes minutes.
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        return cls(folder, db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
        except BaseException:
            self._db.rollback()
            raise
        self._db.commit()

    def roll_back(self) -> None:
        """Undo the transaction so far. What follows is committed statement by statement."""
        self._db.rollback()

    def remember_mining_options(self, options: str) -> None:
        if options != self.mining_options:
            self._db.execute("REPLACE INTO state VALUES ('mining options', ?)", [options])

    def remember_counts(self) -> None:
        counts = orjson.dumps([self.revision, *self.counts()]).decode()
        if counts != self._state("counts"):
            self._db.execute("REPLACE INTO state VALUES ('counts', ?)", [counts])

    def remember_position(self, address: str, position: tuple[float, float] | None) -> None:
        self._db.execute("REPLACE INTO geocoded VALUES (?, ?, ?)", [address, *(position or (None, None))])

    def remember_source(self, location: str, options: str, today: datetime.date) -> Source:
        if not self._db.execute(
            "UPDATE sources SET options = ? WHERE location = ?", [options, location]
        ).rowcount:
            self._db.execute(
                "INSERT INTO sources (location, options, added) VALUES (?, ?, ?)",
                [location, options, today.isoformat()],
            )
        return next(source for source in self.sources() if source.location == location)

    def record_outcome(self, source: int, grew: datetime.date | None, problem: str | None) -> None:
        self._db.execute(
            "UPDATE sources SET grew = coalesce(?, grew), problem = ? WHERE id = ?",
            [grew and grew.isoformat(), problem, source],
        )

    def remove_source(self, source: int) -> None:
        with self.transaction():
            self._db.execute(
                "DELETE FROM records WHERE file IN (SELECT id FROM files WHERE source = ?)", [source]
            )
            self._db.execute("DELETE FROM files WHERE source = ?", [source])
            self._db.execute("DELETE FROM sources WHERE id = ?", [source])

    def add_file(self, source: int, location: str) -> File:
        query = f"INSERT INTO files (source, location) VALUES (?, ?) RETURNING {', '.join(File._fields)}"
        return File(*self._db.execute(query, [source, location]).fetchall()[0])

    def save_file(self, file: File) -> None:
        columns = ", ".join(f"{name} = ?" for name in File._fields[1:])
        self._db.execute(f"UPDATE files SET {columns} WHERE id = ?", [*file[1:], file.id])

    def empty_file(self, file: int) -> None:
        self._db.execute("DELETE FROM records WHERE file = ?", [file])

    def remove_file(self, file: int) -> None:
        self.empty_file(file)
        self._db.execute("DELETE FROM files WHERE id = ?", [file])

    def store(self, file: File, rows: Iterable[Row]) -> None:
        """Add the rows to what the file gave before, over any with the same identity."""
        self._db.executemany(
            f"REPLACE INTO records VALUES ({file.id:d}, {file.modified:d}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rows,
        )

    def drop_stale_dishes(self, file: File) -> None:
        """A menu is replaced whole: drop the earlier dishes of the places that the last reading listed."""
        self._db.execute(
            f"""DELETE FROM records WHERE kind = {Kind.DISH:d} AND file = :id AND modified < :modified
            AND place IN (
                SELECT place FROM records WHERE kind = {Kind.DISH:d} AND file = :id AND modified = :modified)""",
            file._asdict(),
        )

    def tallied(self, file: File) -> File:
        """The file with the counts and the digest of what is stored for it now."""
        counts = ", ".join(f"count(*) FILTER (WHERE kind = {kind:d})" for kind in Kind)
        query = f"SELECT coalesce(sum(digest + 1), 0), {counts} FROM records WHERE file = ?"
        digest, places, dishes, reviews, posts = self._db.execute(query, [file.id]).fetchone()
        return file._replace(digest=digest, places=places, dishes=dishes, reviews=reviews, posts=posts)

    def overlaps(self, file: File) -> list[Overlap]:
        """What the file's last reading has in common with each other file, in any namespace."""
        rows = self._db.execute(
            """SELECT b.file, a.kind, sum(a.digest = b.digest), sum(a.digest != b.digest),
                min(iif(a.key = '', a.place, a.key))
            FROM records a CROSS JOIN records b USING (kind, place, key)
            WHERE a.file = :id AND a.modified = :modified AND b.file != :id GROUP BY 1, 2""",
            file._asdict(),
        )
        return [Overlap(other, Kind(kind), *rest) for other, kind, *rest in rows]

    def last_read(self, file: File) -> int:
        """How many records the file's last reading gave."""
        query = "SELECT count(*) FROM records WHERE file = :id AND modified = :modified"
        count: int = self._db.execute(query, file._asdict()).fetchone()[0]
        return count

    def hand_over(self, giver: int, taker: int) -> None:
        """Give the taker the records that it lacks, and forget the giver."""
        self._db.execute("UPDATE OR IGNORE records SET file = ? WHERE file = ?", [taker, giver])
        self.remove_file(giver)
