"""What a message asks for, once it has been parsed."""

from typing import Literal, NamedTuple

from engine.food.concept_phrases import NAMED
from engine.food.concepts import concepts, lineage
from engine.food.sorts import shipped_sorter
from engine.geometry import Position
from engine.language.folding import fold
from engine.language.measures import Measure
from engine.model import Filters
from engine.search.diet import DIET_CONCEPTS, NO_DIET, Diet

Act = Literal["find", "place", "compare", "define", "greet", "diet", "thank", "help", "link", "unknown"]
"""To find places; to ask about one, or choose among several; to ask what a dish is; or none of these.

"Diet" asks what is known of the diner's. A "link" is one without coordinates. It is never fetched.
"""
SMALL_TALK = ("greet", "thank", "help", "diet", "unknown")
Question = Literal["order", "avoid", "dish", "trait", "hours", "price", "address", "menu", "worth"]
"""About a place: what to order or avoid, how a dish or a trait (the wait, say) is there, and so on."""
ABOUT_PRICE = ("cheap", "value", "moderate", "pricey", "upscale")
"""Concepts."""
SLIGHT = 0.5
"""A wish that weighs less than this is no reason to pass a place over."""
_OUTINGS = ("date", "romantic", "celebration", "upscale", "michelin", "view", "rooftop", "waterfront")
_HURRIED_M, _ERRAND_M, _TRIP_M = 700, 1400, 2200
Preference = Literal["closer", "further", "cheaper"]
Senses = tuple[tuple[str, float], ...]
"""Concepts that some words may mean, each with how surely, the likeliest first."""


class Street(NamedTuple):
    """Or anything else with a name to search around. Typed coordinates have no name."""

    name: str
    position: Position
    is_rough: bool = False
    """Only a review or two tell where it is."""
    is_loose: bool = False
    """It was named for an earlier request, so it is only where to start from."""


class Term(NamedTuple):
    """One thing that is wanted, or ruled out."""

    kind: Literal["dish", "concept", "words"]
    """A dish's name; a trait or a kind of place; or words to look for by their meaning."""
    value: str
    """A concept's key, or else the same as the label."""
    label: str
    """The diner's own words for it, with the spelling put right."""
    senses: Senses = ()
    """A dish may have some too: a place can be known for pizza."""
    details: tuple[str, ...] = ()
    """Words said of a dish, which a kind of it may have in its name: "mushroom", 清燉."""

    @property
    def is_named(self) -> bool:
        """Its concept is said in so many words, and not inferred."""
        return any(sureness == 1 for _, sureness in self.senses)

    @property
    def is_food(self) -> bool:
        return self.kind == "dish" or (self.kind == "concept" and concepts()[self.value].is_food)

    @property
    def is_slight(self) -> bool:
        """Nearly any restaurant will do for dinner, or with friends."""
        return self.kind == "concept" and concepts()[self.value].weight < SLIGHT

    @property
    def is_usual(self) -> bool:
        return self.is_slight or (self.kind == "concept" and concepts()[self.value].is_usual)

    @property
    def is_occasion(self) -> bool:
        return self.kind == "concept" and concepts()[self.value].family == "occasion"

    @property
    def is_mealtime(self) -> bool:
        return self.kind == "concept" and concepts()[self.value].family == "meal"

    @property
    def is_cuisine(self) -> bool:
        return self.kind == "concept" and concepts()[self.value].family == "cuisine"

    @property
    def is_caution(self) -> bool:
        return self.kind == "concept" and concepts()[self.value].family == "caution"

    @property
    def is_diet(self) -> bool:
        return self.kind == "concept" and self.value in DIET_CONCEPTS

    @property
    def is_kind_of_place(self) -> bool:
        return self.is_food and self.kind == "concept" and concepts()[self.value].family != "craving"

    @property
    def is_dish(self) -> bool:
        """Ramen is one, though it is a kind of place too. Indian is not."""
        return concepts()[self.value].is_dish if self.is_kind_of_place else self.is_food and self.is_meal

    @property
    def is_meal(self) -> bool:
        """It says what to eat or where, as pizza and Thai do. "Spicy" only narrows that."""
        if self.kind == "dish" or self.is_kind_of_place or self.value in ("breakfast", "brunch"):
            return True
        sorts = shipped_sorter().sense(self.label).sorts
        return (
            self.is_food
            and not (self.is_diet or self.is_usual)
            and sorts.dish + sorts.family + sorts.kind + sorts.heading + sorts.centrepiece > 0.5
        )


def concept_term(key: str, label: str = "") -> Term:
    return Term("concept", key, label or key, ((key, NAMED),))


class Word(NamedTuple):
    """A word of a question that its answer may be found by."""

    typed: str
    is_food: bool = False
    is_choice: bool = False
    """It is offered instead of the word before it: "thick or thin"."""
    is_joined: bool = False
    """Nothing stands between it and the word before."""
    concept: str = ""
    """The one that it names, whose listed wording then stands for it too."""
    allergens: tuple[str, ...] = ()
    """Those that it names as a whole class, as "nuts" does. Any food that holds one then stands for it."""

    def is_in(self, term: Term) -> bool:
        return fold(self.typed) in fold(term.label)


class Subject(NamedTuple):
    """One thing that is asked about a place."""

    topic: str = ""
    """A key of `engine.food.topics`, if it is one of those."""
    words: tuple[Word, ...] = ()
    """The rest of its clause."""
    phrase: str = ""
    """How the topic was put, folded. A review that puts it the same way is quoted first."""
    measure: Measure | None = None
    """The kind of figure that would answer it."""
    people: float = 0
    """The size of the party, if it gives one."""


class Request(NamedTuple):
    """The empty one asks what is good nearby."""

    act: Act = "find"
    wanted: tuple[Term, ...] = ()
    ruled_out: tuple[Term, ...] = ()
    """Dishes and kinds of place. Ingredients are in the diets."""
    where: Street | None = None
    """To search around instead of the diner's position. The diner has not moved, unless `moves`."""
    moves: bool = False
    """The message says where the diner is, as bare coordinates or "I'm on Oak Street" do."""
    unplaced: str = ""
    """Words that seem to name somewhere that the index does not know. A geocoder might."""
    places: tuple[str, ...] = ()
    """The keys of the places asked about, likeliest first. Several under "place" are namesakes."""
    question: Question = "order"
    subjects: tuple[Subject, ...] = ()
    """What to look for in those places' reviews."""
    filters: Filters = Filters()
    """Those that were typed."""
    prefer: Preference | None = None
    passed_over: tuple[str, ...] = ()
    """The keys of places already offered, after "something else"."""
    like: str = ""
    """The key of a place, for "somewhere like that". It is turned into wishes before the search."""
    to_beat: tuple[str, ...] = ()
    """The keys of the places that were not cheap enough."""
    diet: Diet = NO_DIET
    """A passing exclusion, or a companion's diet. It holds for the conversation."""
    own_diet: Diet = NO_DIET
    """What the diner says of themselves in this message. It lasts."""
    lifted: Diet = NO_DIET
    """What this message takes back: "I eat meat again"."""
    corrected: bool = False
    """A label is not spelt as it was typed."""
    follows: bool = False
    """It is the last request, changed."""

    @property
    def keeps_to_an_area(self) -> bool:
        return bool(self.where and not (self.moves or self.where.is_loose))

    @property
    def reach_m(self) -> int:
        """How far people go without a thought: furthest for a certain food or a night out."""
        if any(term.value == "quick" for term in self.wanted):
            return _HURRIED_M
        is_special = any(term.is_meal or term.value in _OUTINGS for term in self.wanted)
        return _TRIP_M if is_special else _ERRAND_M

    @property
    def avoided(self) -> tuple[Term, ...]:
        """What is ruled out, and what a wish avoids: nobody who wants nothing greasy wants fries."""
        wished = [term.value for term in self.wanted if term.kind == "concept"]
        kinds = {kind for key in wished for kind in concepts()[key].avoids}
        is_asked_for = any(term.kind == "dish" for term in self.wanted) or any(
            kinds.intersection(lineage(key)) for key in wished
        )
        implied = (concept_term(kind) for kind in sorted(kinds))
        return self.ruled_out if is_asked_for else (*self.ruled_out, *implied)

    @property
    def is_worth_a_trip(self) -> bool:
        return self.reach_m > _HURRIED_M and not all(term.is_usual for term in self.wanted)


def narrowed(filters: Filters, further: Filters) -> Filters:
    return Filters._make(later or earlier for earlier, later in zip(filters, further, strict=True))


class Context(NamedTuple):
    """What a message may refer to."""

    last: Request | None = None
    shown: tuple[str, ...] = ()
    """The keys of the places in the last list, from its number 1 to the end of the page in view."""
    place: str | None = None
    """The key of the place last opened or asked about, if that came after the list."""
    offered: tuple[str, ...] = ()
    """The keys of the places shown for the last search, if a comparison has since taken their place."""
