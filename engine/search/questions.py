"""Answers a question about one place, or compares a few."""

import math
from collections.abc import Iterable, Sequence

from engine.food.concepts import KNOWN_FOR, concepts
from engine.food.topics import topics
from engine.geometry import Position
from engine.index.merit import merit_of_dish, merit_of_place
from engine.model import Dish, Trait
from engine.search import listing, matching, meaning
from engine.search.catalogue import CARD_DISHES, DISHES_IN_A_LIST, Catalogue
from engine.search.diet import DIET_CONCEPTS, Diet
from engine.search.exclusions import exclusions
from engine.search.listing import Page
from engine.search.matching import NAMED_IN
from engine.search.passages import passages_on, shelf_of
from engine.search.request import ABOUT_PRICE, Request, Subject, Term
from engine.search.retrieval import meaning_of
from engine.search.values import Answer, Gap, Passages, Pick, Sort

_MOST_SHOWN = 4
_LEAST_COMPLAINTS, _LEAST_COMPLAINING_SHARE = 2, 0.3
_ENOUGH_TEXTS = 3
"""For a trait's count to answer a question by itself."""
_TELLING_TRAITS = {"price": ABOUT_PRICE, "hours": ("late_night",)}


def _least_liked(dishes: Iterable[Dish]) -> list[Dish]:
    """Asked what to avoid, a diner wants the doubtful dishes too, and not only the damned."""

    def share(dish: Dish) -> float:
        return dish.complained / (dish.praised + dish.complained + 2)

    doubtful = (
        d
        for d in dishes
        if not d.broad and d.complained >= _LEAST_COMPLAINTS and share(d) >= _LEAST_COMPLAINING_SHARE
    )
    return sorted(doubtful, key=lambda dish: (not dish.skip, -share(dish) * dish.complained**0.3))


async def _like(catalogue: Catalogue, term: Term, menu: Sequence[Dish]) -> list[Dish]:
    """Liked or not: that is what is being asked."""
    wanted = await matching.understand(catalogue, term.label) or matching.as_written(term.label, catalogue)
    fits = [(wanted.fit_of_dish(dish), dish) for dish in menu]
    return [
        dish for fit, dish in sorted(fits, key=lambda pair: -pair[0] * pair[1].reviews) if fit >= NAMED_IN
    ]


def _bearing_on(asked: Iterable[str], traits: Iterable[Trait]) -> list[Trait]:
    """Both sides of each matter: "no wait" answers a question about the queue."""
    keys = set(asked)
    keys |= {key for key, concept in concepts().items() if concept.opposite in keys}
    keys |= {concepts()[key].opposite or key for key in keys}
    return sorted((trait for trait in traits if trait.concept in keys), key=lambda t: -t.texts - t.against)


async def _about(catalogue: Catalogue, request: Request, place: int, pick: Pick) -> tuple[Pick, list[Term]]:
    """The place with what bears on the question, and the terms that something bears on."""
    if not (request.wanted or request.subjects) and request.question in ("order", "menu", "address"):
        return pick, []
    ids = (await catalogue.cards([place]))[place].dishes
    everything = await catalogue.unrestricted.dishes({place: ids})
    allowed = (await catalogue.dishes({place: ids})).values()
    if request.question == "avoid":
        return pick._replace(to_skip=tuple(_least_liked(allowed)[:_MOST_SHOWN])), []
    traits = await meaning.traits_of(catalogue, place)
    if request.question == "worth":
        faults = sorted(filter(_is_a_fault, traits), key=lambda trait: -trait.texts)
        return pick._replace(to_skip=tuple(_least_liked(allowed)[:1]), reasons=tuple(faults[:1])), []
    beside = [key for each in request.subjects if each.topic for key in topics()[each.topic].concepts]
    is_exact = any(each.topic not in ("hours", "cost") for each in request.subjects)
    reasons = _bearing_on([*beside, *(() if is_exact else _TELLING_TRAITS.get(request.question, ()))], traits)
    # A stall that many call famous has some of the signs of fine dining, but is not dear.
    reasons = [trait for trait in reasons if trait.concept != "upscale" or trait.strength >= KNOWN_FOR]
    matches, met = list[list[Dish]](), list[Term]()
    for term in request.wanted:
        is_food = term.kind != "concept" or concepts()[term.value].is_food
        dishes = (
            await _like(catalogue, term, list(everything.values())) if is_food and not term.is_diet else []
        )
        said = _bearing_on((concept for concept, _ in term.senses), traits) if term.kind == "concept" else []
        if term.kind != "dish" and not term.is_diet:
            explanation = (await meaning.explain(catalogue, meaning_of([term]), [place]))[place]
            fitting = [everything[dish] for dish in explanation.dishes if dish in everything]
            # Crab and lobster are one concept, but whoever asks of one means that one.
            dishes = [*dishes, *fitting] if term.is_dish else fitting or dishes
            said = said or list(explanation.reasons)
        matches.append(dishes)
        reasons += said
        if said or any(dish in allowed for dish in dishes) or (term.is_diet and pick.dishes):
            met.append(term)
    # Of several dishes asked about, each one's best match comes before any one's second.
    ranked = sorted(((n, dish) for dishes in matches for n, dish in enumerate(dishes)), key=lambda p: p[0])
    found = list(dict.fromkeys(dish for _, dish in ranked))
    shown = tuple(dish for dish in found if dish in allowed)[:_MOST_SHOWN]
    if found:
        pick = pick._replace(withheld=sum(dish not in allowed for dish in found))
    if shown:
        pick = pick._replace(dishes=shown, to_skip=(), more_dishes=False, has_matches=True)
    return pick._replace(reasons=tuple(dict.fromkeys(reasons))[:_MOST_SHOWN]), met


def _is_answered(subject: Subject, pick: Pick, met: Sequence[Term]) -> bool:
    """It has no word but those of a dish that was found, or of a trait that enough texts tell of."""
    is_told = any(
        trait.texts + trait.against >= _ENOUGH_TEXTS and not trait.is_word for trait in pick.reasons
    )
    sure = [
        term
        for term in met
        if (pick.has_matches if term.is_dish else term.is_food or (term.kind == "concept" and is_told))
        and any(word.is_in(term) for word in subject.words)
    ]
    # Fried chicken and greasy food may both be known of, and not whether the one is the other.
    are_apart = len(sure) < 2 or len({term.is_dish for term in sure if not term.is_diet}) < 2
    is_covered = all(any(word.is_in(term) for term in sure) for word in subject.words)
    return not subject.topic and is_covered and are_apart


def _is_a_feature(trait: Trait) -> bool:
    """That a place serves soup says nothing of how salty it is."""
    return not trait.is_word and (trait.concept in DIET_CONCEPTS or not concepts()[trait.concept].is_food)


async def _with_passages(
    catalogue: Catalogue, request: Request, pick: Pick, met: Sequence[Term]
) -> tuple[Pick, list[Term]]:
    """What its traits and dishes leave unanswered is looked for in its texts."""
    plain = [
        term for term in met if (term.is_named or term.is_food) and (pick.has_matches or not term.is_diet)
    ]
    # A dish that the diet withholds is not to be told of in other words.
    is_withheld = any(term.is_meal and term not in met for term in request.wanted) and pick.withheld
    subjects = [
        each
        for each in request.subjects
        if each.topic != "order" and not _is_answered(each, pick, plain) and (each.topic or not is_withheld)
    ]
    if not subjects or not (shelf := await shelf_of(catalogue, pick.place.key, request.places)):
        return pick, list(met)
    # Whoever asks how spicy it is, or about nuts, must hear the word, though they want none.
    asked = {"spicy", *(key for each in subjects for word in each.words for key in word.allergens)}
    may_quote = exclusions(catalogue.exclusions.diet - Diet(without=frozenset(asked))).may_quote
    searched = [(each, passages_on(shelf, each, may_quote)) for each in subjects]
    is_any_found = any(passages.texts for _, passages in searched)

    def is_telling(subject: Subject, passages: Passages) -> bool:
        if subject.topic:
            return True
        if passages.texts:
            return bool(passages.quotes) or not pick.reasons
        # That no review names a dish is said with what to order instead.
        is_a_dish = all(word.is_food for word in subject.words)
        # That a diet leaves a drink or two does not say that the kitchen caters for it.
        known = [term for term in met if pick.reasons or not term.is_diet]
        return not (is_any_found or is_a_dish or _is_answered(subject, pick, known))

    kept = [passages for subject, passages in searched if is_telling(subject, passages)]
    words = [word for subject, passages in searched if passages.texts for word in subject.words]
    told = [term for term in request.wanted if term in met or any(word.is_in(term) for word in words)]
    reasons = tuple(trait for trait in pick.reasons if not kept or _is_a_feature(trait))
    return pick._replace(passages=tuple(kept), reasons=reasons), told


def _gaps(request: Request, picks: Sequence[Pick]) -> tuple[Gap, ...]:
    known: dict[Gap, bool] = {
        "hours": any(pick.place.hours for pick in picks),
        "price": any(pick.place.price for pick in picks),
        "address": any(pick.place.address or pick.place.position for pick in picks),
    }
    return tuple(gap for gap, is_known in known.items() if gap == request.question and not is_known)


def _is_a_caution(trait: Trait) -> bool:
    return not trait.is_word and concepts()[trait.concept].family == "caution"


def _is_a_fault(trait: Trait) -> bool:
    """Having to book or to bring cash is none, and a queue is what the question is about."""
    is_complaint = _is_a_caution(trait) and trait.concept not in ("queue", "book_ahead", "cash_only", "chain")
    return is_complaint and trait.texts >= max(_ENOUGH_TEXTS, trait.against)


def _standing(request: Request, pick: Pick, met: Sequence[Term]) -> tuple[float, ...]:
    asked = {concept for term in request.wanted if not term.is_food for concept, _ in term.senses}
    strength = sum(
        trait.strength * (-1 if _is_a_caution(trait) else trait.concept in asked) for trait in pick.reasons
    )
    dish = max(map(merit_of_dish, pick.dishes), default=0.0) if any(term.is_food for term in met) else 0.0
    return len(met), dish + strength, merit_of_place(pick.place.hotness, pick.place.praise, bool(pick.dishes))


def _is_spoken_of(pick: Pick) -> bool:
    return any(passages.texts for passages in pick.passages)


def _usual_figure(pick: Pick) -> float:
    """Of waits or prices, the least is the best."""
    return next((each.typical.middle for each in pick.passages if each.typical), math.inf)


async def answer(
    catalogue: Catalogue, request: Request, at: Position | None, sort: Sort, page: Page
) -> Answer:
    ids = await catalogue.index.place_ids(request.places)
    count, number = (CARD_DISHES, page.number) if len(ids) == 1 else (DISHES_IN_A_LIST, 0)
    answered = [
        await _with_passages(catalogue, request, *await _about(catalogue, request, ids[key], pick))
        for key in request.places
        if (pick := await catalogue.place(key, at, sort, count, number))
    ]
    if request.act == "compare":
        answered.sort(key=lambda each: _standing(request, *each), reverse=True)
        answered.sort(key=lambda each: (_usual_figure(each[0]), not _is_spoken_of(each[0])))
    picks = tuple(pick for pick, _ in answered)
    met = tuple(term for term in request.wanted if any(term in terms for _, terms in answered))
    return Answer(
        picks,
        len(picks),
        understood=met,
        unmet=listing.unmet(request, met),
        gaps=_gaps(request, picks),
        fell_back=bool(request.wanted and not met and not any(map(_is_spoken_of, picks))),
        withheld=0 if met or not request.wanted else sum(pick.withheld for pick in picks),
    )
