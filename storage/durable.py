"""Puts a finished file in place."""

import os
from pathlib import Path


def replace_durably(draft: Path, target: Path) -> None:
    # Without the sync, a power cut could leave the new name on a file that never reached the disk.
    if draft.is_file():
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
    draft.replace(target)
