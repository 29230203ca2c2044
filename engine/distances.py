"""Distances on the globe, for merging places and for search alike."""

import math

METRES_PER_DEGREE = 111_195.0


def metres_between(a: tuple[float, float], b: tuple[float, float]) -> float:
    """Along the great circle. geopy's costs ten times as much a pair, and a sixth of a second to import."""
    north, east = math.radians(b[0] - a[0]), math.radians(b[1] - a[1])
    squeeze = math.cos(math.radians(a[0])) * math.cos(math.radians(b[0]))
    chord = math.sin(north / 2) ** 2 + squeeze * math.sin(east / 2) ** 2
    return math.degrees(2 * math.asin(min(1.0, math.sqrt(chord)))) * METRES_PER_DEGREE
