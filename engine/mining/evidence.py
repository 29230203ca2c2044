"""Picks the quotes and the describing words that back a dish."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from operator import itemgetter

from engine.findings import Quote
from engine.mining.contexts import Context
from engine.mining.lang import Language
from engine.mining.opinions import Opinion
from engine.names import fold_characters

MOST_PRAISE, MOST_COMPLAINTS, MOST_DESCRIPTORS = 3, 2, 4
_GOOD_ENOUGH = 0.24
"""A quote of this merit gives a verdict, and is no long list."""
_CLAUSE_BREAK = re.compile(r"[,，、;:]\s*|\s")
_UNREADABLE = re.compile(r"[A-Za-z]{22}|https?:|www\.|&#?\w+;")
_STUTTER = re.compile(r"([,，。!！?？~～])\1+")
_LISTING = re.compile(r"[,、和跟]| and | & ")
_LITTER = " \t\r\n-–—*•,，、;；:：)）.。~～"


def _shortened(text: str, start: int, end: int, longest: int) -> str:
    """The part of a long sentence around its dish, cut between clauses or words."""
    left = max(0, min(start - longest // 4, len(text) - longest))
    if left and (cut := _CLAUSE_BREAK.search(text, left, start)):
        left = cut.end()
    right = max(end, left + longest)
    if right < len(text):
        right = max((cut.start() for cut in _CLAUSE_BREAK.finditer(text, end + 4, right)), default=right)
    return "…" * bool(left) + text[left:right].strip() + "…" * (right < len(text))


def _excerpt(opinion: Opinion, language: Language, telling: frozenset[str]) -> tuple[str, bool]:
    """The sentence that names the dish, and the next if the verdict is there. Also whether it gives one."""
    body, mention, longest = opinion.document.body, opinion.clearest, language.longest_quote
    earliest, latest = max(0, mention.start - longest), min(len(body), mention.end + 2 * longest)
    start = max(
        (m.end() for m in language.sentence_end.finditer(body, earliest, mention.start)), default=earliest
    )
    ends = chain((m.end() for m in language.sentence_end.finditer(body, mention.end, latest)), [latest])
    excerpts = []
    for end in islice(ends, 2):
        text = body[start:end]
        if len(text) > longest:
            text = _shortened(text, mention.start - start, mention.end - start, longest)
        excerpts.append(
            _STUTTER.sub(itemgetter(1), " ".join(text.split())).lstrip(_LITTER).rstrip(" ,，、;；")
        )
        if language.mentions_any(excerpts[-1], telling):
            return excerpts[-1], True
    return excerpts[0], False


def _quotes(opinions: Iterable[Opinion], praises: bool, telling: frozenset[str], most: int) -> list[Quote]:
    def promise(opinion: Opinion) -> float:
        document = opinion.document
        strength = opinion.clearest.praise if praises else opinion.clearest.complaint
        return strength + 0.1 * document.weight + 0.2 * bool(document.source.url) - document.translated

    rated, good = [], 0
    for opinion in sorted(opinions, key=promise, reverse=True)[: 2 * most + 1]:
        document = opinion.document
        assert document.language
        text, is_telling = _excerpt(opinion, document.language, telling)
        # Cut at both ends and with no word of opinion, it is a scrap of some list.
        is_scrap = not is_telling and text.startswith("…") and text.endswith("…")
        if is_scrap or document.translated or _UNREADABLE.search(text):
            text = ""
        fullness = len(text) / document.language.longest_quote
        merit = 0.3 * is_telling + 0.1 * (0.2 < fullness < 0.8) - 0.1 * text.count("…") - (not text)
        # A sentence about this dish alone says more than a list that it is in.
        merit -= 0.05 * len(_LISTING.findall(text))
        rated.append((promise(opinion) + merit, text, document))
        good += merit >= _GOOD_ENOUGH
        if good == most:
            break
    rated.sort(key=itemgetter(0), reverse=True)
    return [
        Quote(text, praises, document.source.url, document.source.date, document.from_post)
        for _, text, document in rated[:most]
        if text or document.source.url
    ]


def quotes(
    opinions: Sequence[Opinion], praise: frozenset[str], complaint: frozenset[str]
) -> tuple[Quote, ...]:
    return (
        *_quotes([o for o in opinions if o.verdict == "positive"], True, praise, MOST_PRAISE),
        *_quotes([o for o in opinions if o.verdict == "negative"], False, complaint, MOST_COMPLAINTS),
    )


def as_written(word: str, contexts: Iterable[Context]) -> str:
    """A folded word in the script that its writers use."""
    if not word.isascii():
        for context in contexts:
            if (start := fold_characters(context.written).find(word)) >= 0:
                return context.written[start : start + len(word)]
    return word


def descriptors(name: str, contexts: Sequence[Context]) -> tuple[str, ...]:
    uses: Counter[str] = Counter()
    for before, after, _, language, _ in contexts:
        words = [*before[-2:], *after]
        for word in sorted(language.descriptors.intersection(words)):
            position = words.index(word)
            if language.negators.isdisjoint(words[max(0, position - 3) : position]):
                uses[word] += 1
    least = 1 if len(contexts) < 8 else 2
    chosen: list[str] = []
    for word, count in uses.most_common():
        # "Crispy" after "crisp", or "spicy" for spicy wontons, says nothing new.
        if count >= least and not any(
            word in said or said in word for said in [fold_characters(name), *chosen]
        ):
            chosen.append(word)
    return tuple(as_written(word, contexts) for word in chosen[:MOST_DESCRIPTORS])
