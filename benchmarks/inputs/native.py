"""Reads and writes a folder of native files."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

Record = dict[str, Any]


def table(path: Path) -> list[Record]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def menus(source: Path) -> dict[str, list[str]]:
    dishes = defaultdict(list)
    for row in table(source / "menus.csv"):
        dishes[row["place_id"]].append(row["dish"])
    return dishes


def reviews(source: Path) -> Iterator[Record]:
    path = next(source.glob("reviews.jsonl*"))
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        yield from map(orjson.loads, file)


def write_table(path: Path, rows: list[Record]) -> None:
    if rows:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)


def write_lines(path: Path, records: Iterable[Record]) -> None:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(record) + b"\n" for record in records)


def write_share(source: Path, target: Path, share: float) -> None:
    """A share of the source's places, each with all its reviews."""
    places = table(source / "places.csv")
    places = places[:: min(round(1 / share), max(len(places) // 2, 1))]
    ids = {place["id"] for place in places}
    write_table(target / "places.csv", places)
    write_table(target / "menus.csv", [row for row in table(source / "menus.csv") if row["place_id"] in ids])
    write_lines(target / "reviews.jsonl", (review for review in reviews(source) if review["place_id"] in ids))
