"""Finds a fixed list of words, each one or more tokens long, in an array of tokens."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.mining.tagger.tokens import GAP, Hashes, Ints, Tokens, tokenize

_MIX = np.uint64(0xD6E8FEB86659FD93)
_SLOTS_PER_WORD = 64


def _runs(hashes: Hashes, longest: int) -> Iterator[tuple[int, Hashes]]:
    """For each length, the hash of the run of tokens that starts at each position."""
    keys, padded = hashes, np.append(hashes, np.zeros(longest, np.uint64))
    for length in range(1, longest):
        yield length, keys
        keys = ((keys ^ (keys >> np.uint64(29))) * _MIX + padded[length : length + len(hashes)]) * _MIX
    yield longest, keys


class Vocabulary:
    """Words are numbered from 1; 0 is no word. Of the few that share a slot, the earlier one is found."""

    def __init__(self, words: Sequence[str]) -> None:
        tokens = tokenize(words)
        lengths = np.bincount(tokens.texts[~tokens.blank], minlength=len(words))
        firsts = GAP + np.cumsum(lengths + GAP) - (lengths + GAP)
        self.lengths = np.append(0, lengths)
        self._lengths = set(lengths.tolist())
        self._keys = np.zeros(len(words) + 1, np.uint64)
        for length, keys in _runs(tokens.hashes, max(self._lengths)):
            self._keys[1:][lengths == length] = keys[firsts[lengths == length]]
        self._bits = max(16, (len(words) * _SLOTS_PER_WORD).bit_length())
        self._numbers = np.zeros(1 << self._bits, np.int32)
        slots, earliest = np.unique(self._slots(self._keys[1:]), return_index=True)
        self._numbers[slots] = earliest + 1

    def __len__(self) -> int:
        return len(self._keys)

    def _slots(self, keys: Hashes) -> Ints:
        return (keys >> np.uint64(64 - self._bits)).view(np.intp)

    def find(self, tokens: Tokens) -> tuple[Ints, Ints]:
        """The longest word that starts at each token, and the longest that ends there."""
        starting, ending = np.zeros((2, len(tokens)), np.intp)
        for length, keys in _runs(tokens.hashes, max(self._lengths)):
            if length in self._lengths:
                numbers = self._numbers.take(self._slots(keys))
                found = np.flatnonzero(self._keys.take(numbers) == keys)
                starting[found] = ending[found + length - 1] = numbers[found]
        return starting, ending
