"""Lists the character pairs and English words that reviewers of most places use, and so name no one place.

python -m training.posts_common DATA
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from engine.mining.posts.names import COMMON_FILE
from engine.names import fold_characters
from training.corpora import CORPORA, records

# For each corpus: what to count, and the share of places whose reviews must hold it.
GRAMS = {
    "zh-reviews": (re.compile(r"(?=([\u3400-\u9fff]{2}))"), 0.08),
    "en-reviews": (re.compile(r"\b([a-z]{2,})\b"), 0.2),
}


def common_grams(data: Path, corpus: str) -> list[str]:
    pattern, share = GRAMS[corpus]
    by_place: dict[str, set[str]] = defaultdict(set)
    for review in records(data / CORPORA[corpus]):
        # English keeps its case, so that a famous restaurant's name does not count as a word.
        text = fold_characters(review["text"]) if corpus.startswith("zh") else review["text"]
        by_place[review["place_id"]].update(pattern.findall(text))
    places = Counter(gram for grams in by_place.values() for gram in grams)
    return sorted(gram for gram, count in places.items() if count >= share * len(by_place))


if __name__ == "__main__":
    grams = [gram for corpus in GRAMS for gram in common_grams(Path(sys.argv[1]), corpus)]
    COMMON_FILE.write_text(json.dumps(grams, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
    print(f"{len(grams)} common words and pairs")
