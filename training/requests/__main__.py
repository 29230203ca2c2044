"""Trains the request network, or with --check scores one of its members on messages held out of training."""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from engine.food.vectors import shipped_vectors
from engine.language import LANGUAGES
from engine.search.parsing import features
from engine.search.parsing import network as serving
from engine.search.parsing.negation import grouped
from engine.search.parsing.network import ACTS, CHANGES, NETWORK_FILE, ROLES, STANCES, likeliest
from engine.search.parsing.sentence import Span, covered
from training.requests.examples import Message, Pattern, as_written, draw, patterns, wishes, written
from training.requests.network import UNLABELLED, Lesson, Network

_ROLE_OF = {"style": "wish", "nth": "place"}
_EATEN = ("food", "style")
_EPOCHS, _BATCH, _RATE = 14, 48, 4e-3
_HIDDEN_NAMES, _UNHEARD_OF, _HIDDEN_WORDS = 0.4, 0.2, 0.08
_MISREAD = 0.08
_MEMBERS = 2
"""One network's reading of a borderline message changes with its seed."""
_LEAST_USES = 2
_BARE = re.compile(r"\{\w+\}")


def _draws(pattern: Pattern) -> int:
    """More from one that has more wordings, and most from a bare name, which is the commonest message."""
    if _BARE.fullmatch(pattern.text):
        return 120
    return 2 if "=" in pattern.text else 3 + pattern.text.count("|") // 3


def _drawn(taught: Sequence[Pattern], free: Sequence[Pattern], rng: random.Random) -> list[Message]:
    messages = [draw(each, rng) for each in taught for _ in range(_draws(each))]
    # A wish's line does not say what it refuses, or which of its words are food.
    wished = (draw(each, rng) for each in rng.sample(free, min(len(free), len(messages) // 10)))
    messages += [each for each in wished if not each.sentence.marked("thing", "style", "negation")]
    return [message for message in messages if len(message.sentence)]


def _frames(messages: Sequence[Message]) -> list[str]:
    """The words, single and in pairs, that mostly stand outside the slots."""
    balance = Counter[str]()
    for sentence, spans, *_ in messages:
        named = covered(spans)
        singles = [range(token, token + 1) for token in range(len(sentence))]
        for tokens in (*singles, *(range(a.start, b.stop) for a, b in pairwise(singles))):
            words = " ".join(sentence.words[tokens.start : tokens.stop])
            balance[words] += 1 if named.isdisjoint(tokens) else -1
    return sorted(words for words, uses in balance.items() if uses > _LEAST_USES)


def _misread(message: Message, rng: random.Random) -> list[Span]:
    """The index misses some names, and takes others, and stray words, for dishes."""
    spans = [span for span in message.spans if rng.random() > _MISREAD * (1 + 2 * (span.kind == "wish"))]
    spans = [
        span._replace(kind="food") if span.kind != "style" and rng.random() < _MISREAD else span
        for span in spans
    ]
    token = rng.randrange(len(message.sentence))
    if token not in covered(spans) and rng.random() < 2 * _MISREAD:
        spans.append(Span(token, token + 1, rng.choice(["food", "wish", "wish"])))
    return sorted(spans)


def _roles(message: Message) -> list[str]:
    roles = {token: _ROLE_OF.get(span.kind, span.kind) for span in message.spans for token in span.tokens}
    return [roles.get(token, "other") for token in range(len(message.sentence))]


def _lesson(message: Message, rows: Mapping[str, int], rng: random.Random) -> Lesson:
    """Of a first reading or a second, at random."""
    sentence, spans, stances, act, change = message
    tags, vectors = features.token_tags(sentence), features.word_vectors(sentence)
    # Most of the names that people type are in no example.
    hidden = covered([span for span in spans if span.kind != "nth" and rng.random() < _HIDDEN_NAMES])
    vectors[[token for token in sorted(hidden) if rng.random() < _UNHEARD_OF]] = 0
    hidden |= {token for token in range(len(tags)) if rng.random() < _HIDDEN_WORDS and len(tags) > 2}
    tags = [each[token in hidden :] for token, each in enumerate(tags)]
    roles = list(map(ROLES.index, _roles(message)))
    stood = {token: stances[span] for span in spans if span.kind in _EATEN for token in span.tokens}
    if rng.random() < 0.5:
        read = _misread(message, rng)
        tags = features.with_readings(tags, grouped(sentence, read))
        roles = [UNLABELLED] * len(roles)
        # Nobody is allergic to a word that was only mistaken for a food.
        stood = dict.fromkeys(covered([span for span in read if span.kind == "food"]), "want") | stood
    return Lesson(
        [[rows[tag] for tag in each if tag in rows] for each in tags],
        vectors,
        roles,
        [STANCES.index(stood[token]) if token in stood else UNLABELLED for token in range(len(tags))],
        ACTS.index(act),
        CHANGES.index(change),
    )


def _batches(lessons: Sequence[Lesson], rng: random.Random) -> list[list[Lesson]]:
    by_length = defaultdict(list)
    for lesson in rng.sample(lessons, len(lessons)):
        by_length[len(lesson.tags)].append(lesson)
    batches = [each[n : n + _BATCH] for each in by_length.values() for n in range(0, len(each), _BATCH)]
    return rng.sample(batches, len(batches))


def _tags(messages: Sequence[Message]) -> list[str]:
    uses = Counter(
        tag
        for sentence, spans, *_ in messages
        for each in features.with_readings(features.token_tags(sentence), grouped(sentence, spans))
        for tag in each
    )
    return sorted(tag for tag, count in uses.items() if count > _LEAST_USES)


def _packed(lines: Sequence[str]) -> Any:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def trained(held_out: Container[Pattern], seeds: Iterable[int]) -> dict[str, Any]:
    """A member of the ensemble for each seed."""
    rng = random.Random(0)
    every = (each for language in LANGUAGES for each in (*patterns(language), *written(language)))
    taught = [each for each in every if each not in held_out]
    free = [each for language in LANGUAGES for each in wishes(language)]
    sample = _drawn(taught, free, rng)
    rows = {tag: row for row, tag in enumerate(_tags(sample))}
    members = [_member(taught, free, rows, seed, random.Random(seed) if seed else rng) for seed in seeds]
    weights = {name: np.stack([member[name] for member in members]) for name in members[0]}
    return {"tags": _packed(list(rows)), "frames": _packed(_frames(sample)), **weights}


def _member(
    taught: Sequence[Pattern], free: Sequence[Pattern], rows: Mapping[str, int], seed: int, rng: random.Random
) -> dict[str, Any]:
    torch.manual_seed(seed)
    network = Network(len(rows), shipped_vectors().dimensions)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for epoch in range(_EPOCHS):
        batches = _batches([_lesson(each, rows, rng) for each in _drawn(taught, free, rng)], rng)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / _EPOCHS
            optimiser.param_groups[0]["lr"] = _RATE * min(30 * done, 1 - done)
            losses = (cross_entropy(*each, reduction="sum") for each in network(batch).values())
            optimiser.zero_grad()
            (sum(losses) / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 3)
            optimiser.step()
    return network.stored()


def _outcomes(network: serving.Network, message: Message) -> Iterator[tuple[str, bool]]:
    """Through the code that serves it, with the spans given."""
    sentence, spans, stances, act, change = message
    tags, vectors = features.token_tags(sentence), features.word_vectors(sentence)
    for chances, role in zip(network.read(tags, vectors).roles(), _roles(message), strict=True):
        yield "role", likeliest(chances) == role
    encoding = network.read(features.with_readings(tags, grouped(sentence, spans)), vectors)
    for span in (span for span in spans if span.kind in _EATEN):
        yield "stance", likeliest(encoding.stance(span.tokens)) == stances[span]
    yield "act", likeliest(encoding.act()) == act
    yield "change", likeliest(encoding.change()) == change


def check() -> None:
    held_out = [each for language in LANGUAGES for each in written(language)[::8]]
    network = serving.Network(trained(set(held_out), range(1)))
    outcomes = defaultdict(list)
    for each in held_out:
        for name, is_right in _outcomes(network, as_written(each)):
            outcomes[each.language.code, name].append(is_right)
    for (code, name), rights in outcomes.items():
        print(f"{code} {name}: {np.mean(rights):.3f} of {len(rights)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if parser.parse_args().check:
        check()
    else:
        np.savez_compressed(NETWORK_FILE, **trained((), range(_MEMBERS)))
