"""Print what the bot would answer at a position.

examples:
  dishbot near --at=37.7599,-122.4148
  dishbot near --at=25.0418,121.5436 --dish "beef noodles" --json
  dishbot near --at=37.7599,-122.4148 --dish "cheap noodles, not too loud" --diet "vegan, peanut allergy"
"""

import argparse
import re
import sys
from typing import get_args

from bot.chat.render import diets
from bot.chat.render.answers import answer_text
from bot.chat.render.headings import shortfall
from bot.chat.render.markup import lines, plain_text
from bot.chat.render.wording import Viewer, Words
from bot.chat.search import Search
from bot.cli.asking import ask, diet_in, pick_record, print_json
from bot.locales import LANGUAGES
from engine.index.tags import cuisine_key
from engine.model import MealTime
from engine.search import NO_DIET, Answer, Diet, Filters, Finder, Offer, Position, Request, Sort, position_in
from engine.search.finder import PAGE_SIZE
from engine.search.listing import MOST_RESULTS
from storage.errors import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    # Without this, a position south of the equator would be taken for an option.
    parser._negative_number_matcher = re.compile(r"-\d")
    parser.add_argument("--at", metavar="LAT,LON", required=True, help="coordinates, or a map link")
    parser.add_argument("--dish", metavar="TEXT", help="a dish, or any request that the chat takes")
    parser.add_argument("--json", action="store_true", help="print JSON Lines, best first")
    parser.add_argument("--sort", choices=get_args(Sort), default="best")
    parser.add_argument(
        "--limit", metavar="N", type=int, default=PAGE_SIZE, help="how many places (default 5)"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    filters = parser.add_argument_group("filters")
    filters.add_argument("--within", metavar="METRES", type=int, help="a radius that does not widen")
    filters.add_argument("--open-now", action="store_true", help="leave out places known to be shut")
    filters.add_argument("--meal", choices=get_args(MealTime), help="places loved for this meal")
    filters.add_argument("--cuisine", metavar="NAME")
    filters.add_argument("--price", type=int, choices=range(1, 5), help="the dearest level to accept")
    filters.add_argument("--diet", metavar="TEXT", help='as a diner would say it: "no pork, nut allergy"')
    filters.add_argument("--vegetarian", action="store_true", help="the same as --diet vegetarian")


def _position(text: str) -> Position:
    try:
        lat, lon = map(float, text.split(","))
    except ValueError:
        if position := position_in(text):
            return position
        raise Refusal(f"--at={text} is not a position. Give LAT,LON, such as --at=25.033,121.565.") from None
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise Refusal(f"--at={text} is off the map. Latitude (-90 to 90) comes first, then longitude.")
    return Position(lat, lon)


def run(args: argparse.Namespace) -> None:
    at = _position(args.at)
    if not 1 <= args.limit <= MOST_RESULTS:
        raise Refusal(f"--limit takes 1 to {MOST_RESULTS}. `dishbot export` prints every place.")
    if args.within is not None and args.within < 1:
        raise Refusal("--within takes a distance in metres, such as 800.")
    cuisine = cuisine_key(args.cuisine) if args.cuisine else None
    filters = Filters(args.within, args.open_now, args.meal, cuisine, args.price)

    async def answered(finder: Finder) -> tuple[Search, Answer, Offer]:
        diet = await diet_in(finder, args.diet) | (Diet.of("vegetarian") if args.vegetarian else NO_DIET)
        request = await finder.parse(args.dish, at) if args.dish else Request()
        answer = await finder.answer(request, at, filters, args.sort, diet=diet, size=args.limit)
        return Search(request, at, filters, args.sort), answer, await finder.offer(at)

    search, answer, offer = ask(args.data, answered)
    viewer = Viewer(Words(args.language), answer.diet)
    reply = plain_text(answer_text(viewer, search, answer, offer))
    if not args.json:
        print(reply)
        return
    for pick in answer.picks:
        print_json(pick_record(pick) | {"fell_back": answer.fell_back})
    if not answer.picks:
        print(reply, file=sys.stderr)
    elif notes := lines(shortfall(viewer.words, search, answer), diets.notice(viewer)):
        print(plain_text(notes), file=sys.stderr)
