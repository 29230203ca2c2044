"""jieba's Chinese word segmentation, set up quietly."""

import warnings
from functools import cache
from typing import Any


@cache
def _tokenizer() -> Any:
    with warnings.catch_warnings():
        # jieba has invalid escapes in its patterns and imports pkg_resources.
        warnings.simplefilter("ignore")
        import jieba

    # Left to itself jieba logs, and unmarshals a cache that anyone may have left in the shared temporary
    # folder. Filling its prefix table here needs no cache, and is quicker than reading one.
    tokenizer = jieba.Tokenizer()
    with tokenizer.get_dict_file() as dictionary:
        fields = dictionary.read().decode().split()
    words, counts = fields[::3], list(map(int, fields[1::3]))
    table = {word[:end]: 0 for word in words for end in range(1, len(word))}
    table.update(zip(words, counts, strict=True))
    tokenizer.FREQ, tokenizer.total, tokenizer.initialized = table, sum(counts), True
    return tokenizer


def segment(folded_text: str, guess_unknown_words: bool = False) -> list[str]:
    """Words that join back into the text. Fold it first: the dictionary is in Simplified characters."""
    return list(_tokenizer().cut(folded_text, HMM=guess_unknown_words))
