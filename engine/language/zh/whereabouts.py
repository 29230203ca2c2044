"""Where a review says that its place is. Nothing marks a name's ends, so other texts must agree on them."""

import re
from collections.abc import Iterator
from functools import cache

from engine.language.area_names import BESIDE, NAMED, VISITED, WITHIN, kind_spellings
from engine.language.folding import fold_characters

_LONGEST = 7
_IN_NO_NAME = (
    "的了是在有很也就都我你他這这那跟與与到去來来離离逛於于吃還还又但而不沒没個个們们些從从最超蠻蛮附旁邊边裡"
)
_PART = rf"(?:(?![{_IN_NO_NAME}])[\u3400-\u9fff]|\d{{3}})"
_ENDING = re.compile(rf"{_PART}{{1,{_LONGEST}}}$")
_STARTING = re.compile(rf"{_PART}{{2,{_LONGEST}}}")
_FOLLOWING = "附近|旁|對面|对面|周邊|周边|週邊|一帶|一带|巷弄|巷子|後面|後方|正對|出口"
_LEADING = dict.fromkeys(
    ("離", "离", "逛", "逛完", "鄰近", "邻近", "靠近", "位於", "位于", "位在"), BESIDE
) | (dict.fromkeys(("在", "來", "来", "去", "到"), VISITED))
_SEEN = re.compile("看[到見见得]|[眺遠远]望|[遠远]眺|俯瞰")
"""What is in the view may be far off."""
# A pattern that opens with one set of characters is searched for several times faster.
_LATIN, _LONGEST_LATIN = re.compile(r"[A-Za-z][A-Za-z]{2,}"), 14


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A kind of landmark, and anything that a name stands next to."""
    spellings = {
        form for each in kind_spellings() if not each.isascii() for form in (each, fold_characters(each))
    }
    kinds, leading = ("|".join(sorted(each, key=len, reverse=True)) for each in (spellings, _LEADING))
    return re.compile(kinds), re.compile(f"{_FOLLOWING}|{kinds}|{leading}")


def _before(text: str, end: int, tail: str, weight: float) -> Iterator[tuple[str, float]]:
    earliest = max(0, end - _LONGEST)
    if not _SEEN.search(text, earliest, end) and (run := _ENDING.search(text, earliest, end)):
        name = run[0] + tail
        for start in range(min(len(run[0]), len(name) - 1)):
            yield name[start:], weight * WITHIN if start else weight


def _after(text: str, start: int, weight: float) -> Iterator[tuple[str, float]]:
    if not (run := _STARTING.match(text, start)):
        return
    if kind := _patterns()[0].search(text, start + 1, run.end() + 1):
        yield text[start : kind.end()], weight
    else:
        for size in range(2, min(4, len(run[0])) + 1):
            yield run[0][:size], weight if size == len(run[0]) else weight * WITHIN


def whereabouts(text: str) -> Iterator[tuple[str, float]]:
    kinds, anchors = _patterns()
    for anchor in anchors.finditer(text):
        word = anchor[0]
        if _SEEN.match(text, max(0, anchor.start() - 1)):
            continue
        if word in _LEADING:
            yield from _after(text, anchor.end(), _LEADING[word])
        elif kinds.fullmatch(word):
            yield from _before(text, anchor.start(), word, WITHIN)
            yield word, NAMED
        else:
            yield from _before(text, anchor.start(), "", BESIDE)
    # Among Chinese words, a Latin one is often a name: a mall's, or the place's own.
    for word in _LATIN.findall(text):
        if len(word) <= _LONGEST_LATIN:
            yield word, VISITED
