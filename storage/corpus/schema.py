"""The layout of corpus.db.

Every file keeps its own copy of what was read from it, and readers take the newest copy of each record. So
the order of reading never matters, and removing a source brings back exactly what the others said.
"""

from enum import IntEnum


class Kind(IntEnum):
    PLACE = 0
    DISH = 1
    REVIEW = 2
    POST = 3


MIGRATIONS = (
    """
    CREATE TABLE sources (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        location TEXT NOT NULL UNIQUE,
        options TEXT NOT NULL,
        added TEXT NOT NULL,
        grew TEXT,
        problem TEXT
    );
    CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        source INTEGER NOT NULL REFERENCES sources,
        location TEXT NOT NULL UNIQUE,
        namespace TEXT NOT NULL DEFAULT '',
        version TEXT NOT NULL DEFAULT '',
        note TEXT,
        modified INTEGER NOT NULL DEFAULT 0,
        digest INTEGER NOT NULL DEFAULT 0,
        places INTEGER NOT NULL DEFAULT 0,
        dishes INTEGER NOT NULL DEFAULT 0,
        reviews INTEGER NOT NULL DEFAULT 0,
        posts INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE records (
        file INTEGER NOT NULL REFERENCES files,
        modified INTEGER NOT NULL,
        kind INTEGER NOT NULL,
        place TEXT NOT NULL,
        key TEXT NOT NULL,
        digest INTEGER NOT NULL,
        partial INTEGER NOT NULL,
        size INTEGER NOT NULL,
        date TEXT,
        stars REAL,
        url TEXT,
        title TEXT,
        text TEXT NOT NULL,
        UNIQUE (kind, place, key, file)
    );
    CREATE INDEX records_by_file ON records (file);
    CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE geocoded (address TEXT PRIMARY KEY, lat REAL, lon REAL) WITHOUT ROWID
    """,
)
