"""Picks the names that a post is about from those that it only mentions."""

import re

from engine.mining.posts.letters import is_latin
from engine.mining.posts.names import (
    is_everyday,
    names_host,
    telling,
)
from engine.mining.posts.page import Card, Extent, Page
from engine.mining.posts.rivals import Named

_VISIT_BEFORE = re.compile(
    r"(?:[去到来在吃访是]了?|\b(?:at|to|tried|visited|was|hit|from))[\s「《【\"]*$|[\n。.!]\s*$"
)
_PROSE = re.compile(r"[\u3400-\u9fff]{2}[,。!]|[a-z]{2}[.!]\s")
_BRIEF_POST = 1200
_SHORTEST_ACCOUNT = 25


def chosen_names(page: Page, names: list[Named]) -> list[Named]:
    direct = {named: [extent for extent in named.mentions if not page.is_aside(extent)] for named in names}
    titled = [
        named
        for named in names
        if any(extent.overlaps(page.title) for extent in direct[named]) and _is_enough(named)
    ]
    title = page.spelling(page.title)
    own = [name for card, name in page.card_names.items() if card.labelled or page.spelling(name) in title]
    own_uses = [use for name in own for use in page.uses(name)]
    reviewed = [named for named in names if named.card and _is_reviewed(page, named, named.card)]
    headed = [named for named in names if named.is_whole and any(map(page.is_heading, named.mentions))]
    if own:
        # The cards say what the post is about; another name in the title is its hotel, its owner or its dish.
        main = [named for named in titled if any(map(named.is_at, own_uses))]
        main = [named for named in main if named.card or (named.is_whole and not any(n.card for n in names))]
        others = [
            named for named in titled if _is_listed_in_title(page, named) or _outshines(page, named, own)
        ]
        return _distinct(
            main + others + reviewed + (headed if any(named in headed for named in main) else [])
        )
    if titled:
        best = max(titled, key=lambda named: (named.is_at(page.name_in_title), _prominence(named)))
        if best.is_at(page.name_in_title) or not page.name_in_title or best.is_unmistakable:
            others = [named for named in titled if named.is_unmistakable and len(direct[named]) > 1]
            return _distinct([best, *others, *reviewed, *(headed if best in headed else [])])
    if reviewed or len(headed) > 1:
        return _distinct(reviewed + headed)
    if page.name_in_title or page.cards:
        return []
    return [named for named in names if named in headed or _is_visited(page, named, direct[named])]


def _is_enough(named: Named) -> bool:
    """Two characters of a longer name count only where the writer comes back to them."""
    return named.is_whole or len(named.mentions) > 1 or len("".join(telling(named.lead.said))) > 2


def _is_reviewed(page: Page, named: Named, card: Card) -> bool:
    if not card.labelled and card not in page.card_names and page.name_in_title:
        return False
    sure = card.labelled or named.is_unmistakable or len("".join(telling(named.lead.said))) > 2
    return sure and (len(page.cards) == 1 or has_account(page, named.mentions, card))


def _outshines(page: Page, named: Named, own: list[Extent]) -> bool:
    """A restaurant in a hotel or a mall, where the card gives only that."""
    spots = " ".join(entry.name.branch for _, candidate in named.rivals for entry in candidate.entries)
    hosts = [page.spelling(name) for name in own]
    return (
        named.is_whole
        and len(named.mentions) > 1
        and all(names_host(host) or host in spots for host in hosts)
    )


def _prominence(named: Named) -> float:
    return named.rivals[0][0] + min(len(named.mentions), 5) + 3 * named.is_whole


def _distinct(names: list[Named]) -> list[Named]:
    return list(dict.fromkeys(names))


def _is_listed_in_title(page: Page, named: Named) -> bool:
    often = len(named.mentions) > (1 if named.is_unmistakable else 2)
    start, end = named.mentions[0]
    in_brackets = re.search(r"\([^)]*$", page.before(start, page.body_offset))
    return (
        named.is_whole
        and often
        and not in_brackets
        and bool(re.search("[、+&]", page.gap(start) + page.gap(end)))
    )


def has_account(page: Page, mentions: list[Extent], card: Card) -> bool:
    """A list of other shops' addresses at the foot of a post says nothing about them."""
    earlier = max((other.end for other in page.cards if other.end < card.end), default=0)
    later = min((other.lead.start for other in page.cards if other.end > card.end), default=len(page.text))
    if any(mention.overlaps(page.title) for mention in mentions):
        return True
    introduced = min((start for start, _ in mentions if start > earlier), default=card.lead.start)
    return _is_prose(page, introduced, card.lead.start) or _is_prose(page, card.end, later)


def _is_prose(page: Page, start: int, end: int) -> bool:
    if end - start < _SHORTEST_ACCOUNT:
        return False
    text = re.sub(r"\([^()]{0,60}\)", "", page.folded[page.offsets[start] : page.offsets[end - 1] + 3])
    return len(_PROSE.findall(text)) > 1


def _is_visited(page: Page, named: Named, direct: list[Extent]) -> bool:
    """For a post whose layout names no restaurant, such as a day's eating told in prose."""
    said = named.lead.said
    if is_everyday(said) and not is_latin(said[0][0]):
        return False
    if not named.is_whole and len("".join(telling(said))) < 3:
        return False
    introduced = any(_VISIT_BEFORE.search(page.before(extent.start, 12)) for extent in direct)
    length = named.lead.extent.end - named.lead.extent.start
    if len(page.text) > _BRIEF_POST:
        return introduced and len(direct) > 1 and named.is_unmistakable
    return length > 2 and (introduced or len(direct) > 1 or (named.is_unmistakable and length > 3))
