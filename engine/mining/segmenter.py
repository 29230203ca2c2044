"""jieba's Chinese word segmentation, set up quietly."""

import warnings
from collections import defaultdict
from functools import cache
from itertools import groupby
from operator import itemgetter


class _Segmenter:
    """Fills jieba's prefix table itself, one initial character at a time, as texts call for them.

    Left alone, jieba logs, and unmarshals a cache that anyone may have left in the shared temporary folder.
    This needs no cache, and is quicker than reading one.
    """

    def __init__(self) -> None:
        with warnings.catch_warnings():
            # jieba has invalid escapes in its patterns and imports pkg_resources.
            warnings.simplefilter("ignore")
            import jieba

        self._tokenizer = jieba.Tokenizer()
        with self._tokenizer.get_dict_file() as dictionary:
            lines = dictionary.read().decode().splitlines()
        self._unread: dict[str, list[str]] = defaultdict(list)
        for initial, entries in groupby(lines, itemgetter(0)):
            self._unread[initial] += entries
        self._tokenizer.total = sum(int(line.split(" ", 2)[1]) for line in lines)
        self._tokenizer.initialized = True

    def cut(self, text: str, guess_unknown_words: bool) -> list[str]:
        table = self._tokenizer.FREQ
        for initial in self._unread.keys() & text:
            for line in self._unread.pop(initial):
                word, count, _ = line.split(" ")
                table[word] = int(count)
                for end in range(1, len(word)):
                    table.setdefault(word[:end], 0)
        return list(self._tokenizer.cut(text, HMM=guess_unknown_words))


_segmenter = cache(_Segmenter)


def segment(folded_text: str, guess_unknown_words: bool = False) -> list[str]:
    """Words that join back into the text. Fold it first: the dictionary is in Simplified characters."""
    return _segmenter().cut(folded_text, guess_unknown_words)
