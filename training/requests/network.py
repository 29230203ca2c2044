"""The request network in torch. `engine/search/parsing/network.py` runs what `stored` gives."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from engine.search.parsing.network import ACTS, CHANGES, LAYERS, ROLES, STANCES

UNLABELLED = -100
_WIDTH, _STATE = 128, 128
_DROPOUT = 0.3
_VECTOR_SCALE = 6
_TEMPERATURE = 1.4
"""A network is surer than it is right, and the parser weighs its chances against the index."""


class Lesson(NamedTuple):
    tags: list[list[int]]
    vectors: Any
    roles: list[int]
    stances: list[int]
    act: int
    change: int


class Network(nn.Module):
    def __init__(self, tags: int, dimensions: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(tags, _WIDTH, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.1)
        self.vectors = nn.Linear(dimensions, _WIDTH, bias=False)
        self.gru = nn.GRU(_WIDTH, _STATE, LAYERS, batch_first=True, dropout=_DROPOUT, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        labels = {"role": ROLES, "stance": STANCES, "act": ACTS, "change": CHANGES}
        self.heads = nn.ModuleDict({name: nn.Linear(2 * _STATE, len(each)) for name, each in labels.items()})

    def forward(self, batch: Sequence[Lesson]) -> dict[str, tuple[Tensor, Tensor]]:
        """Each head's scores and right labels. The lessons must be of one length."""
        tokens = [each for lesson in batch for each in lesson.tags]
        starts = torch.from_numpy(np.cumsum([0, *map(len, tokens[:-1])]))
        inputs = self.embeddings(torch.tensor([tag for each in tokens for tag in each]), starts)
        vectors = torch.from_numpy(np.stack([lesson.vectors for lesson in batch]))
        inputs = inputs.view(len(batch), -1, _WIDTH) + self.vectors(vectors * _VECTOR_SCALE)
        states = self.dropout(self.gru(self.dropout(inputs))[0])
        each, whole = states.flatten(0, 1), states.amax(1)
        _, _, *labels = zip(*batch, strict=True)
        return {
            name: (head(each if name in ("role", "stance") else whole), torch.tensor(right).flatten())
            for (name, head), right in zip(self.heads.items(), labels, strict=True)
        }

    def stored(self) -> dict[str, Any]:
        weights = {"embeddings": self.embeddings.weight, "vectors": self.vectors.weight.T * _VECTOR_SCALE}
        for layer in range(LAYERS):
            for ours, theirs in (("input", "ih"), ("recurrent", "hh")):
                matrices, biases = (
                    torch.stack(
                        [getattr(self.gru, f"{part}_{theirs}_l{layer}{way}") for way in ("", "_reverse")]
                    )
                    for part in ("weight", "bias")
                )
                weights |= {f"{ours}{layer}": matrices.mT, f"{ours}{layer}_bias": biases[:, None]}
        for name, head in self.heads.items():
            weights |= {name: head.weight.T / _TEMPERATURE, f"{name}_bias": head.bias / _TEMPERATURE}
        # Coarse steps cost no accuracy, and compress well.
        return {
            name: ((each * 256).round() / 256).detach().half().contiguous().numpy()
            for name, each in weights.items()
        }
