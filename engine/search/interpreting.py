"""Decides whether typed text is a position, a street, a restaurant, a dish or none of these."""

import re

from engine.names import HAN, fold
from engine.search import tags
from engine.search.catalogue import Catalogue
from engine.search.craving import LONGEST_TEXT, is_small_talk, read_craving
from engine.search.geometry import Position, around, metres_between
from engine.search.kinds import as_filters
from engine.search.listing import PLACE_RADII_M
from engine.search.locating import LINK, position_in
from engine.search.matching import SAME_KIND, understand
from engine.search.spelling import respelled
from engine.search.terms import address_terms, bare_name, phrases, street_words
from engine.search.values import BareLink, Craving, Filters, Meaning, Named, Street, Venue
from storage.index.rows import Hit, Match, Words

_CANDIDATES = 40
_MOST_NAMED = 5
_ONE_STREET_M = 5000
_WHAT_AND_WHERE = (
    re.compile(r"(?:(?P<what>.+) )?(?:near|around|in|on|at) (?:the )?(?P<where>.+?)[?.!]*", re.IGNORECASE),
    re.compile(r"在?(?P<where>.{2,}?(?:[路街]|大道)(?:.段)?|.{2,}?[區区])(?:附近|上)?(?P<what>.*)"),
)


async def _places(catalogue: Catalogue, match: Match, at: Position | None) -> list[Hit]:
    """The best-known anywhere or, if there are too many to look at, those around the position."""
    hits = await catalogue.index.places(match, _CANDIDATES)
    if at and len(hits) == _CANDIDATES:
        for radius in (PLACE_RADII_M[1], PLACE_RADII_M[-1]):
            bounds = around(at, radius)
            local = match._replace(tags=[*match.tags, *tags.required(Filters(), bounds)])
            if near := await catalogue.index.places(local, _CANDIDATES, bounds):
                hits = near
                break
    return [hit for hit in hits if hit.place not in catalogue.corrections.hidden_places]


def _point(hit: Hit) -> Position | None:
    return None if hit.lat is None or hit.lon is None else Position(hit.lat, hit.lon)


async def _named(catalogue: Catalogue, hits: list[Hit], at: Position | None) -> Named | None:
    def remoteness(hit: Hit) -> float:
        point = _point(hit)
        return metres_between(at, point) if at and point else float("inf")

    likeliest = {hit.place: () for hit in sorted(hits, key=remoteness)[:_MOST_NAMED]}
    picks = await catalogue.picks(likeliest, at, Filters(), "best")
    return Named(tuple(picks.values())) if picks else None


async def _named_in_part(catalogue: Catalogue, text: str, at: Position | None) -> Named | None:
    if len(bare_name(fold(text))) < (2 if HAN.search(text) else 3):
        return None
    return await _named(catalogue, await _places(catalogue, Match([Words("name", phrases(text))]), at), at)


async def places_called(catalogue: Catalogue, text: str) -> tuple[Venue, ...]:
    ids = list((await catalogue.index.place_ids([text])).values())
    matches = [Match(tags=[[tags.source_id(text)]])]
    if bare_name(fold(text)):
        matches += [Match(tags=[[tags.named(fold(text))]]), Match([Words("name", phrases(text))])]
    for match in matches:
        # A hidden place ends the search too, or its name would lead to some other place.
        ids = ids or [hit.place for hit in await catalogue.index.places(match, _CANDIDATES)]
    return tuple(card.venue for card in (await catalogue.cards(ids)).values())[:_MOST_NAMED]


async def _street(catalogue: Catalogue, text: str, at: Position | None, least_places: int) -> Street | None:
    """The middle of the places whose addresses hold the text, with or else without its house number."""
    words = address_terms(text.partition(",")[0])
    proper = [word for word in words if word not in street_words() and not word.isdigit()]
    if len("".join(proper)) < (2 if HAN.search(text) else 3):
        return None
    unnumbered = words[1:] if words[0].isdigit() else words[:-2] if words[-1] == "号" else words
    for phrase in dict.fromkeys(map(" ".join, (words, unnumbered))):
        points = list(
            filter(None, map(_point, await _places(catalogue, Match([Words("address", [phrase])]), at)))
        )
        if len(points) >= least_places:
            # Every town has a Main Street: keep to the nearest, or else to the best-known.
            anchor = min(points, key=lambda point: metres_between(at, point)) if at else points[0]
            points = [point for point in points if metres_between(anchor, point) < _ONE_STREET_M]
            middle = Position(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))
            return Street(text, min(points, key=lambda point: metres_between(middle, point)))
    return None


def _is_address(text: str) -> bool:
    words = address_terms(text.partition(",")[0])
    return len(words) > 1 and (words[-1] in street_words() or (words[0].isdigit() and len(words[0]) > 1))


async def _exactly_named(catalogue: Catalogue, text: str, at: Position | None) -> list[Hit]:
    folded = fold(text)
    return await _places(catalogue, Match(tags=[[tags.named(folded)]]), at) if bare_name(folded) else []


async def _one_thing(catalogue: Catalogue, text: str, at: Position | None) -> Meaning:
    """From the surest reading to the loosest."""
    craving = read_craving(text)
    wanted = await understand(catalogue, craving.dish)
    as_written = wanted.sample if wanted and not wanted.corrected else ()
    served_at = {
        hit.place for hit in as_written if wanted and wanted.fit(hit, catalogue.corrections) >= SAME_KIND
    }

    exact = await _exactly_named(catalogue, text, at)
    # A place called 牛肉麵 or "Ramen" does not take the word from everyone else who serves it.
    if exact and len(served_at - {hit.place for hit in exact}) < 2:
        return await _named(catalogue, exact, at)
    if craving.allergy or not craving.dish or await as_filters(catalogue, craving, wanted, Filters()):
        return craving
    if _is_address(text) and (street := await _street(catalogue, text, at, least_places=1)):
        return street
    if served_at:
        return craving
    if street := await _street(catalogue, text, at, least_places=3):
        return street
    if len({hit.place for hit in as_written}) > 2:
        return craving
    for name in dict.fromkeys([fold(text), fold(text if as_written else craving.dish)]):
        if named := await _named_in_part(catalogue, name, at):
            return named
    if wanted:
        return craving
    if street := await _street(catalogue, text, at, least_places=1):
        return street
    corrected = await respelled(catalogue.index, "place", text)
    return await _named_in_part(catalogue, corrected, at) if corrected else None


async def _dish_somewhere(catalogue: Catalogue, text: str, at: Position | None) -> Craving | Street | None:
    """For "ramen near Oak Street" and 大安區的牛肉麵."""
    parts = next(filter(None, (pattern.fullmatch(text) for pattern in _WHAT_AND_WHERE)), None)
    street = parts and await _street(catalogue, parts["where"], at, least_places=1)
    if not parts or not street:
        return None
    craving = read_craving(parts["what"] or "")
    return craving._replace(near=street) if craving.dish else street


async def interpret(catalogue: Catalogue, text: str, at: Position | None) -> Meaning:
    if position := position_in(text):
        return position
    if link := LINK.search(text[:LONGEST_TEXT]):
        return BareLink(link[0])
    text = " ".join(text[:LONGEST_TEXT].split())
    if is_small_talk(text):
        return None
    return await _one_thing(catalogue, text, at) or await _dish_somewhere(catalogue, text, at)
