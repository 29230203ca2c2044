"""How a running bot tells `dishbot health` that it is alive. It needs no port and no token."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from storage.folder import DataFolder

_SECONDS_BETWEEN_BEATS = 4
_SILENT_AFTER_SECONDS = 20


def _path(folder: DataFolder) -> Path:
    return folder.root / "heartbeat"


class Heartbeat:
    """Rewrites a file every few seconds for as long as the event loop turns."""

    def __init__(self, folder: DataFolder) -> None:
        self._path = _path(folder)
        self.problem: str | None = "The bot is starting, and has not reached Telegram yet."

    def __enter__(self) -> Self:
        self._beat()
        return self

    def __exit__(self, *error: object) -> None:
        self._next.cancel()
        with suppress(OSError):
            self._path.unlink()

    def report(self, problem: str | None) -> None:
        self.problem = problem
        self._next.cancel()
        self._beat()

    def _beat(self) -> None:
        # The file holds the problem, if any. An empty one takes no space, so a full disk does not stop it.
        with suppress(OSError):
            self._path.write_text(self.problem or "", encoding="utf-8")
        self._next = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_BEATS, self._beat)


def diagnose(folder: DataFolder) -> str | None:
    """What is wrong with the bot that serves this folder. None if all is well."""
    try:
        silence = time.time() - _path(folder).stat().st_mtime
        problem = _path(folder).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return f"No bot is running on {folder.root}. Start one with `dishbot run`."
    if silence > _SILENT_AFTER_SECONDS:
        return f"The bot has been silent for {silence:.0f} s: it was killed, or is stuck. Restart it."
    return problem or None
