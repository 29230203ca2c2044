"""The question that one message answers."""

from typing import Literal, NamedTuple

from engine.search import Craving, Filters, Position, Sort, Street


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

    def about(self, meaning: Position | Street | Craving) -> "Search":
        """With what typed words turned out to mean: a where, a dish, or both."""
        match meaning:
            case Position():
                return Search("near", meaning, filters=self.filters)
            case Street():
                return Search("near", meaning.position, filters=self.filters, landmark=meaning.name)
            case _:
                where = self.about(meaning.near) if meaning.near else self
                return where._replace(kind="dish", text=meaning.text)
