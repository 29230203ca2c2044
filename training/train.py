"""Trains one language's tagger and writes its weights."""

import argparse
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from training.corpora import Example, Label, records, unlabelled
from training.drilling import Drills
from training.examples import batches, examples_of, swap_names
from training.lessons import mention_loss, star_loss
from training.model import Shape, Tagger

SHAPES = {
    "en": Shape(width=64, dilations=(1, 2, 4, 1), before=24, after=31, dropout=0.1),
    "zh": Shape(width=96, dilations=(1, 2, 4, 1), before=24, after=47, dropout=0.22),
}
BATCH_CHARACTERS = {"en": 12_000, "zh": 3_000}
STEPS = {"en": 8000, "zh": 6000}
DRILLS_PER_BATCH = 6


def train(
    language: str,
    data: Path,
    vectors: Path,
    shape: Shape,
    steps: int,
    fold: int | None,
    taught: list[Example],
) -> Tagger:
    examples = examples_of(language, data, fold, 6)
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
    lessons = batches(examples + taught, size, vary)
    ratings = batches(rated, size * 3 // 2)

    tagger = Tagger(dict(np.load(vectors)), shape)
    drills = Drills(language, names, [word for word in tagger.words["token"][300:] if word.isalpha()])
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(steps):
        if step == steps * 9 // 10:
            # People draw a span's edges a little differently from our labels, so theirs get the last word.
            lessons = batches(examples_of(language, data, fold, 15), size, vary)
        optimiser.zero_grad()
        lesson = next(lessons) + [drills.example() for _ in range(DRILLS_PER_BATCH)]
        (mention_loss(tagger, lesson) + 2 * star_loss(tagger, next(ratings))).backward()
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
    parser.add_argument("--steps", type=int)
    parser.add_argument("--width", type=int)
    parser.add_argument(
        "--fold", type=int, choices=(0, 1), help="leave out this half of en-spans, to score on it"
    )
    parser.add_argument("--taught", type=Path, help="more examples, from training.teacher")
    args = parser.parse_args()
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    shape = replace(SHAPES[args.language], width=args.width or SHAPES[args.language].width)
    taught = (
        [Example(r["text"], [Label(*m) for m in r["mentions"]]) for r in records(args.taught)]
        if args.taught
        else []
    )
    tagger = train(
        args.language, args.data, args.vectors, shape, args.steps or STEPS[args.language], args.fold, taught
    )
    np.savez_compressed(args.output, **tagger.export())


if __name__ == "__main__":
    main()
