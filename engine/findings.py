"""What mining hands to the index."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storage.records import Place

MealTime = Literal["breakfast", "lunch", "afternoon", "dinner", "late_night"]
Caution = Literal["queue", "cash_only", "book_ahead"]
Point = tuple[float, float]


class Quote(NamedTuple):
    text: str
    """Short plain text. Empty when the review can be linked but is not fit to quote."""
    praises: bool
    url: str | None = None
    date: datetime.date | None = None
    from_post: bool = False


class Landmark(NamedTuple):
    """A praise or complaint word in a place's dish landscape."""

    word: str
    praises: bool
    point: Point


class DishFindings(NamedTuple):
    name: str
    reviews: int
    """Distinct texts that name it. `praised` and `complained` count among these."""
    best: float
    """0 to 1."""
    spellings: tuple[str, ...] = ()
    """The other names merged into it, as written."""
    praised: int = 0
    complained: int = 0
    gem: float = 0.0
    """Above 0 for a dish that few name and nearly all of them love; higher is better."""
    average: float = 0.0
    nearest: float = 0.0
    custom: float = 0.0
    """The embedding paper's S(d), as are `average` and `nearest`; 0 where a dish has no vector."""
    recommended: bool = True
    skip: bool = False
    """Strong evidence against it."""
    on_menu: bool = False
    vegetarian: bool = False
    """Its name says so in as many words."""
    descriptors: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    """Best first, praise before complaints."""
    related: tuple[str, ...] = ()
    """Names of dishes, at any place, that lie near it in the embedding."""
    point: Point | None = None
    """Where it stands among the place's landmarks, each axis from 0 to 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaceFindings:
    place: Place
    hotness: int = 0
    """Distinct texts about it."""
    praise: float = 0.5
    """0 to 1: how much its writers like it, drawn toward the middle when they are few."""
    stars: float | None = None
    newest: datetime.date | None = None
    """The date of its newest text."""
    horizon: datetime.date | None = None
    """The newest plausible date in its area, from which ages are measured."""
    recent_texts: int = 0
    """Texts in the 180 days up to `horizon`."""
    rising: float = 0.0
    """Above 0 when those days brought clearly more texts than its own past predicts; higher is faster."""
    meal_times: tuple[MealTime, ...] = ()
    cautions: tuple[Caution, ...] = ()
    dishes: tuple[DishFindings, ...] = ()
    """Ordered by `best`."""
    landmarks: tuple[Landmark, ...] = ()
