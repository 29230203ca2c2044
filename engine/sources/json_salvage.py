"""Reads the sound records of a JSON list that has syntax errors, which a streaming parser cannot pass."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from engine.sources import limits
from engine.sources.limits import Unreadable
from engine.sources.records import Problem

_BETWEEN = re.compile(r"[\s,]*+(?:(?://[^\n]*|/\*.*?\*/)[\s,]*+)*+", re.S)
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]*")')
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


class _Window:
    """A cursor in a stream, with at least a whole record's worth of text ahead of it."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self.text, self.at, self.line = stream, "", 0, 1
        self.move_to(0)

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.at, position)
        self.at = position
        if len(self.text) - position < limits.RECORD_SIZE and (more := self._stream.read(limits.RECORD_SIZE)):
            self.text, self.at = self.text[position:] + more, 0

    def skip_to(self, pattern: str) -> bool:
        found = re.compile(pattern).search(self.text, self.at + 1)
        if found:
            self.move_to(found.start())
        return bool(found)


def salvaged(stream: IO[str], path: str, failure: Unreadable) -> Iterator[Any]:
    """The values of the list at `path`, with a `Problem` for each broken one. Raises `failure` in doubt."""
    window = _Window(stream)
    name = path.removesuffix("item").rstrip(".").rpartition(".")[2]
    opening = re.search(rf'"{re.escape(name)}"\s*:\s*\[' if name else r"\[", window.text)
    if not opening:
        raise failure
    window.move_to(opening.end())
    keys: set[str] = set()
    faults, lost_track, start = 0, False, ""
    while True:
        window.move_to(_BETWEEN.match(window.text, window.at).end())  # type: ignore[union-attr]
        if window.text.startswith("]", window.at):
            break
        if not start and (first := _FIRST_KEY.match(window.text, window.at)):
            start = rf"\{{\s*{re.escape(first[1])}"
        try:
            value, end = _DECODER.raw_decode(window.text, window.at)
        except (json.JSONDecodeError, RecursionError) as error:
            faults += 1
            if faults > limits.BROKEN_RECORDS or not start or isinstance(error, RecursionError):
                raise failure from None
            line = window.line + window.text.count("\n", window.at, error.pos)
            yield Problem(line, f"not valid JSON ({error.msg.removesuffix(' at')})")
            lost_track = True
        else:
            # After a fault, the next object may be only a part of the broken record.
            if not lost_track or _is_whole(value, keys, window.text, end):
                lost_track = False
                keys |= value.keys() if isinstance(value, dict) and len(keys) < 1000 else set()
                yield value
                window.move_to(end)
                continue
            window.move_to(end - 1)
        if not window.skip_to(start):
            if not re.search(r"\][\s}]*$", window.text[-100:]):
                raise failure
            return
    # More records after the bracket mean that it closed something else, and that they would go unread.
    if start and window.skip_to(start):
        raise failure


def _is_whole(value: dict[str, Any], keys: set[str], text: str, end: int) -> bool:
    if keys:
        return 3 * len(keys & value.keys()) > 2 * len(value) and len(value) > 1
    return bool(re.match(r"\s*(,\s*\{|\]\s*$)", text[end : end + 1000]))
