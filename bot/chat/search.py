"""The question that one message answers."""

from typing import Literal, NamedTuple

from engine.search import Filters, Position, Sort


class Search(NamedTuple):
    kind: Literal["near", "dish", "hot", "named", "saved"]
    at: Position | None = None
    text: str = ""
    """The dish or restaurant, as typed."""
    filters: Filters = Filters()
    sort: Sort = "best"
    page: int = 0
    landmark: str = ""
    """What `at` is called, when the diner named a street or a venue."""
    geocoded: bool = False
