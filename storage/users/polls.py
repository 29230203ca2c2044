"""Group polls that are still open, so that a winner is announced even after a restart."""

import json
from typing import NamedTuple

import aiosqlite

from storage.users.diners import Saved


class OpenPoll(NamedTuple):
    id: str
    chat_id: int
    message_id: int
    topic: int | None
    language: str
    closes_at: float
    choices: tuple[Saved, ...]


class Polls:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db

    async def _rows(self, query: str, *parameters: object) -> list[OpenPoll]:
        return [
            OpenPoll._make([*fields, tuple(Saved(*keys) for keys in json.loads(choices))])
            for *fields, choices in await self._db.execute_fetchall(query, parameters)
        ]

    async def add(self, poll: OpenPoll) -> None:
        await self._rows(
            "REPLACE INTO polls VALUES (?, ?, ?, ?, ?, ?, ?)", *poll[:-1], json.dumps(poll.choices)
        )

    async def in_message(self, chat_id: int, message_id: int) -> OpenPoll | None:
        query = "SELECT * FROM polls WHERE chat_id = ? AND message_id = ?"
        return next(iter(await self._rows(query, chat_id, message_id)), None)

    async def due(self, now: float) -> list[OpenPoll]:
        return await self._rows("SELECT * FROM polls WHERE closes_at <= ?", now)

    async def take(self, poll_id: str) -> OpenPoll | None:
        """Remove it. Only one caller gets it, so a winner is announced once."""
        return next(iter(await self._rows("DELETE FROM polls WHERE id = ? RETURNING *", poll_id)), None)

    async def move(self, old_chat_id: int, new_chat_id: int) -> None:
        await self._rows("UPDATE polls SET chat_id = ? WHERE chat_id = ?", new_chat_id, old_chat_id)
