"""Gathers one place's mentions into the things that one can order there."""

from engine.mining.dishes.gathering import gather_dishes
from engine.mining.dishes.group import Dish, overlap

__all__ = ["Dish", "gather_dishes", "overlap"]
