"""Grows a real English corpus into a much larger one, with more places and more words.

Each new place borrows a real one's menu and sentences, under house words of its own. Each review has the
stars, the date and the number of sentences of a real one, and sentences drawn from many.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.inputs import native
from benchmarks.inputs.geography import scattered
from benchmarks.inputs.native import Record
from benchmarks.inputs.vocabulary import WORD, Vocabulary

_REVIEWS_PER_PLACE = 90
_SIZE_SPREAD = 1.3
_HOUSE_WORDS = 2
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class _Pattern:
    """A real place, taken apart."""

    def __init__(self, reviews: list[Record], menu: list[str]) -> None:
        self.menu = menu
        self.sentences: dict[object, list[str]] = defaultdict(list)
        self.moulds = []
        self.words: Counter[str] = Counter()
        for review in reviews:
            sentences = _SENTENCE_END.split(review["text"])
            self.sentences[review.get("stars")] += sentences
            self.moulds.append((review.get("stars"), review.get("date"), len(sentences)))
            self.words.update(WORD.findall(review["text"].lower()))

    def own_words(self, everywhere: Counter[str]) -> list[str]:
        """Those most particular to it, which are mostly its dishes."""
        return sorted(self.words, key=lambda word: -(self.words[word] ** 2) / everywhere[word] ** 1.5)[:20]


def _renamed(text: str, house_words: dict[str, str]) -> str:
    for word, coined in house_words.items():
        text = text.replace(word, coined).replace(word.title(), coined.title())
    return text


def _sizes(count: int, random: Random) -> list[int]:
    """Reviews per place: a few have thousands, and most a few dozen."""
    weights = [random.lognormvariate(0, _SIZE_SPREAD) for _ in range(count // _REVIEWS_PER_PLACE + 1)]
    return list(Counter(random.choices(range(len(weights)), weights, k=count)).values())


def write(source: Path, target: Path, count: int) -> None:
    random = Random(0)
    by_place = defaultdict(list)
    for review in native.reviews(source):
        by_place[review["place_id"]].append(review)
    real_menus = native.menus(source)
    patterns = [_Pattern(reviews, real_menus[place]) for place, reviews in by_place.items()]
    everywhere: Counter[str] = Counter()
    for pattern in patterns:
        everywhere.update(pattern.words)
    own_words = {pattern: pattern.own_words(everywhere) for pattern in patterns}
    vocabulary = Vocabulary((review["text"] for reviews in by_place.values() for review in reviews), random)
    sizes = _sizes(count, random)
    # The rest of the new words are used once each, as misspellings and people's names are.
    stray_word_rate = (vocabulary.new_words(count) - _HOUSE_WORDS * len(sizes)) / count
    chosen = random.choices(patterns, [len(pattern.moulds) for pattern in patterns], k=len(sizes))
    places: list[Record] = []
    menus: list[Record] = []

    def reviews() -> Iterator[Record]:
        for pattern, size, (_, at) in zip(chosen, sizes, scattered(len(sizes), random), strict=True):
            place = f"place-{len(places)}"
            random.shuffle(own_words[pattern])
            house = {word: vocabulary.coin() for word in own_words[pattern][:_HOUSE_WORDS]}
            places.append({"id": place, "name": vocabulary.coin().title(), "lat": at.lat, "lon": at.lon})
            menus.extend({"place_id": place, "dish": _renamed(dish, house)} for dish in pattern.menu)
            for number, (stars, date, length) in enumerate(random.choices(pattern.moulds, k=size)):
                text = _renamed(" ".join(random.choices(pattern.sentences[stars], k=length)), house)
                if random.random() < stray_word_rate:
                    text = text.replace(" the ", f" the {vocabulary.coin()} ", 1)
                key = f"{place}-{number}"
                url = f"https://example.org/reviews/{key}"
                yield {"id": key, "place_id": place, "text": text, "stars": stars, "date": date, "url": url}

    native.write_lines(target / "reviews.jsonl", reviews())
    native.write_table(target / "places.csv", places)
    native.write_table(target / "menus.csv", menus)
