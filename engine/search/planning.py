"""Turns a request into the searches to try, from all that it asks for down to none of it."""

from collections.abc import AsyncIterator, Sequence
from itertools import pairwise

from engine.food.concept_phrases import NAMED, tokens_of
from engine.food.concepts import concepts
from engine.food.meaning import known_wishes, named_concepts
from engine.geometry import Position
from engine.language import language_of_name
from engine.language.folding import fold
from engine.model import Filters
from engine.search import areas, matching
from engine.search.catalogue import Catalogue
from engine.search.matching import SAME_KIND, Wanted
from engine.search.parsing.details import is_dish_name
from engine.search.parsing.features import whole_words
from engine.search.parsing.readings import foodness
from engine.search.parsing.sentence import Sentence
from engine.search.ranking import Order
from engine.search.request import ABOUT_PRICE, Request, Term, concept_term, narrowed
from engine.search.retrieval import Search
from engine.search.values import Gap

_CHEAP_LEVEL = 2


async def applied_filters(
    catalogue: Catalogue, request: Request, at: Position | None, chosen: Filters
) -> tuple[Filters, tuple[Gap, ...]]:
    """With those that were typed, less any that the data cannot answer there."""
    filters = narrowed(chosen, request.filters)
    asks_price = any(term.value in ABOUT_PRICE for term in (*request.wanted, *request.ruled_out))
    gaps: list[Gap] = ["place"] if request.unplaced else []
    if request.where and request.where.is_rough:
        gaps.append("rough")
    asks_hours = filters.open_now or any(term.value == "late_night" for term in request.wanted)
    if asks_price or asks_hours:
        offer = await areas.offer(catalogue, at)
        if asks_price and not offer.prices:
            gaps.append("price")
        elif not filters.price and any(term.value == "cheap" for term in request.wanted):
            filters = filters._replace(price=_CHEAP_LEVEL)
        if asks_hours and not offer.open_now:
            gaps.append("hours")
            filters = filters._replace(open_now=False)
    return filters, tuple(gaps)


async def resolved(catalogue: Catalogue, wanted: Sequence[Term]) -> dict[Term, Wanted]:
    """The dishes among the terms that the index has."""
    dishes = [term for term in wanted if term.kind == "dish"]
    found = [await matching.understand(catalogue, term.value) for term in dishes]
    return {term: dish for term, dish in zip(dishes, found, strict=True) if dish}


async def _head(catalogue: Catalogue, term: Term) -> Term:
    """Ramen, for "lamb ramen": the longest ending of the name that is a dish itself, as "thai" is not."""
    sentence = Sentence(term.value if term.kind == "dish" else "")
    # 肉飯 is no kind of 滷肉飯, which is one word.
    words = pairwise(zip(whole_words(sentence), sentence.tokens, strict=True))
    starts = [token.start for (before, _), (word, token) in words if word != before or not word]
    endings = [name for start in starts if len(name := term.value[start:]) > 1 and is_dish_name(name)]
    endings = [name for name in endings if language_of_name(name).split(name.partition(" ")[0])]
    for name, wanted in zip(endings, await matching.as_typed(catalogue, endings), strict=True):
        if wanted:
            return Term("dish", name, name)
    return term


def _by_meaning(term: Term) -> Term:
    if term.kind != "dish":
        return term
    # What a name ends in says most: "melted cheese" is cheese.
    ending = tuple((sense.concept, sense.strength) for sense in known_wishes(term.value)[-1:])
    if senses := term.senses or ending:
        # The concept's name is the label, so that Thai places are not headed "pad thai".
        return Term("concept", senses[0][0], senses[0][0], senses)
    return term._replace(kind="words", value=fold(term.value))


def _by_name(term: Term) -> Term:
    is_food = term.kind == "words" or (term.is_food and term.is_named and not term.is_diet)
    return term._replace(kind="dish", value=term.label) if is_food and foodness(term.label) else term


async def _plainer(catalogue: Catalogue, term: Term) -> tuple[Term, ...]:
    """A Thai place calls its Thai curry just curry, and few menus say that their noodles are handmade."""
    senses = known_wishes(term.value) if term.kind == "dish" else ()
    for concept, strength, start, end in senses:
        rest = term.value[end:].strip()
        is_cuisine = concepts()[concept].family == "cuisine" and strength == NAMED and not start
        cuisine = Term("concept", concept, term.label, ((concept, strength),))
        meals = [key for key in named_concepts(rest) if concepts()[key].family == "meal"]
        if is_cuisine and meals:
            return cuisine, concept_term(meals[0], rest)
        if is_cuisine and rest and await matching.understand(catalogue, rest):
            return cuisine, Term("dish", rest, rest)
    for start in [token.start for token in tokens_of(term.value)[1:3]] if term.kind == "dish" else ():
        dropped, rest = term.value[:start].strip(), term.value[start:]
        language = language_of_name(dropped)
        is_idle = language.embellishes(language.parts(dropped)) or not foodness(dropped)
        if (
            is_idle
            and len(rest) > 2
            and not named_concepts(dropped)
            and await matching.understand(catalogue, rest)
        ):
            return (Term("dish", rest, rest),)
    return (term,)


async def reworded(catalogue: Catalogue, request: Request) -> Request:
    """The same request as other menus would put it."""
    terms = [each for term in request.wanted for each in await _plainer(catalogue, term)]
    return request._replace(wanted=tuple(terms))


async def _kind_described(catalogue: Catalogue, term: Term) -> tuple[str, Term] | None:
    """The first of its details that names a kind of it, and that kind."""
    names = [f"{detail}{' ' * detail.isascii()}{term.label}" for detail in term.details]
    for detail, name, dish in zip(
        term.details, names, await matching.as_typed(catalogue, names), strict=True
    ):
        if dish and any(dish.fit(hit, catalogue.corrections) >= SAME_KIND for hit in dish.sample):
            return detail, Term("dish", name, name, term.senses)
    return None


async def in_detail(catalogue: Catalogue, request: Request) -> Request:
    """With "mushroom pizza" for "pizza with mushrooms", if there is such a dish."""
    kinds = {
        term: kind
        for term in request.wanted
        if term.details and (kind := await _kind_described(catalogue, term))
    }
    used = {fold(detail) for detail, _ in kinds.values()}
    wanted = (
        kinds[term][1] if term in kinds else term for term in request.wanted if fold(term.label) not in used
    )
    return request._replace(wanted=tuple(wanted))


async def _ways(catalogue: Catalogue, wanted: tuple[Term, ...]) -> AsyncIterator[tuple[Term, ...]]:
    known = await resolved(catalogue, wanted)
    # Beside a dish that is known, an unknown one would never be tried by its kind.
    yield tuple([term if term in known or not known else await _head(catalogue, term) for term in wanted])
    yield tuple(map(_by_name, wanted))
    yield tuple([await _head(catalogue, term) for term in wanted])
    yield tuple(map(_by_meaning, wanted))
    yield tuple(term for term in wanted if term.kind == "concept")
    yield tuple(term for term in wanted if term.kind == "concept" and not term.is_food)


async def searches(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters, order: Order
) -> AsyncIterator[Search]:
    """Each seeks something, unless the request does not."""
    tried = set()
    async for wanted in _ways(catalogue, request.wanted):
        if wanted in tried or (request.wanted and not wanted):
            continue
        tried.add(wanted)
        dishes = await resolved(catalogue, wanted)
        if dishes or all(term.kind != "dish" for term in wanted):
            yield Search(catalogue, request._replace(wanted=wanted), dishes, at, filters, order)
