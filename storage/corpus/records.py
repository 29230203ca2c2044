"""Changes the dishes, reviews and posts of corpus.db, and keeps their subjects' totals."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from storage.corpus.reader import counting
from storage.corpus.schema import Kind
from storage.corpus.values import Copy, File, Ids, Row
from storage.records import PlaceRef

_TEXTS = f"subject = :subject AND kind > {Kind.DISH:d}"
_COPIES = """
    SELECT r.rowid, file, r.modified, gone, iif(gone, former_ids, ids),
        r.id, words, partial, size, date
    FROM records r CROSS JOIN files f ON f.id = r.file"""
_COLUMNS = ", ".join(["modified", "subject", *Row._fields])
_FINGERPRINT_MASK = (1 << 38) - 1
"""Leaves room to add up 33 million digests."""


class Records:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.changed: set[int] = set()
        """The subjects whose totals are out of date."""

    def _change(self, statement: str, values: Sequence[object]) -> None:
        self.changed.update(
            subject for (subject,) in self._db.execute(f"{statement} RETURNING subject", values)
        )

    def _change_rows(self, statement: str, rows: Iterable[int]) -> None:
        self._change(f"{statement} WHERE rowid IN (SELECT value FROM json_each(?))", [str(list(rows))])

    def subject(self, ref: PlaceRef) -> int:
        """Its number, which is given now if it has none."""
        self._db.execute("INSERT OR IGNORE INTO subjects (namespace, place) VALUES (?, ?)", ref)
        query = "SELECT id FROM subjects WHERE (namespace, place) = (?, ?)"
        return int(self._db.execute(query, ref).fetchone()[0])

    @property
    def last_row(self) -> int:
        """Whatever is stored next has a higher row."""
        return int(self._db.execute("SELECT coalesce(max(rowid), 0) FROM records").fetchone()[0])

    def store(self, file: File, subjects: Sequence[int], rows: Sequence[Row]) -> None:
        values = f"({file.id:d}, {file.modified:d}, ?{', ?' * len(Row._fields)})"
        self._db.execute(
            f"INSERT OR IGNORE INTO records (file, {_COLUMNS}) VALUES {', '.join([values] * len(rows))}",
            list(chain.from_iterable((subject, *row) for subject, row in zip(subjects, rows, strict=True))),
        )
        self.changed.update(subjects)

    def held(self, file: int) -> Iterator[tuple[int, int, int, int]]:
        """Each record's row, subject and digest, and whether it is gone."""
        return self._db.execute("SELECT rowid, subject, digest, gone FROM records WHERE file = ?", [file])

    def labels(self, file: int) -> list[tuple[str, PlaceRef, bool]]:
        """Each label with a place that it stands for, and whether the file's last reading had that."""
        query = """
            SELECT label, namespace, place, NOT gone FROM (
                SELECT label, subject, min(gone) AS gone FROM records
                WHERE file = ? AND label != '' GROUP BY label, subject
            ) JOIN subjects ON id = subject"""
        return [(row[0], PlaceRef(row[1], row[2]), row[3]) for row in self._db.execute(query, [file])]

    def readings(self, file: int) -> list[int]:
        """When the file was modified, for each reading that added rows. Oldest first."""
        query = "SELECT DISTINCT modified FROM records WHERE file = ? ORDER BY modified"
        return [modified for (modified,) in self._db.execute(query, [file])]

    def labels_since(self, file: int, since: int) -> list[tuple[str, PlaceRef]]:
        """As `labels`, for the rows that this reading and later ones added."""
        query = """
            SELECT label, namespace, place FROM (
                SELECT DISTINCT label, subject FROM records WHERE file = ? AND modified >= ? AND label != ''
            ) JOIN subjects ON id = subject ORDER BY label"""
        return [(row[0], PlaceRef(row[1], row[2])) for row in self._db.execute(query, [file, since])]

    def texts_added(self, file: int, reading: int, label: str, ref: PlaceRef, most: int) -> list[str]:
        """Some of a place's texts and dishes that one reading added under that label."""
        return self._texts(ref, "(+file, modified, label) = (?, ?, ?)", [file, reading, label], most)

    def texts_besides(self, file: int, since: int, ref: PlaceRef, most: int) -> list[str]:
        """Some of those that neither that reading nor a later one added."""
        return self._texts(ref, "(+file != ? OR modified < ?)", [file, since], most)

    def _texts(self, ref: PlaceRef, condition: str, values: Sequence[object], most: int) -> list[str]:
        query = f"""
            SELECT coalesce(title || ' ', '') || text FROM subjects s CROSS JOIN records ON subject = s.id
            WHERE (namespace, place) = (?, ?) AND {condition} ORDER BY kind DESC LIMIT {most:d}"""
        return [text for (text,) in self._db.execute(query, [*ref, *values])]

    def mark_gone(self, rows: Iterable[int], ids: Ids) -> None:
        self._change_rows(f"UPDATE records SET gone = 1, former_ids = {ids:d}", rows)

    def mark_back(self, rows: Iterable[int]) -> None:
        self._change_rows("UPDATE records SET gone = 0", rows)

    def delete(self, rows: Iterable[int]) -> None:
        self._change_rows("DELETE FROM records", rows)

    def delete_after(self, row: int) -> None:
        self._db.execute("DELETE FROM records WHERE rowid > ?", [row])

    def remove_file(self, file: int) -> None:
        self._change("DELETE FROM records WHERE file = ?", [file])
        self._change("DELETE FROM edits WHERE file = ?", [file])

    def hand_over(self, old: int, new: int) -> None:
        for table in ("records", "edits"):
            self._change(f"UPDATE OR IGNORE {table} SET file = ? WHERE file = ?", [new, old])

    def copy_last_reading(self, original: int, copy: int) -> None:
        self._change(
            f"""INSERT OR IGNORE INTO records (file, {_COLUMNS})
            SELECT ?, {_COLUMNS} FROM records WHERE file = ? AND NOT gone""",
            [copy, original],
        )

    def move_all(self, old: PlaceRef, new: PlaceRef) -> None:
        source, target = self.subject(old), self.subject(new)
        for table in ("records", "edits"):
            self._db.execute(f"UPDATE OR IGNORE {table} SET subject = ? WHERE subject = ?", [target, source])
            self._db.execute(f"DELETE FROM {table} WHERE subject = ?", [source])
        self.changed |= {source, target}

    def move(self, file: int, label: str, old: PlaceRef, new: PlaceRef, since: int = 0) -> None:
        """Move what one file has under one label, in the rows added since it was `modified` at that time."""
        source, target = self.subject(old), self.subject(new)
        self._db.execute(
            """UPDATE OR REPLACE records SET subject = ?
            WHERE subject = ? AND +file = ? AND label = ? AND modified >= ?""",
            [target, source, file, label, since],
        )
        query = "INSERT OR IGNORE INTO edits SELECT ?, id, words, file, modified FROM edits WHERE subject = ?"
        self._db.execute(query, [target, source])
        self.changed |= {source, target}

    def drop_outdated_dishes(self, file: int) -> None:
        """A place's new menu replaces the one that the same file gave before."""
        dishes = f"FROM records WHERE file = :file AND +kind = {Kind.DISH:d}"
        query = f"DELETE {dishes} AND gone AND +subject IN (SELECT subject {dishes} AND NOT gone)"
        self._db.execute(query, {"file": file})

    def keep_dishes(self, file: int) -> None:
        self._db.execute(f"UPDATE records SET gone = 0 WHERE file = ? AND +kind = {Kind.DISH:d}", [file])

    def refiled(self, file: int, after: int, shortest: int) -> list[int]:
        """The file's gone reviews that its rows since `after` have, by id and words, under another label."""
        query = f"""
            WITH fresh AS MATERIALIZED (SELECT id, words, date, label, subject FROM records WHERE rowid > ?)
            SELECT r.rowid FROM records r CROSS JOIN fresh USING (id, words, date)
            WHERE file = ? AND gone AND +kind = {Kind.REVIEW:d} AND r.id != '' AND size >= ?
            AND fresh.label != r.label AND fresh.subject != r.subject"""
        return [row for (row,) in self._db.execute(query, [after, file, shortest])]

    def labels_of(self, rows: Iterable[int]) -> set[str]:
        query = "SELECT DISTINCT label FROM records WHERE rowid IN (SELECT value FROM json_each(?))"
        return {label for (label,) in self._db.execute(query, [str(list(rows))])}

    def recurring(self, rows: Iterable[int], after: int, shortest: int) -> list[tuple[str, PlaceRef]]:
        """For each review since `after` that one place had among those rows: its label, and that place."""
        query = f"""
            WITH earlier AS MATERIALIZED (
                SELECT words, date, subject FROM records
                WHERE rowid IN (SELECT value FROM json_each(?)) AND +kind = {Kind.REVIEW:d} AND size >= ?
                GROUP BY words, date HAVING min(subject) = max(subject))
            SELECT label, namespace, place FROM records r CROSS JOIN earlier USING (words, date)
            CROSS JOIN subjects s ON s.id = earlier.subject WHERE r.rowid > ?"""
        found = self._db.execute(query, [str(list(rows)), shortest, after])
        return [(label, PlaceRef(namespace, place)) for label, namespace, place in found]

    def kin(self, subject: int, after: int) -> list[Copy]:
        """Its texts since row `after`, and the earlier with their ids or words. Empty if all are new."""
        values = {"subject": subject, "after": after}
        earlier = f"SELECT 1 FROM records WHERE {_TEXTS} AND +rowid <= :after"
        if not self._db.execute(earlier, values).fetchone():
            return []
        query = f"""
            WITH fresh AS MATERIALIZED (SELECT id, words FROM records WHERE {_TEXTS} AND +rowid > :after)
            {_COPIES} WHERE r.rowid IN (
                SELECT rowid FROM records WHERE {_TEXTS}
                AND (+words IN (SELECT words FROM fresh) OR +id IN (SELECT id FROM fresh WHERE id != '')))"""
        return list(map(Copy._make, self._db.execute(query, values)))

    def wording(self, row: int) -> tuple[str | None, str]:
        """A post's title, and the text."""
        query = f"SELECT iif(kind = {Kind.POST:d}, title, NULL), text FROM records WHERE rowid = ?"
        title, text = self._db.execute(query, [row]).fetchone()
        return title, text

    def note_edit(self, subject: int, outdated: Copy, newer: Copy) -> None:
        self._db.execute(
            "REPLACE INTO edits VALUES (?, ?, ?, ?, ?)",
            [subject, outdated.id, outdated.words, newer.file, newer.modified],
        )

    def outdated(self, subject: int) -> set[int]:
        """The rows of the texts that another file has a newer version of."""
        query = f"""
            SELECT r.rowid FROM edits e CROSS JOIN records r USING (subject, words, id)
            WHERE e.subject = ? AND kind IN ({Kind.REVIEW:d}, {Kind.POST:d})
            AND (partial OR r.modified < e.modified)"""
        return {row for (row,) in self._db.execute(query, [subject])}

    def lookalikes(self, subject: int) -> list[Copy]:
        """The texts whose words another has too, ordered by their words."""
        query = f"""
            {_COPIES} WHERE r.rowid IN (
                SELECT value FROM (
                    SELECT json_group_array(rowid) AS rows FROM records
                    WHERE {_TEXTS} GROUP BY kind, words HAVING count(*) > 1
                ), json_each(rows))
            ORDER BY words"""
        return list(map(Copy._make, self._db.execute(query, {"subject": subject})))

    def total(self, subject: int, repeats: Iterable[int]) -> None:
        """Bring the subject's totals up to date, given the rows that do not count."""
        self._db.execute("DELETE FROM repeats WHERE subject = ?", [subject])
        self._db.executemany("INSERT INTO repeats VALUES (?, ?)", ((subject, row) for row in repeats))
        self._db.execute(
            f"""UPDATE subjects SET (texts, characters, fingerprint, dates) = (
                SELECT count(*), total(size), coalesce(sum(digest & {_FINGERPRINT_MASK}), 0),
                    group_concat(nullif(date, ''))
                FROM records WHERE {counting(":subject")}
            ) WHERE id = :subject""",
            {"subject": subject},
        )
        self.changed.discard(subject)
