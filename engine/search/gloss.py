"""English for a Chinese dish name, put together from its parts. Any doubt gives no gloss at all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from engine.names import HAN, fold
from engine.search.terms import word_list

_MOST_PARTS = 5
_LONGEST_NAME = 16
_PLURAL = re.compile(r"\((e?s)\)")


class Part(NamedTuple):
    role: str
    """The file that lists it."""
    english: str
    """With an ending such as "(s)" that it takes only as the last word."""

    @property
    def last(self) -> str:
        return _PLURAL.sub(r"\1", self.english)

    @property
    def leading(self) -> str:
        return _PLURAL.sub("", self.english)


@cache
def _parts() -> dict[str, Part]:
    return {
        fold(word): Part(role, english)
        for role in ("style", "method", "ingredient", "form", "dish")
        for words, english in word_list(f"gloss/{role}.tsv")
        for word in words.split()
    }


def _splits(name: str, room: int) -> Iterator[tuple[Part, ...]]:
    if not name:
        yield ()
    elif room:
        for end in range(len(name), 0, -1):
            if part := _parts().get(name[:end]):
                yield from ((part, *rest) for rest in _splits(name[end:], room - 1))


def _in_order(parts: Sequence[Part]) -> str:
    """English wants "braised tomato beef" whichever of the first two the Chinese names first."""
    *before, last = parts
    before.sort(key=lambda part: part.role not in ("style", "method"))
    words = [*(part.leading for part in before), last.last]
    return " ".join(dict.fromkeys(word for word in words if word))


def _compose(parts: Sequence[Part]) -> str | None:
    roles = "".join(part.role[0] for part in parts)
    if re.fullmatch(r"[smi]*[fd]|[sm]*i", roles):
        return _in_order(parts)
    # 番茄炖牛肉: what follows the method is cooked with what precedes it.
    if cooked := re.fullmatch(r"s*(i+)m+i", roles):
        start, end = cooked.span(1)
        sides = " and ".join(part.last for part in parts[start:end])
        return f"{_in_order([*parts[:start], *parts[end:]])} with {sides}"
    # 牛肉麵線, 蛋餅捲: a dish of dishes is seldom the sum of its parts, but a soup or a set of one is.
    if re.fullmatch(r"[smi]*d[i]*f|[sm]*i[smi]*i", roles):
        return _in_order(parts)
    return None


def gloss(name: str) -> str | None:
    folded = fold(name).replace(" ", "")
    if len(folded) > _LONGEST_NAME or not HAN.search(folded):
        return None
    splits = list(_splits(folded, _MOST_PARTS))
    # Among the splits with the fewest parts, the longest ending wins: the end says what the dish is.
    return _compose(min(reversed(splits), key=len)) if splits else None
