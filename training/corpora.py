"""Reads the corpora, and joins the labels (ids and offsets only) back to their texts."""

import gzip
import json
from pathlib import Path
from typing import Any, NamedTuple

VERDICTS = "+-=?"
"""Praise, complaint, neither, and not eaten here."""
CORPORA = {
    "en-reviews": "sf/reviews.jsonl.gz",
    "zh-reviews": "taipei/reviews.jsonl.gz",
    "zh-posts": "blogs/posts.jsonl",
}


class Label(NamedTuple):
    """One name in one text. Its verdict covers all of its spans together."""

    spans: list[tuple[int, int]]
    verdict: str | None = None
    orderable: bool | None = None


class Example(NamedTuple):
    text: str
    labels: list[Label]


def records(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def labelled(data: Path, corpus: str) -> list[Example]:
    texts = {record["id"]: record["text"] for record in records(data / CORPORA[corpus])}
    return [
        Example(texts[row["id"]][: row["length"]], [Label(*mention) for mention in row["mentions"]])
        for row in records(Path(__file__).parent / "labels" / f"{corpus}.jsonl.gz")
    ]


def unlabelled(data: Path, language: str) -> list[dict[str, Any]]:
    """A language's texts, less any that an evaluation set also holds."""
    held_out = {
        "".join(record["text"].split())
        for name in ("zh-review-dishes", "zh-post-dishes")
        for record in records(data / "gold" / f"{name}.jsonl")
    }
    return [
        record
        for corpus, path in CORPORA.items()
        if corpus.startswith(language)
        for record in records(data / path)
        if "".join(record["text"].split()) not in held_out
    ]
