"""Reads a restaurant's guest book:

GUESTBOOK Little Lantern | 37.7601 | -122.4150
2024-05-01 | 5 | The pork dumplings were wonderful.
"""

from collections.abc import Iterator

from engine.sources import Document, Item, Place, Problem, Review, checked


class Guestbook:
    name = "guest book"
    namespace = None

    def recognises(self, document: Document) -> bool:
        return document.start.startswith("GUESTBOOK ")

    def read(self, document: Document) -> Iterator[Item]:
        lines = document.lines()
        name, lat, lon = next(lines).removeprefix("GUESTBOOK ").split("|")
        place = Place(name=name, lat=lat, lon=lon)
        yield place
        for number, line in enumerate(lines, 2):
            match line.split("|", 2):
                case [date, stars, text]:
                    yield from checked(
                        Review, number, place=place.identity, text=text, stars=stars, date=date
                    )
                case _:
                    yield Problem(number, "expected DATE | STARS | TEXT")
