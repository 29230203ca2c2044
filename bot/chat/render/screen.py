"""A message and its buttons."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bot.chat.render.markup import Html, clip
from bot.chat.taps import Tap, pack

Button = dict[str, Any]
"""As the Bot API takes it."""

_LONGEST_LABEL = 40


class Screen(NamedTuple):
    text: Html
    rows: Sequence[Sequence[Button]] = ()

    @property
    def keyboard(self) -> dict[str, Any]:
        return {"inline_keyboard": [row for row in self.rows if row]}


class Outcome(NamedTuple):
    """Of a tap: what its message becomes, and what flashes above it."""

    screen: Screen | None = None
    notice: str = ""


def button(label: str, tap: Tap, *, chosen: bool = False) -> Button:
    return {
        "text": clip(f"✓ {label}" if chosen else label, _LONGEST_LABEL) or "…",
        "callback_data": pack(tap),
    }


def link_button(label: str, url: str, *, mini_app: bool = False) -> Button:
    return {"text": label, "web_app": {"url": url}} if mini_app else {"text": label, "url": url}


def in_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    flat = list(buttons)
    return [flat[start : start + width] for start in range(0, len(flat), width)]
