"""English."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from engine.language.base import Cues, Language, Parts
from engine.language.en.whereabouts import whereabouts
from engine.language.folding import HAN, fold, fold_characters
from engine.language.stemming import JOINERS, stem

_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_ONLY_WORDS = re.sub(rb"[^a-z']", b" ", bytes(range(256)).lower())
_LATIN = re.compile(r"[A-Za-z]{2}")
# The letters that transliterations swap: kalbi and galbi, bulgogi and pulkoki.
_ALIKE = str.maketrans("bcdgjqvzeyouw", "pktkkkfsiiaaa", "h")
_REPEATS = re.compile(r"(.)(?=\1)")
_COMPARATIVE = re.compile(r"(?<=...)e(?:r|st)$")
_SURE_LEAD, _SLIGHT_LEAD = 30, 15


def _lead_over_english(text: str) -> float:
    """How much likelier the likeliest language is, as a logarithm."""
    import py3langid

    scores = dict(py3langid.rank(" ".join(_WORD.findall(text.lower()))))
    return float(max(scores.values()) - scores["en"])


@lru_cache(1 << 14)
def _sound(letters: str) -> str:
    return _REPEATS.sub("", letters.replace("ph", "f").translate(_ALIKE))


class English(Language):
    code = "en"
    shortest_name = 3
    towns = (
        re.compile(r"(?:^|, *)([^\W\d][^,\d]+), *[A-Z]{2}\b(?: [\dA-Z]{3}|$|,)"),
        re.compile(r", *\d{4,5} ([^\W\d][^,\d]+)"),
        re.compile(r"^\d+[^,]+, *([^\W\d][^,\d#]{3,})$"),
    )
    sample_review = "The beef noodle soup was delicious and the fried rice was great. So cozy!"
    batch_characters = 24_000
    longest_quote = 150
    context_characters = 48
    # A pattern that opens with one set of characters is searched for several times faster.
    sentence_end = re.compile(r"[.!?\n](?:(?<=\n)|[.!?]*[\"')]*(?=\s|$))")
    cues = Cues(
        thing=re.compile(r"\b(?:the|an?|their|my|our|ordered|had|got|tried|try) \W?$", re.IGNORECASE),
        part=re.compile(r"\b(?:with|w/|of|in|on|like|and) $", re.IGNORECASE),
        free=re.compile(r"(?<![-\w])(?<!gluten )free\b|\bcomplimentary|on the house", re.IGNORECASE),
    )
    telling_parts = 2
    threshold = 0.5
    sure_of_praise = 0.85
    sure_of_detail = 0.6

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(map(stem, self.lines("common")))

    def reads(self, text: str) -> bool:
        # Nine reviews in ten are settled here. One such word alone may be in a name: "fish and chips".
        if " the " in text and (" and " in text or " was " in text or " is " in text):
            return True
        sample = text[:600]
        words = self.words(sample)
        if not words:
            return True
        familiar = [word for word in words if stem(word) in self._common]
        if sum(len(word) for word in familiar if len(word) > 2) <= 0.3 * sum(map(len, words)):
            return False
        if len(familiar) >= 0.85 * len(words) and (len(words) > 5 or sample.isascii()):
            return True
        # Foreign dish names sway the identifier, so the more words are English the surer it must be.
        return _lead_over_english(sample) < _SURE_LEAD * (len(familiar) / len(words)) ** 3

    def is_common(self, word: str) -> bool:
        return stem(word) in self._common

    def may_read(self, text: str) -> bool:
        return "".join(self.words(text)).isascii() and _lead_over_english(text) < _SLIGHT_LEAD

    def could_be_name(self, span: str) -> bool:
        return bool(_LATIN.search(span)) and "\n" not in span and (span.isascii() or not HAN.search(span))

    def words(self, text: str) -> list[str]:
        return self.spaced(text).split()

    def spaced(self, text: str) -> str:
        if not text.isascii():
            return f" {' '.join(_WORD.findall(fold_characters(text)))} "
        # Four times faster than the pattern.
        return f" {text} ".encode().translate(_ONLY_WORDS).decode().replace(" '", " ").replace("' ", " ")

    def whereabouts(self, text: str) -> Iterable[tuple[str, float]]:
        return whereabouts(text)

    def split(self, text: str) -> list[str]:
        return [stem(word) for word in fold(text).split() if word not in JOINERS]

    def roots(self, word: str) -> list[str]:
        stub = _COMPARATIVE.sub("", word)
        return [stub, stub + "e", stub[:-1], stub.removesuffix("i") + "y"] if stub != word else []

    def sound(self, parts: Parts) -> str:
        return _sound("".join(parts))
