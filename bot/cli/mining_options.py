"""The options of `dishbot ingest` that choose how the corpus is mined."""

import argparse
import unicodedata
from pathlib import Path

from pydantic import ValidationError

from engine.options import MiningOptions
from storage.errors import Refusal

_STEPS = {
    "menu_matching": "English dishes: the learned tagger, or the embedding paper's menu patterns",
    "embeddings": "train on the words around dishes, or on all the text (several times slower)",
    "post_filter": "which posts are about a meal: dishbot's filter, or CuisineGuide's",
    "linking": "which place a post is about: dishbot's linker, or CuisineGuide's",
    "chinese_dishes": "Chinese dishes: the learned tagger, or CuisineGuide's recogniser",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("mining", "Remembered for later ingests.")
    for step, summary in _STEPS.items():
        group.add_argument(f"--{step.replace('_', '-')}", choices=("default", "published"), help=summary)
    group.add_argument(
        "--max-age-days", type=int, metavar="DAYS", help="drop texts this much older than their area's newest"
    )
    group.add_argument(
        "--weights",
        metavar="λ1,λ2,…",
        help="weights of the embedding paper's score, for `export --rank custom`",
    )
    group.add_argument(
        "--positive-words", type=Path, metavar="FILE", help="that score's lexicon, a word a line"
    )
    group.add_argument(
        "--dish-names", type=Path, metavar="FILE", help="known dishes: a name a line, or a `dish` column"
    )
    group.add_argument("--reset-mining", action="store_true", help="forget the remembered mining options")


def _entries(path: Path) -> list[str]:
    """Lines that start with # or ; are comments, as in the published opinion lexicons."""
    from bot.cli.input_file import input_file
    from engine.sources.columns import match_columns

    with input_file(path) as document:
        # A menu, or a list that was kept in a spreadsheet, has a heading and maybe other columns.
        columns = match_columns(document.columns, {})
        if heading := columns.get("dish") or columns.get("name"):
            cells = [str(row[1].get(heading) or "") for row in document.rows() if isinstance(row[1], dict)]
        elif document.head.startswith(b"PK\x03\x04"):
            raise Refusal(f"{path} has no column headed `dish`. Add that heading, or save it as text.")
        else:
            cells = document.whole_text().splitlines()
    lines = [unicodedata.normalize("NFC", cell).strip(' \t,"').rstrip(";") for cell in cells]
    entries = list(dict.fromkeys(line for line in lines if line and not line.startswith(("#", ";"))))
    if not entries:
        raise Refusal(f"{path} lists nothing. Give a file with one entry a line.")
    return entries


def updated(args: argparse.Namespace, remembered: MiningOptions) -> MiningOptions:
    given = {
        name: getattr(args, name) for name in (*_STEPS, "max_age_days") if getattr(args, name) is not None
    }
    given |= {
        name: _entries(path) for name in ("positive_words", "dish_names") if (path := getattr(args, name))
    }
    if args.weights:
        given["weights"] = args.weights.split(",")
    try:
        return MiningOptions.model_validate(({} if args.reset_mining else remembered.model_dump()) | given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"--{str(fault['loc'][0]).replace('_', '-')}: {fault['msg']}.") from error
