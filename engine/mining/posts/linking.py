"""Decides which restaurants a post is about, listed or not."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from engine.mining.posts import branches
from engine.mining.posts.contacts import Address
from engine.mining.posts.directory import Directory, Entry
from engine.mining.posts.letters import is_latin, plain
from engine.mining.posts.mentions import Candidate, Mention, candidates, is_called, is_part_of_longer_name
from engine.mining.posts.names import generic_words, is_everyday, listed, names_host, telling, words_of
from engine.mining.posts.page import Card, Extent, Page
from storage.records import Place

_VISIT_BEFORE = re.compile(
    r"(?:[去到来在吃访是]了?|\b(?:at|to|tried|visited|was|hit|from))[\s「《【\"]*$|[\n。.!]\s*$"
)
_BRANCH_AFTER = re.compile(
    r"[\W_]{0,3}(?:[a-z&' ]{0,20}\W{0,2})?(\w{1,9}?(?:店|门市))|\W{1,3}([a-z ]{3,20}) (?:branch|location)"
)
_NOT_A_BRANCH = re.compile(r"[的是这那家在有很间开了]|(?:专卖|专门|名|小|老|新|饭|酒|商|本|分|锁|气)店$")
_LONGEST_LEAD = 20
_BRIEF_POST = 1200
_SAME_SPELLING = 0.01
_SHORTEST_ACCOUNT = 25
_PROSE = re.compile(r"[\u3400-\u9fff]{2}[,。!]|[a-z]{2}[.!]\s")


class Subject(NamedTuple):
    """A restaurant that a post is about."""

    place: Place | None
    unlisted_name: str | None
    """None too for a listed chain whose branch the post does not give."""
    mentions: list[Extent]
    card: Card | None = None


@dataclass(eq=False)
class _Named:
    """One name in the post, with the listed names that fit it about equally well."""

    rivals: list[tuple[float, Candidate]]
    mentions: list[Extent]
    lead: Mention
    card: Card | None

    def is_at(self, extent: Extent | None) -> bool:
        return extent is not None and any(mention.overlaps(extent) for mention in self.mentions)


def subjects(page: Page, directory: Directory) -> list[Subject]:
    carded = [(card, name) for card in page.cards if (name := page.name_on(card))]
    names = _names(page, candidates(page, directory), carded)
    chosen = _chosen(page, names, carded)
    found = [_resolved(page, named, alone=len(chosen) == 1) for named in chosen]
    for card, name in _own_names(page, carded, found):
        uses = page.uses(name)
        if not any(
            use.overlaps(mention) for subject in found for mention in subject.mentions for use in uses
        ):
            found.append(Subject(None, _display_name(page, name), uses, card))
    found += _other_items(page, found)
    found = [
        _by_contact(page, directory, subject, len(found) == 1)
        for subject in found or [Subject(None, None, [])]
    ]
    return [subject for subject in found if subject.place or subject.mentions]


def _display_name(page: Page, name: Extent) -> str:
    """Less any remark in brackets."""
    return " ".join(re.split(r"(?<=..)[(（。]", page.as_written(*name))[0].split())


def _names(page: Page, found: list[Candidate], carded: list[tuple[Card, Extent]]) -> list[_Named]:
    """Where listed names compete for the same words, the best fit takes them."""
    fitted = []
    for candidate in found:
        prominent = [each for each in candidate.mentions if _is_prominent(page, each.extent)]
        lead = max(prominent or candidate.mentions, key=candidate.fit)
        if _is_meant(page, candidate, lead) and _agrees_with_cards(page, candidate, carded):
            fitted.append((candidate.fit(lead) + _exactness(page, candidate, carded), candidate, lead))
    names: list[_Named] = []
    for fit, candidate, lead in sorted(fitted, key=lambda row: -row[0]):
        extents = [mention.extent for mention in candidate.mentions]
        owner = next((named for named in names if named.is_at(lead.extent)), None)
        if owner is None:
            free = sorted(extent for extent in extents if not any(named.is_at(extent) for named in names))
            names.append(_Named([(fit, candidate)], free, lead, None))
        elif _is_rival(candidate, lead, owner):
            owner.rivals.append((fit, candidate))
    for card in page.cards:
        name = next((name for other, name in carded if other is card), None)
        ending = Extent(max(card.lead.end - 8, card.lead.start), card.lead.end)
        holders = [named for named in names if named.is_at(name or ending)]
        holder = next(filter(_is_whole, holders), next(iter(holders), None))
        if holder and not holder.card:
            holder.card = card
    return names


def _agrees_with_cards(page: Page, candidate: Candidate, carded: list[tuple[Card, Extent]]) -> bool:
    verdicts = [
        is_called(page, candidate, mention, name)
        for _, name in carded
        for mention in candidate.mentions
        if mention.extent.overlaps(name)
    ]
    return any(verdicts) or not verdicts


def _exactness(page: Page, candidate: Candidate, carded: list[tuple[Card, Extent]]) -> float:
    """Extra fit for the very name on the card."""
    return 2.0 * any(page.spelling(name) == "".join(candidate.words) for _, name in carded[:1])


def _is_rival(candidate: Candidate, lead: Mention, owner: _Named) -> bool:
    if not telling(owner.lead.said):
        return lead.said == owner.lead.said
    own, shared = telling(owner.lead.said), telling(lead.said)
    if candidate.is_whole(lead) and not is_everyday(lead.said):
        return any(word in "".join(own) for word in shared) or any(word in "".join(shared) for word in own)
    return own[0] in "".join(shared) or any(word in own and not is_everyday([word]) for word in shared)


def _is_prominent(page: Page, extent: Extent) -> bool:
    return extent.overlaps(page.title) or any(extent.overlaps(card.lead) for card in page.cards)


def _is_meant(page: Page, candidate: Candidate, lead: Mention) -> bool:
    """Everyday words are a name only where the post sets them out as one."""
    if is_part_of_longer_name(page, candidate, lead):
        return False
    if not is_everyday(lead.said):
        return True
    whole = [
        mention.extent for mention in candidate.mentions if candidate.fit(mention) >= candidate.fit(lead)
    ]
    apart = [extent for extent in whole if page.breaks_at(extent.start)]
    if any(
        extent.end == card.lead.end and _fills(page, extent, card) for extent in whole for card in page.cards
    ):
        return True
    if len(candidate.aliases) > 1 and not is_everyday(candidate.words):
        return False
    in_title = any(extent.overlaps(page.title) for extent in apart)
    if is_latin(lead.said[0][0]):
        # A title capitalises every word, so only the body shows a proper name.
        in_body = [extent for extent in whole if not extent.overlaps(page.title)]
        capitalised = [extent for extent in in_body if page.as_written(*extent).split()[-1][0].isupper()]
        mid_sentence = any(re.search(r"[a-z,] $", page.before(extent.start, 2)) for extent in capitalised)
        if len(lead.said) > 1 and telling(lead.said):
            return in_title or bool(capitalised)
        return in_title and mid_sentence and (len(lead.said) > 1 or bool(telling(lead.said)))
    if not telling(lead.said):
        return in_title and len(lead.said) > 1 and any(map(page.is_heading, whole))
    long_enough = lead.extent.end - lead.extent.start > 3
    return in_title and (long_enough or any(map(page.is_quoted, whole)))


def _fills(page: Page, extent: Extent, card: Card) -> bool:
    """Whether these words are all that a card calls its restaurant."""
    if card.labelled:
        return extent == card.lead
    in_title = page.spelling(extent) in page.spelling(page.title)
    return in_title and (bool(page.gap(extent.start).strip(" ")) or extent.end - extent.start > 3)


def _chosen(page: Page, names: list[_Named], carded: list[tuple[Card, Extent]]) -> list[_Named]:
    direct = {named: [extent for extent in named.mentions if not page.is_aside(extent)] for named in names}
    titled = [
        named
        for named in names
        if any(extent.overlaps(page.title) for extent in direct[named]) and _is_enough(named)
    ]
    title = page.spelling(page.title)
    own = [name for card, name in carded if card.labelled or page.spelling(name) in title]
    own_uses = [use for name in own for use in page.uses(name)]
    reviewed = [named for named in names if named.card and _is_reviewed(page, named, named.card)]
    headed = [named for named in names if _is_whole(named) and any(map(page.is_heading, named.mentions))]
    if own:
        # The cards say what the post is about; another name in the title is its hotel, its owner or its dish.
        main = [named for named in titled if any(map(named.is_at, own_uses))]
        main = [
            named for named in main if named.card or (_is_whole(named) and not any(n.card for n in names))
        ]
        others = [
            named for named in titled if _is_listed_in_title(page, named) or _outshines(page, named, own)
        ]
        return _distinct(
            main + others + reviewed + (headed if any(named in headed for named in main) else [])
        )
    if titled:
        best = max(titled, key=lambda named: (named.is_at(page.name_in_title), _prominence(named)))
        if best.is_at(page.name_in_title) or not page.name_in_title or _is_unmistakable(best):
            others = [named for named in titled if _is_unmistakable(named) and len(direct[named]) > 1]
            return _distinct([best, *others, *reviewed, *(headed if best in headed else [])])
    if reviewed or len(headed) > 1:
        return _distinct(reviewed + headed)
    if page.name_in_title or page.cards:
        return []
    return [named for named in names if named in headed or _is_visited(page, named, direct[named])]


def _is_enough(named: _Named) -> bool:
    """Two characters of a longer name count only where the writer comes back to them."""
    return _is_whole(named) or len(named.mentions) > 1 or len("".join(telling(named.lead.said))) > 2


def _is_reviewed(page: Page, named: _Named, card: Card) -> bool:
    if not card.labelled and not page.name_on(card) and page.name_in_title:
        return False
    sure = card.labelled or _is_unmistakable(named) or len("".join(telling(named.lead.said))) > 2
    return sure and (len(page.cards) == 1 or _has_account(page, named.mentions, card))


def _outshines(page: Page, named: _Named, own: list[Extent]) -> bool:
    """A restaurant in a hotel or a mall, where the card gives only that."""
    spots = " ".join(entry.name.branch for _, candidate in named.rivals for entry in candidate.entries)
    hosts = [page.spelling(name) for name in own]
    return (
        _is_whole(named)
        and len(named.mentions) > 1
        and all(names_host(host) or host in spots for host in hosts)
    )


def _prominence(named: _Named) -> float:
    return named.rivals[0][0] + min(len(named.mentions), 5) + 3 * _is_whole(named)


def _distinct(names: list[_Named]) -> list[_Named]:
    return list(dict.fromkeys(names))


def _is_whole(named: _Named) -> bool:
    return named.rivals[0][1].is_whole(named.lead)


def _is_unmistakable(named: _Named) -> bool:
    start, end = named.lead.extent
    return _is_whole(named) and end - start > 2 and not is_everyday(named.lead.said)


def _is_listed_in_title(page: Page, named: _Named) -> bool:
    start, end = named.mentions[0]
    beside = page.gap(start) + page.gap(end)
    often = len(named.mentions) > (1 if _is_unmistakable(named) else 2)
    return _is_whole(named) and often and bool(re.search("[、+&]", beside))


def _has_account(page: Page, mentions: list[Extent], card: Card) -> bool:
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


def _is_visited(page: Page, named: _Named, direct: list[Extent]) -> bool:
    """For a post whose layout names no restaurant, such as a day's eating told in prose."""
    said = named.lead.said
    if is_everyday(said) and not is_latin(said[0][0]):
        return False
    if not _is_whole(named) and len("".join(telling(said))) < 3:
        return False
    introduced = any(_VISIT_BEFORE.search(page.before(extent.start, 12)) for extent in direct)
    length = named.lead.extent.end - named.lead.extent.start
    if len(page.text) > _BRIEF_POST:
        return introduced and len(direct) > 1 and _is_unmistakable(named)
    return length > 2 and (introduced or len(direct) > 1)


def _resolved(page: Page, named: _Named, alone: bool) -> Subject:
    where = _whereabouts(page, named, alone)
    title = page.written[: page.body_offset]
    fits = [
        (fit + _SAME_SPELLING * (entry.place.name in title), entry)
        for fit, candidate in named.rivals
        for entry in candidate.entries
    ]
    entry = branches.choose(fits, where)
    is_chain = where.branch or any(rival.name.branch for _, rival in fits)
    if entry and (entry.name.branch or _is_whole(named) or not is_chain):
        return Subject(entry.place, None, named.mentions, named.card)
    is_another = where.branch or where.gives_address
    name = " ".join(filter(None, [page.as_written(*named.lead.extent), _written_branch(page, named)]))
    return Subject(None, name if is_another else None, named.mentions, named.card)


def _written_branch(page: Page, named: _Named) -> str | None:
    for extent in _introductions(page, named):
        found = _BRANCH_AFTER.match(page.after(extent.end, 36).partition("\n")[0])
        if found and not _NOT_A_BRANCH.search(branch := found[1] or found[2]):
            words = words_of(branch)
            if len(words) < 2 or words[-2] not in listed("foods") | listed("styles"):
                start = page.offsets[extent.end - 1] + 1 + found.start(1 if found[1] else 2)
                return page.written[start : start + len(branch)]
    return None


def _introductions(page: Page, named: _Named) -> list[Extent]:
    """The mentions that would give the branch. Others may well speak of another."""
    in_title = [extent for extent in named.mentions if extent.overlaps(page.title)]
    in_body = named.mentions[len(in_title) :]
    on_card = [
        extent for extent in in_body if named.card and 0 <= named.card.lead.end - extent.end < _LONGEST_LEAD
    ]
    return in_title + (on_card or in_body[:1])


def _whereabouts(page: Page, named: _Named, alone: bool) -> branches.Whereabouts:
    card = named.card or (page.cards[0] if alone and page.cards else None)
    beside = [page.text[max(start - 4, 0) : end + 12] for start, end in _introductions(page, named)]
    if card and card.lead.end - card.lead.start < _LONGEST_LEAD:
        beside.append(page.spelling(card.lead))
    return branches.Whereabouts(
        beside_name=" ".join([page.spelling(page.title) if alone else "", *beside]),
        address=card.address if card else "",
        body=page.text if alone else "",
        branch=plain(_written_branch(page, named) or ""),
        city=page.city(card),
        contacts=_contacts(page, card, alone),
    )


def _contacts(page: Page, card: Card | None, alone: bool) -> list[Address | str]:
    if card and card.contacts:
        return card.contacts
    return [contact for _, contact in page.contacts] if alone else []


def _own_names(
    page: Page, carded: list[tuple[Card, Extent]], found: list[Subject]
) -> list[tuple[Card | None, Extent]]:
    """The names that the post itself gives its restaurants."""
    taken = [subject.card for subject in found]
    own: list[tuple[Card | None, Extent]] = [
        (card, name)
        for card, name in carded
        if card not in taken
        and (len(page.cards) > 1 or not found)
        and (card.labelled or _has_account(page, page.uses(name), card))
    ]
    if not own and not found and page.name_in_title:
        own.append((page.cards[0] if page.cards else None, page.name_in_title))
    return own


def _other_items(page: Page, found: list[Subject]) -> list[Subject]:
    """In a numbered round-up, the items that are not places of ours are restaurants all the same."""
    taken = [mention for subject in found for mention in subject.mentions]
    items = [(item, any(map(item.heading.overlaps, taken))) for item in page.items]
    styles = {item.style for item, is_taken in items if is_taken}
    others = []
    for item, is_taken in items:
        words = page.words(item.heading)
        is_venue = item.is_name and not found and len(words) > 1 and words[-1] in listed("venues")
        if not is_taken and (item.style in styles or is_venue):
            name = _display_name(page, item.heading) if item.is_name and telling(words) else None
            others.append(Subject(None, name, [item.heading]))
    return others


def _by_contact(page: Page, directory: Directory, subject: Subject, alone: bool) -> Subject:
    """A telephone number identifies a place. An address may be a food court's, or have had another tenant."""
    if subject.place:
        return subject
    for contact in _contacts(page, subject.card, alone or not subject.mentions):
        entries = directory.by_contact.get(contact, [])
        if subject.unlisted_name:
            entries = [entry for entry in entries if _may_be_called(entry, subject, page, contact)]
        if len(entries) == 1:
            return subject._replace(place=entries[0].place, unlisted_name=None)
    return subject


def _may_be_called(entry: Entry, subject: Subject, page: Page, contact: Address | str) -> bool:
    if isinstance(contact, str):
        return not names_host(page.spelling(page.title))
    called = page.spelling(subject.mentions[0])
    return any(
        word[:2] in called for word in entry.name.words if len(word) > 1 and word not in generic_words()
    )
