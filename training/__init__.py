"""Rebuilds the shipped taggers. See docs/training.md."""
