"""Writes out a menu's shorthand and mends its misprints: 椒鹽骨 is 椒鹽排骨, and 磨菇 is 蘑菇."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.language.folding import HAN, fold_characters
from engine.language.segmentation import segments
from engine.language.terms import word_list
from engine.language.zh.gloss import listed_parts, part_costs
from engine.language.zh.pinyin import Pinyin

_RUN = re.compile(rf"(?:(?![或配佐附與与]){HAN.pattern})+")
_LONGEST_RUN = 40
_MENDED_LENGTHS = (4, 3, 2)
_MEATS = frozenset("猪牛羊鸡鸭鹅鸽鹿兔蛙驴肉鳄鳖虾蟹蚝蚵蛤蚬蚌蛏螺贝鲍鱿")
"""Nothing is taken for a misprint of these: 太陽肉 is no lamb, and 風暴魚 no abalone."""
_XO = re.compile(r"(?<![a-z\d])x\.?[o0]\.? ?(?=[醬酱])", re.IGNORECASE)
_reading = Pinyin().pronunciation


class _Sense(NamedTuple):
    before: re.Pattern[str]
    after: re.Pattern[str]
    in_full: str


@cache
def _senses() -> dict[str, list[_Sense]]:
    senses = defaultdict(list)
    for word, *patterns, in_full in word_list("gloss/shorthand.tsv", "engine.language.zh"):
        before, after = ("" if pattern == "-" else pattern for pattern in patterns)
        senses[word].append(_Sense(re.compile(f"(?:{before})$"), re.compile(after), in_full))
    return dict(senses)


@cache
def _by_gap() -> dict[tuple[str, str], str]:
    """For what stands on either side of one character of a part, the characters that fit there."""
    fitting: defaultdict[tuple[str, str], str] = defaultdict(str)
    for word in sorted(listed_parts(), key=part_costs().__getitem__):
        # Too many proper names sound like a short adjective.
        if len(word) in _MENDED_LENGTHS and (len(word), listed_parts()[word].role) != (2, "style"):
            for place, character in enumerate(word):
                fitting[word[:place], word[place + 1 :]] += "" if character in _MEATS else character
    return dict(fitting)


def _sound_alikes(folded: str, place: int) -> Iterator[str]:
    """The text, with this character changed for one of the same sound and tone that makes a listed part."""
    for length in _MENDED_LENGTHS:
        for start in range(max(0, place - length + 1), min(place, len(folded) - length) + 1):
            for other in _by_gap().get((folded[start:place], folded[place + 1 : start + length]), ""):
                if other != folded[place] and _reading(other) == _reading(folded[place]):
                    yield folded[:place] + other + folded[place + 1 :]


def _unlisted(folded: str) -> list[int]:
    return [cut.start for cut in segments(folded, part_costs()) if folded[cut] not in part_costs()]


def _explains(text: str, folded: str, place: int) -> bool:
    """A mended part leaves nothing strange beside it, and breaks up no other."""
    is_shorter = len(segments(text, part_costs())) < len(segments(folded, part_costs()))
    return is_shorter and all(abs(other - place) > 1 for other in _unlisted(text))


def _mended(written: str) -> str:
    """Only a character that belongs to no part is doubted."""
    folded = fold_characters(written)
    for place in _unlisted(folded):
        better = (text for text in _sound_alikes(folded, place) if _explains(text, folded, place))
        if text := next(better, None):
            folded, written = text, written[:place] + text[place] + written[place + 1 :]
    return written


def _in_full(written: str) -> str:
    folded, words = fold_characters(written), []
    for cut in segments(folded, part_costs()):
        fitting = (
            sense.in_full
            for sense in _senses().get(folded[cut], ())
            if sense.before.search(folded[: cut.start]) and sense.after.match(folded[cut.stop :])
        )
        words.append(next(fitting, written[cut]))
    return "".join(words)


@lru_cache(1 << 12)
def spelt_out(name: str) -> str:
    name = _XO.sub(lambda found: "xo" if found[0].islower() else "XO", name)
    return _RUN.sub(lambda run: run[0] if len(run[0]) > _LONGEST_RUN else _mended(_in_full(run[0])), name)
