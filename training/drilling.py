"""Makes examples from the patterns in drills/."""

import random
import re
from pathlib import Path

from training.corpora import Example, Label

_CHOICE = re.compile(r"\[([^\[\]]*)\]|<(\w+)>")
_DISH = re.compile(r"\{([-+=?])(H?)\}")


class Drills:
    def __init__(self, language: str, dishes: list[str], words: list[str]) -> None:
        """House names, and the names of people and other restaurants, are made up from `words`."""
        lines = (
            (Path(__file__).parent / "drills" / f"{language}.txt").read_text(encoding="utf-8").splitlines()
        )
        self._choices = dict(line.split(" = ") for line in lines if " = " in line)
        self._patterns = [line for line in lines if line and " = " not in line and not line.startswith("#")]
        self._dishes, self._words, self._space = dishes, words, " " if language == "en" else ""

    def _made_up_name(self) -> str:
        return " ".join(random.sample(self._words, random.choice((1, 2, 2)))).title()

    def _choose(self, match: re.Match[str]) -> str:
        if match[2] == "Name":
            return self._made_up_name()
        return random.choice((self._choices[match[2]] if match[2] else match[1]).split("|"))

    def _sentence(self) -> str:
        sentence = random.choice(self._patterns)
        while _CHOICE.search(sentence):
            sentence = _CHOICE.sub(self._choose, sentence)
        sentence = re.sub(r" (?=[,.;!'])", "", " ".join(sentence.split()))
        sentence = re.sub(r"(^|[.!] )([a-z])", lambda match: match[1] + match[2].upper(), sentence)
        return sentence.rstrip(".。") if random.random() < 0.1 else sentence

    def example(self) -> Example:
        sentences = self._space.join(self._sentence() for _ in range(random.choice((1, 1, 2, 3))))
        first, *rest = _DISH.split(sentences)
        text, labels = first, []
        for verdict, is_house_name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            name = self._made_up_name() if is_house_name else random.choice(self._dishes)
            labels.append(Label([(len(text), len(text) + len(name))], verdict, True))
            text += name + after
        return Example(text, labels)
