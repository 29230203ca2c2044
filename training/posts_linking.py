"""Prints how well both methods link posts to places. Neither is trained.

python -m training.posts_linking DATA
"""

import csv
import sys
import zlib
from pathlib import Path
from typing import Any

from engine.mining.posts import PostReader
from engine.options import MiningOptions
from storage.records import Place, Text
from training.corpora import records


def is_held_out(post: dict[str, Any]) -> bool:
    """The sixth of the posts that is not to be read while changing the rules."""
    return zlib.crc32(post["id"].encode()) % 6 == 0


def links(reader: PostReader, posts: list[dict[str, Any]]) -> set[tuple[str, str]]:
    return {
        (post["id"], passage.place.id)
        for post in posts
        for passage in reader.read(Text(post["id"], post["text"], post["title"])).passages
    }


def main(data: Path) -> None:
    with (data / "blogs/places.csv").open(encoding="utf-8", newline="") as rows:
        places = [Place(key=row["id"], id=row["id"], name=row["name"]) for row in csv.DictReader(rows)]
    posts = records(data / "gold/zh-posts.jsonl")
    judged = [post for post in posts if "place_ids" in post]
    for label, options in (("default", MiningOptions()), ("published", MiningOptions(linking="published"))):
        reader = PostReader(places, options)
        reader.learn(Text(post["id"], post["text"], post["title"]) for post in posts)
        for part, held_out in (("held out", True), ("read", False)):
            sample = [post for post in judged if is_held_out(post) == held_out]
            gold = {(post["id"], place) for post in sample for place in post["place_ids"]}
            found = links(reader, sample)
            hits = len(gold & found)
            print(
                f"{label:10}{part:9}{len(sample):4} posts  precision {hits / len(found):.3f}"
                f"  recall {hits / len(gold):.3f}  F1 {2 * hits / (len(gold) + len(found)):.3f}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
