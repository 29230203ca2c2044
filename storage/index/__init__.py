"""index.db: derived from the corpus, written beside the old one, swapped by rename, and only ever read."""

from storage.index.file import IndexOutdated, IndexUnavailable, clear_leftovers, intact_stamp, kept_blob

__all__ = ["IndexOutdated", "IndexUnavailable", "clear_leftovers", "intact_stamp", "kept_blob"]
