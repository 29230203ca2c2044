"""Feeds the corpus to mining, batch by batch, and files the findings. It loads the mining libraries."""

from engine.rebuild.index import rebuild

__all__ = ["rebuild"]
