"""Reads what a request asks of a place, in any of the languages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from engine.food.concept_phrases import NAMED, Phrase, Token, request_phrases, tokens_of
from engine.food.concepts import concepts, lineage
from engine.food.figures import figures_in, is_small_party
from engine.food.vectors import Floats, shipped_vectors
from engine.food.wishes import NO_WISH, shipped_wishes
from engine.language import LANGUAGES
from engine.language.folding import HAN, fold, fold_characters
from engine.language.phrasing import phrasing
from engine.model import Meaning, Sense

_LONGEST_TEXT = 300
_MOST_PARTS, _MOST_WORDS, _MOST_RIVALS = 14, 4, 3
_POSSIBLE, _SURE, _SUREST = 0.2, 0.6, 0.79
"""The chance that an inference needs alone, and beside another wish. None is as sure as listed wording."""
_SURE_OF_ANOTHER, _AFTERTHOUGHT = 0.7, 0.7
"""What is left of a sentence once its chief wish is taken out is read warily, and counts for less."""
_CLOSE_RIVAL = 0.4
_LEAST_SUPPORT, _SHARE_OF_MOST_SUPPORT = 0.1, 0.25
_TWOSOMES, _COMPANY = {"date", "romantic"}, {"family", "business", "friends", "groups", "solo"}
_PRICES = {"cheap", "value", "moderate", "upscale"}
_RUN = re.compile(rf"{HAN.pattern}+|(?:(?!{HAN.pattern})[\w'])+")
_COMMON_SHARE = 4e-4
"""A word that makes up more of all reviews than this sets no place apart."""

Span = tuple[int, int]


@cache
def _small_words(kind: Literal["framing", "helpings", "asides", "negators"]) -> frozenset[str]:
    return frozenset(fold(word) for language in LANGUAGES for word in getattr(phrasing(language), kind))


def _is_part_of_word(phrase: Phrase, tokens: Sequence[Token]) -> bool:
    """A lone Chinese character that makes a word with its neighbour: 酒 is drink, but 酒店 a hotel."""
    own = tokens[phrase.first].text
    if phrase.stop - phrase.first > 1 or not HAN.match(own):
        return False
    before = [(token.text, token.text + own) for token in tokens[max(0, phrase.first - 1) : phrase.first]]
    after = [(token.text, own + token.text) for token in tokens[phrase.stop : phrase.stop + 1]]
    return any(
        word in shipped_vectors().rows and other not in _small_words("framing")
        for other, word in before + after
    )


def _listed(tokens: Sequence[Token]) -> list[Phrase]:
    found = request_phrases().find([token.text for token in tokens])
    return [phrase for phrase in found if phrase.meanings and not _is_part_of_word(phrase, tokens)]


def _senses(phrases: Sequence[Phrase], tokens: Sequence[Token]) -> list[Sense]:
    return [
        Sense(concept, sureness, tokens[first].start, tokens[stop - 1].end)
        for first, stop, meanings in phrases
        for concept, sureness in meanings.items()
        if sureness == max(meanings.values())
    ]


def known_wishes(text: str) -> tuple[Sense, ...]:
    """Only those in listed wording or in figures. Some hold a negation, as "no wait" does."""
    figures = figures_in(text[:_LONGEST_TEXT])
    tokens = tokens_of(_blanked(text[:_LONGEST_TEXT], _spans(figures)))
    return tuple(sorted([*_senses(_listed(tokens), tokens), *figures], key=lambda sense: sense.start))


def _spans(senses: Iterable[Sense]) -> list[Span]:
    return list(dict.fromkeys((sense.start, sense.end) for sense in senses))


def named_concepts(text: str) -> tuple[str, ...]:
    """For words that were negated. "No naan" rules out a dish, not a cuisine."""
    return tuple(dict.fromkeys(sense.concept for sense in known_wishes(text) if sense.strength == NAMED))


def _misleading(text: str) -> list[Span]:
    tokens = tokens_of(text)
    found = request_phrases().find([token.text for token in tokens])
    return [(tokens[first].start, tokens[stop - 1].end) for first, stop, meanings in found if not meanings]


def _blanked(text: str, spans: Iterable[Span]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def content_words(folded: str) -> Iterator[Span]:
    """Less those that only frame a request."""
    for run in _RUN.finditer(folded):
        at = run.start()
        for word in shipped_vectors().known_words(run[0]) if HAN.match(run[0]) else [run[0]]:
            start = folded.index(word, at)
            at = start + len(word)
            if not {fold(word), fold(word).removesuffix("s")} & _small_words("framing"):
                yield start, at


def _is_telling(word: str) -> bool:
    vectors = shipped_vectors()
    is_common = word in vectors.rows and vectors.shares[vectors.rows[word]] >= _COMMON_SHARE
    is_aside = word in _small_words("asides") or word in _small_words("helpings")
    return len(word) > 1 and not (word[0].isdigit() or is_common or is_aside)


def _telling_words(folded: str, spans: Sequence[Span]) -> tuple[str, ...]:
    """Lone Chinese characters side by side are taken for a word that the vectors lack."""
    joined: list[Span] = []
    lone = -1
    for start, end in spans:
        is_lone = end - start == 1
        joined.append((joined.pop()[0] if is_lone and start == lone else start, end))
        lone = end if is_lone else -1
    words = (fold(folded[start:end]) for start, end in joined)
    return tuple(dict.fromkeys(filter(_is_telling, words)))[:_MOST_WORDS]


class _Inference(NamedTuple):
    chances: dict[str, float]
    """The likeliest concept first, then its close rivals."""
    support: list[Span]
    """The parts of the text without which that one would be less likely."""

    def senses(self, share: float = 1.0) -> list[Sense]:
        start, end = min(self.support)[0], max(self.support)[1]
        return [
            Sense(concept, round(share * min(chance, _SUREST), 2), start, end)
            for concept, chance in self.chances.items()
        ]


def _infer(text: str, parts: Sequence[Span], least: float) -> _Inference | None:
    if not parts:
        return None
    model = shipped_wishes()
    (whole,) = model.chances([text])
    best, *rivals = np.argsort(-whole)[:_MOST_RIVALS].tolist()
    if model.labels[best] == NO_WISH or whole[best] < least:
        return None
    without = model.chances([_blanked(text, [part]) for part in parts])[:, best]
    # In odds, since a chance near 1 hardly moves.
    losses = _log_odds(whole[best]) - _log_odds(without)
    needed = max(_LEAST_SUPPORT, _SHARE_OF_MOST_SUPPORT * losses.max())
    # In "I have no money" the negation is part of the wish, however little it adds.
    support = [
        (start, end)
        for (start, end), loss in zip(parts, losses, strict=True)
        if loss > (0 if fold(text[start:end]) in _small_words("negators") else needed)
    ]
    close = [best, *(label for label in rivals if whole[label] >= _CLOSE_RIVAL * whole[best])]
    chances = {model.labels[label]: float(whole[label]) for label in close if model.labels[label] != NO_WISH}
    return _Inference(chances, support) if support else None


def _log_odds(chances: Floats) -> Floats:
    odds: Floats = np.log((chances + 1e-6) / (1 + 1e-6 - chances))
    return odds


def _is_listed(inference: _Inference, senses: Sequence[Sense]) -> bool:
    inferred = next(iter(inference.chances))
    return any(inferred in lineage(sense.concept) for sense in senses)


def _without_borrowed(listed: Sequence[Sense], whole: _Inference, text: str) -> list[Sense]:
    """Less the phrases that only help to say something else, as "pubs" does in "once the pubs have shut"."""
    meant = next(iter(whole.chances))
    own = {(sense.start, sense.end) for sense in listed if meant in lineage(sense.concept)}

    def is_deliberate(sense: Sense) -> bool:
        family = concepts()[sense.concept].family
        return family == "cuisine" or (family == "feature" and " " in text[sense.start : sense.end])

    return [
        sense
        for sense in listed
        if (sense.start, sense.end) not in set(whole.support) - own
        or (sense.strength == NAMED and is_deliberate(sense))
    ]


def _is_overruled(inference: _Inference, listed: Sequence[Sense], text: str) -> bool:
    """Whoever brings their parents is not on a date, and a stated budget or number needs no guess."""
    inferred, named = next(iter(inference.chances)), {sense.concept for sense in listed}
    if inferred in _PRICES and any(figure.concept in _PRICES for figure in figures_in(text)):
        return True
    if inferred == "groups" and is_small_party(text):
        return True
    return inferred in _TWOSOMES - named and not named.isdisjoint(_COMPANY)


def is_helping(text: str) -> bool:
    """Whether it only measures out a food, as "a bowl of" does."""
    folded = fold_characters(text)
    return all(folded[start:end] in _small_words("helpings") for start, end in content_words(folded))


def read_meaning(text: str) -> Meaning:
    """Give it whole phrases, with their small words left in. It does not read negation."""
    folded = fold_characters(text[:_LONGEST_TEXT])
    senses = list(known_wishes(folded))
    listed, figures = _spans(senses), figures_in(folded)
    words = list(islice(content_words(_blanked(folded, listed)), _MOST_PARTS))
    plain = _blanked(folded, [*_misleading(folded), *_spans(figures)])

    parts = [*listed, *words][:_MOST_PARTS] if words or len(listed) > 1 else []
    chief = _infer(plain, parts, _SURE if listed else _POSSIBLE)
    if chief and _is_overruled(chief, senses, folded):
        chief = None
    spent = chief.support if chief else []
    if chief:
        senses = _without_borrowed(senses, chief, folded)
        senses += [] if _is_listed(chief, senses) else chief.senses()
    # A guess does not use its words up: the reviews may hold them.
    kept = spent if chief and max(chief.chances.values()) < _SURE else []
    words = [word for word in words if word not in spent]

    rest = _blanked(plain, [*listed, *spent])
    further = _infer(rest, words, _SURE_OF_ANOTHER if chief else _SURE) if senses else None
    if further and _is_overruled(further, senses, folded):
        further = None
    if further and (len(further.support) > 1 or _telling_words(folded, further.support)):
        senses += [] if _is_listed(further, senses) else further.senses(_AFTERTHOUGHT if chief else 1)
        words = [word for word in words if word not in further.support]
    return Meaning(tuple(senses), _telling_words(folded, sorted([*words, *kept])))
