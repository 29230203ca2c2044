"""Starts and measures the processes under test."""

import re
import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.results import Timing
from storage.folder import DataFolder
from tests.command import command_line, environment


class Server(NamedTuple):
    pid: int
    greeting: str
    """The first line that it printed."""


def module(name: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]


def _output(command: Sequence[str]) -> str:
    done = subprocess.run(command, env=environment(), capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def timed(command: Sequence[str]) -> Timing:
    """From start to exit."""
    seconds, peak_kib = map(float, _output(module("stopwatch", *command)).split())
    return Timing(seconds, peak_kib / 1024)


def timed_dishbot(*words: object, data: DataFolder) -> Timing:
    return timed(command_line(*words, data=data))


def dishbot_output(*words: object, data: DataFolder) -> str:
    return _output(command_line(*words, data=data))


def self_timed(name: str, *arguments: object) -> Timing:
    """A baseline that prints its own seconds, leaving out its start-up."""
    return Timing(float(_output(module(name, *arguments))))


def median(timings: Iterable[Timing]) -> Timing:
    seconds, peaks = zip(*timings, strict=True)
    return Timing(statistics.median(seconds), max(peaks))


def peak_mib(pid: int) -> float:
    """Of a running process."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


@contextmanager
def serving(command: Sequence[str]) -> Iterator[Server]:
    """A process that prints a line once it is ready, and is stopped when the block ends."""
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stdout
            greeting = process.stdout.readline().strip()
            if not greeting:
                sys.exit(f"{' '.join(command)} did not start.")
            yield Server(process.pid, greeting)
        finally:
            process.terminate()


def mining_libraries(import_log: str) -> str | None:
    """Names those among the imports that PYTHONPROFILEIMPORTTIME logged."""
    imported = set(re.findall(r"^import time:.*\| +(\S+)$", import_log, re.MULTILINE))
    assert "storage.folder" in imported, "The imports were not logged."
    loaded = sorted(imported & {"gensim", "jieba", "onnxruntime", "rjieba", "sklearn"})
    return f"loads {', '.join(loaded)}" if loaded else None
