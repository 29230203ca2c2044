"""Keeps a request consistent: what is refused is not searched for, and what is wanted is not ruled out."""

from collections.abc import Iterable, Sequence

from engine.food.concept_phrases import NAMED, foods_in
from engine.food.concepts import concepts, lineage
from engine.food.meaning import named_concepts
from engine.geometry import Position, around
from engine.language.area_names import area_name
from engine.search import place_names, streets
from engine.search.catalogue import Catalogue
from engine.search.diet import MEATS, Diet
from engine.search.parsing.negation import FORWARD, scope
from engine.search.parsing.sentence import Sentence, Span
from engine.search.parsing.statements import Statements
from engine.search.request import Context, Request, Term, concept_term

_DRINKING = {"bar", "wine", "beer", "whisky", "sake"}
_AREA_M, _MOST_IN_AN_AREA = 800, 100
_FIERCEST = ("sichuan", "hunan")


def _refused_inside(sentence: Sentence, wishes: Iterable[Span]) -> list[range]:
    """A wish may hold a negation of its own, and then the words after that are no further wishes."""
    cues = [cue for span in wishes for cue in sentence.marked("negation") if cue.first in span.tokens]
    ends = {cue: next(span.stop for span in wishes if cue.first in span.tokens) for cue in cues}
    return [
        range(cue.stop, min(scope(sentence, cue).stop, ends[cue])) for cue in cues if cue.value in FORWARD
    ]


def _is_within(sentence: Sentence, term: Term, stretches: Sequence[range]) -> bool:
    start = sentence.text.rfind(term.label)
    tokens = sentence.tokens_between(start, start + len(term.label)) if start >= 0 else range(0)
    return bool(tokens) and any(tokens.start in each for each in stretches)


def _is_drinking(term: Term) -> bool:
    """ "Drinks" mean a bar, but not to someone who takes no alcohol."""
    is_bar = term.kind == "concept" and not _DRINKING.isdisjoint(lineage(term.value))
    return is_bar and foods_in(term.label).get(term.value) != NAMED and term.label.lower() != term.value


def only_that_sort(term: Term, wanted: Sequence[Term]) -> Term:
    """In "pizza, not deep dish" the second is a sign of pizza, but only that sort is refused."""
    kinds = {key for each in wanted for concept, _ in each.senses for key in lineage(concept)}
    senses = tuple(sense for sense in term.senses if sense[0] not in kinds)
    return term if senses == term.senses or not term.is_food else Term("dish", term.label, term.label, senses)


def reconciled(
    sentence: Sentence, spans: Sequence[Span], terms: Sequence[Term], ruled_out: Sequence[Term], diet: Diet
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """What is wanted and what is ruled out. `spans` are those that were taken as wanted."""
    inside = _refused_inside(sentence, [span for span in spans if span.kind == "wish"])
    wanted, refused = list[Term](), list(ruled_out)
    for term in terms:
        is_virtue = term.kind == "concept" and concepts()[term.value].is_virtue
        if (term.is_named or term.kind != "concept") and not is_virtue and _is_within(sentence, term, inside):
            refused += [term] if term.kind != "words" else []
        elif not ("alcohol" in diet.without | diet.allergies and _is_drinking(term)):
            wanted.append(term)
    # Only a food that is asked for by name outweighs a refusal of the same.
    values = {term.value for term in refused} | diet.without
    wanted = [
        term
        for term in wanted
        if term.value not in values or term.kind == "dish" or (term.is_food and term.is_named)
    ]
    # Not to be told of as loud is little sign of quiet.
    if not wanted and len(refused) == 1 and refused[0].is_caution:
        opposite = concepts()[refused[0].value].opposite
        if opposite and not concepts()[opposite].is_usual:
            return (concept_term(opposite),), ()
    unique = {term.value: term for term in wanted}
    return tuple(unique.values()), tuple(dict.fromkeys(only_that_sort(term, wanted) for term in refused))


def refused_area(sentence: Sentence, span: Span) -> Term:
    """To refuse "a mall" is to refuse any, and not the nearest."""
    typed = sentence.typed(span.first, span.stop)
    kinds = (concept_term(key, typed) for key in named_concepts(typed) if not area_name(typed).head)
    return next(kinds, Term("words", typed, typed))


async def less_named_places(catalogue: Catalogue, request: Request, at: Position | None) -> Request:
    """Refused words that mean nothing else may be an area, or start the name of a restaurant."""
    if not (unknown := [term for term in request.ruled_out if term.kind == "words"]):
        return request
    called = await place_names.called(catalogue, [(term.label, True) for term in unknown], at)
    areas = await streets.as_typed(catalogue, [term.label for term in unknown], at)
    named = {term: each.keys for term, each in zip(unknown, called, strict=True) if each and each.is_start}
    for term, area in zip(unknown, areas, strict=True):
        if area and area.is_sure and not area.is_vague:
            hits = await catalogue.places_in(around(area.street.position, _AREA_M), _MOST_IN_AN_AREA)
            named[term] = tuple(hit.key for hit in hits)
    return request._replace(
        ruled_out=tuple(term for term in request.ruled_out if term not in named),
        passed_over=(*request.passed_over, *(key for keys in named.values() for key in keys)),
    )


def eased(request: Request, sentence: Sentence, context: Context) -> Request:
    """For a follow-up that goes only part of the way back."""
    before = context.last.wanted if context.last and request.follows else ()
    if request.lifted.without & MEATS:
        # "No meat" was taken as a wish for a vegetarian place.
        implied = concept_term("vegetarian")
        return request._replace(wanted=tuple(term for term in request.wanted if term != implied))
    is_by_degree = Statements(sentence, ()).asks_for_less
    if is_by_degree and "spicy" in request.diet.without and any(term.value == "spicy" for term in before):
        # Whoever asked for heat and now wants less of it still wants some.
        return request._replace(
            wanted=(*request.wanted, concept_term("spicy")),
            ruled_out=(*request.ruled_out, *map(concept_term, _FIERCEST)),
            diet=request.diet - Diet.of("no:spicy"),
            passed_over=(*request.passed_over, *context.shown),
        )
    return request
