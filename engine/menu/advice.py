"""What to order from a menu, what to leave, and whose menu it is."""

from collections.abc import Callable, Mapping, Sequence

from engine.menu.items import MenuItem
from engine.menu.matching import matches
from engine.menu.page import Advice, Entry
from engine.model import Dish

MOST_TO_ORDER = 6
_FEWEST_SHARED, _PLENTY_SHARED = 2, 6
_LEAST_SHARE = 0.15
_CLEAR_LEAD = 1.5


def _against_diet(item: MenuItem, allows: Callable[[Dish], bool]) -> Advice | None:
    printed = f"{item.entry.name}, {item.entry.description}"
    # Judged first by what it holds, with every doubt in its favour.
    plain = Dish(printed, 0, 0, holds=item.facts.holds, may_hold=item.other_meats, gloss=item.gloss)
    if not allows(plain._replace(vegetarian=not item.other_meats)):
        return "breaks_diet"
    whole = (item.dish or Dish(printed, 0, 0))._replace(name=printed, **item.facts._asdict())
    return None if allows(whole) else "may_break_diet"


def advise(items: Sequence[MenuItem], allows: Callable[[Dish], bool]) -> list[Advice | None]:
    """For each item. The diet comes before any praise, and a dish that is listed twice is offered once."""
    advice = [
        _against_diet(item, allows) or ("skip" if item.dish and item.dish.skip else None) for item in items
    ]
    liked: dict[Dish, int] = {}
    for number, item in enumerate(items):
        if not advice[number] and item.dish and item.dish.recommended:
            liked.setdefault(item.dish, number)
    for dish in sorted(liked, key=lambda dish: -dish.best)[:MOST_TO_ORDER]:
        advice[liked[dish]] = "order"
    return advice


def shared_dishes(entries: Sequence[Entry], dishes: Sequence[Dish]) -> int:
    return len({match.dish.name for match in matches([entry.name for entry in entries], dishes) if match})


def clear_fit(shared: Mapping[str, int], entries: int) -> str | None:
    """The place, of those with their `shared_dishes`, that has enough and far more than any other."""
    most, next_most, *_ = sorted([*shared.values(), 0, 0], reverse=True)
    enough = min(max(_FEWEST_SHARED, _LEAST_SHARE * entries), _PLENTY_SHARED)
    return max(shared, key=shared.__getitem__) if most >= enough and most > _CLEAR_LEAD * next_most else None
