"""Chooses the readings that explain a sentence best, and accounts for the words that are left."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from engine.language.terms import bare_name
from engine.search.parsing.negation import FORWARD
from engine.search.parsing.readings.dishes import dishes
from engine.search.parsing.readings.names import areas, places
from engine.search.parsing.readings.setting import (
    FOR_LENGTH,
    LIKELY,
    SURELY_A_NAME,
    Reading,
    Setting,
    foodness,
)
from engine.search.parsing.readings.wishes import listed, oblique_wishes, wishes
from engine.search.parsing.sentence import Kind, Span, covered

_UNREAD = 0.25
"""What a token weighs if it is given no reading."""


def _heaviest(readings: Sequence[Reading], size: int) -> tuple[Reading, ...]:
    best: list[tuple[float, tuple[Reading, ...]]] = [(0.0, ())]
    for stop in range(1, size + 1):
        ways = [(best[-1][0] + _UNREAD, best[-1][1])]
        for reading in readings:
            if reading.span.stop == stop and reading.weight > _UNREAD:
                total, before = best[reading.span.first]
                ways.append(
                    (total + reading.weight * len(reading.span.tokens) ** FOR_LENGTH, (*before, reading))
                )
        best.append(max(ways, key=lambda way: way[0]))
    return best[-1][1]


def _with_namesakes(reading: Reading, others: Sequence[Reading]) -> Reading:
    """The same words may be a listed thing, a dish and a concept all at once."""
    if reading.span.kind == "food":
        for other in others:
            if other.span[:3] == reading.span[:3]:
                reading = reading._replace(
                    span=max(reading.span, other.span),
                    dish=reading.dish or other.dish,
                    served_at=reading.served_at or other.served_at,
                )
    return reading


def _could_be_food(setting: Setting, tokens: range) -> bool:
    """For words that nothing knows. After "I can't have", doubt goes to the diner."""
    is_refused = setting.sentence.marked("negation", within=setting.sentence.clause_around(tokens.start))
    return foodness(setting.text(tokens)) > 0.4 or setting.chance(tokens, "food") > (
        0.7 if is_refused else 0.95
    )


def _unknown_allergens(setting: Setting, chosen: Sequence[Reading]) -> list[Reading]:
    """Whatever someone is allergic to is a food, though no review has ever named it."""
    read = covered([each.span for each in chosen]) | covered(setting.sentence.marks)
    foods = covered([each.span for each in chosen if each.span.kind == "food"])
    alarms = (cue for cue in setting.sentence.marked("negation") if cue.value == "alarm")
    clauses = [
        clause for cue in alarms if foods.isdisjoint(clause := setting.sentence.clause_around(cue.first))
    ]
    tokens = sorted({token for clause in clauses for token in clause} - read)
    runs = setting.runs("other", 0, [token for token in tokens if setting.roles[token]["other"] < 0.5])
    return [Reading(Span(run.start, run.stop, "food"), 0) for run in runs]


def _cuts_a_refusal(setting: Setting, span: Span) -> bool:
    """對蝦 is a prawn, but 對蝦蟹過敏 is an allergy to 蝦蟹."""
    things = setting.sentence.marked("thing") if setting.sentence.marked("negation") else []
    # Nor is 牛羊 a dish beside a refusal, whatever some menu calls 牛羊雙拼.
    letters = {
        first for first, stop, *_ in things if stop - first == 1 and len(setting.sentence.words[first]) == 1
    }
    is_a_list = len(span.tokens) > 1 and letters.issuperset(span.tokens)
    return is_a_list or any(
        first < edge < stop for first, stop, *_ in things for edge in (span.first, span.stop)
    )


def _less_parts_of_unknown_names(setting: Setting, chosen: list[Reading]) -> list[Reading]:
    """Someone who asks about an unlisted Zola Cafe wants neither coffee nor some other Cafe."""
    read = covered([each.span for each in chosen])
    unread = {token for run in setting.runs("place", SURELY_A_NAME) for token in run} - read
    unread -= {token for token in unread if not bare_name(setting.sentence.words[token])}
    names = [
        set(run) for run in setting.runs("place", 0.6) if run.start not in read or unread.intersection(run)
    ]
    return [
        each
        for each in chosen
        if (each.places and set(each.span.tokens) in names)
        or (each.span.value and setting.chance(each.span.tokens, "place") < SURELY_A_NAME)
        or each.span.kind in ("nth", "style", "where")
        or (each.places and not each.is_partial and len(each.span.tokens) > 1)
        or not any(name.issuperset(each.span.tokens) for name in names)
    ]


def _with_whole_names(setting: Setting, chosen: list[Reading]) -> list[Reading]:
    """The beef noodle of "Yongkang beef noodle" finishes a name, and asks about no dish."""
    joined: list[Reading] = []
    for each in chosen:
        last = joined[-1] if joined else None
        is_name = (each.span.kind == "food" or each.is_partial) and setting.chance(
            each.span.tokens, "place"
        ) > SURELY_A_NAME
        goes_on = last and (last.is_partial or last.span.kind == "nth") and is_name
        is_same_place = last and not set(last.places).isdisjoint(each.places)
        if last and (goes_on or is_same_place) and last.span.stop == each.span.first:
            joined[-1] = last._replace(span=last.span._replace(stop=each.span.stop))
        elif last and last.street and each.street and last.span.stop == each.span.first:
            # The later part is the narrower: 南京三民站 is at 三民, and not all along 南京.
            span = each.span._replace(first=last.span.first)
            joined[-1] = each._replace(span=span, street=each.street._replace(name=setting.text(span.tokens)))
        else:
            joined.append(each)
    return joined


def _less_parts_of_unknown_areas(setting: Setting, chosen: list[Reading]) -> list[Reading]:
    """An unknown Alamo Square is not some other square, nor Taipei Main Station a branch called Taipei."""
    known = covered([each.span for each in chosen if each.street]) | covered(
        setting.sentence.marked("quarter")
    )
    known |= setting.small_words
    for run in setting.runs("where", SURELY_A_NAME):
        inside = [each for each in chosen if each.street and each.span.first in run]
        is_whole = known.issuperset(run)
        if inside and not is_whole and (run.start not in known or all(each.is_partial for each in inside)):
            chosen = [each for each in chosen if each not in inside]
    return chosen


def _refused_words(setting: Setting, chosen: Sequence[Reading]) -> list[Reading]:
    """Whatever follows a "no" must not be searched for, though nothing knows it."""
    sentence, read = setting.sentence, covered([each.span for each in chosen])
    ends = {mark.first for mark in sentence.marked("negation", "stop")}
    found = []
    for cue in sentence.marked("negation"):
        clause = sentence.clause_around(cue.first)
        scope = list(takewhile(lambda token: token not in ends, range(cue.stop, clause.stop)))
        if cue.value in FORWARD and read.isdisjoint([cue.first, *scope]):
            telling = [token for token in scope if setting.roles[token]["other"] < 0.5]
            for run in islice(setting.runs("other", 0, telling), 1):
                is_food = setting.chance(run, "food") + foodness(setting.text(run)) > 1.2
                found.append(Reading(Span(run.start, run.stop, "food" if is_food else "wish"), 0))
    return found


def _modifiers(setting: Setting, chosen: Sequence[Reading]) -> list[Reading]:
    """The elk of "elk burger" is part of the dish's name, though no dish here has it."""
    read = covered([each.span for each in chosen]) | setting.not_in_a_dish
    before = (each.span.first - 1 for each in chosen if each.dish and each.span.first)
    return [
        Reading(Span(token, token + 1, "food"), 0)
        for token in before
        if token not in read
        and setting.chance(range(token, token + 1), "other", "wish") < 0.5
        and foodness(setting.text(range(token, token + 1))) > 2 * LIKELY
    ]


def _as_meant(setting: Setting, reading: Reading, chosen: Sequence[Reading]) -> Reading:
    """Oaxaca stands for a cuisine, unless it stands as an area would: "tacos in Oaxaca"."""
    span = reading.span
    if span.kind != "food" or span.is_thing:
        return reading
    follows_dish = any(each.served_at and each.span.stop == span.first - 1 for each in chosen)
    least = LIKELY if follows_dish and not reading.dish else SURELY_A_NAME
    return (
        Reading(span._replace(kind="where"), 0) if setting.chance(span.tokens, "where") > least else reading
    )


def _plain(wished: Iterable[Reading], served: Sequence[Reading], setting: Setting) -> list[Reading]:
    """Bottomless mimosas are a sign of brunch, but whoever asks for them wants the drink."""
    common = {each.span.tokens for each in served if each.served_at > 2 and len(each.span.tokens) > 1}
    foods = {tokens for tokens in common if foodness(setting.text(tokens[-1:])) > 2 * LIKELY}
    return [*(each for each in wished if each.span.kind == "food" or each.span.tokens not in foods), *served]


async def _candidates(setting: Setting, plain: Sequence[Reading]) -> list[Reading]:
    found = [*plain, *oblique_wishes(setting), *await places(setting, plain), *await areas(setting, plain)]
    pointing = covered([each.span for each in plain if each.span.kind == "nth" and each.weight > 1])

    def is_part_of_pointing(each: Reading) -> bool:
        """The "one" of "the first one" starts no restaurant's name."""
        return each.is_partial and not pointing.isdisjoint(range(each.span.first - 1, each.span.stop + 1))

    return [each for each in found if not (_cuts_a_refusal(setting, each.span) or is_part_of_pointing(each))]


async def best_readings(setting: Setting, shown: int) -> list[Reading]:
    """In order, and not overlapping. `shown` is the length of the list that "the second one" is in."""
    plain = [*listed(setting, shown), *_plain(wishes(setting), await dishes(setting), setting)]
    heaviest = _heaviest(await _candidates(setting, plain), len(setting.sentence))
    chosen = [_with_namesakes(each, plain) for each in heaviest]
    chosen = _less_parts_of_unknown_areas(setting, _less_parts_of_unknown_names(setting, chosen))
    chosen = _with_whole_names(setting, chosen)
    chosen += _unknown_allergens(setting, chosen)
    read = covered([each.span for each in chosen])
    # An unknown name may start with 不 or "non", but not where that rules a listed thing out.
    things = {mark.first for mark in setting.sentence.marked("thing")}
    read |= covered([cue for cue in setting.sentence.marked("negation") if cue.stop in things])
    read |= covered(setting.sentence.marked("locative"))
    unread = [token for token in range(len(setting.sentence)) if token not in read]
    kinds: tuple[Kind, ...] = ("food", "place", "where")
    # With one restaurant named and no "or", an unknown word is more often what is asked about it.
    is_about_one = any(each.places for each in chosen) and not setting.sentence.marked("joiner")
    unread = [token for token in unread if token not in setting.not_in_a_dish]
    for kind in kinds:
        for run in setting.runs(kind, 0.9 if kind == "place" and is_about_one else 0.6, unread):
            if kind != "food" or _could_be_food(setting, run):
                chosen.append(Reading(Span(run.start, run.stop, kind), 0))
    chosen += _modifiers(setting, chosen)
    chosen += _refused_words(setting, chosen)
    return sorted((_as_meant(setting, each, chosen) for each in chosen), key=lambda reading: reading.span)
