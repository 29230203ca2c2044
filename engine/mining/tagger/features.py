"""What the network is told about each token. Training and mining both read it from here."""

from collections.abc import Mapping

import numpy as np

from engine.mining.tagger.tokens import Ints, Tokens
from engine.mining.tagger.vocabulary import Vocabulary

SUFFIX_BITS = 10


def suffix_rows(tokens: Tokens, known: Vocabulary) -> Ints:
    """An unknown token is told by its ending; those rows follow the known tokens' rows."""
    return len(known) + (tokens.suffixes >> np.uint64(64 - SUFFIX_BITS)).astype(np.intp)


def features(tokens: Tokens, vocabularies: Mapping[str, Vocabulary]) -> dict[str, Ints]:
    """Row numbers by feature. A feature is named after its vocabulary, then a slash and its role."""
    known, _ = vocabularies["token"].find(tokens)
    rows = {
        "shape": tokens.shapes,
        "token": np.where(known > 0, known, suffix_rows(tokens, vocabularies["token"])),
    }
    if "pair" in vocabularies:
        rows["pair"], _ = vocabularies["pair"].find(tokens)
    if "word" in vocabularies:
        rows["word/start"], rows["word/end"] = vocabularies["word"].find(tokens)
    return rows
