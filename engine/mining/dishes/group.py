"""A dish and the names that it goes by."""

from collections import Counter
from dataclasses import dataclass, field

from engine.mining.lang import Language, Parts
from engine.mining.mentions import Mention


def is_within(short: Parts, long: Parts) -> bool:
    """Whether `long` holds the parts of `short` in order, and more."""
    rest = iter(long)
    return len(short) < len(long) and all(part in rest for part in short)


@dataclass(eq=False, slots=True)
class Dish:
    parts: Parts
    language: Language
    mentions: list[Mention] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    menu_item: str | None = None
    name: str = ""
    breadth: float = 0.0
    """0 for one item. Toward 1 for a name like "pizza", whose kinds diners name more often than they do it."""

    def texts(self) -> int:
        return len({mention.document for mention in self.mentions})

    def absorb(self, other: "Dish") -> None:
        self.mentions += other.mentions
        self.spellings += other.spellings
        self.menu_item = self.menu_item or other.menu_item
        other.mentions, other.spellings, other.menu_item = [], Counter(), None


def overlap(first: Dish, second: Dish) -> bool:
    """Whether a diner who reads both names may take them for one dish, like "curry" and "katsu curry"."""
    one, other = first.language.parts(first.name), second.language.parts(second.name)
    return (
        is_within(one, other)
        or is_within(other, one)
        or is_within(first.parts, second.parts)
        or is_within(second.parts, first.parts)
    )
