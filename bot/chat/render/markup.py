"""Telegram's HTML. A plain `str` is always escaped on its way in; only `Html` passes as it is."""

import html
import re
from collections.abc import Iterable

# Telegram refuses a message whose text and links together come to about 9,000 bytes.
_LINK_BUDGET_BYTES = 8500
_LINK = re.compile(r'<a href="([^"]*)">(.*?)</a>')
# Control characters, and those that would reverse the text that follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Html(str):
    __slots__ = ()


def escape(value: object) -> str:
    return value if isinstance(value, Html) else html.escape(str(value), quote=False)


def clip(text: str, longest: int) -> str:
    """One line of at most so many UTF-16 units, which is how Telegram counts."""
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    if len(text) * 2 <= longest or len(units := text.encode("utf-16-le")) <= longest * 2:
        return text
    return units[: (longest - 1) * 2].decode("utf-16-le", "ignore").rstrip() + "…"


def bold(text: str) -> Html:
    return Html(f"<b>{escape(text)}</b>")


def italic(text: str) -> Html:
    return Html(f"<i>{escape(text)}</i>" if text else "")


def link(text: str, url: str | None) -> Html:
    if not url or not url.startswith(("http://", "https://")):
        return Html(escape(text))
    address = html.escape(url, quote=False).replace('"', "&quot;")
    return Html(f'<a href="{address}">{escape(text)}</a>')


def joined(separator: str, parts: Iterable[str | None]) -> Html:
    """Empty parts are left out."""
    return Html(separator.join([escape(part) for part in parts if part]))


def spaced(*parts: str | None) -> Html:
    return joined(" ", parts)


def dotted(*parts: str | None) -> Html:
    return joined(" · ", parts)


def lines(*parts: str | None) -> Html:
    return joined("\n", parts)


def paragraphs(*parts: str | None) -> Html:
    """A whole message. If its links weigh more than Telegram takes, the longest become plain text."""
    text: str = joined("\n\n", parts)
    while len(text.encode()) > _LINK_BUDGET_BYTES and (links := list(_LINK.finditer(text))):
        longest = max(reversed(links), key=lambda found: len(found[1]))
        text = text[: longest.start()] + longest[2] + text[longest.end() :]
    return Html(text)


def plain_text(markup: str) -> str:
    """Each line is followed by the URLs that it links to."""
    shown = []
    for line in markup.split("\n"):
        shown.append(re.sub("<[^>]*>", "", line))
        shown += [f"    {url}" for url, _ in _LINK.findall(line)]
    return html.unescape("\n".join(shown))
