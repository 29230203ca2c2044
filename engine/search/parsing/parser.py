"""The steps from a message to a `Request`, in order."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from engine.food.descriptions import with_dish_named
from engine.food.figures import figures_in
from engine.food.meaning import read_meaning
from engine.geometry import Position
from engine.model import Filters
from engine.search import place_names
from engine.search.catalogue import Catalogue
from engine.search.coordinates import LINK, position_in
from engine.search.diet import DIET_CONCEPTS, Diet
from engine.search.parsing import distances, features, typing_slips
from engine.search.parsing.acts import MAY_ASK, SURE, Clues, acted, asking, is_understood
from engine.search.parsing.details import as_a_kind_of_the_last
from engine.search.parsing.follow_ups import followed
from engine.search.parsing.negation import Group, grouped
from engine.search.parsing.network import ABOUT_A_PLACE, Chances, Encoding, likeliest, shipped_network
from engine.search.parsing.readings import Reading, Setting, best_readings, is_bare
from engine.search.parsing.refusals import eased, less_named_places, reconciled, refused_area
from engine.search.parsing.sentence import Mark, Sentence, Span, covered
from engine.search.parsing.stances import stances
from engine.search.parsing.subjects import with_subjects
from engine.search.parsing.terms import wanted_terms
from engine.search.request import ABOUT_PRICE, Context, Request, Street

LONGEST_TEXT = 200
_MOST_TERMS = 8
_FILLER = 0.5
_MAY_NARROW, _MAY_REFUSE_THESE, _MAY_QUALIFY = 0.3, 0.08, 0.1
_MAY_BE_A_NAME, _SURELY_A_SEARCH, _MAY_COMPARE = 0.35, 0.85, 0.4
_AROUND_AN_AREA = 1
"""Tokens, such as "near"."""
_ABOUT = {"cheaper": ABOUT_PRICE, "closer": ("quick", "transit")}
"""The concepts that such a change may be worded with."""
_ASKED_WHERE, _RIVAL = {"where": 0.8}, {"place": 0.9}
_BARE = {"food": 0.3, "place": 0.15, "wish": 0.1}
"""A word or two with nothing around them could be anything, so the index must decide."""


def _blended(roles: Sequence[Chances], prior: Chances) -> list[Chances]:
    """The network keeps whatever share the prior leaves."""
    share = 1 - sum(prior.values())
    return [{role: share * chance + prior.get(role, 0) for role, chance in each.items()} for each in roles]


def _as_a_place(roles: Chances) -> Chances:
    return roles | {"place": roles["place"] + roles["where"] * 0.6, "where": roles["where"] * 0.4}


def _unnamed_rival(sentence: Sentence, readings: Sequence[Reading]) -> Span | None:
    """What stands across an "or" from a restaurant is one too, though it sounds like a dish or an area."""
    choices = {(mark.first, mark.stop) for mark in sentence.marked("joiner") if mark.value == "or"}
    for one, other in pairwise(readings):
        if (one.span.stop, other.span.first) in choices and bool(one.places) != bool(other.places):
            return other.span if one.places else one.span
    return None


def _named_places(readings: Sequence[Reading], context: Context) -> list[tuple[str, ...]]:
    """The keys that each name may stand for."""
    return [
        reading.places or (context.shown[int(reading.span.value) - (reading.span.value != "-1")],)
        for reading in readings
        if reading.places or reading.span.kind == "nth"
    ]


def _least_to_narrow(request: Request, sentence: Sentence) -> float:
    """With a list in view, a bare condition more often narrows it than starts afresh."""
    if not request.wanted:
        if request.where or any(term.is_cuisine for term in request.ruled_out):
            return _MAY_NARROW
        return _MAY_REFUSE_THESE if request.ruled_out else 1
    if sentence.marked("anywhere"):
        return 1
    if all(term.is_usual and not term.is_slight for term in request.wanted):
        return _MAY_QUALIFY
    return 1 if any(term.is_food for term in request.wanted) else _MAY_NARROW


def _dismissed(sentence: Sentence, mark: Mark) -> set[int]:
    """The tokens of what does not matter."""
    clause = sentence.clause_around(mark.first)
    if mark.value == "before":
        return set(range(max(clause.start, mark.first - 2), mark.stop))
    stops = sentence.marked("stop", within=range(mark.stop, clause.stop))
    return set(range(mark.first, stops[0].first if stops else clause.stop))


class _Parser:
    def __init__(self, catalogue: Catalogue, text: str, at: Position | None, context: Context) -> None:
        self._catalogue, self._at, self._context = catalogue, at, context
        self._sentence = Sentence(text)
        self._tags, self._vectors = features.token_tags(self._sentence), features.word_vectors(self._sentence)
        self._roles = shipped_network().read(self._tags, self._vectors).roles()
        self._is_bare = is_bare(self._sentence.words)
        if self._is_bare:
            self._roles = _blended(self._roles, _BARE)
        # The NT of "200 NT" is no area, and no budget is chatter.
        self._figures = {
            token
            for each in figures_in(text)
            for token in self._sentence.tokens_between(each.start, each.end)
        }
        for token in self._figures:
            (self._roles[token],) = _blended([self._roles[token]], {"wish": 0.99})

    async def _read(self) -> tuple[list[Reading], list[Group], Encoding]:
        setting = Setting(self._catalogue, self._sentence, self._roles, self._at)
        readings = await best_readings(setting, len(self._context.shown))
        groups = grouped(self._sentence, [reading.span for reading in readings])
        return (
            readings,
            groups,
            shipped_network().read(features.with_readings(self._tags, groups), self._vectors),
        )

    async def request(self, asked_where: bool) -> Request:
        sentence, shown = self._sentence, len(self._context.shown)
        if asked_where:
            setting = Setting(
                self._catalogue, sentence, _blended(self._roles, _ASKED_WHERE), self._at, asked_where
            )
            for reading in await best_readings(setting, shown):
                if reading.street and len(reading.span.tokens) == len(sentence):
                    return Request(where=reading.street, moves=True)
        readings, groups, encoding = await self._read()
        acts = encoding.act()
        if acts["compare"] > _MAY_COMPARE and (rival := _unnamed_rival(sentence, readings)):
            self._roles[rival.first : rival.stop] = _blended(self._roles[rival.first : rival.stop], _RIVAL)
            readings, groups, encoding = await self._read()
        elif asking(acts) + acts["compare"] > SURE and any(each.street for each in readings):
            # A question or a comparison names restaurants, and not somewhere to search around.
            self._roles = list(map(_as_a_place, self._roles))
            readings, groups, encoding = await self._read()
        acts, changes = encoding.act(), encoding.change()
        acts["unknown"] *= not self._is_bare
        acts["moves"] *= not (self._context.last and changes["add"] > _SURELY_A_SEARCH)
        change = likeliest(changes) if changes["none"] < SURE else "none"
        if change in _ABOUT and self._is_about_something_else(readings, _ABOUT[change]):
            change = "add"
        request = self._contents(readings, groups, encoding, change)
        request = await less_named_places(self._catalogue, request, self._at)
        comparing = acts["compare"] * any(each.places for each in readings)
        if asking(acts) + comparing > SURE and not request.unplaced:
            request = request._replace(unplaced=self._unknown_name(readings))
        others = len(sentence) - len(covered([each.span for each in readings if each.street]))
        is_only_an_area = request.where and not request.wanted and others <= _AROUND_AN_AREA
        if change == "none" and (is_only_an_area or changes["add"] > _least_to_narrow(request, sentence)):
            change = "add"
        refused = {span for group in groups if group.negated for span in group.spans}
        # In a plain search, a word that is only part of some restaurant's name is just a word.
        unnamed = refused | {
            each.span for each in readings if each.is_partial and acts["find"] > _SURELY_A_SEARCH
        }
        places = _named_places([each for each in readings if each.span not in unnamed], self._context)
        is_only_names = len(covered([each.span for each in readings if each.places])) == len(sentence)
        at = self._at if asking(acts) > MAY_ASK else None
        here = await place_names.place_at(self._catalogue, at) if at else None
        request = acted(request, Clues(sentence, acts, change, places, is_only_names, here), self._context)
        request = as_a_kind_of_the_last(eased(request, sentence, self._context), sentence, self._context)
        if request.places:
            request = self._with_subjects(request, readings, groups, likeliest(acts, ABOUT_A_PLACE) == "ask")
        is_about_food = any(reading.served_at or reading.span.value for reading in readings)
        is_lost = request.unplaced or not (is_understood(request) or request.follows)
        if asked_where and request.act in ("find", "unknown") and is_lost and not is_about_food:
            # A geocoder needs the whole of "Railway Museum", whatever its words suggest.
            return Request(unplaced=sentence.text, moves=True)
        return request

    def _with_subjects(
        self, request: Request, readings: Sequence[Reading], groups: Sequence[Group], is_open_question: bool
    ) -> Request:
        sentence = self._sentence
        names = [each.span for each in readings if each.places or each.street or each.span.kind == "nth"]
        refused = (span for group in groups if group.negated for span in group.spans if span.kind != "wish")
        refusals = [sentence.typed(span.first, span.stop) for span in refused]
        return with_subjects(request, sentence.blanked(covered(names)), refusals, is_open_question)

    def _is_about_something_else(self, readings: Sequence[Reading], usual: Sequence[str]) -> bool:
        """補一點 is shaped like 便宜一點, but its one wish has nothing to do with money."""
        is_one_wish = [each.span.kind for each in readings] == ["wish"] and len(
            self._sentence.clause_ranges()
        ) == 1
        meant = (
            {sense.concept for sense in read_meaning(self._sentence.text).senses} if is_one_wish else set()
        )
        return bool(meant) and meant.isdisjoint(usual)

    def _unknown_name(self, readings: Sequence[Reading]) -> str:
        """In a question, a faint sign of a name is enough not to answer about the last place instead."""
        unread = set(range(len(self._sentence))) - covered([each.span for each in readings])
        named = [token for token in sorted(unread) if self._roles[token]["place"] > _MAY_BE_A_NAME]
        is_implied = self._sentence.marked("here", "there")
        return self._sentence.typed(named[0], named[-1] + 1) if named and not is_implied else ""

    def _contents(
        self, readings: Sequence[Reading], groups: Sequence[Group], encoding: Encoding, change: str
    ) -> Request:
        """What is wanted, what is not, and where."""
        sentence, by_span = self._sentence, {reading.span: reading for reading in readings}
        said = stances(sentence, groups, by_span, encoding)
        spent = covered([span for span in by_span if span not in said.wanted])
        # In "my kid is allergic to eggs", the kid is no wish for a place that suits children.
        for span in said.statements:
            clause = sentence.clause_around(span.first)
            spent |= set(clause) - covered([each for each in said.wanted if self._is_content(each.tokens)])
        # "I don't mind waiting" asks for no queue.
        foods = covered([span for span in said.wanted if span.kind != "wish"])
        for mark in sentence.marked("indifferent"):
            spent |= _dismissed(sentence, mark) - foods
        # "Open late" is a wish, and says nothing of now.
        is_worded = any(len(span.tokens) > 1 and span.kind == "wish" for span in said.wanted)
        if change == "open" and (is_worded or self._figures):
            change = "none"
        if change not in ("none", "add"):
            spent |= {token for token in range(len(sentence)) if not self._is_content([token])}
        wanted = [
            by_span[span] for span in said.wanted if span.kind == "style" or not spent.issuperset(span.tokens)
        ]
        spent -= covered([reading.span for reading in wanted])
        refused = [by_span[span] for group in groups if group.negated for span in group.spans]
        unknown = [each.span for each in readings if each.span.kind in ("place", "where") and not each.weight]
        unknown = [span for span in unknown if span.kind == "place" or by_span[span] not in refused]
        areas = [each for each in readings if each.street and each not in refused]
        shunned = [refused_area(sentence, each.span) for each in refused if each.span.kind == "where"]
        terms = wanted_terms(sentence, groups, wanted, spent, self._roles)
        sought, ruled_out = reconciled(
            sentence,
            said.wanted,
            [*terms, *said.implied],
            [*said.ruled_out, *shunned],
            said.diet | said.own_diet,
        )
        return Request(
            wanted=sought[:_MOST_TERMS],
            ruled_out=ruled_out[:_MOST_TERMS],
            where=max(areas, key=lambda each: each.weight).street if areas else None,
            unplaced=sentence.typed(unknown[0].first, unknown[-1].stop) if unknown else "",
            filters=Filters(open_now=change == "open"),
            passed_over=tuple(key for keys in _named_places(refused, self._context) for key in keys),
            diet=said.diet | Diet.of(*(DIET_CONCEPTS[term.value] for term in terms if term.is_diet)),
            own_diet=said.own_diet,
            lifted=said.lifted,
        )

    def _is_content(self, tokens: Sequence[int]) -> bool:
        return any(self._roles[token]["other"] < _FILLER for token in tokens)


async def parse(
    catalogue: Catalogue, text: str, at: Position | None, context: Context, asked_where: bool
) -> Request:
    if position := position_in(text):
        return Request(where=Street("", position), moves=True)
    text = unicodedata.normalize("NFKC", text[:LONGEST_TEXT].encode(errors="replace").decode())[:LONGEST_TEXT]
    if LINK.search(text):
        return Request("link")
    typed, within_m = distances.taken_out(typing_slips.in_words(text)[:LONGEST_TEXT])
    typed = with_dish_named(typed)
    text = await typing_slips.respelled(catalogue.index, typed)
    if not len(Sentence(text)):
        request = Request() if within_m else Request("unknown")
    else:
        request = await _Parser(catalogue, text, at, context).request(asked_where)
    if within_m:
        request = request._replace(filters=request.filters._replace(within_m=within_m))
        if not (request.wanted or request.follows):
            request = followed(request._replace(act="find"), "none", context)
    respelt = any(term.label in text and term.label not in typed for term in request.wanted)
    by_sound = any(term.kind == "dish" and term.label not in text for term in request.wanted)
    return request._replace(corrected=respelt or (by_sound and not request.follows))
