"""How a running bot tells `dishbot health` that it is alive. It needs no port and no token."""

import time
from contextlib import suppress
from pathlib import Path

from storage.folder import DataFolder

SECONDS_BETWEEN_BEATS = 2
_SILENT_AFTER_SECONDS = 20


def _path(folder: DataFolder) -> Path:
    return folder.root / "heartbeat"


def beat(folder: DataFolder, problem: str | None) -> None:
    """The file holds the problem, if any. An empty one takes no space, so a full disk does not stop it."""
    with suppress(OSError):
        _path(folder).write_text(problem or "", encoding="utf-8")


def stop(folder: DataFolder) -> None:
    with suppress(OSError):
        _path(folder).unlink()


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
