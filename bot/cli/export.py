"""Print every place with its ranked dishes, as JSON Lines. Closed and hidden places are left out.

rankings:
  best       verdicts, embeddings, weight of evidence and recency together (what the bot shows)
  frequency  how many texts name the dish
  average    the embedding paper's score over all its positive words
  nearest    the same score over the nearest positive word alone
  custom     the same score with the weights given to `dishbot ingest --weights`
"""

import argparse
from typing import get_args

from bot.cli.asking import ask, place_record, print_json
from engine.search import Finder, Ranking
from storage.errors import Refusal
from storage.folder import DataFolder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rank", choices=get_args(Ranking), default="best", help="the order of the dishes")


def _has_weights(folder: DataFolder) -> bool:
    from engine.options import MiningOptions
    from storage.corpus import Corpus

    with Corpus.open(folder) as corpus:
        return bool(MiningOptions.model_validate_json(corpus.mining_options).weights)


def run(args: argparse.Namespace) -> None:
    async def export(finder: Finder) -> None:
        async for pick in finder.everything(args.rank):
            print_json(place_record(pick, args.rank))

    if args.rank == "custom" and not _has_weights(args.data):
        raise Refusal("--rank custom has no weights yet. Give them with `dishbot ingest --weights 1,1,1`.")
    ask(args.data, export)
