"""Draws labelled messages from a language's patterns. README.md has their notation."""

import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from engine.food.concept_phrases import foods_in
from engine.food.meaning import content_words
from engine.food.vectors import shipped_vectors
from engine.food.wishes import NO_WISH
from engine.language import LANGUAGES, Language, language_of_name
from engine.language.folding import fold_characters
from engine.language.request_words import request_words
from engine.search.parsing.sentence import Kind, Sentence, Span
from engine.search.request import SMALL_TALK
from training.traits.train import written_wishes

_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(?P<slot>\w+)(?::(?P<stance>\w+))?(?:=(?P<words>[^}]+))?\}|\[(?P<wish>[^\]]*)\]")
_KINDS = {"thing": "food", "occasion": "wish", "feature": "wish"}
_MADE_UP_NAMES, _FOREIGN_NAMES = 0.4, 0.3
_SWAPPED = 0.5


class Pattern(NamedTuple):
    language: Language
    text: str
    act: str
    change: str


class Message(NamedTuple):
    sentence: Sentence
    spans: list[Span]
    stances: dict[Span, str]
    act: str
    change: str


def _sections(language: Language, name: str) -> Iterator[tuple[list[str], str]]:
    heading: list[str] = []
    for line in (Path(__file__).parent / language.code / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            heading = line.split()[1:]
        elif line:
            yield heading, line


def _labelled(language: Language, name: str) -> list[Pattern]:
    lines = _sections(language, name)
    return [Pattern(language, line, act, "".join(change) or "none") for (act, *change), line in lines]


def patterns(language: Language) -> list[Pattern]:
    return _labelled(language, "patterns.txt")


def written(language: Language) -> list[Pattern]:
    """Whole messages, whose slots hold their own words."""
    return _labelled(language, "messages.txt")


def wishes(language: Language) -> list[Pattern]:
    """Those that the wish classifier learns from show how much free wording names no place and no area."""
    texts = (text for text, label, _ in written_wishes() if label != NO_WISH)
    return [
        Pattern(language, _as_a_wish(text), "find", "none")
        for text in texts
        if language_of_name(text) is language
    ]


def _as_a_wish(text: str) -> str:
    for start, end in reversed(list(content_words(fold_characters(text)))):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text.replace("][", "")


@cache
def _fills(language: Language) -> dict[str, list[str]]:
    fills = {slot: line.split(", ") for (slot,), line in _sections(language, "fills.txt")}
    for kind, _, phrases in request_words():
        # An entry's first phrases are its usual ones.
        usual = [*phrases, *phrases[:1] * 3]
        fills.setdefault(kind, []).extend(each for each in usual if language_of_name(each) is language)
    slots = (slot for message in written(language) for slot in _SLOT.finditer(message.text))
    for slot in slots:
        if slot["slot"] in ("food", "place", "where") and slot["words"]:
            fills[slot["slot"]].append(slot["words"])
    return fills


@cache
def _rare_words(language: Language) -> list[str]:
    vectors = shipped_vectors()
    rare = (word for word, share in zip(vectors.words, vectors.shares, strict=True) if share < 1e-4)
    return [word for word in rare if len(word) > 1 and language_of_name(word) is language]


def _fill(language: Language, slot: str, rng: random.Random) -> str:
    if slot in ("place", "where") and rng.random() < _FOREIGN_NAMES:
        language = rng.choice(LANGUAGES)
    phrase = rng.choice(_fills(language)[slot])
    if slot in ("place", "where") and rng.random() < _MADE_UP_NAMES:
        # Any word may be in a name, so only what is around it can tell.
        tokens = Sentence(phrase).tokens
        head = phrase[tokens[-1].start - phrase.isascii() :] if len(tokens) > 1 else ""
        return rng.choice(_rare_words(language)).title() + head
    return phrase


def _chosen(text: str, rng: random.Random) -> str:
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)
    return " ".join(text.split())


def draw(pattern: Pattern, rng: random.Random) -> Message:
    language = pattern.language
    template = _chosen(pattern.text.replace("<someone>", rng.choice(_fills(language)["someone"])), rng)
    # Chatter that says nothing, which real messages are full of.
    if rng.random() < 0.15:
        template = f"{rng.choice(_fills(language)['opening'])} {template}"
    elif rng.random() < 0.1 and pattern.act not in SMALL_TALK:
        template = f"{rng.choice(_fills(language)['story'])}, {template}"
    # People pile conditions on, and leave their commas out.
    if rng.random() < 0.1 and (pattern.act, pattern.change) == ("find", "none") and ":" not in template:
        template += rng.choice([", {wish}", ", {feature}", ", {occasion}"])
    if rng.random() < 0.15 and ":" not in template:
        template = template.replace(",", " ")
    if rng.random() < 0.15:
        template = f"{template} {rng.choice(_fills(language)['closing'])}"
    if language is not language_of_name("a"):
        template = template.replace(" ", rng.choice(["", "", " "]))
    return _filled(pattern._replace(text=template), rng)


def as_written(message: Pattern) -> Message:
    return _filled(message, None)


def _filled(pattern: Pattern, rng: random.Random | None) -> Message:
    """Without `rng`, nothing is swapped."""
    text, slots, offset = "", [], 0
    for slot in _SLOT.finditer(pattern.text):
        phrase = slot["words"] or slot["wish"] or ""
        if slot["slot"] and rng and (not phrase or rng.random() < _SWAPPED):
            phrase = _fill(pattern.language, slot["slot"], rng)
        kind = _KINDS.get(slot["slot"], slot["slot"] or "wish")
        if kind == "wish" and foods_in(phrase) and len(phrase.split()) == 1:
            kind = "food"
        text += pattern.text[offset : slot.start()]
        value = phrase if slot["slot"] == "thing" else ""
        slots.append((len(text), len(text) + len(phrase), cast(Kind, kind), value, slot["stance"] or "want"))
        text, offset = text + phrase, slot.end()
    text += pattern.text[offset:]
    sentence = Sentence(text.lower() if rng and rng.random() < 0.6 else text)
    stances = {
        Span(tokens.start, tokens.stop, kind, value): stance
        for start, end, kind, value, stance in slots
        if (tokens := sentence.tokens_between(start, end))
    }
    return Message(sentence, list(stances), stances, pattern.act, pattern.change)
