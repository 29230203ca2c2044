"""Runs a trained tagger in numpy. `training/model.py` defines the same network for training."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.mining.tagger.features import features
from engine.mining.tagger.spans import Floats
from engine.mining.tagger.tokens import GAP, Ints, Tokens, tokenize
from engine.mining.tagger.vocabulary import Vocabulary

HEADS, HEAD_WIDTH = 4, 8
_FAR = np.float32(1e4)


class Judgements(NamedTuple):
    verdicts: Floats
    """Per span, the chances of praise, complaint, neither, and not eaten here."""
    orderable: Floats


def _softmax(scores: Floats, axis: int) -> Floats:
    # The floor keeps out subnormal numbers, which slow every later product.
    weights: Floats = np.exp(np.maximum(scores - scores.max(axis, keepdims=True), -30))
    weights /= weights.sum(axis, keepdims=True)
    return weights


def _sigmoid(scores: Floats) -> Floats:
    chances: Floats = (np.tanh(scores / 2) + 1) / 2
    return chances


class Network:
    """Dilated convolutions tag each token. A span's verdict comes from attention over the words around it."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._words = {
            name.removesuffix(".words"): words.tobytes().decode().split("\t")
            for name, words in weights.items()
            if name.endswith(".words")
        }
        self._vocabularies = {name: Vocabulary(words) for name, words in self._words.items()}
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._tables = {
            name.removesuffix(".rows"): rows @ self._weights[name.replace(".rows", ".basis")]
            for name, rows in self._weights.items()
            if name.endswith(".rows")
        }
        self._dilations: list[int] = weights["dilations"].tolist()
        self._offsets: Ints = weights["offsets"]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as weights:
            return cls(dict(weights))

    def commonest_tokens(self, count: int) -> list[str]:
        return self._words["token"][:count]

    def meanings(self, names: Sequence[str]) -> Floats:
        """For each name, the mean of its tokens' vectors beside that of its last token."""
        tokens = tokenize(names)
        vectors = self._tables["token"].take(features(tokens, self._vocabularies)["token"], axis=0)
        vectors[tokens.blank] = 0
        lengths = np.bincount(tokens.texts[~tokens.blank], minlength=len(names))
        ends = np.cumsum(lengths + GAP)
        means = np.add.reduceat(vectors, ends - lengths) / np.maximum(lengths, 1)[:, None]
        return np.hstack([means, vectors[ends - 1]], dtype=np.float32)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def encode(self, tokens: Tokens) -> Floats:
        rows = features(tokens, self._vocabularies)
        states: Floats = self._tables["shape"].take(rows.pop("shape"), axis=0)
        for name, numbers in rows.items():
            states += self._tables[name].take(numbers, axis=0)
        blanks = np.flatnonzero(tokens.blank)
        for layer, step in enumerate(self._dilations):
            states[blanks] = 0
            before, here, after = self._weights[f"kernels.{layer}"]
            mixed = states @ here
            mixed[step:] += states[:-step] @ before
            mixed[:-step] += states[step:] @ after
            mixed += self._weights[f"biases.{layer}"]
            states += np.maximum(mixed, 0, out=mixed)
        return states

    def _by_row(self, name: str, states: Floats) -> Floats:
        """A narrow layer with one row for each output, which numpy handles far faster than short rows."""
        return self._weights[f"{name}.weight"] @ states.T + self._weights[f"{name}.bias"][:, None]

    def tag(self, tokens: Tokens, states: Floats) -> Floats:
        return (_softmax(self._by_row("tags", states), axis=0) * ~tokens.blank).T

    def judge(self, tokens: Tokens, states: Floats, firsts: Ints, lasts: Ints) -> Judgements:
        around = np.clip(lasts[:, None] + self._offsets, 0, len(tokens) - 1)
        owners = np.where(tokens.blank, -1, tokens.texts)
        # Each head learns which tokens, such as "but" or a full stop, cut a span off from what lies beyond.
        barriers = np.cumsum(np.maximum(self._by_row("barriers", states), 0), axis=1, dtype=np.float64)
        crossed = np.abs(barriers.take(around, axis=1) - barriers[:, lasts, None], dtype=np.float32)
        scores = self._by_row("salience", states).take(around, axis=1) - crossed
        scores += self._weights["nearness"][:, None, :]
        scores -= _FAR * (owners.take(around) != owners[lasts, None])
        values = self._linear("values", states).reshape(-1, HEADS, HEAD_WIDTH).take(around, axis=0)
        heard = _softmax(scores, axis=2).transpose(1, 0, 2)[:, :, None, :] @ values.transpose(0, 2, 1, 3)
        summary = np.hstack([heard.reshape(-1, HEADS * HEAD_WIDTH), states[firsts], states[lasts]])
        outputs = self._linear("judge", np.maximum(self._linear("hidden", summary), 0))
        return Judgements(_softmax(outputs[:, :4], axis=1), _sigmoid(outputs[:, 4]))
