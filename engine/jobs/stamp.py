"""Tells, without mining, whether the index is what mining would build now."""

import hashlib
from pathlib import Path

from storage.corpus import Corpus
from storage.folder import DataFolder
from storage.index import intact_stamp
from storage.users.contributions import edition
from storage.users.fixes import NEEDS_REBUILD, all_fixes


def digest(*inputs: object) -> str:
    return hashlib.blake2b(ascii(inputs).encode(), digest_size=16).hexdigest()


def release() -> str:
    """The installed files rather than a version number, which an install from git does not change."""
    files = (path for path in Path(__file__).parents[1].rglob("*.*") if path.parent.name != "__pycache__")
    return digest(sorted((path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in files))


def current_stamp(folder: DataFolder) -> str:
    fixes = [fix._replace(id=0) for fix in all_fixes(folder) if fix.kind in NEEDS_REBUILD]
    with Corpus.open(folder) as corpus:
        return digest(corpus.revision, corpus.mining_options, fixes, edition(folder), release())


def index_is_current(folder: DataFolder) -> bool:
    return intact_stamp(folder) == current_stamp(folder)
