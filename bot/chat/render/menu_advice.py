"""What to order from a menu in hand, and each of its items explained. Numbers are those on the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat import taps
from bot.chat.held_menu import HeldMenu
from bot.chat.render import diets, evidence, naming
from bot.chat.render.markup import Html, bold, clip, dotted, italic, lines, link, paragraphs, spaced
from bot.chat.render.screen import Button, Screen, button
from bot.chat.render.wording import Viewer, Words
from engine.language.glossing import explain
from engine.menu import MenuItem
from engine.menu.items import is_readable
from engine.menu.page import Advice
from engine.search import Venue

# With the lengths below, a page fits in one message whatever its items.
ITEMS_A_PAGE = 12
_MOST_TO_SKIP = 3
_MOST_NAMED = 8
_LONGEST_NAME = 60
_LONGEST_PRICE = 24
_LONGEST_PINYIN = 40
_LONGEST_CONTENTS = 70
_LONGEST_DESCRIPTION = 300
_SIGNS: dict[Advice, str] = {"order": "🟢", "skip": "🟣", "breaks_diet": "❌", "may_break_diet": "🟠"}


class Row(NamedTuple):
    number: int
    item: MenuItem
    advice: Advice | None


def is_foreign(words: Words, item: MenuItem) -> bool:
    return not any(is_readable(name, words.language) for name in item.entry.names)


def needs_explaining(words: Words, rows: Sequence[Row]) -> bool:
    return sum(is_foreign(words, row.item) for row in rows) > len(rows) / 3


def _name(row: Row) -> str:
    return clip(row.item.entry.names[0], _LONGEST_NAME)


def _meaning(words: Words, item: MenuItem) -> str:
    """The menu's own translation comes before a gloss."""
    first, *others = item.entry.names
    if is_readable(first, words.language):
        return ""
    return clip(next(iter(others), None) or item.gloss or item.pinyin or "", _LONGEST_NAME)


def _titled(words: Words, row: Row, url: str | None = None) -> Html:
    name = spaced(f"{row.number}.", bold(link(_name(row), url)), italic(_meaning(words, row.item)))
    return dotted(name, clip(row.item.entry.price or "", _LONGEST_PRICE))


def _reviewed(words: Words, row: Row) -> Html:
    dish = row.item.dish
    assert dish
    if row.advice == "order":
        url, count = next(iter(dish.links), None), evidence.votes(words, dish)
        return spaced("•", dotted(_titled(words, row, url), count))
    url = next((quote.url for quote in dish.quotes if not quote.praises and quote.url), None)
    count = words("card.complained", complained=dish.complained, n=dish.reviews)
    return spaced("✗", dotted(_titled(words, row, url), count))


def _heading(words: Words, advice: Advice) -> Html:
    return spaced(_SIGNS[advice], bold(words(f"menu_advice.{advice}")))


def _named(words: Words, heading: Html, rows: Sequence[Row]) -> Html | None:
    names = [f"{row.number}. {naming.short(_name(row))}" for row in rows[:_MOST_NAMED]]
    more = words("menu_advice.and_more", n=len(rows) - _MOST_NAMED) if len(rows) > _MOST_NAMED else None
    return lines(heading, spaced(words.listed(names), more)) if rows else None


def _diet_notes(viewer: Viewer, rows: Sequence[Row]) -> list[Html | None]:
    words, against = viewer.words, ("breaks_diet", "may_break_diet")
    if not viewer.diet:
        return []
    return [
        *(
            _named(words, _heading(words, kind), [row for row in rows if row.advice == kind])
            for kind in _SIGNS
            if kind in against
        ),
        _named(
            words,
            bold(words("menu_advice.nothing_against")),
            [row for row in rows if row.advice not in against],
        ),
    ]


def _shortlist(words: Words, rows: Sequence[Row], place: Venue) -> list[Html | None]:
    order = [row for row in rows if row.advice == "order"]
    order.sort(key=lambda row: -row.item.dish.best if row.item.dish else 0)
    skip = [row for row in rows if row.advice == "skip"][:_MOST_TO_SKIP]
    return [
        lines(_heading(words, "order"), *(_reviewed(words, row) for row in order))
        if order
        else words("menu_advice.none_praised" if place.hotness else "menu_advice.no_reviews"),
        lines(_heading(words, "skip"), *(_reviewed(words, row) for row in skip)) if skip else None,
    ]


def _place_buttons(words: Words, session: str, menu: HeldMenu) -> list[list[Button]]:
    if not menu.is_asking:
        label = words.plain("menu_advice.other_place" if menu.place else "menu_advice.name_place")
        return [[button(label, taps.AskMenuPlace(session))]]
    return [
        *(
            [button(f"{place.name} {naming.romanised(words, place)}", taps.SetMenuPlace(session, place.key))]
            for place in menu.candidates
            if place.key != menu.place
        ),
        [button(words.plain("menu_advice.no_place"), taps.SetMenuPlace(session))],
    ]


def summary(viewer: Viewer, session: str, menu: HeldMenu, rows: Sequence[Row], place: Venue | None) -> Screen:
    words = viewer.words
    title = bold(
        words("menu_advice.at", place=naming.place_link(place)) if place else words("menu_advice.title")
    )
    question = "menu_advice.which_place" if menu.candidates else "menu_advice.which_name"
    text = paragraphs(
        dotted(title, words("menu_advice.items", n=len(rows))),
        *(_shortlist(words, rows, place) if place else ()),
        *_diet_notes(viewer, rows),
        lines(diets.notice(viewer), diets.group_reminder(viewer)),
        words(question) if menu.is_asking else None,
    )
    every_item = button(words.plain("menu_advice.every_item"), taps.ShowMenuItems(session, 0))
    return Screen(text, [*_place_buttons(words, session, menu), [every_item]], asks=menu.is_asking)


def _explained(words: Words, row: Row) -> Html:
    item, holds = row.item, (*row.item.other_meats, *row.item.facts.holds)
    notes = dotted(
        clip(item.pinyin or "", _LONGEST_PINYIN) if is_foreign(words, item) and item.gloss else None,
        words("facts.vegetarian") if item.facts.vegetarian else None,
        clip(words.listed(diets.thing_name(words, thing) for thing in holds), _LONGEST_CONTENTS),
        f"👍\u00a0{item.dish.praised:,}" if item.dish and item.dish.praised else None,
    )
    return lines(
        spaced(row.advice and _SIGNS[row.advice], _titled(words, row)), notes and Html(f"   {notes}")
    )


def one_item(viewer: Viewer, session: str, row: Row) -> Screen:
    words, entry = viewer.words, row.item.entry
    text = paragraphs(
        lines(_explained(words, row), diets.doubts(words, row.item.facts.may_hold)),
        lines(clip(entry.description, _LONGEST_DESCRIPTION), explain(entry.names[0], words.language)),
        lines(legend(words, [row]), diets.notice(viewer), italic(words("menu_advice.from_names"))),
    )
    return Screen(text, [[button(words.plain("button.card"), taps.ShowMenuItems(session))]])


def items_page(viewer: Viewer, session: str, rows: Sequence[Row], page: int) -> Screen:
    words, last = viewer.words, (len(rows) - 1) // ITEMS_A_PAGE
    page = min(page, last)
    shown = rows[page * ITEMS_A_PAGE : (page + 1) * ITEMS_A_PAGE]
    text = paragraphs(
        bold(words("menu_advice.range", first=shown[0].number, last=shown[-1].number, n=len(rows))),
        lines(*(_explained(words, row) for row in shown)),
        lines(
            legend(words, shown),
            diets.notice(viewer),
            italic(words("menu_advice.from_names")),
        ),
    )
    turns = [
        button(words.plain(label), taps.ShowMenuItems(session, to))
        for label, to in (("button.back", page - 1), ("button.more", page + 1))
        if 0 <= to <= last
    ]
    return Screen(text, [turns, [button(words.plain("button.card"), taps.ShowMenuItems(session))]])


def legend(words: Words, rows: Sequence[Row]) -> Html:
    given = {row.advice for row in rows}
    return dotted(
        *(spaced(sign, words(f"menu_advice.{kind}")) for kind, sign in _SIGNS.items() if kind in given)
    )
