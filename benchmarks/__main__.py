"""Time dishbot beside its baselines, and print a Markdown table. Exits 1 if a limit is missed."""

import argparse
import compileall
import os
import platform
import shutil
import sys
import time
from pathlib import Path

from benchmarks.results import HEADER
from benchmarks.rows import chat, commands, ingest, map, photo
from benchmarks.workbench import CITIES, Workbench

ROWS = {
    "ingest-sf": ingest.ingest_sf,
    "ingest-taipei": ingest.ingest_taipei,
    "reingest": ingest.reingest,
    "update": ingest.update_sf,
    "ingest-large": ingest.ingest_large,
    "update-large": ingest.update_large,
    "commands": commands.commands,
    "commands-large": commands.commands_large,
    "start-up": chat.start_up,
    "chat": chat.chat_real,
    "chat-large": chat.chat_large,
    "handlers": chat.handlers,
    "photo": photo.photo,
    "map": map.map_real,
    "map-large": map.map_large,
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:16}{row.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "data", type=Path, metavar="DATA_FOLDER", help="holds sf/ and taipei/, as native files"
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the rows to run (default: all)")
    parser.add_argument(
        "--scale", type=float, default=1, help="shrink every input to this share, such as 0.02"
    )
    parser.add_argument(
        "--work", type=Path, default=Path(".benchmarks_cache"), help="keeps the inputs (default: %(default)s)"
    )
    args = parser.parse_intermixed_args()
    if unknown := [name for name in args.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    if not 0 < args.scale <= 1:
        parser.error("--scale must be above 0 and at most 1")
    if missing := [city for city in CITIES if not (args.data / city / "places.csv").exists()]:
        parser.error(f"{args.data} has no {missing[0]}/places.csv")
    return args


def main() -> int:
    args = _arguments()
    # As an install does. Where Python may not keep bytecode, every process would compile its imports.
    for package in ("bot", "engine", "storage"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    bench = Workbench(args.data.absolute(), args.work.absolute() / f"scale-{args.scale:g}", args.scale)
    print(
        f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"load {os.getloadavg()[0]:.1f}, scale {args.scale:g}\n\n{HEADER}"
    )
    missed = False
    try:
        for name in args.rows or ROWS:
            start = time.perf_counter()
            for result in ROWS[name](bench):
                # The limits are for the full sizes: on small inputs, start-up is most of the time.
                shown = result if args.scale == 1 else result._replace(must=None, goal=None)
                print(shown, flush=True)
                missed |= shown.missed
            print(f"{name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    finally:
        shutil.rmtree(bench.work / "scratch", ignore_errors=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
