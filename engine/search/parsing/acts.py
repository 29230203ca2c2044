"""Decides what a message does: searches, asks about a place, compares, or only makes conversation."""

from collections.abc import Sequence
from typing import NamedTuple, cast, get_args

from engine.model import Filters
from engine.search.parsing.follow_ups import CHEAP, followed
from engine.search.parsing.network import ABOUT_A_PLACE, Chances, likeliest
from engine.search.parsing.sentence import Sentence
from engine.search.parsing.subjects import asks_of_a_topic
from engine.search.parsing.terms import catering_for
from engine.search.request import ABOUT_PRICE, SMALL_TALK, Act, Context, Question, Request, Term

SURE, _SURE_WISH, _QUITE_SURE, _VERY_SURE = 0.5, 0.7, 0.8, 0.9
_POSSIBLE, MAY_ASK, _SURELY_SMALL_TALK = 0.15, 0.25, 0.7
_MOST_COMPARED = 5


class Clues(NamedTuple):
    sentence: Sentence
    acts: Chances
    change: str
    places: Sequence[tuple[str, ...]]
    """For each name in the message, the keys that it may stand for."""
    is_only_names: bool
    here: str | None
    """The key of the place at the diner's position."""


def asking(acts: Chances) -> float:
    """The chance that it is a question about one place."""
    return sum(acts[each] for each in ABOUT_A_PLACE)


def _asks(clues: Clues, context: Context) -> bool:
    """It takes less with "there" and a place in view, and more where a search could be worded the same."""
    if (context.place and clues.sentence.marked("here", "there")) or (
        clues.here and clues.sentence.marked("here")
    ):
        return asking(clues.acts) > (SURE if clues.sentence.marked("anywhere") else MAY_ASK)
    if clues.sentence.marked("here") or likeliest(clues.acts, ABOUT_A_PLACE) not in ("order", "ask"):
        return asking(clues.acts) > SURE
    return not clues.sentence.marked("anywhere") and asking(clues.acts) > (
        SURE if context.place else _QUITE_SURE
    )


def is_understood(request: Request) -> bool:
    """Whether it holds anything that is known for sure."""
    strengths = (strength for term in request.wanted for _, strength in term.senses)
    is_sure = any(term.kind == "dish" for term in request.wanted) or max(strengths, default=0) >= _SURE_WISH
    return is_sure or any((request.ruled_out, request.diet, request.own_diet, request.lifted, request.where))


def _is_small_talk(request: Request, chance: float) -> bool:
    """The "diet" of "what is my diet?" is no wish for health food, but no dish or allergy goes unheard."""
    if chance > _SURELY_SMALL_TALK:
        request = request._replace(wanted=tuple(term for term in request.wanted if term.kind == "dish"))
    return chance > SURE and not is_understood(request)


def _implied_place(clues: Clues, question: str, context: Context) -> str | None:
    """For "is it open?" and "what's good here?"."""
    if clues.sentence.marked("here"):
        return clues.here or context.place
    if clues.here and any(mark.value == "this" for mark in clues.sentence.marked("there")):
        return context.place or clues.here
    # With a list in view, "is the pizza good?" is not about its first place, but "is it open?" is.
    means_first = context.shown and (question != "ask" or clues.sentence.marked("there"))
    has_searched = context.last and context.last.wanted
    return context.place or (context.shown[0] if means_first else None if has_searched else clues.here)


def _question(request: Request, acts: Chances) -> str:
    question = likeliest(acts, ABOUT_A_PLACE)
    if request.wanted and all(term.value in ABOUT_PRICE for term in request.wanted):
        return "price"
    if question == "ask" and not request.wanted:
        others = [each for each in ABOUT_A_PLACE if each != "ask" and acts[each] > _POSSIBLE]
        return likeliest(acts, others) if others else question
    # "Is there parking?" is like "where is it?", but names what it asks about.
    is_doubtful = question in ("address", "menu") and acts[question] < _VERY_SURE
    return "ask" if is_doubtful and request.wanted and is_understood(request) else question


def _about(request: Request, places: Sequence[str], question: str) -> Request:
    foods = any(term.kind == "dish" for term in request.wanted)
    if question not in get_args(Question) or (question == "order" and foods):
        question = "dish" if foods else "trait" if request.wanted else "order"
    wanted = () if question in ("hours", "address", "menu", "avoid") else request.wanted
    return request._replace(
        act="place", places=tuple(places), question=cast(Question, question), wanted=wanted
    )


def _chooses_among(request: Request, clues: Clues) -> bool:
    """ "Which of those is cheapest?" does, and "which one has good ramen?" may well not."""
    has_condition = any(not term.is_food for term in request.wanted)
    is_new = (
        request.where
        or any(term.is_meal for term in request.wanted)
        or (clues.change in ("closer", "further", "open", "other") and not has_condition)
    )
    return likeliest(clues.acts) == "compare" or bool(clues.sentence.marked("among") and not is_new)


def _to_define(request: Request) -> Term | None:
    """A dish that nobody here serves may have looked like the name of a place."""
    if len(request.wanted) > 1 and any(term.is_diet for term in request.wanted):
        return None  # 有素水餃嗎 asks for them, and not what 素 is.
    unplaced = [Term("dish", request.unplaced, request.unplaced)] if request.unplaced else []
    return min([*request.wanted, *unplaced], key=lambda term: term.kind == "words", default=None)


def _model(clues: Clues, context: Context) -> str | None:
    """The place that others should be like. With only a list in view, they are more of the same."""
    return clues.places[0][0] if clues.places else context.place


def acted(request: Request, clues: Clues, context: Context) -> Request:
    """The request has its contents already. What the index knows counts before what the model hears."""
    act, question = likeliest(clues.acts), _question(request, clues.acts)
    # "Can you book a table?" names a topic, but asks it of the bot.
    foods = tuple(term for term in request.wanted if term.is_food)
    if clues.acts["help"] > SURE and not (clues.places or is_understood(request._replace(wanted=foods))):
        return Request("help")
    if clues.change == "other" and clues.sentence.marked("there") and not request.passed_over:
        request = request._replace(passed_over=(context.place,) if context.place else context.shown[:1])
    if clues.places and clues.change == "open":
        question = "hours"
    # A comparison with a place that is not known must say so.
    if request.where or (clues.places and (len(clues.places) > 1 or act != "compare")):
        request = request._replace(unplaced="")
    if clues.change == "similar" and (model := _model(clues, context)):
        return followed(request._replace(like=model, passed_over=(model,)), "similar", context)
    if len(firsts := dict.fromkeys(keys[0] for keys in clues.places)) > 1:
        return request._replace(act="compare", places=tuple(firsts))
    if clues.places:
        # Only a bare name is met with all of its namesakes.
        is_bare = question == "order" and not request.wanted and clues.is_only_names
        return _about(request, clues.places[0] if is_bare else clues.places[0][:1], question)
    if len(context.shown) > 1 and not request.unplaced and _chooses_among(request, clues):
        dishes = (term for term in (context.last or request).wanted if term.kind == "dish")
        wanted = (*request.wanted, CHEAP) if clues.change == "cheaper" else request.wanted or tuple(dishes)
        return request._replace(act="compare", places=context.shown[-_MOST_COMPARED:], wanted=wanted)
    if asking(clues.acts) > SURE and request.unplaced:
        # Its wait cannot be told, though its dishes may be had elsewhere.
        return request._replace(wanted=tuple(term for term in request.wanted if term.is_meal))
    # An occasion with no place pointed at is still to be given one, and "vegan here" points at none.
    is_planning = act != "ask" and not context.place and any(term.is_occasion for term in request.wanted)
    is_planning |= bool(request.own_diet) and asking(clues.acts) < _VERY_SURE
    # Nobody searches for a place that takes only cash.
    is_warning = (
        request.wanted
        and all(term.is_caution for term in request.wanted)
        and not clues.sentence.marked("anywhere")
    )
    is_practical = (
        context.place and asks_of_a_topic(clues.sentence) and not any(t.is_meal for t in request.wanted)
    )
    if (is_warning or is_practical or _asks(clues, context)) and not (
        request.where or request.unplaced or is_planning
    ):
        if key := _implied_place(clues, question, context):
            return _about(request, [key], question)
        if is_warning and context.shown:
            return _about(request, context.shown[:1], question)
        if len(context.shown) > 1 and request.wanted and not any(term.is_food for term in request.wanted):
            return request._replace(act="compare", places=context.shown[-_MOST_COMPARED:])
        if clues.sentence.marked("here", "there") and not is_understood(request):
            return _about(request, [], question)
        request = request._replace(filters=Filters(open_now=question == "hours"))
    if act == "define" and (term := _to_define(request)):
        return request._replace(act="define", wanted=(term,), unplaced="")
    if act in SMALL_TALK and clues.change == "none" and _is_small_talk(request, clues.acts[act]):
        return Request(cast(Act, act))
    if act == "moves" and (request.where or request.unplaced):
        return request._replace(moves=True)
    request = followed(request, clues.change, context)
    if request.wanted or request.follows:
        return request
    return request._replace(wanted=catering_for(request.diet | request.own_diet))
