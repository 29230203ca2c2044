"""Finds where a post says a listed name, and judges whether the words there really are that name."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import NamedTuple

from engine.mining.posts.directory import Directory, Entry
from engine.mining.posts.letters import is_latin
from engine.mining.posts.names import (
    Alias,
    generic_pattern,
    generic_words,
    is_everyday,
    listed,
    localities,
    names_host,
    telling,
)
from engine.mining.posts.page import Extent, Page

_WORDS_SKIPPED = 3
_USES_READ = 40
_LONG_NAME = 5
_JOINER = re.compile(r"[^\n,!?;【】\[\]]{0,4}")
_FUNCTION_WORDS = frozenset("的是在了和跟与及也就都有吃到去来这那家间位于为从把让说过得很还又但而访逛")


class Mention(NamedTuple):
    extent: Extent
    said: tuple[str, ...]
    """The name's words that are there."""
    added: tuple[str, ...]
    """Generic words that the writer put among or after them."""


@dataclass
class Candidate:
    """Places with one name, bar the branch, and the post's mentions of it."""

    aliases: tuple[Alias, ...]
    entries: list[Entry]
    mentions: list[Mention]

    @property
    def words(self) -> list[str]:
        return [word for alias in self.aliases for word in alias.words]

    def fit(self, mention: Mention) -> float:
        """Higher the more of the name is said, and the less of it is left out."""
        missing = [word for word in self.words if word not in mention.said]
        exact = list(mention.said) == self.words and sum(map(len, mention.said)) == len(
            range(*mention.extent)
        )
        return _weight(mention.said) - 0.3 * _weight(missing) + exact

    def is_whole(self, mention: Mention) -> bool:
        optional = listed("venues")
        return any(
            all(word in mention.said or word in optional for word in alias.words) for alias in self.aliases
        )


def _weight(words: tuple[str, ...] | list[str]) -> float:
    """In Chinese characters, with generic words at half weight."""
    return sum(
        len(word) * (0.45 if is_latin(word[0]) else 1) * (0.5 if word in generic_words() else 1)
        for word in words
    )


def candidates(page: Page, directory: Directory) -> list[Candidate]:
    starts: dict[str, list[int]] = defaultdict(list)
    for stem, start in directory.stems_in(page):
        starts[stem].append(start)
    found: dict[tuple[Alias, ...], Candidate] = {}
    for stem, uses in starts.items():
        namesakes: dict[tuple[Alias, ...], list[Entry]] = defaultdict(list)
        for entry in directory.by_stem[stem]:
            namesakes[entry.name.aliases].append(entry)
        for aliases, entries in namesakes.items():
            candidate = found.setdefault(aliases, Candidate(aliases, entries, []))
            for start in uses[: _USES_READ // 2] + uses[_USES_READ // 2 :][-_USES_READ // 2 :]:
                mention = _aligned(page, candidate.words, stem, start)
                if mention not in candidate.mentions and _could_mean(page, candidate, mention):
                    candidate.mentions.append(mention)
    return [candidate for candidate in found.values() if candidate.mentions]


def _aligned(page: Page, words: list[str], stem: str, start: int) -> Mention:
    """Grow a stem over the name's other words, in any order, stepping over a few generic ones."""
    text, end = page.text, start + len(stem)
    said = [word for word in words if word in stem]
    unsaid = [word for word in words if word not in stem]
    added: list[str] = []
    reached = end
    while _JOINER.fullmatch(page.gap(reached)) and len(added) <= _WORDS_SKIPPED:
        if word := next((word for word in unsaid if text.startswith(word, reached)), None):
            if page.splits_word(reached + len(word)):
                break
            unsaid.remove(word)
            said.append(word)
            end = reached = reached + len(word)
        elif page.gap(reached).strip() or not (generic := generic_pattern().match(text, reached)) or page.splits_word(generic.end()) or generic[0] == "的":
            break
        else:
            added.append(generic[0])
            reached = generic.end()
    while _JOINER.fullmatch(page.gap(start)):
        word = next((word for word in unsaid if text.endswith(word, 0, start)), None)
        if not word or page.splits_word(start - len(word)):
            break
        unsaid.remove(word)
        said.insert(0, word)
        start -= len(word)
    return Mention(Extent(start, end), tuple(said), tuple(added))


def _could_mean(page: Page, candidate: Candidate, mention: Mention) -> bool:
    said = mention.said
    if is_latin(said[0][0]) and is_everyday(said) and page.as_written(*mention.extent).islower():
        return False
    if candidate.is_whole(mention):
        return True
    if is_everyday(said) or not telling(said) or (is_everyday(telling(said)) and _weight(said) < 3):
        return False
    if mention.added and candidate.words[0] not in said and len(candidate.aliases) == 1:
        # Both ends differ, as in 江浙知味村 and 知味村溫州大餛飩.
        if not any(word in said for word in candidate.words if word in generic_words()):
            return False
    foods = listed("foods")
    sells = "".join(word for word in candidate.words if word in foods)
    said_to_sell = "".join(word for word in mention.added if word in foods)
    agrees = any(len(word) > 1 and word in foods for word in said)
    if said_to_sell and not agrees and set(sells).isdisjoint(said_to_sell):
        # 阿義烤鴨 is not 阿義腿庫飯.
        if sells or _weight(telling(said)) < 3 or candidate.words[0] not in said:
            return False
    if _weight(telling(said)) < 3 and not agrees:
        if not page.breaks_at(mention.extent.start) or not (
            mention.added or page.breaks_at(mention.extent.end)
        ):
            return False
    heads = [_head(alias) for alias in candidate.aliases]
    return any(
        _weight([word for word in head if word in said]) >= min(_weight(head), 3) for head in heads if head
    )


def _head(alias: Alias) -> list[str]:
    """The telling words before the name turns to what is sold."""
    start = dropwhile(lambda word: word in generic_words(), alias.words)
    return telling(list(takewhile(lambda word: len(word) < 2 or word not in listed("foods"), start)))


def is_called(page: Page, candidate: Candidate, mention: Mention, own_name: Extent) -> bool:
    """Whether a mention accounts for the name that the post gives its restaurant, which it lies within."""
    start, end = mention.extent
    spelt = "".join(candidate.words) + "".join(entry.name.branch for entry in candidate.entries)
    before = page.words(Extent(own_name.start, start)) if own_name.start < start else []
    after = page.words(Extent(end, own_name.end)) if end < own_name.end else []
    own_words = telling(mention.said)
    is_exact = list(mention.said) == candidate.words
    if _weight(own_words) >= _LONG_NAME and candidate.is_whole(mention):
        return True
    if before and not page.breaks_at(start) and telling(before[-1:]) and before[-1] not in spelt:
        return False
    strangers_before = [word for word in telling(before) if word not in spelt and not is_latin(word[0])]
    if strangers_before and not is_exact and not is_latin(own_words[0][0] if own_words else "a"):
        if before[-1] not in localities() and not names_host("".join(before)):
            return False
    sells = [word for word in candidate.words if word in listed("foods")]
    kinds = [word for word in after if word in listed("foods") or word in listed("venues")]
    if kinds and sells and not any(word in page.spelling(own_name) for word in sells):
        # 大三元酒樓 is not 大三元快餐.
        if not candidate.is_whole(mention):
            return False
    follows = [word for word in after[:2] if word != "的"][:1]
    if (
        telling(follows)
        and not page.breaks_at(end)
        and follows[0] not in spelt
        and after[-1] not in ("店", "门市")
    ):
        return False
    if not is_everyday(mention.said) and (_weight(own_words) >= 3 or is_exact):
        return True
    # A short or everyday name has to agree in its other words too.
    describes = [word for word in mention.said if word in listed("foods") or word in listed("styles")]
    strangers = [word for word in before + after if word not in spelt and word not in localities()]
    if describes and own_words:
        return not telling(before) or not is_everyday(mention.said)
    return not [word for word in strangers if word not in listed("venues") or not is_exact]


def is_part_of_longer_name(page: Page, candidate: Candidate, mention: Mention) -> bool:
    """Whether the post never says these words without the same one beside them, as 醉月 in 醉月樓."""
    if candidate.is_whole(mention) and _weight(telling(mention.said)) >= _LONG_NAME:
        return False
    form = page.spelling(mention.extent)
    uses = page.uses(mention.extent)
    sides = [{_word_before(page, use.start) for use in uses}, {_word_after(page, use.end) for use in uses}]
    if len(uses) < 2 and candidate.is_whole(mention) and len(form) > 3:
        return False
    branches = "".join(entry.name.branch for entry in candidate.entries)
    return any(len(side) == 1 and side.pop() not in branches for side in sides)


def _word_after(page: Page, end: int) -> str:
    """The next character or capitalised word, unless the name evidently stops here."""
    if is_latin(page.text[end - 1]):
        following = re.match(r" ([A-Z][a-z]+)", page.written[page.offsets[end - 1] + 1 :][:20])
        in_title = end <= page.title.end
        return following[1] if following and not in_title and telling([following[1].lower()]) else ""
    if page.breaks_at(end) or generic_pattern().match(page.text, end) or page.text[end] in _FUNCTION_WORDS:
        return ""
    return "" if re.match(r".{1,4}?(?:店|门市)|地址|电话", page.after(end, 6)) else page.text[end]


def _word_before(page: Page, start: int) -> str:
    if page.breaks_at(start) or page.text[start - 1] in _FUNCTION_WORDS:
        return ""
    pair = page.text[max(start - 2, 0) : start]
    return (
        "" if pair in localities() or pair in listed("styles") or names_host(pair) else page.text[start - 1]
    )
