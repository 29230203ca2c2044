"""Turns findings into index.db, working out beforehand whatever a search would otherwise have to."""

from engine.indexing.builder import IndexBuilder

__all__ = ["IndexBuilder"]
