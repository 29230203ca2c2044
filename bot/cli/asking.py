"""What the commands that read the index have in common."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import orjson

from bot.cli.terminal import printable
from engine.food.concepts import trait_name
from engine.model import Facts, Trait
from engine.search import NO_DIET, Diet, Dish, Finder, IndexOutdated, Pick, Ranking
from engine.search.values import Passages
from storage.errors import Refusal
from storage.folder import DataFolder

Result = TypeVar("Result")


def rebuild_index(folder: DataFolder) -> None:
    # Imported here, since answering must not pay for what only rebuilding needs.
    from bot.cli.ingest_report import progress_bar
    from engine.ingest.run import refresh_index

    with progress_bar() as on_progress:
        refresh_index(folder, on_progress)


async def diet_in(finder: Finder, text: str | None) -> Diet:
    """Half a diet is worse than none, so any food in it that is not left out is refused."""
    if not text:
        return NO_DIET
    said = await finder.parse(text)
    diet = said.diet | said.own_diet | Diet(without=frozenset(term.label for term in said.ruled_out))
    if not diet or any(not term.is_diet for term in said.wanted):
        raise Refusal('--diet was not understood. Write it like "vegan", "no pork" or "allergic to peanuts".')
    return diet


def ask(folder: DataFolder, question: Callable[[Finder], Awaitable[Result]]) -> Result:
    """An index from an older release is rebuilt first."""

    async def asked() -> Result:
        async with Finder(folder) as finder:
            return await question(finder)

    try:
        return asyncio.run(asked())
    except IndexOutdated:
        if not folder.corpus.exists():
            raise
    print("The index is not in this release's format, so it is being rebuilt.", file=sys.stderr)
    rebuild_index(folder)
    return asyncio.run(asked())


def _dish_record(dish: Dish, ranking: Ranking) -> dict[str, Any]:
    record = {
        "name": dish.name,
        "reviews": dish.reviews,
        "score": dish.score(ranking),
        "praised": dish.praised,
        "complained": dish.complained,
        "leaning": dish.leaning,
        "votes_up": dish.votes_up,
        "votes_down": dish.votes_down,
        "recommended": dish.recommended,
        "skip": dish.skip,
        "spellings": dish.spellings,
        "links": dish.links,
        **{fact: getattr(dish, fact) for fact in Facts._fields},
    }
    return record | ({"pinyin": dish.pinyin, "gloss": dish.gloss} if dish.pinyin else {})


def _trait_record(trait: Trait) -> dict[str, Any]:
    return {
        "concept": trait.concept,
        "name": trait_name(trait, "en"),
        "strength": trait.strength,
        "reviews": trait.texts,
        "against": trait.against,
        "quote": trait.quote.text if trait.quote else None,
        "link": trait.quote.url if trait.quote else None,
    }


def _passages_record(passages: Passages) -> dict[str, Any]:
    return passages._asdict() | {
        "typical": passages.typical and passages.typical._asdict(),
        "quotes": [{"quote": quote.text, "link": quote.url, "date": quote.date} for quote in passages.quotes],
    }


def place_record(pick: Pick, ranking: Ranking = "best") -> dict[str, Any]:
    place = pick.place
    lat, lon = place.position or (None, None)
    return {
        "id": place.id,
        "key": place.key,
        "name": place.name,
        "full_name": place.full_name,
        "lat": lat,
        "lon": lon,
        "address": place.address,
        "url": place.url,
        "hotness": place.hotness,
        "meal_times": place.meal_times,
        "cautions": place.cautions,
        "traits": [_trait_record(trait) for trait in place.traits],
        "dishes": [_dish_record(dish, ranking) for dish in pick.dishes],
    }


def pick_record(pick: Pick) -> dict[str, Any]:
    """A place as part of an answer."""
    fields = {name: getattr(pick, name) for name in ("distance_m", "open_now", "thin", "old")}
    fields["reasons"] = [_trait_record(trait) for trait in pick.reasons]
    return place_record(pick) | fields | {"passages": [_passages_record(each) for each in pick.passages]}


def print_json(record: dict[str, Any]) -> None:
    """Always UTF-8, as JSON must be, whatever the terminal's encoding."""
    sys.stdout.buffer.write(f"{printable(orjson.dumps(record).decode())}\n".encode())
