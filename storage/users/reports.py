"""What diners say is closed, or not a dish. Who said it is not kept."""

from typing import NamedTuple

import aiosqlite


class DinerReport(NamedTuple):
    id: int
    place_key: str
    place_name: str
    dish_name: str
    """Empty when the place itself is said to have closed."""
    fix_id: int | None
    """The fix that hides it, for as long as that fix stands."""


class Reports:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db

    async def _rows(self, query: str, *parameters: object) -> list[DinerReport]:
        return [DinerReport(*row) for row in await self._db.execute_fetchall(query, parameters)]

    async def add(self, place_key: str, place_name: str, dish_name: str) -> DinerReport | None:
        """None if the same has been reported already."""
        query = (
            "INSERT INTO reports (place_key, place_name, dish_name) VALUES (?, ?, ?)"
            " ON CONFLICT DO NOTHING RETURNING *"
        )
        return next(iter(await self._rows(query, place_key, place_name, dish_name)), None)

    async def get(self, report_id: int) -> DinerReport | None:
        return next(iter(await self._rows("SELECT * FROM reports WHERE id = ?", report_id)), None)

    async def waiting(self) -> list[DinerReport]:
        """Oldest first."""
        return await self._rows("SELECT * FROM reports WHERE fix_id IS NULL ORDER BY id")

    async def settle(self, report_id: int, fix_id: int) -> None:
        await self._rows("UPDATE reports SET fix_id = ? WHERE id = ?", fix_id, report_id)

    async def dismiss(self, report_id: int) -> None:
        await self._rows("DELETE FROM reports WHERE id = ?", report_id)
