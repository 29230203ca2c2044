"""Sums up what each text thinks of a dish. A text is one diner, however often it names the dish."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.mining.documents import Document
from engine.mining.mentions import Mention, Polarity, polarity


class Opinion(NamedTuple):
    document: Document
    clearest: Mention
    verdict: Polarity
    liking: float
    """-1 to 1."""


def opinions_of(mentions: Sequence[Mention], documents: Sequence[Document]) -> list[Opinion]:
    """The mentions must be in text order."""
    opinions = []
    for number, group in groupby(mentions, key=lambda mention: mention.document):
        first, *others = group
        praise, complaint, clearest = first.praise, first.complaint, first
        if others:
            # "We got the pho" must not water down "the pho was superb".
            own = [first, *others]
            strengths = [mention.praise + mention.complaint + 1e-6 for mention in own]
            praise = sum(m.praise * s for m, s in zip(own, strengths, strict=True)) / sum(strengths)
            complaint = sum(m.complaint * s for m, s in zip(own, strengths, strict=True)) / sum(strengths)
            clearest = max(own, key=lambda m: m.praise if praise > complaint else m.complaint)
        opinions.append(Opinion(documents[number], clearest, polarity(praise, complaint), praise - complaint))
    return opinions
