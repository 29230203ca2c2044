"""Knows the usual column names."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from engine.sources.fields import column_key


def word_lines(name: str) -> list[str]:
    text = files("engine.sources").joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _spellings() -> dict[str, tuple[str, int]]:
    """Each spelling's field, and its rank among that field's spellings."""
    entries = (line.split(": ") for line in word_lines("columns.txt"))
    return {
        column_key(name): (field, rank)
        for field, names in entries
        for rank, name in enumerate(names.split(", "))
    }


def field_names() -> list[str]:
    return [line.partition(":")[0] for line in word_lines("columns.txt")]


def match_columns(names: Iterable[str], mapped: Mapping[str, str]) -> dict[str, str]:
    """The column for each field that the table has. The operator's mapping comes first."""
    known = _spellings() | {column_key(name): (field, -1) for field, name in mapped.items()}
    best: dict[str, tuple[int, str]] = {}
    for name in names:
        # A heading may end in a unit or a remark: "Rating (1-5)".
        bare = name.replace("（", "(").partition("(")[0]
        if found := known.get(column_key(name)) or known.get(column_key(bare)):
            field, rank = found
            best[field] = min(best.get(field, (rank, name)), (rank, name))
    return {field: name for field, (_, name) in best.items()}


def recognised(names: Iterable[str], mapped: Mapping[str, str]) -> int:
    return len(match_columns(names, mapped))
