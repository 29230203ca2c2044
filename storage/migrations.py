"""Opens a file of user data, bringing it to this release's format first."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from storage.errors import Refusal


class Unreadable(Refusal):
    """The file is damaged, or may not be read."""


def unreadable(path: Path, error: sqlite3.DatabaseError) -> Unreadable:
    # Even reading needs a little room for SQLite's log, and a restore would not mend a full disk.
    remedy = (
        "Check its permissions and the free disk space, then try again."
        if isinstance(error, sqlite3.OperationalError)
        else "Run `dishbot restore` with a backup."
    )
    return Unreadable(f"{path} cannot be opened ({error}). {remedy}")


def stored_version(path: Path, known: int) -> int:
    """The file's format version (0 if it is absent). A newer or damaged file is refused untouched."""
    if not path.exists():
        return 0
    try:
        with closing(sqlite3.connect(path)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        raise unreadable(path, error) from error
    if version > known:
        raise Refusal(
            f"{path} was written by a newer dishbot (format {version}; this one reads up to {known}). "
            "Upgrade dishbot, or choose another folder with --data."
        )
    return version


def migrate(path: Path, scripts: Sequence[str]) -> None:
    """Apply the scripts that the file lacks. Script N makes format N, and never changes once released."""
    version = stored_version(path, len(scripts))
    if version == len(scripts):
        return
    # Diners' choices and the operator's sources are nobody else's business on a shared machine.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=30)) as db:
        for number, script in enumerate(scripts[version:], version + 1):
            try:
                db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
            except sqlite3.OperationalError as error:
                db.rollback()
                # Another process may have applied it while this one waited for the lock.
                if stored_version(path, len(scripts)) < number:
                    raise unreadable(path, error) from error
