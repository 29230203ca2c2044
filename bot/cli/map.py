"""Serve the hotspot map and the dish landscape on this machine, until Ctrl-C. It needs no token.

It follows each later ingest by itself. DISHBOT_TILE_URL chooses the map's tiles.
"""

import argparse
import asyncio
import signal
from contextlib import suppress

from bot.settings import Settings, load_settings
from bot.web import serving
from engine.search import Finder
from storage.folder import DataFolder


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number up to 65535")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, metavar="N", help="0 takes any free port (default: DISHBOT_MAP_PORT, then 8080)"
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")


async def _serve(folder: DataFolder, settings: Settings) -> None:
    async with Finder(folder) as finder:
        # Refuses a folder with no index now, in the terminal, where the remedy can be read.
        await finder.totals()
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with serving(folder, settings) as address:
        print(address, flush=True)
        await stopped.wait()


def run(args: argparse.Namespace) -> None:
    settings = load_settings()
    port = settings.map_port if args.port is None else args.port
    asyncio.run(_serve(args.data, settings.model_copy(update={"map_host": args.host, "map_port": port})))
