"""Puts a name's terms together: what they add, what they replace and what they rule out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast, get_args

from engine.food.facts.lexicon import CONTENTS, EVERYTHING, FLESH, NOTHING, Contents, Term
from engine.model import Course, Facts, Ingredient

_KINDS = ("dish", "open")
_INGREDIENTS: Contents = frozenset(get_args(Ingredient))
_MOCK_MEAT: Contents = frozenset({"soy", "gluten"})
_MOCK_DAIRY: Contents = frozenset({"soy", "tree_nut"})
_HALAL_MEATS: Contents = frozenset({"beef", "lamb", "poultry"})
_FROM_ANIMALS: Contents = frozenset({"egg", "dairy", "honey"})
UNSAID: Contents = frozenset({"dairy", "gluten", "soy"})
"""How "halibut" or 豆苗 is cooked goes unsaid: in butter, flour or soy sauce, as likely as not."""


class Recipe(NamedTuple):
    course: Course | None
    holds: Contents
    may_hold: Contents
    ruled_out: Contents = NOTHING
    """By the name itself, for the whole dish."""
    is_known: bool = True
    """False when the name does not say what kind of food it is."""
    is_listed: bool = False
    """The whole name is one dish of the lexicon."""

    @property
    def is_savoury(self) -> bool:
        return self.course not in ("dessert", "drink")

    def adding(self, holds: Contents, may_hold: Contents = NOTHING) -> "Recipe":
        holds, may_hold = self.holds | (holds - self.ruled_out), self.may_hold | (may_hold - self.ruled_out)
        return Recipe(self.course, holds, may_hold, self.ruled_out, self.is_known, self.is_listed)

    def without(self, contents: Contents) -> "Recipe":
        return self._replace(
            holds=self.holds - contents,
            may_hold=self.may_hold - contents,
            ruled_out=self.ruled_out | contents,
        )

    def as_mock(self, is_vegan: bool) -> "Recipe":
        """As a vegetarian or vegan kitchen makes it."""
        recipe = self.without(FLESH).adding(NOTHING, _MOCK_MEAT if self.holds & FLESH else NOTHING)
        if not is_vegan:
            return recipe
        return recipe.without(_FROM_ANIMALS).adding(
            NOTHING, _MOCK_DAIRY if "dairy" in self.holds else NOTHING
        )

    def without_pork(self) -> "Recipe":
        """As a kitchen that calls itself halal makes it: with another meat, and no dash of wine."""
        others = (
            _HALAL_MEATS
            if "pork" in self.holds | self.may_hold and not self.holds & _HALAL_MEATS
            else NOTHING
        )
        recipe = self.without(frozenset({"pork"})).adding(NOTHING, others)
        return recipe._replace(may_hold=recipe.may_hold - {"alcohol", "other_meat"})

    def facts(self) -> Facts:
        holds = self.holds & _INGREDIENTS
        may_hold = (self.holds | self.may_hold) - holds
        return Facts(
            self.course or "main",
            cast("tuple[Ingredient, ...]", tuple(filter(holds.__contains__, CONTENTS))),
            tuple(filter(may_hold.__contains__, CONTENTS)),
            False if self.holds & FLESH else None if may_hold & FLESH else True,
        )


def _union(sets: Iterable[Contents]) -> Contents:
    return NOTHING.union(*sets)


def _fills(term: Term, kind: Term) -> bool:
    if term.role in ("filling", "vegetables") or (term.role == "dish" and term.holds & FLESH):
        return True
    # Fruit and sweets do not make a savoury dish meatless: 鳳梨炒飯 has ham in it.
    is_savoury = term.course in ("main", "starter", "side")
    # Nor does the bread or rice that a meal comes in or on: a pita wrap has something else inside.
    if (term.role, term.course, kind.course) == ("dish", "side", "main") and not kind.usually:
        return False
    return (
        kind.role == "open" and term.role in ("produce", "dish") and is_savoury and term.holds != {"allium"}
    )


def _filled(clause: Sequence[Term], others: Sequence[Term]) -> Iterator[Term]:
    """Each term with its usual filling settled: kept, or replaced by one that the name gives."""
    has_flesh = any((term.holds | term.usually) & FLESH for term in (*clause, *others) if term.role != "dish")
    is_meatless = not has_flesh and any(term.role == "vegetables" for term in clause)
    for number, term in enumerate(clause):
        before = clause[:number]
        fillings = [other for other in (*before, *clause[number + 1 :]) if other.role == "filling"]
        if term.role not in _KINDS:
            # 牛肉腸 is no pork sausage, but "pork and beef" is both.
            # The 腩 of 魚頭腩 is still the fish's.
            owners = [
                other for other in before if other.role != "filling" or other.holds or not other.usually
            ]
            neighbours = [other for other in owners[-1:] if other.role == "filling" and other.holds & FLESH]
            keeps_usual = keeps_doubt = not neighbours
        else:
            keeps_usual = not is_meatless and not any(_fills(other, term) for other in (*before, *fillings))
            keeps_doubt = keeps_usual and not any(
                other.holds & FLESH for other in (*before, *others) if other.role == "filling"
            )
            keeps_doubt &= not (term.role == "open" and any(other.usually for other in before))
        may_hold = term.may_hold - FLESH if is_meatless and term.role in _KINDS else term.may_hold
        yield term._replace(
            holds=term.holds | term.usually if keeps_usual else term.holds,
            may_hold=may_hold | term.perhaps if keeps_doubt else may_hold,
        )


def _is_beside_meatless(terms: Sequence[Term]) -> bool:
    """In 蝦仁素雜菜 or "chicken vegetarian noodles", the word speaks only of the food after it."""
    last = max((number for number, term in enumerate(terms) if term.role == "without"), default=len(terms))
    return any(term.course for term in terms[last:])


def _stripped(clause: Iterable[Term]) -> Iterator[Term]:
    """ "Vegan chicken" holds none. "Chicken curry, vegan" may be an option, so its chicken stays in doubt."""
    terms = list(clause)
    if all(term.role != "without" for term in terms):
        yield from terms
        return
    for number, term in enumerate(terms):
        if term.role != "without":
            ahead = _union(other.holds for other in terms[:number] if other.role == "without")
            behind = _union(other.holds for other in terms[number:] if other.role == "without")
            if term.role == "filling" and _is_beside_meatless(terms[number:]):
                behind -= FLESH
            doubted = term.holds & behind if term.role == "filling" else NOTHING
            mock = _MOCK_MEAT if term.holds & FLESH & (ahead | behind) else NOTHING
            may_hold = ((term.may_hold | mock) - behind) | doubted
            yield term._replace(holds=term.holds - ahead - behind, may_hold=may_hold - ahead)


def _course(clause: Sequence[Term]) -> Course | None:
    kinds = [term for term in clause if term.role in _KINDS]
    fillings = [term for term in clause if term.role == "filling"]
    courses = [term.course for term in kinds or fillings or clause if term.course]
    # Beer chicken and coffee ribs are no drinks.
    has_flesh = any((term.holds | term.usually) & FLESH for term in fillings)
    if has_flesh and courses[-1] in ("drink", "dessert", "side"):
        return "main"
    return courses[-1] if courses else None


@lru_cache(1 << 12)
def recipe_of(terms: tuple[Term, ...]) -> Recipe:
    clauses = [list(run) for is_joint, run in groupby(terms, lambda t: t.role == "joint") if not is_joint]
    # "Pad thai, vegan" is one clause.
    while len(clauses) > 1 and all(term.role == "without" for term in clauses[-1]):
        clauses[-2:] = [clauses[-2] + clauses[-1]]
    settled: list[Term] = []
    for clause in clauses:
        others = [term for other in clauses if other is not clause for term in other]
        settled += _stripped(_filled(clause, others))
    ruled_out = EVERYTHING if clauses else NOTHING
    for clause in clauses:
        ruled_out &= _union(term.holds for term in clause if term.role == "without")

    course = next(filter(None, map(_course, clauses)), None)
    holds, may_hold = _union(term.holds for term in settled), _union(term.may_hold for term in settled)
    ruled_out -= holds
    if course in ("dessert", "drink"):
        # Thai tea has no fish sauce in it.
        may_hold -= _union(term.may_hold for term in terms if term.role == "extra") & (FLESH - {"other_meat"})
    has_kind = any(term.role in _KINDS for term in terms)
    # With no kind of dish named, a strange word may be the dish itself: "chicken yassa".
    is_known = has_kind or (course is not None and all(t.role != "unknown" for t in terms))
    recipe = Recipe(course, holds, may_hold, ruled_out, is_known, has_kind and len(terms) == 1)
    return recipe if has_kind else recipe.adding(NOTHING, UNSAID)
