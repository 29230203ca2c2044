"""Deals out the labelled examples in batches, varied a little each time."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from training.corpora import Example, Label, labelled, records


def batches(items: list, size: int, vary: Callable = lambda item: item) -> Iterator[list]:
    batch, length = [], 0
    while True:
        for item in random.sample(items, len(items)):
            batch.append(vary(item))
            length += len(item[0])
            if length >= size:
                yield batch
                batch, length = [], 0


def swap_names(example: Example, names: list[str], share: float) -> Example:
    """The same text about other dishes, so that the tagger learns contexts and not only names."""
    swaps = [random.choice(names) if random.random() < share else None for _ in example.labels]
    spans = sorted((start, end, n) for n, label in enumerate(example.labels) for start, end in label.spans)
    text, position, moved = "", 0, [[] for _ in example.labels]
    for start, end, number in spans:
        text += example.text[position:start]
        name = swaps[number] or example.text[start:end]
        moved[number].append((len(text), len(text) + len(name)))
        text, position = text + name, end
    labels = [label._replace(spans=new) for label, new in zip(example.labels, moved, strict=True)]
    return Example(text + example.text[position:], labels)


def pieces(example: Example, size: int = 500) -> Iterator[Example]:
    """Long posts are cut up, or a batch would hold only one or two writers."""
    start = 0
    while start < len(example.text):
        end = start + size
        end = max([end, *(e for label in example.labels for s, e in label.spans if s < end < e)])
        inside = [
            label._replace(spans=[(s - start, e - start) for s, e in label.spans if start <= s and e <= end])
            for label in example.labels
        ]
        yield Example(example.text[start:end], [label for label in inside if label.spans])
        start = end


def examples_of(language: str, data: Path, fold: int | None, public_weight: int) -> list[Example]:
    if language == "zh":
        posts = [piece for post in labelled(data, "zh-posts") for piece in pieces(post)]
        return labelled(data, "zh-reviews") + posts
    public = [
        Example(record["text"], [Label([span]) for span in record["spans"]])
        for number, record in enumerate(records(data / "gold" / "en-spans.jsonl"))
        if number % 2 != fold
    ]
    return labelled(data, "en-reviews") + public_weight * public
