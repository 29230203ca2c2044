"""How a dish may come to the table, by its name: raw, hot with chilli, garlicky, sweet or starchy."""

from functools import cache

from engine.food.concept_phrases import foods_in, kinds_in
from engine.food.facts.cues import says
from engine.food.facts.lexicon import FLESH, MEAT, terms_of
from engine.language.terms import word_list
from engine.model import Dish

_SEAFOOD = FLESH - MEAT
_GARLICKY = frozenset(
    {
        "mediterranean",
        "indian",
        "korean",
        "southeast_asian",
        "sichuan",
        "cajun",
        "spanish",
        "latin",
        "african",
    }
    | {"curry", "pasta", "stir_fry", "dumplings", "garlic"}
)
"""Kinds of dish that start from garlic and onion."""


@cache
def hiding() -> dict[str, tuple[list[str], list[str]]]:
    """For a thing such as coconut, the dishes that usually have it unsaid, and those of them that do not."""
    rows = word_list("hidden.tsv", "engine.food.facts")
    return {thing: (usual.split(", "), spared.split(", ")) for thing, usual, spared in rows}


def may_be_raw(dish: Dish) -> bool:
    """Seafood counts as raw until its name shows that it is cooked: "hamachi" is, and "hamachi taco" not."""
    if says(dish.name, "raw"):
        return True
    terms = terms_of(dish.name)
    kinds = [term for term in terms if term.role in ("dish", "open")]
    has_seafood = any(term.holds & _SEAFOOD and term.role == "filling" for term in terms) or (
        "fish" in dish.holds and any("fish" in term.usually for term in kinds)
    )
    is_cooked = says(dish.name, "cooked") or (bool(kinds) and not says(dish.name, "cold"))
    return has_seafood and not is_cooked


def may_be_spicy(dish: Dish) -> bool:
    return "spicy" in foods_in(dish.name) or says(dish.name, "spicy")


def may_be_garlicky(dish: Dish) -> bool:
    """Nearly any savoury dish may have met garlic or onion. These are made with them."""
    is_of_the_kind = not _GARLICKY.isdisjoint(kinds_in(dish.name)) or says(dish.name, "garlicky")
    return is_of_the_kind and "allium" in dish.may_hold


def may_be_sweet(dish: Dish) -> bool:
    """A drink counts as sweet until its name shows that it is not."""
    if dish.course != "drink":
        return dish.course == "dessert" or says(dish.name, "sugared")
    terms = terms_of(dish.name)
    is_mixed = any(term.role in ("produce", "unknown") or term.holds - {"alcohol"} for term in terms)
    return is_mixed or says(dish.name, "sweetened") or not says(dish.name, "unsweetened")


def may_be_starchy(dish: Dish) -> bool:
    """Beside soy, gluten may be no more than the sauce's."""
    flour = (term for term in terms_of(dish.name) if "gluten" in term.holds and "soy" not in term.holds)
    return may_be_sweet(dish) or any(flour) or says(dish.name, "starchy")
