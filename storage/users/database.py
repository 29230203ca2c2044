"""The running bot's connection to users.db."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from storage.folder import DataFolder
from storage.users.schema import prepare


@asynccontextmanager
async def open_users(folder: DataFolder) -> AsyncIterator[aiosqlite.Connection]:
    """Each statement commits by itself, so that handlers can share the connection."""
    prepare(folder)
    async with aiosqlite.connect(folder.users, isolation_level=None, timeout=30) as db:
        # What a diner asks to have forgotten must not linger in free pages.
        await db.execute_fetchall("PRAGMA secure_delete = ON")
        yield db
