"""The embedding paper's pipeline on a folder of native files. Prints the seconds that it took."""

import os
import re
import sys
import time
from pathlib import Path

from gensim.models import Word2Vec

from benchmarks.inputs import native


def _rule(dish: str, place: str) -> tuple[re.Pattern[str], str] | None:
    """The last word of the name after any of its others, and the token that stands for it."""
    words = re.findall(r"[a-z]+", dish.lower())
    if not words:
        return None
    qualifiers = f"(?:(?:{'|'.join(words[:-1])}) )+" if words[:-1] else ""
    token = "_".join([*words, *re.findall(r"\w+", place)])
    return re.compile(rf"\b{qualifiers}{words[-1]}(?:s|es|ies)?\b"), token


def main(source: Path) -> None:
    start = time.perf_counter()
    rules = {
        place: [rule for dish in dishes if (rule := _rule(dish, place))]
        for place, dishes in native.menus(source).items()
    }
    texts = []
    for review in native.reviews(source):
        text = review["text"].lower()
        for pattern, token in rules.get(review["place_id"], ()):
            text = pattern.sub(token, text)
        texts.append(re.findall(r"\w+", text))
    Word2Vec(texts, sg=1, window=5, vector_size=200, epochs=5, workers=len(os.sched_getaffinity(0)))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
