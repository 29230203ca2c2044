"""Trains one language's tagger and writes its weights."""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from training.corpora import Example, Label, labelled, records, unlabelled
from training.lessons import mention_loss, star_loss
from training.model import Shape, Tagger

SHAPES = {
    "en": Shape(width=64, dilations=(1, 2, 4, 1), before=24, after=31),
    "zh": Shape(width=96, dilations=(1, 2, 4, 1), before=24, after=47),
}
BATCH_CHARACTERS = {"en": 12_000, "zh": 3_000}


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


def train(language: str, data: Path, vectors: Path, shape: Shape, steps: int, fold: int | None) -> Tagger:
    examples = examples_of(language, data, fold, 3)
    names = [
        e.text[s:t] for e in examples for label in e.labels if label.orderable for s, t in label.spans[:1]
    ]
    if language == "zh":
        names += random.sample((data / "words" / "zh-dishes.txt").read_text(encoding="utf-8").split(), 5000)
    rated = [
        (r["text"], r["stars"]) for r in unlabelled(data, language) if "stars" in r and len(r["text"]) < 700
    ]
    rated += 2 * [review for review in rated if review[1] <= 3]
    size = BATCH_CHARACTERS[language]
    vary = partial(swap_names, names=names, share=0.15)
    lessons = batches(examples, size, vary)
    ratings = batches(rated, size * 3 // 2)

    tagger = Tagger(dict(np.load(vectors)), shape)
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(steps):
        if step == steps * 9 // 10:
            # People draw a span's edges a little differently from our labels, so theirs get the last word.
            lessons = batches(examples_of(language, data, fold, 15), size, vary)
        optimiser.zero_grad()
        (mention_loss(tagger, next(lessons)) + 2 * star_loss(tagger, next(ratings))).backward()
        torch.nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return tagger.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=SHAPES)
    parser.add_argument("data", type=Path)
    parser.add_argument("vectors", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--width", type=int)
    parser.add_argument(
        "--fold", type=int, choices=(0, 1), help="leave out this half of en-spans, to score on it"
    )
    args = parser.parse_args()
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    shape = replace(SHAPES[args.language], width=args.width or SHAPES[args.language].width)
    tagger = train(args.language, args.data, args.vectors, shape, args.steps, args.fold)
    np.savez_compressed(args.output, **tagger.export())


if __name__ == "__main__":
    main()
