"""Explain a menu: each item's English, course and contents and, with --place, what diners say of it.

FILE is a picture of a menu, or text with a name on each line. Item numbers and prices may stay.

example:
  dishbot menu menu.jpg --diet "no pork, peanut allergy"
"""

import argparse
import re
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.chat.render import diets
from bot.chat.render.wording import Words
from bot.cli.asking import ask, diet_in, print_json
from bot.cli.input_file import input_file
from engine.food.facts.lexicon import EVERYTHING
from engine.index.builder import IndexBuilder
from engine.menu import MOST_ITEMS, Entry, MenuItem, explain_menu
from engine.menu.advice import advise
from engine.menu.page import Advice
from engine.menu.pictures.limits import PictureRefusal, require_installed
from engine.search import NO_DIET, Diet, Dish, Finder, IndexUnavailable
from engine.search.exclusions import exclusions
from engine.search.one_place import one_place
from storage.errors import Refusal
from storage.folder import DataFolder

_FROM_DISH = ("reviews", "praised", "complained", "recommended", "skip", "links")
_AGAINST_DIET: dict[Advice | None, str] = {
    "breaks_diet": "BREAKS THE DIET",
    "may_break_diet": "MAY BREAK THE DIET",
}
_ASK_STAFF = "Contents are judged from the names, and may be wrong. With an allergy, always ask the staff."
# The first bytes of JPEG, PNG, GIF, TIFF, WebP, HEIC and AVIF, and BMP.
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp|BM....\0{4}", re.DOTALL
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--place", help="the restaurant's name, id or key")
    parser.add_argument("--diet", metavar="TEXT", help='mark what goes against it: "no pork, nut allergy"')
    parser.add_argument("--json", action="store_true", help="print JSON Lines, one object for each item")


def _names_in(path: Path) -> list[str]:
    with input_file(path) as document:
        lines = (line.strip("\ufeff\r\n") for line in document.lines() if line.strip())
        names = list(islice(lines, MOST_ITEMS + 1))
    if any("\0" in name for name in names):
        raise Refusal(f"{path} is not text or a picture. Give a photo, or a file with a name on each line.")
    if len(names) > MOST_ITEMS:
        raise Refusal(f"{path} has more than {MOST_ITEMS:,} lines. Split it, and give one menu at a time.")
    if not names:
        raise Refusal(f"{path} is empty. Put a dish's name on each line.")
    return names


def _entries_in(path: Path) -> list[Entry]:
    with input_file(path), path.open("rb") as file:
        is_picture = _PICTURE.match(file.read(16))
    if not is_picture:
        return [Entry((name,)) for name in _names_in(path)]
    try:
        require_installed()
        from engine.menu.pictures.child import read

        entries = read(path.read_bytes())
    except PictureRefusal as error:
        raise Refusal(f"{path}: {error}") from None
    if not entries:
        print(f"{path} shows no menu that can be read. Take it closer, in better light.", file=sys.stderr)
    return entries


def _diet(folder: DataFolder, text: str) -> Diet:
    """The parser wants an index, but a diet reads the same with an empty one."""
    try:
        return ask(folder, lambda finder: diet_in(finder, text))
    except IndexUnavailable:
        with TemporaryDirectory() as root:
            empty = DataFolder(Path(root))
            with IndexBuilder(empty, "empty"):
                pass
            return ask(empty, lambda finder: diet_in(finder, text))


def _record(item: MenuItem) -> dict[str, Any]:
    record: dict[str, Any] = {"name": item.entry.name}
    record |= {field: value for field in ("price", "description") if (value := getattr(item.entry, field))}
    if item.pinyin:
        record |= {"gloss": item.gloss, "pinyin": item.pinyin}
    record |= item.facts._asdict()
    if item.dish:
        record |= {"dish": item.dish.name} | {field: getattr(item.dish, field) for field in _FROM_DISH}
    return record


def _listed(contents: Iterable[str]) -> str:
    return ", ".join(contents).replace("_", " ").replace("allium", "onion or garlic")


def _line(item: MenuItem, advice: Advice | None) -> str:
    dish, facts = item.dish, item.facts
    holds = [*item.other_meats, *facts.holds]
    doubts = [content for content in facts.may_hold if content not in holds]
    is_unknown = EVERYTHING.issubset([*holds, *doubts])
    notes = [
        item.entry.price,
        item.gloss,
        _AGAINST_DIET.get(advice),
        "vegetarian" if facts.vegetarian else None,
        f"holds {_listed(holds)}" if holds else None,
        "contents unknown: may hold anything" if is_unknown else None,
        f"may hold {_listed(doubts)}" if doubts and not is_unknown else None,
        dish and f"{dish.praised} of {dish.reviews} reviews praise it, {dish.complained} complain",
    ]
    return " · ".join(filter(None, [item.entry.name.strip(), *notes]))


def run(args: argparse.Namespace) -> None:
    async def dishes_there(finder: Finder) -> tuple[Dish, ...]:
        return await finder.menu((await one_place(finder, args.place)).key)

    dishes = ask(args.data, dishes_there) if args.place else ()
    diet = _diet(args.data, args.diet) if args.diet else NO_DIET
    items = explain_menu(_entries_in(args.file), dishes)
    advised = advise(items, exclusions(diet).allows) if diet else [None] * len(items)
    for item, advice in zip(items, advised, strict=True):
        if args.json:
            against = {"diet": advice if advice in _AGAINST_DIET else None} if diet else {}
            print_json(_record(item) | against)
        else:
            print(_line(item, advice))
    if items and (diet or not args.json):
        notes = filter(None, [diet and f"Marked for: {diets.summary(Words('en'), diet)}.", _ASK_STAFF])
        print(*notes, sep="\n", file=sys.stderr if args.json else sys.stdout)
