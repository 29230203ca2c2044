"""Lays a place's dishes out among the praise and complaint words."""

from collections.abc import Sequence

import numpy as np

from engine.findings import Landmark, Point
from engine.mining.embedding import Space
from engine.mining.lexicon import Lexicon, praise_axis
from engine.mining.tagger.spans import Floats

MOST_DISHES = 12
_PRAISE_WORDS, _COMPLAINT_WORDS, _COMMONEST = 8, 5, 25


def _nearest(space: Space, words: Sequence[str], dishes: Floats, count: int) -> list[str]:
    common = space.present(words)[:_COMMONEST]
    return [common[row] for row in np.argsort(-(space.of(common) @ dishes.T).max(1), kind="stable")[:count]]


def _standardised(values: Floats) -> Floats:
    scaled: Floats = (values - values.mean(0)) / (values.std() + 1e-9)
    return scaled


def landscape(space: Space, tokens: Sequence[str], lexicon: Lexicon) -> tuple[list[Point], list[Landmark]]:
    """Across runs from complaint to praise; down is the main way in which the points differ besides."""
    if not (space.present(lexicon.praise) and space.present(lexicon.complaint)):
        return [], []
    dishes = space.of(tokens)
    praise = _nearest(space, lexicon.praise, dishes, _PRAISE_WORDS)
    words = praise + _nearest(space, lexicon.complaint, dishes, _COMPLAINT_WORDS)
    axis = praise_axis(space, lexicon)
    axis = axis / (np.linalg.norm(axis) + 1e-9)

    # Dishes resemble dishes and words words, which would fill the second axis; so each is centred apart.
    rest = np.vstack([_standardised(dishes), _standardised(space.of(words))])
    rest -= np.outer(rest @ axis, axis)
    down = np.linalg.eigh(rest @ rest.T)[1][:, -1]
    plane = np.column_stack([np.vstack([dishes, space.of(words)]) @ axis, down])
    plane = (plane - plane.min(0)) / (np.ptp(plane, axis=0) + 1e-9)
    points = [(round(x, 3), round(y, 3)) for x, y in plane.tolist()]
    landmarks = [
        Landmark(w, w in praise, point) for w, point in zip(words, points[len(tokens) :], strict=True)
    ]
    return points[: len(tokens)], landmarks
