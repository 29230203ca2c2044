"""New words, at the rate at which real text brings them."""

import math
import re
from collections.abc import Iterable
from random import Random

WORD = re.compile(r"[a-z]{4,}")


class Vocabulary:
    """Fits Heaps' law, words ∝ textsᵝ, to the first quarter and the whole of shuffled texts."""

    def __init__(self, texts: Iterable[str], random: Random) -> None:
        self._random = random
        shuffled = list(texts)
        random.shuffle(shuffled)
        self._texts = len(shuffled)
        quarter = self._texts // 4
        early = {word for text in shuffled[:quarter] for word in WORD.findall(text.lower())}
        self._words = sorted(early.union(*(WORD.findall(text.lower()) for text in shuffled[quarter:])))
        self._exponent = math.log(len(self._words) / len(early), 4)

    def new_words(self, texts: int) -> float:
        """How many more distinct words a corpus of this many texts would have."""
        return len(self._words) * max((texts / self._texts) ** self._exponent - 1, 0)

    def coin(self) -> str:
        head, tail = self._random.choices(self._words, k=2)
        return head[:4] + tail[-4:]
