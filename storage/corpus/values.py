"""What goes into the corpus and what comes out."""

import datetime
from collections import Counter
from typing import Literal, NamedTuple

from storage.corpus.schema import Kind
from storage.records import PlaceRef

Exclusion = Literal["not an eating place", "outside the area"]
MADE_UP = "~"
"""Starts the key of a text whose source gave it no id, or none to be trusted."""


class Details(NamedTuple):
    """What one source says of a place. The fields mean what they do in `Place`."""

    name: str
    other_names: tuple[str, ...] = ()
    lat: float | None = None
    lon: float | None = None
    address: str | None = None
    url: str | None = None
    phone: str | None = None
    cuisines: tuple[str, ...] = ()
    price: int | None = None
    hours: str | None = None
    vegetarian: bool | None = None
    closed: bool = False
    stated_reviews: int | None = None
    implied: bool = False
    """Known only as a name beside a review, so a real record of the place takes over."""
    excluded: Exclusion | None = None
    """Why it is not listed. It is stored so that its reviews are not taken for another place's."""


class StoredPlace(NamedTuple):
    ref: PlaceRef
    modified: int
    details: Details


class Menu(NamedTuple):
    modified: int
    dishes: list[str]


class ReviewTotals(NamedTuple):
    reviews: int
    characters: int
    dates: str | None
    """With commas between, which takes a tenth of the memory of a count by day."""

    def days(self) -> dict[datetime.date, int]:
        """How many reviews there are of each day."""
        days = Counter(self.dates.split(",") if self.dates else ())
        return dict(zip(map(datetime.date.fromisoformat, days), days.values(), strict=True))


class Counts(NamedTuple):
    reviews: int
    posts: int

    @property
    def texts(self) -> int:
        return self.reviews + self.posts


class Row(NamedTuple):
    """A record as stored. `kind`, `place` and `key` identify it within a namespace."""

    kind: Kind
    place: str
    key: str
    digest: int
    partial: bool = False
    """An excerpt or a passing mention, which gives way to a full copy of any age."""
    size: int = 0
    date: str | None = None
    stars: float | None = None
    url: str | None = None
    title: str | None = None
    text: str = ""


class Source(NamedTuple):
    id: int
    location: str
    options: str
    """JSON."""
    added: datetime.date
    grew: datetime.date | None
    """When it last brought a new record."""
    problem: str | None
    """Why its last reading failed."""


class File(NamedTuple):
    """A file or a fetched document of a source."""

    id: int
    source: int
    location: str
    namespace: str
    version: str
    """A mark of how it was read, a space, and a mark of its content."""
    note: str | None
    """What its last reading skipped."""
    modified: int
    digest: int
    places: int
    dishes: int
    reviews: int
    posts: int

    @property
    def folder(self) -> str:
        return self.location.rpartition("/")[0]

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.places, self.dishes, self.reviews, self.posts

    @property
    def records(self) -> int:
        return sum(self.counts)


class Overlap(NamedTuple):
    """How the records compare that a file shares, by id, with another file."""

    file: int
    shared: int = 0
    same: int = 0
    """The same name, or the same text."""
    telling: bool = False
    """Some agree too well for chance: an identical record, or two places at the same spots."""
    changed: int = 0
    """Another name at another position, or another text that is not of the same day or title."""
    redated: int = 0
    """Changed, and with another date or title as well."""
    sample_id: str = ""
    displaced: int = 0
    """Places with another name, and known to stand somewhere else."""


class TextMark(NamedTuple):
    """Enough of a stored review or post to know it again."""

    row: int
    key: str
    date: str | None
    words: int
    """A hash of its title and text, good for this process only."""
