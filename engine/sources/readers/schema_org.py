"""Reads restaurants, menus, reviews and articles out of schema.org JSON-LD."""

import html
from collections.abc import Callable, Iterator
from typing import Any

from engine.sources import categories, fields, hours
from engine.sources.readers.rows import Fields, dig, joined, listed
from engine.sources.records import Dish, Item, Place, Review, checked

EATING_PLACES = frozenset(
    {"Restaurant", "FoodEstablishment", "CafeOrCoffeeShop", "FastFoodRestaurant", "Bakery", "BarOrPub"}
    | {"IceCreamShop", "Brewery", "Winery"}
)
ARTICLES = frozenset({"BlogPosting", "Article", "NewsArticle"})
_DEEPEST = 30


def types(node: Any) -> set[str]:
    names = listed(dig(node, "@type"))
    return {str(name).rpartition("/")[2].rpartition(":")[2] for name in names}


def nodes(value: Any, depth: int = 0) -> Iterator[Fields]:
    """Every object, however it is wrapped: in `@graph`, a list or another object."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list) and depth < _DEEPEST:
        for child in value.values() if isinstance(value, dict) else value:
            yield from nodes(child, depth + 1)


def _text(value: Any) -> Any:
    value = next(iter(listed(value)), None)
    value = value.get("@value") or value.get("name") if isinstance(value, dict) else value
    return html.unescape(value) if isinstance(value, str) else value


class Graph:
    def __init__(self, data: Any, page: str | None = None, complete: Callable[[str], str] = str) -> None:
        """`complete` gives the whole of a text that the data cuts short."""
        self._nodes = list(nodes(data))
        self._by_id = {n["@id"]: n for n in sorted(self._nodes, key=len) if isinstance(n.get("@id"), str)}
        self._page, self._complete = page, complete

    def _resolved(self, value: Any) -> list[Fields]:
        found = (node for node in listed(value) if isinstance(node, dict))
        return [self._by_id.get(str(node.get("@id")), node) for node in found]

    def of_type(self, wanted: frozenset[str]) -> list[Fields]:
        return [node for node in self._nodes if types(node) & wanted]

    def items(self, line: int | None) -> Iterator[Item]:
        about: dict[int, list[Fields]] = {}
        for review in self.of_type(frozenset({"Review", "CriticReview", "UserReview"})):
            for subject in self._resolved(review.get("itemReviewed")):
                about.setdefault(id(subject), []).append(review)
        places = [node for node in self.of_type(EATING_PLACES) if self._resolved(node)[0] is node]
        for node in places:
            reviews = self._resolved(node.get("review") or node.get("reviews")) + about.get(id(node), [])
            if len(places) > 1 and not node.get("name"):
                continue
            *problems, place = self._place(line, node, implied=id(node) in about and "review" not in node)
            yield from (*problems, place)
            if isinstance(place, Place):
                for review in {id(review): review for review in reviews}.values():
                    yield from self._review(line, place, review)
                menus = self._resolved(node.get("hasMenu") or node.get("menu"))
                if not menus and len(places) == 1:
                    menus = self.of_type(frozenset({"Menu"}))
                for name in self._dishes(menus):
                    yield from checked(Dish, line, place=place.identity, name=name)

    def _dishes(self, menus: list[Fields]) -> Iterator[Any]:
        """Sections nest, any part may be a reference, and an item's add-ons are not dishes."""
        pending, seen = list(menus), set()
        while pending:
            if id(part := pending.pop()) in seen:
                continue
            seen.add(id(part))
            pending += self._resolved(part.get("hasMenuSection"))
            items = [part] if "MenuItem" in types(part) else self._resolved(part.get("hasMenuItem"))
            yield from (_text(item.get("name")) for item in items)

    def _place(self, line: int | None, node: Fields, *, implied: bool) -> Iterator[Item]:
        position = next(iter(self._resolved(node.get("geo"))), node)
        address = next(iter(self._resolved(node.get("address"))), None)
        parts = ("streetAddress", "addressLocality", "postalCode")
        cuisines = fields.several(node.get("servesCuisine"))
        rating = node.get("aggregateRating")
        return checked(
            Place,
            line,
            name=_text(node.get("name")),
            other_names=listed(_text(node.get("alternateName"))),
            lat=position.get("latitude"),
            lon=position.get("longitude"),
            address=joined(*(_text(address.get(p)) for p in parts))
            if address
            else _text(node.get("address")),
            url=fields.link(_text(node.get("url")), self._page),
            phone=_text(node.get("telephone")),
            cuisines=cuisines,
            price=node.get("priceRange"),
            hours=node.get("openingHours") or self._hours(node),
            vegetarian=categories.vegetarian(cuisines),
            stated_reviews=dig(rating, "reviewCount") or dig(rating, "ratingCount"),
            implied=implied,
        )

    def _hours(self, node: Fields) -> str | None:
        rules = [r for r in self._resolved(node.get("openingHoursSpecification")) if "validThrough" not in r]
        days = [
            (str(day).rpartition("/")[2], f"{str(rule.get('opens'))[:5]}-{str(rule.get('closes'))[:5]}")
            for rule in rules
            for day in listed(rule.get("dayOfWeek"))
        ]
        # Google's guide has sites write a closed day as 00:00 to 00:00.
        return hours.from_days(sorted(day for day in days if day[1] != "00:00-00:00"))

    def _review(self, line: int | None, place: Place, review: Fields) -> Iterator[Item]:
        text = _text(review.get("reviewBody") or review.get("description"))
        stars, best = dig(review, "reviewRating", "ratingValue"), dig(review, "reviewRating", "bestRating")
        return checked(
            Review,
            line,
            place=place.identity,
            text=self._complete(text) if isinstance(text, str) else text,
            stars=f"{stars}/{str(best).removesuffix('.0')}" if stars and best else stars,
            date=review.get("datePublished"),
            url=fields.link(review.get("url"), self._page, place.url),
        )
