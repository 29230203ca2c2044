"""Cuts a folder's reviews into words. Prints the seconds spent in `jieba.lcut` alone."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import jieba

from benchmarks.inputs import native


def main(source: Path) -> None:
    texts = [review["text"] for review in native.reviews(source)]
    with TemporaryDirectory() as jieba.dt.tmp_dir:
        jieba.initialize()
    start = time.perf_counter()
    for text in texts:
        jieba.lcut(text)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
