"""Learns from the corpus which kinds of dish leave diners happier than a place's others do."""

from collections.abc import Sequence

import numpy as np

from engine.mining.tagger.spans import Floats

_CAUTION = 20_000
_TEXTS_OF_NOISE = 25


def kind_lifts(meanings: Floats, gaps: Sequence[tuple[float, int]]) -> list[float]:
    """Ridge regression from what a name means to its stars. A small corpus gives next to nothing."""
    sums, counts = np.array(gaps, np.float32).T
    inputs = (meanings - meanings.mean(0)) / (meanings.std() + 1e-9)
    damping = _TEXTS_OF_NOISE / (counts + _TEXTS_OF_NOISE)
    spread = (inputs.T * counts * damping) @ inputs + _CAUTION * np.eye(inputs.shape[1], dtype=np.float32)
    lifts: list[float] = (inputs @ np.linalg.solve(spread, inputs.T @ (sums * damping))).tolist()
    return lifts
