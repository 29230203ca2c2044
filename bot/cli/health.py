"""Check that the bot on this data folder is running and receiving updates.

It exits 0 if so, and otherwise 1 with the reason. It needs no token and no network,
so a container or a service manager can call it.
"""

import argparse

from bot.chat.serving.heartbeat import diagnose
from storage.errors import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options of its own."""


def run(args: argparse.Namespace) -> None:
    if problem := diagnose(args.data):
        raise Refusal(problem)
    print("The bot is running.")
