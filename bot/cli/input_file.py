"""Opens a file named on the command line the way that an ingest would: in any encoding, packed or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.sources.document import Document
from engine.sources.limits import Unreadable
from engine.sources.options import SourceOptions
from storage.errors import Refusal


@contextmanager
def input_file(path: Path) -> Iterator[Document]:
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Check the path.")
    try:
        yield Document(str(path), lambda: path.open("rb"), path.stat().st_size, SourceOptions())
    except (Unreadable, EOFError, PermissionError) as error:
        raise Refusal(f"{path}: {error}") from error
