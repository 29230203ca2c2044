"""Show what mining finds in texts, with the same code and models as an ingest. Nothing is stored.

FILE holds JSON Lines: {"id": …, "text": …}, with an optional "title". Each gives one line:

  {"id", "is_food", "place_ids", "mentions": [{"start", "end", "dish", "polarity"}]}

Offsets are code points into the text. Places are those of the data folder.
"""

import argparse
import json
import sys
from pathlib import Path

from bot.cli.input_file import input_file
from engine.sources import limits
from engine.sources.json_rows import line_rows
from engine.sources.records import Problem
from storage.records import Text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def _fault(fields: dict[str, object]) -> str | None:
    if not isinstance(text := fields.get("text"), str):
        return 'no "text" string'
    return (
        f"the text is over the limit of {limits.TEXT_LENGTH:,} characters"
        if len(text) > limits.TEXT_LENGTH
        else None
    )


def run(args: argparse.Namespace) -> int:
    from engine.rebuild.annotation import Annotator

    faults = 0
    with input_file(args.file) as document:
        annotator = Annotator(args.data)
        for row in line_rows(document):
            fields = {} if isinstance(row, Problem) else {key.strip().lower(): v for key, v in row[1].items()}
            if fault := row[1] if isinstance(row, Problem) else _fault(fields):
                print(f"{args.file}:{row[0]}: {fault}; skipped", file=sys.stderr)
                faults += 1
                continue
            title = str(fields.get("title") or "")[: limits.FIELD_LENGTH]
            found = annotator.annotate(Text(str(fields.get("id")), fields["text"], title or None))
            mentions = [mention._asdict() for mention in found.mentions]
            line = {"id": fields.get("id", row[0]), **found._asdict(), "mentions": mentions}
            print(json.dumps(line, ensure_ascii=False))
    return 1 if faults else 0
