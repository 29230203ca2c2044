"""Chinese to English and back."""

import re
from collections.abc import Mapping
from functools import cached_property

from engine.language.folding import converter, fold
from engine.language.glossary import Glossary
from engine.language.segmentation import segments
from engine.language.stemming import stem
from engine.language.terms import word_list
from engine.language.zh import gloss, gloss_spelling

_PACKAGE = "engine.language.zh"
_DEGREE = re.compile("^(?:(太|过|偏|不够|不)|超级|非常|有点|[很超好蛮满真略稍])")
_DEGREES = {"太": "too ", "过": "too ", "偏": "rather ", "不够": "not very ", "不": "not "}
_LONGEST_NAME = 80


def _stems(english: str) -> list[str]:
    return [stem(word) for word in fold(english).split()]


class ChineseGlossary(Glossary):
    @cached_property
    def parts(self) -> Mapping[str, str]:
        return {word: part.last for word, part in gloss.listed_parts().items()}

    @property
    def costs(self) -> Mapping[str, float]:
        return gloss.part_costs()

    def spelt_out(self, name: str) -> str:
        return gloss_spelling.spelt_out(name)

    def hides_a_food(self, word: str, following: str) -> bool:
        return gloss.hides_a_food(word, following)

    def dish_in_english(self, name: str) -> str | None:
        return gloss.dish_in_english(self.spelt_out(name))

    @cached_property
    def _chinese(self) -> dict[str, str]:
        """The parts read backwards, under the names that are listed for this direction."""
        backwards: dict[str, str] = {}
        for role in ("ingredient", "base", "form", "dish", "method", "style"):
            for words, *english in word_list(f"gloss/{role}.tsv", _PACKAGE):
                backwards.setdefault(
                    "".join(_stems(gloss.Part(role, "".join(english)).last)), words.split()[0]
                )
        return backwards | {
            "".join(_stems(name)): chinese.strip("-")
            for names, chinese in word_list("gloss/from-english.tsv", _PACKAGE)
            for name in names.split(", ")
        }

    @cached_property
    def _english_costs(self) -> dict[str, float]:
        return dict.fromkeys(self._chinese, 1.0)

    def dish_from_english(self, name: str) -> str | None:
        """Only when every word is known. Both languages put the kind of dish last."""
        stems = _stems(name) if len(name) <= _LONGEST_NAME else []
        words = ["".join(stems[cut]) for cut in segments(stems, self._english_costs)]
        if not all(word in self._chinese for word in words):
            return None
        return "".join(self._chinese[word] for word in words) or None

    @cached_property
    def _describing(self) -> list[tuple[list[str], list[str]]]:
        return [(zh.split(), en.split(", ")) for zh, en in word_list("gloss/describing.tsv", _PACKAGE)]

    @cached_property
    def _words_in_english(self) -> dict[str, str]:
        return {fold(word): english[0] for chinese, english in self._describing[::-1] for word in chinese}

    @cached_property
    def _words_in_chinese(self) -> dict[str, str]:
        return {fold(word): chinese[0] for chinese, english in self._describing[::-1] for word in english}

    def word_in_english(self, word: str) -> str | None:
        folded, known = fold(word), self._words_in_english
        if folded not in known and (degree := _DEGREE.match(folded)) and folded[degree.end() :] in known:
            return _DEGREES.get(degree[1], "") + known[folded[degree.end() :]]
        return known.get(folded) or self.parts.get(folded) or None

    def word_from_english(self, word: str) -> str | None:
        return self._words_in_chinese.get(fold(word))

    def written_for(self, locale: str, text: str) -> str:
        return str(converter("tw2s").convert(text)) if locale == "zh-Hans" else text
