"""Which troubles with the sources the admins have heard of, so that each is told once."""

from collections.abc import Set

import aiosqlite


class Alerts:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db

    async def told(self) -> set[str]:
        return {row[0] for row in await self._db.execute_fetchall("SELECT trouble FROM alerts")}

    async def keep_only(self, troubles: Set[str]) -> None:
        """A trouble that has passed is news again if it comes back."""
        told = await self.told()
        await self._db.executemany(
            "DELETE FROM alerts WHERE trouble = ?", [[past] for past in told - troubles]
        )
        await self._db.executemany("INSERT INTO alerts VALUES (?)", [[new] for new in troubles - told])
