"""Picks mentions from each token's chances of being outside one, or its start, middle, end or whole."""

import numpy as np
from numpy.typing import NDArray

from engine.mining.tagger.tokens import Ints

Floats = NDArray[np.float32]
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
_LONGEST = 16


def pick_spans(chances: Floats, threshold: float) -> tuple[Ints, Ints, Floats]:
    """First tokens, last tokens and confidences, in text order and never overlapping.

    A span is as likely as its least likely tag. Where two overlap, the likelier one stays.
    """
    singles = np.flatnonzero(chances[:, SINGLE] > threshold)
    candidates = [(singles, singles, chances[singles, SINGLE])]
    opened = np.flatnonzero(chances[:, BEGIN] > threshold)
    so_far = chances[opened, BEGIN]
    for reach in range(1, _LONGEST):
        # Blank tokens are never inside a span, so none runs off the end.
        closing = np.minimum(so_far, chances[opened + reach, END])
        closed = closing > threshold
        candidates.append((opened[closed], opened[closed] + reach, closing[closed]))
        so_far = np.minimum(so_far, chances[opened + reach, INSIDE])
        opened, so_far = opened[so_far > threshold], so_far[so_far > threshold]
        if not len(opened):
            break
    firsts, lasts, confidences = (np.concatenate(column) for column in zip(*candidates, strict=True))

    ranks = np.argsort(np.argsort(confidences, kind="stable"))
    lengths = lasts - firsts + 1
    owners = np.repeat(np.arange(len(firsts)), lengths)
    covered = firsts[owners] + np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners]
    strongest = np.zeros(len(chances), np.intp)
    np.maximum.at(strongest, covered, ranks[owners])
    kept = np.flatnonzero(np.bincount(owners, strongest[covered] > ranks[owners], len(firsts)) == 0)
    kept = kept[np.argsort(firsts[kept])]
    return firsts[kept], lasts[kept], confidences[kept]
