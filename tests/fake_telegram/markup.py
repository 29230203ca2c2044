"""Turns Telegram's HTML into text and entities, refusing and dropping what the real server does."""

import re
from urllib.parse import urlsplit

from tests.fake_telegram.errors import Refused, require

ENTITY_OF_TAG = {
    **{"a": "text_link", "b": "bold", "strong": "bold", "i": "italic", "em": "italic"},
    **{"u": "underline", "ins": "underline", "code": "code", "pre": "pre", "blockquote": "blockquote"},
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    **dict.fromkeys(["span", "tg-spoiler"], "spoiler"),
}
NAMED_ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def is_web_address(url):
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and "." in (parts.hostname or "") and " " not in parts.netloc


def _unescape(text):
    def character(match):
        name = match[1]
        if name in NAMED_ESCAPES:
            return NAMED_ESCAPES[name]
        return chr(int(name[2:], 16) if name[1] == "x" else int(name[1:]))

    return re.sub(r"&(lt|gt|amp|quot|#\d{1,6}|#x[0-9a-fA-F]{1,5});", character, text)


def _parse_html(raw):
    def refuse(problem, at, detail=""):
        offset = len(raw[:at].encode())
        raise Refused.bad_request(f"can't parse entities: {problem} at byte offset {offset}{detail}")

    text, length, entities, opened = [], 0, [], []
    for piece in re.finditer(r"<(/?)([^\s>]*)([^>]*)(>?)|[^<]+", raw):
        closing, tag, attributes, closed = piece.groups()
        if tag is None:
            text.append(_unescape(piece[0]))
            length += utf16_length(text[-1])
        elif not closing:
            if tag not in ENTITY_OF_TAG:
                refuse(f'Unsupported start tag "{tag}"', piece.start())
            if not closed:
                refuse("Unclosed start tag", piece.start())
            opened.append((tag, length, re.search(r'href="([^"]*)"', attributes)))
        elif not opened:
            refuse("Unexpected end tag", piece.start())
        else:
            expected, start, href = opened.pop()
            if tag != expected:
                refuse("Unmatched end tag", piece.start(), f', expected "</{expected}>", found "</{tag}>"')
            link = {"url": _unescape(href[1]) if href else ""} if tag == "a" else {}
            # A bad address is no error: the text just goes out unlinked.
            if length > start and (not link or is_web_address(link["url"])):
                entities.append(
                    {"type": ENTITY_OF_TAG[tag], "offset": start, "length": length - start, **link}
                )
    if opened:
        raise Refused.bad_request(
            f"can't parse entities: Can't find end tag corresponding to start tag \"{opened[-1][0]}\""
        )
    return "".join(text), sorted(entities, key=lambda entity: entity["offset"])


def parse_text(raw, parse_mode):
    require(raw, "message text is empty")
    require(len(raw.encode()) <= 32768, "text is too long")
    require(parse_mode in (None, "HTML"), "unsupported parse_mode")
    text, entities = _parse_html(raw) if parse_mode else (raw, [])
    require(text.strip(), "text must be non-empty")
    require(utf16_length(text) <= 4096, "message is too long")
    require(len(raw.encode()) <= 9000 or not any("url" in entity for entity in entities), "ENTITIES_TOO_LONG")
    return {"text": text, "entities": entities[:100]}
