"""The recurrent network that reads requests in every language. `python -m training.requests` makes it."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.food.vectors import Floats
from engine.search.parsing.features import Tags
from engine.search.request import SMALL_TALK

NETWORK_FILE = Path(__file__).with_name("network.npz")
ROLES = ("other", "food", "wish", "place", "where")
STANCES = ("want", "skip", "own", "allergy", "their_allergy", "lift", "asked", "some")
ABOUT_A_PLACE = ("order", "avoid", "ask", "hours", "price", "address", "menu")
ACTS = ("find", "moves", "compare", "define", *ABOUT_A_PLACE, *SMALL_TALK)
CHANGES = ("none", "add", "other", "closer", "further", "cheaper", "open", "similar")
"""`training/requests/README.md` explains the labels."""
LAYERS = 2

Chances = dict[str, float]


def likeliest(chances: Chances, among: Sequence[str] = ()) -> str:
    return max(among or chances, key=chances.__getitem__)


def _lines(stored: Any) -> list[str]:
    return str(stored.tobytes().decode()).split("\n")


class Encoding(NamedTuple):
    """A message as the network has read it."""

    states: Floats
    """For each member of the ensemble, a row for each token."""
    weights: Mapping[str, Floats]

    def _chances(self, head: str, labels: Sequence[str], states: Floats) -> list[Chances]:
        scores = (states @ self.weights[head] + self.weights[f"{head}_bias"][:, None]).mean(axis=0)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        rows = (odds / odds.sum(axis=1, keepdims=True)).tolist()
        return [dict(zip(labels, row, strict=True)) for row in rows]

    def roles(self) -> list[Chances]:
        return self._chances("role", ROLES, self.states)

    def stance(self, tokens: Sequence[int]) -> Chances:
        return self._chances("stance", STANCES, self.states[:, list(tokens)].mean(axis=1, keepdims=True))[0]

    def act(self) -> Chances:
        return self._chances("act", ACTS, self.states.max(axis=1, keepdims=True))[0]

    def change(self) -> Chances:
        return self._chances("change", CHANGES, self.states.max(axis=1, keepdims=True))[0]


class Network:
    """Tags' embeddings and word vectors, through layers of bidirectional GRUs. An ensemble of them votes."""

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._rows = {tag: row for row, tag in enumerate(_lines(stored["tags"]))}
        self._frames = frozenset(_lines(stored["frames"]))
        self._weights = {
            name: each.astype(np.float32) for name, each in stored.items() if each.dtype.kind == "f"
        }

    def _layer(self, layer: int, inputs: Floats) -> Floats:
        """Every member's two directions step together, as one stack."""
        weights, recurrent = self._weights, self._weights[f"recurrent{layer}"]
        width, bias = recurrent.shape[2], weights[f"recurrent{layer}_bias"]
        both_ways = np.stack([inputs, inputs[:, ::-1]], axis=1)
        gates = both_ways @ weights[f"input{layer}"] + weights[f"input{layer}_bias"]
        state, states = np.zeros((len(inputs), 2, 1, width), np.float32), []
        for step in gates.transpose(2, 0, 1, 3)[:, :, :, None]:
            carried = state @ recurrent + bias
            # The logistic function, in a form that cannot overflow.
            opened = np.tanh((step[..., : 2 * width] + carried[..., : 2 * width]) / 2) / 2 + 0.5
            new = np.tanh(step[..., 2 * width :] + opened[..., :width] * carried[..., 2 * width :])
            state = new + opened[..., width:] * (state - new)
            states.append(state)
        every = np.concatenate(states, axis=2)
        return np.concatenate([every[:, 0], every[:, 1, ::-1]], axis=2)

    def read(self, tags: Tags, vectors: Floats) -> Encoding:
        rows = [[self._rows[tag] for tag in each if tag in self._rows] for each in tags]
        embedded = self._weights["embeddings"][:, [row for each in rows for row in each]]
        states = np.add.reduceat(embedded, [0, *accumulate(map(len, rows[:-1]))], axis=1)
        states += vectors @ self._weights["vectors"]
        for layer in range(LAYERS):
            states = self._layer(layer, states)
        return Encoding(states, self._weights)

    def has_framing(self, words: Sequence[str]) -> bool:
        """Whether some of them are what requests are made of, as "feed me" and 好餓 are."""
        whole_words = (word for word in words if len(word) > 1 or len(words) == 1)
        return not self._frames.isdisjoint([*whole_words, *(f"{a} {b}" for a, b in pairwise(words))])


@cache
def shipped_network() -> Network:
    with np.load(NETWORK_FILE) as stored:
        return Network(stored)
