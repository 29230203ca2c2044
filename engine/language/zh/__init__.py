"""Chinese, Traditional and Simplified, with any English that is mixed in."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from engine.language.base import Cues, Language, Parts
from engine.language.folding import HAN, fold, fold_characters
from engine.language.zh.glossary import ChineseGlossary
from engine.language.zh.pinyin import Pinyin, usual_syllable
from engine.language.zh.scripts import script_mender
from engine.language.zh.segmenter import segment
from engine.language.zh.whereabouts import whereabouts

_PART = re.compile(rf"{HAN.pattern}|[^\s\u3400-\u9fff]+")
_KANA_OR_HANGUL = re.compile(r"[\u3041-\u30fa\uac00-\ud7af]")
_NOT_A_NAME = re.compile(r"[\uac00-\ud7af\n，。！？；]|[A-Za-z]{14}")
# Many speakers, most in Taiwan, say and type sh as s, and -ing as -in.
_MERGED_SOUNDS = re.compile(r"(?<=^[zcs])h|(?<=[ie]n)g$")
_LATIN = re.compile(r"[A-Za-z][A-Za-z]*")
_STOPS = r"。！？!?；;～~…\n"


@cache
def _sound(character: str) -> str:
    return _MERGED_SOUNDS.sub("", usual_syllable(character))


class Chinese(Language):
    code = "zh"
    glossary = ChineseGlossary()
    romaniser = Pinyin()
    word_gap = ""
    shortest_name = 2
    towns = (
        re.compile(r"(?:台灣|臺灣|台湾|中国|[\u3400-\u9fff]{2,3}省)?\d*([\u3400-\u9fff]{2,3}?[市縣县])"),
    )
    sample_review = "紅燒牛肉麵很好吃，蝦仁炒飯也很推薦。在公園附近，適合聚餐。"
    batch_characters = 6_000
    longest_quote = 60
    context_characters = 12
    # Stops, dots, or spaces amid Chinese. Opening with one set of characters makes the search far faster.
    sentence_end = re.compile(
        rf"[{_STOPS}. \u3000](?:(?<=[{_STOPS}])[{_STOPS}]*|(?<=\.)\.+"
        r"|(?<=[^\x00-\x7f][ \u3000])[ \u3000]*(?=[^\x00-\x7f]))"
    )
    cues = Cues(
        thing=re.compile(r"(?:[點点吃][了的]?|推[薦荐]?|[份碗盤盘道杯])[「【 ]?$"),
        part=re.compile(r"[配加有附含佐的]上?了?$"),
        free=re.compile(r"免[費费]|招待|[贈赠]送|附[贈赠]|[無无]限|自取"),
    )
    telling_parts = 16
    threshold = 0.6
    sure_of_praise = 0.75
    sure_of_detail = 0.8

    def reads(self, text: str) -> bool:
        sample = text[:2000]
        if sample.isascii() or not HAN.search(sample):
            return False
        # Taiwanese writers borrow の and the odd katakana word; Japanese is at least a third kana.
        needed = max(3 * len(_KANA_OR_HANGUL.findall(sample)) + 1, len(_LATIN.findall(sample)))
        return needed == 1 or len(HAN.findall(sample)) >= needed

    def could_be_name(self, span: str) -> bool:
        return len(span) > 1 and not _NOT_A_NAME.search(span)

    def words(self, text: str) -> list[str]:
        return list(filter(str.isalpha, segment(fold_characters(text))))

    def spaced(self, text: str) -> str:
        return fold_characters(text)

    def whereabouts(self, text: str) -> Iterable[tuple[str, float]]:
        return whereabouts(text)

    def split(self, text: str) -> list[str]:
        return _PART.findall(fold(text))

    def sound(self, parts: Parts) -> str:
        return "".join(map(_sound, parts))

    def script_mender(self, page: str) -> Callable[[str], str]:
        return script_mender(page)

    def spelling_key(self, parts: Parts) -> str:
        """Typing by sound picks the wrong character now and then: 凱薩沙拉 for 凱撒沙拉."""
        return self.sound(parts) if len(parts) > 2 else super().spelling_key(parts)
