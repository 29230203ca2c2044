"""One ingest at a time, across processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from storage.errors import Refusal
from storage.folder import DataFolder


class IngestBusy(Refusal):
    """Another process is changing the corpus."""


@contextmanager
def ingest_lock(folder: DataFolder) -> Iterator[None]:
    """The system releases the lock when its holder dies, so none is ever left behind."""
    folder.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder.root / "ingest.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise IngestBusy(
            f"Another ingest is already running on {folder.root}. Wait for it to finish."
        ) from None
    try:
        yield
    finally:
        lock.release()
