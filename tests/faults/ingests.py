"""Ingests in processes of their own, which can be killed at a chosen moment or given a disk that fills up."""

import multiprocessing
import os
import signal
import sys
from typing import NamedTuple

from engine.ingest.run import Request, ingest
from storage.errors import Refusal
from tests.command import limit_files_to

# Each is forked from a server that has imported the mining libraries, which is most of a small ingest's time.
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["engine.ingest.run", "engine.build"])


class Ending(NamedTuple):
    status: int
    refusal: str | None


def _ingest(folder, paths, killed_at, room, refusals):
    def reach(stage, *_):
        if stage == killed_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def watch(event, arguments):
        if event == "os.rename" and os.fspath(arguments[1]) == str(folder.index):
            reach("swapping")

    sys.addaudithook(watch)
    sys.dont_write_bytecode = True
    if room:
        limit_files_to(room)
    try:
        ingest(folder, Request(locations=[str(path) for path in paths]), reach)
    except Refusal as refusal:
        refusals.put(str(refusal))


def ingest_process(folder, *paths, killed_at=None, room=None):
    refusals = _context.SimpleQueue()
    process = _context.Process(target=_ingest, args=(folder, paths, killed_at, room, refusals))
    process.start()
    process.join()
    return Ending(process.exitcode, None if refusals.empty() else refusals.get())


def ingest_well(folder, *paths):
    assert ingest_process(folder, *paths) == (0, None)
