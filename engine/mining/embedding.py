"""Skip-gram vectors for words and restaurant-qualified dishes, and the scores that are read from them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from engine.mining.tagger.spans import Floats

WINDOW, DIMENSIONS, POSITIVE_WORDS = 5, 200, 200
_WORD_BUDGET, _MOST_PASSES = 380_000, 20
"""Words to train on, where a small corpus can afford more passes."""


class Space(NamedTuple):
    """Unit vectors, for tokens in order of frequency."""

    rows: dict[str, int]
    vectors: Floats

    def present(self, words: Collection[str]) -> list[str]:
        """Those of the words that have a vector, the most frequent first."""
        return sorted((word for word in words if word in self.rows), key=self.rows.__getitem__)

    def of(self, words: Iterable[str]) -> Floats:
        return self.vectors[[self.rows[word] for word in words]]


def dish_token(dish: str, place_key: str) -> str:
    """No word holds an underscore, so no word can be taken for a dish."""
    return f"{'-'.join(dish.split())}_{place_key}"


def is_dish(token: str) -> bool:
    return "_" in token


def train(sentences: list[list[str]], as_published: bool) -> Space:
    # Slow to import, and of no use to `annotate` or to the process that only hands out batches.
    from gensim.models import Word2Vec

    uses = Counter(chain.from_iterable(sentences))
    if not (words := uses.total()):
        return Space({}, np.zeros((0, DIMENSIONS), np.float32))
    least_uses = 1 if words < 20_000 else 3
    passes = 5 if as_published else min(_MOST_PASSES, max(1, _WORD_BUDGET / words))
    # With more than one thread, the order of updates and so the vectors would differ from run to run.
    model = Word2Vec(
        sg=1,
        window=WINDOW,
        vector_size=DIMENSIONS,
        min_count=1,
        workers=1,
        seed=1,
        **({} if as_published else {"negative": 3, "alpha": 0.1}),
    )
    model.build_vocab_from_freq({token: n for token, n in uses.items() if n >= least_uses or is_dish(token)})
    # The part of a pass goes first and is spread evenly, so that every dish ends on the same footing.
    some = np.linspace(0, len(sentences), round(passes % 1 * len(sentences)), endpoint=False, dtype=int)
    lessons = [*map(sentences.__getitem__, some.tolist()), *(int(passes) * sentences)]
    # The caller's limit does not reach scipy's BLAS, which the import above may only just have loaded.
    with threadpool_limits(1):
        model.train(lessons, total_examples=len(lessons), epochs=1)
    return Space(model.wv.key_to_index, model.wv.get_normed_vectors())


def paper_scores(dishes: Floats, positives: Floats, *weightings: Sequence[float]) -> list[list[float]]:
    """S(d) = Σₖ λₖ·k / Σᵢ≤ₖ ‖w_d − w_sᵢ‖, with sᵢ the i-th nearest positive word. Absent weights are 0."""
    squares = (dishes**2).sum(1)[:, None] + (positives**2).sum(1) - 2 * dishes @ positives.T
    distances = np.sort(np.sqrt(np.maximum(squares, 1e-12)), axis=1)
    closeness = np.arange(1, len(positives) + 1, dtype=np.float32) / distances.cumsum(1)
    return [(closeness[:, : len(w)] @ np.array(w[: len(positives)], np.float32)).tolist() for w in weightings]
