"""The top of a list: what was understood, and what could not be answered."""

from collections.abc import Iterable, Sequence

from bot.chat.render import naming
from bot.chat.render.markup import Html, bold, clip, dotted, italic, lines
from bot.chat.render.wording import Words
from bot.chat.search import Search
from engine.food.concepts import concept_name, concepts
from engine.food.meaning import named_concepts
from engine.search import Answer, Cuisine, Filters, Offer, Term
from engine.search.diet import DIET_CONCEPTS, STYLES

_LONGEST_TERMS = 120


def term_names(words: Words, terms: Iterable[Term]) -> str:
    names = (
        concept_name(term.value, words.language) if term.kind == "concept" else term.label for term in terms
    )
    return clip(words.listed(names), _LONGEST_TERMS)


def is_food(term: Term) -> bool:
    """A dish or a kind of them, as against an occasion, a feature or a diet."""
    if term.kind == "concept":
        return concepts()[term.value].is_food and not is_diet(term)
    return term.kind == "dish"


def is_diet(term: Term) -> bool:
    return term.value in (*STYLES, "gluten_free")


def shareable(words: Words, answer: Answer) -> str | None:
    """The search in words that are fit for an address: what is wanted, but no diet and no whereabouts."""

    def is_private(term: Term) -> bool:
        # Words that nothing was found for may be anything, such as the rest of a home address.
        unknown = term.kind == "words" and term not in answer.understood
        return unknown or term.is_diet or any(key in DIET_CONCEPTS for key in named_concepts(term.label))

    def name(term: Term) -> str:
        inferred = term.kind == "concept" and not term.is_named
        return concept_name(term.value, words.language) if inferred else term.label

    places = (pick.place.name for pick in answer.picks if answer.request.places)
    wanted = (name(term) for term in answer.request.wanted if not is_private(term))
    return clip(words.listed([*places, *wanted]), _LONGEST_TERMS) or None


def price_label(level: int) -> str:
    return "$" if level == 1 else "≤ " + "$" * level


def chosen_filters(words: Words, filters: Filters, cuisines: Sequence[Cuisine]) -> list[str]:
    cuisine = next((known.name for known in cuisines if known.key == filters.cuisine), None)
    chosen = [
        filters.within_m and words.plain("title.within", distance=words.distance(filters.within_m)),
        filters.open_now and words.plain("filter.open_now"),
        filters.meal and words.plain(f"meal.{filters.meal}"),
        filters.cuisine and clip(cuisine or words.plain("filter.cuisine"), 30),
        filters.price and price_label(filters.price),
    ]
    return [label for label in chosen if isinstance(label, str)]


def heading(words: Words, search: Search, answer: Answer, offer: Offer) -> Html:
    return lines(
        shortfall(words, search, answer),
        dotted(bold(title(words, search, answer)), _reach(words, search, answer)),
        italic(dotted(*conditions(words, search, answer, offer))),
    )


def shortfall(words: Words, search: Search, answer: Answer) -> Html:
    """Comes first, so that a near miss is never read as the answer."""
    request, unmet = search.request, term_names(words, answer.unmet)
    if request.act in ("unknown", "link", "greet"):
        missed = words(f"shortfall.{request.act}")
    elif unmet and answer.withheld:
        missed = words("diet.rules_out", things=term_names(words, filter(is_food, answer.unmet)))
    elif unmet and request.passed_over and request.follows and answer.fell_back:
        missed = words("shortfall.no_more", things=unmet)
    elif unmet and (answer.understood or (answer.picks and all(term.is_usual for term in answer.unmet))):
        lacks_food = any(is_food(term) or term.kind == "words" for term in answer.unmet)
        missed = words("shortfall.partly" if lacks_food else "shortfall.unconfirmed", things=unmet)
    elif unmet:
        missed = words("shortfall.unmet" if search.centre else "shortfall.unmet_anywhere", things=unmet)
    else:
        missed = words("shortfall.nothing") if answer.fell_back and "here" not in answer.gaps else Html()
    return lines(missed, *gaps(words, search, answer))


def gaps(words: Words, search: Search, answer: Answer) -> list[Html]:
    return [words(f"gap.{gap}", name=naming.short(search.request.unplaced)) for gap in answer.gaps]


def title(words: Words, search: Search, answer: Answer) -> Html:
    act = search.request.act
    if search.kind == "saved" or (search.kind == "hot" and not answer.fell_back):
        return words(f"title.{search.kind}")
    if act == "compare":
        return words("title.compared")
    if act == "place" and search.request.places:
        return words("title.namesakes")
    dishes = term_names(words, (term for term in answer.understood if term.kind == "dish"))
    wishes = term_names(words, (term for term in answer.understood if term.kind != "dish"))
    if dishes:
        return dotted(words(f"title.{search.sort}_dish", dish=dishes), wishes)
    if wishes:
        return lines(naming.capitalised(wishes))
    return words("title.anywhere" if search.sort == "best" and not search.centre else f"title.{search.sort}")


def _reach(words: Words, search: Search, answer: Answer) -> Html | None:
    landmark = naming.short(search.centre_name)
    if search.centre and answer.radius_m:
        phrase = "title.within_of" if landmark else "title.within"
        return words(phrase, distance=words.distance(answer.radius_m), landmark=landmark)
    return words("title.from", landmark=landmark) if landmark else None


def conditions(words: Words, search: Search, answer: Answer, offer: Offer) -> list[str]:
    request, filters = search.request, answer.filters
    known_open = [pick.open_now for pick in answer.picks]
    stated = filters._replace(
        within_m=None,
        open_now=filters.open_now and all(known_open),
        price=None if "price" in answer.gaps else filters.price,
    )
    labels = chosen_filters(words, stated, offer.cuisines)
    if filters.open_now and any(known_open) and not all(known_open):
        labels.append(words.plain("note.not_known_shut"))
    # "Little or no wait" reads better than "not expect a wait".
    virtues = {term: concepts()[term.value].opposite for term in request.ruled_out if term.is_caution}
    labels += (concept_name(key, words.language) for key in virtues.values() if key)
    unchecked = [term for term in request.ruled_out if term.kind == "words"]
    if others := [term for term in request.ruled_out if not virtues.get(term) and term not in unchecked]:
        labels.append(words.plain("note.ruled_out", things=term_names(words, others)))
    if unchecked:
        labels.append(words.plain("note.unchecked", things=term_names(words, unchecked)))
    if request.prefer:
        labels.append(words.plain(f"note.{request.prefer}"))
    if request.passed_over:
        labels.append(words.plain("note.others"))
    if answer.widened and search.is_open_ended:
        labels.append(words.plain("note.widened"))
    return labels
