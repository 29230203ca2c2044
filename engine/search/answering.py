"""Answers a `Request`, whatever it asks."""

from engine.food.concepts import KNOWN_FOR
from engine.food.facts import facts_of
from engine.geometry import Position
from engine.language.glossing import gloss
from engine.language.romanising import pronunciation
from engine.model import Dish, Filters
from engine.search import listing, matching, meaning, questions
from engine.search.catalogue import Catalogue
from engine.search.listing import Page
from engine.search.request import Context, Request, Term, concept_term
from engine.search.values import Answer, Sort


async def _defined(catalogue: Catalogue, term: Term) -> Dish:
    """Where a place serves a dish of just that name, with what its reviewers say of it."""
    wanted = await matching.understand(catalogue, term.label)
    name = (wanted and wanted.corrected) or term.label
    served = await catalogue.unrestricted.dishes(
        {hit.place: [hit.dish] for hit in wanted.sample} if wanted else {}
    )
    namesakes = [dish for dish in served.values() if wanted and wanted.is_just(dish.name)]
    if namesakes:
        return max(namesakes, key=lambda dish: dish.reviews)
    return Dish(name, 0, 0.0, pinyin=pronunciation(name), gloss=gloss(name), **facts_of([name])[0]._asdict())


async def about_the_place_in_view(catalogue: Catalogue, request: Request, context: Context) -> Request:
    """With a place's card open, "what about dessert?" is about that place, if it has any."""
    before = context.last.wanted if context.last else ()
    added = tuple(term for term in request.wanted if term not in before)
    is_only_food = added and all(term.is_food and not (term.is_diet or term.is_usual) for term in added)
    # Nobody expects a noodle shop to do Korean food as well.
    is_only_food = is_only_food and not any(term.is_cuisine and not term.is_dish for term in added)
    if not (context.place and request.follows and is_only_food) or request.passed_over or request.prefer:
        return request
    asked = request._replace(act="place", places=(context.place,), question="dish", wanted=added, where=None)
    found = await questions.answer(catalogue, asked, None, "best", Page(0, 1))
    return asked if any(pick.dishes for pick in found.picks) and not found.unmet else request


async def with_likeness(catalogue: Catalogue, request: Request) -> Request:
    """For "somewhere like that", what the place is best known to serve stands in for any earlier food."""
    if not request.like or not (ids := await catalogue.index.place_ids([request.like])):
        return request
    traits = await meaning.traits_of(catalogue, ids[request.like])
    known = [concept_term(trait.concept) for trait in traits if trait.strength >= KNOWN_FOR]
    kinds = sorted((term for term in known if term.is_meal), key=lambda term: not term.is_kind_of_place)
    others = (term for term in request.wanted if not (kinds and term.is_meal))
    return request._replace(wanted=(*(kinds or known)[:1], *others), like="")


async def answer(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters, sort: Sort, page: Page
) -> Answer:
    """The catalogue already keeps to the request's diet."""
    if request.places:
        found = await questions.answer(catalogue, request, at, sort, page)
        if request.unplaced:
            found = found._replace(gaps=("place", *found.gaps))
    else:
        centre = request.where.position if request.where else at
        found = await listing.find(catalogue, request, centre, filters, sort, page)
        if request.act == "define" and request.wanted:
            found = found._replace(defined=await _defined(catalogue, request.wanted[0]))
        elif request.act != "find":
            found = found._replace(fell_back=True, gaps=("here",) if request.act == "place" else found.gaps)
    picks = (
        pick._replace(reasons=tuple(map(catalogue.exclusions.fit_to_show, pick.reasons)))
        for pick in found.picks
    )
    return found._replace(picks=tuple(picks), request=request, diet=catalogue.exclusions.diet)
