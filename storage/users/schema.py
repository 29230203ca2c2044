"""The format of users.db."""

from storage.folder import DataFolder
from storage.migrations import migrate

MIGRATIONS = (
    """
    -- Ids are never reused, so an old Undo button cannot undo another fix.
    CREATE TABLE fixes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL CHECK (kind IN ('hide_place', 'hide_dish', 'rename_dish', 'merge_dish')),
        place_key TEXT NOT NULL,
        place_name TEXT NOT NULL,
        dish TEXT NOT NULL,
        target TEXT NOT NULL,
        UNIQUE (kind, place_key, dish)
    )
    """,
)


def prepare(folder: DataFolder) -> None:
    """Create users.db, or bring it to this release's format."""
    migrate(folder.users, MIGRATIONS)
