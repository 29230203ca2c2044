"""Applies a message to the request before it."""

from collections.abc import Sequence
from typing import cast

from engine.food.concept_phrases import kinds_in
from engine.food.concepts import concepts, lineage
from engine.language.terms import terms
from engine.search.parsing.refusals import only_that_sort
from engine.search.request import ABOUT_PRICE, Context, Preference, Request, Term, concept_term, narrowed

_MOST_PASSED_OVER = 100
_MOST_TERMS = 6
CHEAP = concept_term("cheap")
_COMPANY = ("date", "romantic", "celebration", "birthday", "kids", "groups", "business", "pets", "accessible")


def _names_a_meal(request: Request) -> bool:
    return any(term.is_meal for term in request.wanted)


def _is_refused(term: Term, request: Request) -> bool:
    """Whoever has had enough of noodles no longer wants beef noodle soup."""
    broader = {key for concept, _ in term.senses[:1] for key in lineage(concepts()[concept].broader)}
    kinds = {each.value for each in request.ruled_out if each.kind == "concept"}
    return not kinds.isdisjoint(kinds_in(term.label)) or any(
        not broader.isdisjoint(dict(each.senses)) or f" {terms(each.label)} " in f" {terms(term.label)} "
        for each in request.ruled_out
    )


def _kept(last: Sequence[Term], request: Request) -> list[Term]:
    kinds = (term for term in request.ruled_out if term.kind != "dish")
    gone = {concept for term in (*request.wanted, *kinds) for concept, _ in term.senses}
    gone |= {concepts()[concept].opposite or "" for term in request.wanted for concept, _ in term.senses}
    gone |= {term.value for term in (*request.wanted, *request.ruled_out)}
    gone |= request.lifted.styles | request.diet.without | request.own_diet.without
    if CHEAP in request.wanted:
        gone.add("upscale")
    swaps_food = _names_a_meal(request)
    if any(term.is_mealtime for term in request.wanted):
        gone |= {term.value for term in last if term.is_mealtime}
    kept = [
        term
        for term in last
        if term.value not in gone and not (term.is_meal and (swaps_food or _is_refused(term, request)))
    ]
    # Stray words went with the wish that they stood beside.
    return kept if len(kept) == len(last) else [term for term in kept if term.kind != "words"]


def _only_narrows(request: Request) -> bool:
    """Whoever rules out a food may have moved on, which the network can tell."""
    says = (request.diet, request.own_diet, request.lifted, request.passed_over)
    refuses = any(not term.is_meal for term in request.ruled_out)
    return not (request.wanted or request.where) and any(
        (*says, refuses, request.filters != Request().filters)
    )


def _is_for_the_same_company(last: Request, request: Request) -> bool:
    """ "Italian", after "somewhere for our anniversary", only says what the two will eat."""
    is_only_food = all(term.is_food for term in request.wanted) and _names_a_meal(request)
    return is_only_food and not _names_a_meal(last) and not request.where


def followed(request: Request, change: str, context: Context) -> Request:
    """`change` is a label of the model of that name."""
    if change in ("closer", "further"):
        request = request._replace(prefer=cast(Preference, change))
    elif change == "cheaper":
        wishes = (term for term in request.wanted if term.value not in ABOUT_PRICE)
        request = request._replace(prefer="cheaper", wanted=(*wishes, CHEAP), to_beat=context.shown)
    elif change in ("other", "similar"):
        seen = (*context.offered, *context.shown, *filter(None, [context.place]))
        # "Something different" is no wish for unusual food.
        foods = tuple(term for term in request.wanted if term.is_food or not context.last)
        # To refuse one place is not to refuse the rest of its list.
        others = () if change == "other" and request.passed_over else seen
        request = request._replace(wanted=foods, passed_over=(*request.passed_over, *others))
    last = context.last
    # "The nearest pizza" stands by itself.
    stands_alone = change in ("closer", "further", "cheaper", "open") and _names_a_meal(request)
    if (
        last
        and last.where
        and not (last.moves or request.where or request.unplaced or _names_a_meal(request))
        and (request.wanted or request.ruled_out)
    ):
        # "We are ten" may start afresh, but not somewhere else.
        request = request._replace(
            where=last.where._replace(is_loose=change == "none" or last.where.is_loose)
        )
    if last and change == "none" and _is_for_the_same_company(last, request):
        company = tuple(term for term in last.wanted if term.value in _COMPANY)
        request = request._replace(wanted=(*request.wanted, *company))
    if not last or last.act != "find" or stands_alone or (change == "none" and not _only_narrows(request)):
        return request._replace(follows=change == "add" and bool(context.place))
    wanted = {term.value for term in request.wanted}
    still_out = (term for term in last.ruled_out if term.value not in wanted)
    passed_over = () if request.wanted and change in ("none", "add") else last.passed_over
    sought = (*_kept(last.wanted, request), *request.wanted)[-_MOST_TERMS:]
    refused = (only_that_sort(term, sought) for term in request.ruled_out)
    return request._replace(
        wanted=sought,
        ruled_out=tuple(dict.fromkeys((*still_out, *refused)))[-_MOST_TERMS:],
        where=request.where or (None if last.moves or request.unplaced else last.where),
        filters=narrowed(
            last.filters._replace(within_m=None) if change == "further" else last.filters, request.filters
        ),
        prefer=request.prefer or last.prefer,
        passed_over=tuple(dict.fromkeys((*passed_over, *request.passed_over)))[-_MOST_PASSED_OVER:],
        follows=True,
    )
