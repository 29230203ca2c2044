"""Rebuild the two facts models and the counts that Chinese names are segmented by.

python -m training.facts.train NAMES.txt...   (dish names, one on each line, with no labels)
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from engine.food.facts import read, spelt_out
from engine.food.facts.guessing import BUCKETS, COURSES, NAME_MODEL, WORD_MODEL, buckets_of, inputs_of
from engine.food.facts.lexicon import CONTENTS, FLESH, NOTHING, listed_terms, terms_of
from engine.food.facts.recipe import Recipe, recipe_of
from engine.food.vectors import Floats, shipped_vectors
from engine.language import CHINESE, LANGUAGES
from engine.language.folding import fold
from engine.language.segmentation import segments
from engine.language.zh.gloss import costs_from
from training.facts.measure import HELD_OUT, LABELS, labelled_names

_ROUNDS = 3
_PLAIN_WORDS = 4000
_INPUT_WEIGHT = 3.0
"""Against spelling, which has many more weights to overfit with."""
_SMALLEST_WEIGHT = 0.01
_NEVER = -20


def count_parts(names: Sequence[str]) -> None:
    """Viterbi training of a unigram model: segment by the counts, and count again."""
    uses: Counter[str] = Counter()
    spelt = [list(fold(name)) for name in names]
    for _ in range(_ROUNDS):
        costs = costs_from(uses)
        words = ("".join(name[cut]) for name in spelt for cut in segments(name, costs))
        uses = Counter(word for word in words if word in costs)
    by_uses = defaultdict(list)
    for word, count in sorted(uses.items()):
        by_uses[count].append(word)
    lines = ["# How many dish names use each part. Written by training.facts.train."]
    lines += [f"{count}\t{' '.join(by_uses[count])}" for count in sorted(by_uses, reverse=True)]
    (CHINESE.folder / "words/gloss/uses.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def examples(names: Sequence[str]) -> Iterator[tuple[str, Recipe]]:
    """The lexicon, the names that it explains in full, and everyday words, which hold nothing."""
    listed = [name for language in LANGUAGES for name, _ in listed_terms(language)]
    parts = [part for language in LANGUAGES for part in language.glossary.parts]
    for name in dict.fromkeys([*listed, *parts, *names]):
        terms = terms_of(name)
        if all(term.role != "unknown" for term in terms):
            yield name, recipe_of(terms)
    vectors = shipped_vectors()
    for row in np.argsort(-vectors.shares, kind="stable")[:_PLAIN_WORDS]:
        if all(term.role == "unknown" for term in terms_of(vectors.words[row])):
            yield vectors.words[row], Recipe(None, NOTHING, NOTHING)


def _outputs(holds: Collection[str], has_flesh: bool, course: str | None) -> list[bool]:
    return [*(content in holds for content in CONTENTS), has_flesh, *(course == one for one in COURSES)]


def _fit(file: Path, texts: Sequence[str], inputs: Floats, outputs: list[list[bool]], freedom: float) -> None:
    """A logistic regression for each output."""
    buckets = list(map(buckets_of, texts))
    starts = np.cumsum([0, *map(len, buckets)])
    spelling = sparse.csr_array((np.ones(starts[-1]), np.concatenate(buckets), starts), (len(texts), BUCKETS))
    features = sparse.hstack([spelling, inputs * _INPUT_WEIGHT], format="csr")
    weights = np.zeros((features.shape[1], len(outputs[0])), np.float32)
    bias = np.full(len(outputs[0]), _NEVER, np.float32)
    for number, target in enumerate(zip(*outputs, strict=True)):
        if any(target):
            model = LogisticRegression(C=freedom, tol=1e-3, max_iter=200).fit(features, target)
            weights[:, number], bias[number] = model.coef_[0], model.intercept_[0]
    by_spelling = np.where(abs(weights[:BUCKETS]) < _SMALLEST_WEIGHT, 0, weights[:BUCKETS])
    scale = abs(by_spelling).max() / 127
    np.savez_compressed(
        file,
        spelling=np.round(by_spelling / scale).astype(np.int8),
        scale=np.float32(scale),
        inputs=weights[BUCKETS:] * _INPUT_WEIGHT,
        bias=bias,
    )
    print(f"{file.name}: {len(texts)} examples, {file.stat().st_size // 1024} KiB")


def train_on_words(names: Sequence[str]) -> None:
    texts, recipes = zip(*examples(names), strict=True)
    outputs = [_outputs(recipe.holds, bool(recipe.holds & FLESH), recipe.course) for recipe in recipes]
    _fit(WORD_MODEL, texts, inputs_of(texts), outputs, freedom=0.5)


def train_on_names() -> None:
    names, labels = zip(*labelled_names(LABELS).items(), strict=True)
    names = tuple(map(spelt_out, names))
    outputs = [_outputs(label.holds, label.vegetarian is not True, label.course) for label in labels]
    _fit(NAME_MODEL, names, inputs_of(names, read(names)), outputs, freedom=0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    held_out = {fold(name) for name in labelled_names(HELD_OUT)}
    lines = (line for file in parser.parse_args().files for line in file.read_text("utf-8").splitlines())
    names = sorted({name for name in map(fold, lines) if name and name not in held_out})
    count_parts(names)
    train_on_words(names)
    train_on_names()


if __name__ == "__main__":
    main()
