"""Chooses the sentence that shows a trait."""

import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick

from engine.food.vectors import shipped_vectors
from engine.language import Language
from engine.language.excerpts import Excerpt, excerpts
from engine.language.phrasing import phrasing
from engine.mining.embedding import VALENCES_FILE
from engine.mining.traits.passage import Passage, plain_text
from engine.mining.traits.tally import liking
from engine.model import Quote

WEIGHTS_FILE = Path(__file__).with_name("quote-weights.txt")
MOST_TRIES = 8
_GOOD_ENOUGH, FIT_TO_SHOW = 0.9, 0.55
"""Chances that a sentence bears its trait out. Below the second, its review is only linked."""
_STRONG_VALENCE, _CUT_SHORT = 100, 0.05


class Candidate(NamedTuple):
    text: int
    start: int
    end: int
    """A text's number, and a phrase's offsets in the passage."""
    is_sign: bool = False


@cache
def _any_of(language: Language, kind: str) -> AhoCorasick:
    own = phrasing(language)
    phrases = getattr(own if kind in own._fields else language, kind)
    return AhoCorasick([own.gap + plain_text(phrase) + own.gap for phrase in phrases])


@cache
def _valences() -> list[float]:
    valences: list[float] = np.tanh(np.load(VALENCES_FILE) / _STRONG_VALENCE).tolist()
    return valences


@cache
def _weights() -> dict[str, float]:
    lines = WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()[1:]
    return {name: float(weight) for name, weight in map(str.split, lines)}


def excerpt_of(passage: Passage, candidate: Candidate) -> Excerpt | None:
    document, offset = passage.documents[candidate.text], int(passage.starts[candidate.text])
    ways = excerpts(document.body, candidate.start - offset, candidate.end - offset, passage.language)
    return ways[0] if ways and not document.translated else None


def _is_whole(excerpt: Excerpt) -> bool:
    return len(excerpt.text) > 2 * (excerpt.end - excerpt.start) and "…" not in excerpt.text


def features_of(passage: Passage, candidate: Candidate, excerpt: Excerpt) -> dict[str, float]:
    language, valences = passage.language, _valences()
    plain = f" {plain_text(excerpt.text)} "
    # The phrase may hold a negation of its own, as "no wait" does.
    around = f"{plain[: excerpt.start + 1]} {plain[excerpt.end + 1 :]}"
    felt = [valences[row] for row in shipped_vectors().rows_of(language.words(excerpt.text))] or [0.0]
    stars = passage.documents[candidate.text].source.stars
    return {
        "bias": 1,
        "stars": 0 if stars is None else stars - 4,
        "sign": candidate.is_sign,
        "length": len(excerpt.text) / language.longest_quote,
        "question": "?" in excerpt.text or "？" in excerpt.text,
        "warmest": max(felt),
        "warmth": sum(felt) / math.sqrt(len(felt)),
        "praise": bool(_any_of(language, "praise").find_matches_as_indexes(around)),
        "complaint": bool(_any_of(language, "complaint").find_matches_as_indexes(around)),
        "hedge": bool(_any_of(language, "hedges").find_matches_as_indexes(around)),
        "negation": bool(_any_of(language, "negators").find_matches_as_indexes(around)),
    }


def _worth(passage: Passage, candidate: Candidate, excerpt: Excerpt) -> float:
    """The chance that the sentence bears its trait out, less a little if it is cut short."""
    weights = _weights()
    features = features_of(passage, candidate, excerpt)
    chance = 1 / (1 + math.exp(-sum(weights[name] * value for name, value in features.items())))
    return chance - _CUT_SHORT * (not _is_whole(excerpt))


def best_quote(
    passage: Passage, candidates: Iterable[Candidate], praises: bool, is_judged: bool = False
) -> Quote | None:
    """Given the likeliest few. A whole sentence wins, or if `is_judged`, the one that best bears it out."""
    rated = []
    for candidate in candidates:
        document, excerpt = passage.documents[candidate.text], excerpt_of(passage, candidate)
        if excerpt and is_judged:
            worth = _worth(passage, candidate, excerpt)
        else:
            worth = 0 if not excerpt else 1 if _is_whole(excerpt) else FIT_TO_SHOW
        sentence, source = excerpt.text if excerpt and worth >= FIT_TO_SHOW else "", document.source
        if sentence or source.url:
            is_praise = praises and liking(document) >= 0
            rated.append((worth, Quote(sentence, is_praise, source.url, source.date, document.from_post)))
        if worth >= _GOOD_ENOUGH:
            break
    return max(rated, key=lambda each: each[0])[1] if rated else None
