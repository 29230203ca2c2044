"""Runs jobs on every core, in order, with a count of the texts done."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache, cached_property
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from storage.errors import Refusal

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]
Advance = Callable[[int], None]

_MOST_WORKERS = 8
_JOBS_WORTH_A_WORKER, _BYTES_WORTH_WORKERS = 5, 2_000_000
"""Starting costs about half as much as mining these."""
_CAN_FORK = sys.platform == "linux"
"""On macOS, system libraries do not survive it."""
_JOBS_AHEAD = 64
_texts_done: Any = None
_forked: ProcessPoolExecutor
_results: Iterator[Future[Any]]
_thread_pools = cache(ThreadpoolController)


def _start_worker(texts_done: Any) -> None:
    global _texts_done
    _texts_done = texts_done
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _get_ready() -> None:
    with collector_paused():
        from engine.jobs.rehearsal import rehearse
        from engine.language import LANGUAGES

        import_module("engine.build")
        gc.freeze()
    with _undisturbed():
        for language in LANGUAGES:
            rehearse(language)
        # The collector would write to every page that the workers share.
        gc.freeze()


def _count(texts: int) -> None:
    with _texts_done.get_lock():
        _texts_done.value += texts


@contextmanager
def collector_paused() -> Iterator[None]:
    """Mining makes millions of small tuples and no cycles, so the collector would only walk them in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _undisturbed() -> Iterator[None]:
    # One thread also makes sums come out the same whatever the number of cores.
    with collector_paused(), _thread_pools().limit(limits=1):
        yield


def _work(function: Callable[[Job, Advance], Result], job: Job, advance: Advance = _count) -> Result:
    with _undisturbed():
        return function(job, advance)


def _in_order(submitted: Iterator[Future[Result]]) -> Iterator[Future[Result]]:
    """Only so many jobs run ahead, or their results would pile up behind a slow one."""
    running = deque(islice(submitted, _JOBS_AHEAD))
    while running:
        yield running.popleft()
        running.extend(islice(submitted, 1))


def _fork_workers(function: Callable[[Job, Advance], Result], jobs: Sequence[Job], count: int) -> None:
    """In the process that got ready. Its copies start with all that it has loaded."""
    global _forked, _results
    _forked = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, (_texts_done,))
    _results = _in_order(_forked.submit(_work, function, job) for job in jobs)


def _next_result(is_last: bool) -> Any:
    result = next(_results).result()
    if is_last:
        _forked.shutdown()
    return result


def cpu_count() -> int:
    # Slow to import, and needed neither by a worker nor by an ingest that finds nothing new.
    import joblib

    return int(joblib.cpu_count())


def _leave_unreachable_folder() -> None:
    """A new process starts by entering this one's folder, which under `sudo -u` is often another user's."""
    try:
        os.chdir(Path.cwd())
    except OSError:
        os.chdir("/")


class Workers:
    """Processes for one run of jobs."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def expect(self, input_bytes: int) -> None:
        """While a large input is read, one process loads the models. The workers are then forked from it."""
        if _CAN_FORK and not self._pool and input_bytes >= _BYTES_WORTH_WORKERS and self._cores > 1:
            try:
                self._start(1).submit(_get_ready)
            except (OSError, BrokenProcessPool):
                # It is no fault of the file being read, and `run` will meet it again.
                self.close()

    @cached_property
    def _cores(self) -> int:
        return min(cpu_count(), _MOST_WORKERS)

    def _start(self, count: int) -> ProcessPoolExecutor:
        _leave_unreachable_folder()
        context = multiprocessing.get_context("spawn")
        self._done = context.Value("q")
        self._pool = ProcessPoolExecutor(count, context, _start_worker, (self._done,))
        return self._pool

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            for process in multiprocessing.active_children():
                process.kill()
            pool.shutdown(cancel_futures=True)

    def run(
        self,
        function: Callable[[Job, Advance], list[Result]],
        jobs: Sequence[Job],
        report: Callable[[int], None],
    ) -> Generator[Result, None, None]:
        """The results of all the jobs, one after another."""
        count = min(self._cores, len(jobs) // _JOBS_WORTH_A_WORKER)
        if not jobs or (not self._pool and count < 2):
            yield from _run_here(function, jobs, report)
            return
        try:
            for future in _in_order(self._submitted(function, jobs, count)):
                while not wait([future], timeout=0.2).done:
                    report(self._done.get_obj().value)
                yield from future.result() or ()
        except BrokenProcessPool as error:
            raise Refusal(
                "A mining process was killed, perhaps for lack of memory. Run the command again."
            ) from error
        finally:
            self.close()

    def _submitted(
        self, function: Callable[[Job, Advance], list[Result]], jobs: Sequence[Job], count: int
    ) -> Iterator[Future[Any]]:
        """Each future gives a job's results, or None."""
        if ready := self._pool:
            yield ready.submit(_fork_workers, function, jobs, min(self._cores, len(jobs)))
            yield from (ready.submit(_next_result, not left) for left in reversed(range(len(jobs))))
        else:
            pool = self._start(count)
            yield from (pool.submit(_work, function, job) for job in jobs)


def _run_here(
    function: Callable[[Job, Advance], list[Result]], jobs: Sequence[Job], report: Callable[[int], None]
) -> Iterator[Result]:
    done = 0

    def advance(texts: int) -> None:
        nonlocal done
        done += texts
        report(done)

    for job in jobs:
        yield from _work(function, job, advance)
