"""Pages of places around a position, in a radius that widens when little is near."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.food.concepts import concepts
from engine.geometry import Position, around
from engine.index import facets
from engine.model import Dish, Filters
from engine.search import areas, planning
from engine.search.catalogue import Catalogue
from engine.search.diet import DIET_CONCEPTS
from engine.search.ranking import Order
from engine.search.request import Request, Term, concept_term
from engine.search.retrieval import Found, Search
from engine.search.values import Answer, Gap, Pick
from storage.index.rows import Hit

PLACE_RADII_M = (1000, 2000, 5000, 10_000, 30_000)
SOUGHT_RADII_M = (2000, 5000, 10_000, 30_000)
ENOUGH, ENOUGH_SOUGHT = 5, 3
_FEW = 2
FAR_M = 5000
"""The radius grows past this only while nothing, or one place for a dish, has been found."""
CANDIDATES = 120
DISH_CANDIDATES = 40
"""Fewer, since distance counts for less in a dish's score, so the order of merit is nearly the final one."""
MOST_RESULTS = 50
_WIDEST_M = 100_000
_CLOSE_M = 500
_WALK_M = 2000
_UNSEEN: tuple[Gap, ...] = ("halal", "kosher")
"""Diets that no dish's name can show to be kept."""


class Page(NamedTuple):
    number: int
    size: int


def _radii(search: Search) -> tuple[int, ...]:
    if search.filters.within_m:
        return (max(1, min(search.filters.within_m, _WIDEST_M)),)
    if search.request.prefer == "closer":
        return (_CLOSE_M, *PLACE_RADII_M)
    if search.request.prefer == "further":
        return tuple(radius for radius in SOUGHT_RADII_M if radius >= FAR_M)
    # Someone who names an area means that area.
    return SOUGHT_RADII_M if search.request.is_worth_a_trip and not search.request.where else PLACE_RADII_M


async def _widening(search: Search, at: Position) -> tuple[list[Found], int, bool]:
    radii = _radii(search)
    # Hits carry over, or the best of a crowded district further off could push out what is next door.
    hits: dict[tuple[int, int], Hit] = {}
    found: list[Found] = []
    needed, limit = radii[0], DISH_CANDIDATES if search.dishes and not search.wishes else CANDIDATES
    enough = ENOUGH_SOUGHT if search.request.wanted or search.catalogue.exclusions.diet else ENOUGH
    for radius in radii:
        hits |= {(hit.place, hit.dish): hit for hit in await search.hits(around(at, radius), limit)}
        wider = await search.in_order(hits.values(), radius)
        if wider != found or not wider:
            found, needed = wider, radius
        convincing = sum(each.convincing for each in found)
        # A short list within reach beats one that is filled up from across town.
        is_short_but_near = (
            convincing >= _FEW and bool(search.request.wanted) and radius >= search.request.reach_m
        )
        # One doubtful paella is no reason to stop short of the place that is known for it.
        is_all_there_is = radius > FAR_M or (radius == FAR_M and not (search.dishes and len(found) < _FEW))
        if found and (is_all_there_is or convincing >= enough or is_short_but_near):
            break
    return found, needed, needed > radii[0] and search.request.prefer != "closer"


async def _still_current(catalogue: Catalogue, found: list[Found]) -> list[Found]:
    cards = await catalogue.cards(each.hit.place for each in found)
    since = catalogue.today - facets.RECENT
    return [each for each in found if (newest := cards[each.hit.place].venue.newest) and newest >= since]


def understood(search: Search, found: Sequence[Found]) -> tuple[Term, ...]:
    """The terms that some of these places answer. `Search.picks` must have explained them."""
    explanations = search.explanations.values()

    def is_met(term: Term) -> bool:
        if term.kind == "dish":
            return any(term in each.answers for each in found)
        if term.kind == "words":
            has_word = any(reason.is_word for each in explanations for reason in each.reasons)
            return has_word and any(each.convincing for each in found)
        if term.is_usual and found and (concepts()[term.value].is_virtue or concepts()[term.value].avoids):
            return True  # Those known for the opposite are gone, which is the most that can be done.
        by_price = term.value == "cheap" and search.filters.price and found
        is_given = any(reason.concept == term.value for each in explanations for reason in each.reasons)
        return bool(by_price) or is_given or any(term.value not in each.unmet for each in explanations)

    return tuple(filter(is_met, search.request.wanted))


def unmet(request: Request, met: Sequence[Term]) -> tuple[Term, ...]:
    """Beside something that was met, stray words and what most food is anyway are not worth a remark."""
    labels = {term.label for term in met}
    missed = (term for term in request.wanted if term.label not in labels)
    return tuple(
        term for term in missed if not (met and (term.kind == "words" or (term.is_food and term.is_usual)))
    )


async def _page(search: Search, page: Page) -> Answer:
    if search.at:
        found, radius, widened = await _widening(search, search.at)
    else:
        found, radius, widened = await search.in_order(await search.hits(None, CANDIDATES), None), None, False
    found = found[:MOST_RESULTS]
    if search.order == "rising":
        found = await _still_current(search.catalogue, found)
    size = max(1, page.size)
    offset = max(0, min(page.number, (len(found) - 1) // size)) * size
    shown = found[offset : offset + size]
    picks = tuple((await search.picks(shown)).values())
    return Answer(
        picks=picks,
        total=len(found),
        offset=offset,
        radius_m=radius,
        widened=widened,
        related=await search.related(picks),
        has_gems=any(each.has_gem for each in found),
        understood=understood(search, shown),
    )


async def _withheld(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters, page: Page
) -> Answer:
    """The places that would have such food, but for the diet."""
    foods = tuple(term for term in request.wanted if term.is_food and not term.is_diet)
    if not (foods and catalogue.exclusions.diet):
        return Answer()
    dishes = await planning.resolved(catalogue, foods)
    # Of the burger bars, the one that is known for gluten-free buns is the one to ask at.
    catering = tuple(map(concept_term, catalogue.exclusions.diet.concepts))
    wanted = request._replace(wanted=foods + catering)
    answer = await _page(Search(catalogue.unrestricted, wanted, dishes, at, filters, "best"), page)
    answer = answer._replace(understood=tuple(term for term in answer.understood if term in foods))
    allowed = [catalogue.exclusions.allows(pick.dishes[0]) for pick in answer.picks if pick.dishes]
    return answer if answer.understood and 2 * sum(allowed) < len(allowed) else Answer()


async def _what_else_they_have(
    catalogue: Catalogue, withheld: Answer, at: Position | None
) -> tuple[Pick, ...]:
    """A diner who wants Thai food would rather ask at a Thai place than be sent for ramen."""
    ids = await catalogue.index.place_ids(pick.place.key for pick in withheld.picks)
    picks = await catalogue.picks({ids[pick.place.key]: [] for pick in withheld.picks}, at, "best")
    said = {pick.place.key: pick.reasons for pick in withheld.picks}
    meals = [
        pick._replace(
            dishes=tuple(filter(_is_a_meal, pick.dishes)),
            reasons=tuple(each for each in said[pick.place.key] if each.concept in DIET_CONCEPTS),
        )
        for pick in picks.values()
    ]
    if any(term.is_kind_of_place for term in withheld.understood):
        return tuple(sorted(meals, key=lambda pick: not (pick.dishes or pick.reasons)))
    # A pork chop is no stand-in for a dessert.
    wants_a_meal = any(_is_a_meal(dish) for pick in withheld.picks for dish in pick.dishes[:1])
    return tuple(pick for pick in meals if (pick.dishes or pick.reasons) and wants_a_meal)


def _is_a_meal(dish: Dish) -> bool:
    return dish.course in ("main", "starter")


def _nearest(answer: Answer) -> int:
    """0 past the first page, which decides."""
    distances = [pick.distance_m for pick in answer.picks if pick.distance_m is not None]
    return 0 if answer.offset else min(distances, default=0)


def _wants_near(request: Request) -> bool:
    return request.prefer == "closer" or request.keeps_to_an_area


def _strays(request: Request, answer: Answer) -> bool:
    """Whether even its nearest place is further than the diner said, or than people walk."""
    if not (request.wanted or _wants_near(request)):
        return _nearest(answer) > FAR_M and not answer.filters.within_m
    return not answer.filters.within_m and _nearest(answer) > (request.filters.within_m or _WALK_M)


def _furthest_worth_going(search: Search, request: Request) -> float:
    """People cross town for a dish or a cuisine, but not for a mood, a mere likeness or a stray word."""
    sought, labels = search.request.wanted, {term.label for term in request.wanted}
    if search.filters.within_m or not sought:
        return math.inf
    if all(term.kind == "words" for term in request.wanted):
        return _WALK_M if _wants_near(request) else FAR_M
    return (
        math.inf if any((term.is_meal or term.is_diet) and term.label in labels for term in sought) else FAR_M
    )


async def _first_to_answer(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters, order: Order, page: Page
) -> Answer:
    """The first search that answers some of the request, or failing them all, what is good nearby."""
    answer = Answer()
    async for search in planning.searches(catalogue, request, at, filters, order):
        answer = await _page(search, page)
        if _nearest(answer) > _furthest_worth_going(search, request):
            continue
        # A later page holds the weaker matches of a search whose first page answered.
        is_met = answer.understood or (answer.picks and all(term.is_usual for term in request.wanted))
        if is_met or (answer.offset and (await _page(search, Page(0, page.size))).understood):
            break
    else:
        if request.wanted:
            anything = Search(catalogue, request._replace(wanted=()), {}, at, filters, order)
            answer = (await _page(anything, page))._replace(fell_back=True)
    return answer


async def _most_exact(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters, order: Order, page: Page
) -> tuple[Request, Answer]:
    """The very kind of dish that was described if it is within reach, and else any, with that kind unmet."""
    exact = await planning.in_detail(catalogue, request)
    if kinds := tuple(term for term in exact.wanted if term not in request.wanted):
        answer = await _first_to_answer(catalogue, exact, at, filters, order, page)
        if set(kinds) <= set(answer.understood) and _nearest(answer) <= _WALK_M:
            return exact, answer
    answer = await _first_to_answer(catalogue, request, at, filters, order, page)
    return request, answer._replace(unmet=kinds)


def _lacks_the_meal(request: Request, answer: Answer) -> bool:
    meals = {term.label for term in request.wanted if term.is_meal}
    return bool(meals) and meals.isdisjoint(term.label for term in answer.understood)


async def _closer_by(
    catalogue: Catalogue, request: Request, at: Position | None, filters: Filters
) -> tuple[Pick, ...]:
    """Beside an answer that is far off, the likest places within a short walk, or else any good ones."""
    foods = tuple(term for term in request.wanted if term.is_meal)
    request = request._replace(wanted=foods, prefer=None)
    filters = filters._replace(within_m=PLACE_RADII_M[0])
    return (await _first_to_answer(catalogue, request, at, filters, "best", Page(0, _FEW))).picks


async def find(
    catalogue: Catalogue, request: Request, at: Position | None, chosen: Filters, order: Order, page: Page
) -> Answer:
    filters, gaps = await planning.applied_filters(catalogue, request, at, chosen)
    request, answer = await _most_exact(catalogue, request, at, filters, order, page)
    is_wanting = answer.fell_back or not answer.picks or _lacks_the_meal(request, answer)
    if is_wanting and request.filters.within_m and not chosen.within_m:
        # The nearest that fit are worth knowing of, with a word that they are further.
        unbounded = filters._replace(within_m=None)
        further = await _first_to_answer(
            catalogue, request._replace(prefer="closer"), at, unbounded, order, page
        )
        if further.picks and not (further.fell_back or _lacks_the_meal(request, further)):
            answer, filters = further, unbounded
    is_scarce = answer.total < ENOUGH_SOUGHT or _nearest(answer) > _WALK_M
    is_scarce |= any(term.kind == "dish" for term in unmet(request, answer.understood))
    if is_scarce and (reworded := await planning.reworded(catalogue, request)) != request:
        other = await _first_to_answer(catalogue, reworded, at, filters, order, page)
        if {term for term in reworded.wanted if term.is_food} <= set(other.understood) and (
            answer.fell_back or _nearest(other) <= _nearest(answer)
        ):
            request, answer = reworded, other
    missed = unmet(request, answer.understood)
    withheld = await _withheld(catalogue, request._replace(wanted=missed), at, filters, Page(0, page.size))
    has_some = any(term.is_meal and term in request.wanted for term in answer.understood)
    is_worth_showing = any(term.is_meal for term in missed) and not has_some and _nearest(withheld) <= _WALK_M
    if is_worth_showing and (picks := await _what_else_they_have(catalogue, withheld, at)):
        answer, gaps = Answer(picks, len(picks), radius_m=withheld.radius_m, fell_back=True), (*gaps, "dish")
    answer = answer._replace(filters=filters)
    catered = {reason.concept for pick in answer.picks for reason in pick.reasons}
    gaps += tuple(style for style in _UNSEEN if style in catalogue.exclusions.diet.styles - catered)
    if _strays(request, answer):
        gaps += ("near",)
        answer = answer._replace(
            closer=await _closer_by(catalogue, request, at, filters) if request.wanted else ()
        )
    return answer._replace(
        gaps=gaps,
        unmet=missed or answer.unmet,
        withheld=withheld.total,
        elsewhere=() if answer.picks else await areas.instead_of(catalogue, at, PLACE_RADII_M[-1]),
    )
