"""Sorts the foods and ways of eating in a sentence into what is wanted and what is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.food.concept_phrases import NAMED
from engine.food.concepts import concepts
from engine.food.meaning import named_concepts, read_meaning
from engine.food.sorts import shipped_sorter
from engine.search.diet import MEATS, Diet
from engine.search.parsing.negation import Group
from engine.search.parsing.network import Chances, Encoding, likeliest
from engine.search.parsing.readings import Reading, foodness
from engine.search.parsing.sentence import Sentence, Span
from engine.search.parsing.statements import ANY_FLESH, FEARED, Statements
from engine.search.request import Term, concept_term

_REFUSALS = ("skip", "own", "allergy", "their_allergy")
_POSSIBLE, _SURE, _VERY_SURE = 0.3, 0.6, 0.9
_SUSPECT = 0.02
"""To miss an allergy is far worse than to record one that a tap undoes."""
_MEATLESS = ("vegetarian", "vegan", "pescatarian")
_CATERED_BY = {"vegan": "vegan", "vegetarian": "vegetarian", "meat": "vegetarian", "spicy": "mild"}
_NEVER_REFUSED = {
    "accessible",
    "air_conditioned",
    "linger",
    "value",
    "casual",
    "mild",
    "healthy",
    "refreshing",
    "low_carb",
    "snack",
}
"""Concepts, besides those with an opposite."""


class Stances(NamedTuple):
    wanted: list[Span]
    ruled_out: list[Term]
    diet: Diet
    own_diet: Diet
    lifted: Diet
    statements: list[Span]
    """Those that say something of a person, so that the rest of their clause is no wish."""
    implied: list[Term]
    """The wishes that refusals amount to. They set no diet."""


def _stance(chances: Chances, group: Group, said: Statements) -> str:
    """The rule of negation can be overturned only by a clear "not any more"."""
    if said.gives_up(group):
        return "lift"
    stance = likeliest(chances)
    if stance == "lift":
        if chances["lift"] > _SURE and said.may_lift(group):
            return stance
        stance = likeliest(chances, (*_REFUSALS, "want"))
    if group.spans[0].kind == "style":
        # "I'm not vegan", unless it is "I'm not vegan, but my friend is".
        return "asked" if group.negated and chances[stance] < 0.8 and len(group.spans) == 1 else stance
    if said.is_asked_for(group) and (chances["skip"] < _VERY_SURE or group.spans[0].is_thing):
        return "want"
    if stance in ("want", "own", "skip") and said.is_only_allowed(group):
        return "asked"
    refusal = likeliest(chances, _REFUSALS)
    if refusal == "own" and chances["own"] < _SURE:
        refusal = "skip"
    if said.warns_of(group, "ban") and chances["allergy"] + chances["their_allergy"] < _SURE:
        return "own"
    least = _SUSPECT if said.is_about_someone(group) else 0.5 if group.spans[0].is_thing else 0.7
    if group.negated:
        return "asked" if chances["asked"] > 0.8 else refusal
    return (
        refusal if sum(chances[each] for each in _REFUSALS) > least else likeliest(chances, ("want", "asked"))
    )


def _checked(stance: str, group: Group, said: Statements) -> str:
    """The model's stance, corrected by what the words plainly say."""
    is_habit = group.spans[0].kind == "style" and stance != "asked" and said.is_a_habit(group)
    if stance == "lift":
        return stance
    if said.warns_of(group, "harm") and (stance != "their_allergy" or said.is_the_speakers(group)):
        stance = "allergy"
    elif (is_habit or said.warns_of(group, "ban")) and not stance.endswith("allergy"):
        stance = "own"
    if stance == "their_allergy" and said.is_said_of_the_speaker(group):
        return "allergy"
    if said.is_a_companions(group):
        return {"own": "skip", "allergy": "their_allergy"}.get(stance, stance)
    return stance


def _is_aside(sentence: Sentence, reading: Reading, statements: Sequence[Span]) -> bool:
    """Like "literally" in "peanuts could literally kill me": no food or wish, and part of a statement."""
    span = reading.span
    is_known = span.value or reading.served_at or named_concepts(sentence.typed(span.first, span.stop))
    return not is_known and any(span.first in sentence.clause_around(each.first) for each in statements)


def _things_in(sentence: Sentence, span: Span) -> list[str]:
    return [key for mark in sentence.marked("thing", within=span.tokens) for key in mark.value.split()]


def _meant(typed: str, span: Span) -> tuple[str, ...]:
    inferred = read_meaning(typed).senses if span.kind == "wish" else ()
    return named_concepts(typed) or tuple(sense.concept for sense in inferred if sense.strength > _SURE)[:1]


def _wish_behind(sentence: Sentence, span: Span) -> list[Term]:
    """Nobody rules out good value or a lift, so "can't spend much" and 不用爬樓梯 ask for them."""
    typed = sentence.typed(span.first, span.stop)
    if span.kind != "wish":
        return []
    # The classifier hears a complaint such as 太油 as the wish behind it.
    cues = (cue for cue in sentence.marked("negation") if 0 <= span.first - cue.stop <= 1)
    whole = sentence.typed(next((cue.first for cue in cues), span.first), span.stop)
    heard = [] if named_concepts(typed) else read_meaning(whole).senses[:1]
    senses = [(key, NAMED) for key in named_concepts(typed)] or [each[:2] for each in heard]
    for key, strength in senses or [(key, _SURE) for key in _meant(typed, span)]:
        if concepts()[key].is_virtue or (key in _NEVER_REFUSED and strength < NAMED):
            return [Term("concept", key, whole if heard else typed, ((key, strength),))]
    return []


def _refusal(sentence: Sentence, reading: Reading, stance: str) -> tuple[list[str], list[Term]]:
    """The things that refusing these words leaves out of every dish, and the terms that it rules out."""
    span, typed = reading.span, sentence.typed(reading.span.first, reading.span.stop)
    inside = _things_in(sentence, span)
    if span.is_thing or stance.endswith("allergy"):
        return inside or [typed.lower()], []
    senses = tuple((concept, NAMED) for concept in _meant(typed, span))
    is_adjective = any(mark.value == "link" and mark.first == span.stop for mark in sentence.marked("stop"))
    if reading.served_at and not is_adjective and shipped_sorter().sense(typed).sorts.dish > _SURE:
        # To be sick of pho is not to be sick of Vietnamese food.
        senses = tuple(sense for sense in senses if concepts()[sense[0]].family != "cuisine")
    is_kind_of_place = senses and (not reading.served_at or concepts()[senses[0][0]].family != "craving")
    if is_kind_of_place and not (inside and reading.served_at and stance == "skip"):
        return (inside, []) if inside else ([], [Term("concept", senses[0][0], typed, senses)])
    if reading.served_at and stance == "skip":
        # "No beef noodles" leaves beef in, but "no peanut noodles" is probably about the peanuts.
        return [thing for thing in inside if thing in FEARED], [Term("dish", typed, typed, senses)]
    return ([typed.lower()], []) if span.kind == "food" else ([], [Term("words", typed, typed)])


def _but_for(diet: Diet, allowed: Sequence[str]) -> Diet:
    return replace(diet, without=(diet - Diet.of(*allowed)).without)


def _codes(stance: str, things: Sequence[str]) -> list[str]:
    codes = [f"{'allergy' if stance.endswith('allergy') else 'no'}:{thing}" for thing in things]
    return codes + (list(_MEATLESS) if stance == "lift" and "meat" in things else [])


def _is_for_some(sentence: Sentence, chances: Chances, group: Group, said: Statements) -> bool:
    """Others at the table eat it. No allergy, and no religious rule, gives way to that."""
    keys = {key for span in group.spans for key in span.value.split() or _things_in(sentence, span)}
    is_style = group.spans[0].kind == "style"
    may_give_way = not keys.isdisjoint(_MEATLESS) if is_style else keys.isdisjoint(FEARED)
    is_mixed = chances["some"] > _SURE or (chances["own"] < _SURE and said.is_eaten_by_another(group, keys))
    is_mixed |= said.is_paired_with_meat(group)
    return is_mixed and may_give_way and not said.speaks_of_harm


def _decided(sentence: Sentence, group: Group, encoding: Encoding, said: Statements) -> str:
    tokens = [token for span in group.spans if span.kind != "wish" for token in span.tokens]
    if not tokens:
        return "skip" if group.negated else "want"
    chances = dict(encoding.stance(tokens))
    is_a_dare = said.is_a_dare(group, chances["want"] > _POSSIBLE)
    if group.excepted or is_a_dare or said.is_all_that_is_eaten(group):
        return "want"
    if said.is_for_an_illness(group):
        return "skip"
    if group.spans[0].kind == "style" and said.is_a_vegetable(group):
        return "asked"
    if _is_for_some(sentence, chances, group, said):
        return "some"
    chances["skip"] += chances.pop("some")
    if group.spans[0].value == ANY_FLESH and not group.negated and likeliest(chances) == "want":
        return "asked"
    before = range(sentence.clause_around(group.first).start, group.first)
    is_listed = any(mark.value == "or" for mark in sentence.marked("joiner", within=before))
    is_noun = group.ends_phrase and len(group.spans) == 1 and not group.spans[0].is_thing
    if is_noun and not is_listed and chances["want"] > _VERY_SURE:
        return "want"
    return _checked(_stance(chances, group, said), group, said)


def _catering(sentence: Sentence, span: Span) -> list[Term]:
    """For those at a mixed table who do not eat it."""
    keys = span.value.split() or _things_in(sentence, span)
    return [concept_term(_CATERED_BY[key]) for key in keys if key in _CATERED_BY]


def stances(
    sentence: Sentence,
    groups: Sequence[Group],
    readings: Mapping[Span, Reading],
    encoding: Encoding,
) -> Stances:
    wanted, ruled_out, statements, implied = list[Span](), list[Term](), list[Span](), list[Term]()
    passing, own, lifted, allowed = list[str](), list[str](), list[str](), list[str]()
    diets = {"own": own, "allergy": own, "lift": lifted}
    said = Statements(sentence, groups)
    modifiers = {group.first - 1 for group in groups if group.ends_phrase}
    has_refused = False
    for group in groups:
        if not any(span.kind in ("food", "wish", "style") for span in group.spans):
            continue
        stance = _decided(sentence, group, encoding, said)
        codes = diets.get(stance, passing)
        if group.excepted or said.is_all_that_is_eaten(group) or said.is_only_allowed(group):
            allowed += [f"no:{span.value}" for span in group.spans if span.value in MEATS]
        for span in group.spans if stance != "asked" else ():
            # "No fancy Italian" is not against all Italian food, nor "no cured meat" against all meat.
            is_only_its_noun = group.ends_phrase and span == group.spans[0] and has_refused
            is_only_its_noun &= not stance.endswith("allergy")
            if stance == "some":
                implied += _catering(sentence, span)
                continue
            if span.kind == "style":
                codes += span.value.split()
            if stance == "want":
                wanted.append(span)
                continue
            if is_only_its_noun and span.kind == "food" and _things_in(sentence, span) in ([], ["meat"]):
                continue
            if behind := _wish_behind(sentence, span):
                implied += behind if span.stop - 1 not in modifiers else ()
                has_refused = False
                continue
            statements.append(span)
            if span.kind != "style":
                things, terms = _refusal(sentence, readings[span], stance)
                is_unknown = not (readings[span].served_at or span.is_thing or any(t.senses for t in terms))
                has_refused = not is_unknown
                # The soft of "no soft cheese" is nothing to leave out, but the lupin of "no lupin flour" is.
                is_food = stance != "skip" or foodness(sentence.typed(span.first, span.stop)) > _SURE
                if is_food or not (is_unknown and span.stop - 1 in modifiers):
                    codes += _codes(stance, things)
                    ruled_out += terms if stance != "lift" else ()
    statements += [Span(cue.first, cue.stop, "wish") for cue, _ in said.alarms]
    wanted = [span for span in wanted if not _is_aside(sentence, readings[span], statements)]
    # With nothing refused beside it, "chicken is fine" goes back on an earlier "no meat".
    lifted += allowed if not (passing or own or wanted) else ()
    diet, own_diet = (_but_for(Diet.of(*each), allowed) for each in (passing, own))
    return Stances(wanted, ruled_out, diet, own_diet, Diet.of(*lifted), statements, implied)
