"""Readings as restaurants and areas."""

from collections.abc import Sequence
from itertools import islice

from engine.food.concepts import concepts
from engine.food.meaning import known_wishes
from engine.language import language_of_name
from engine.language.area_names import area_name, use_of
from engine.language.folding import fold
from engine.search import place_names, streets
from engine.search.parsing.readings.setting import LIKELY, SURELY_A_NAME, Reading, Setting, foodness, is_bare
from engine.search.parsing.sentence import Span, covered
from engine.search.place_names import Called

_LONGEST_NAME = 14
"""In tokens."""
_MOST_GUESSES = 4
_LONGEST_UNNOTICED = 3
_OWN_WORD = 1.1
_CONCEIVABLE, _POSSIBLE = 0.02, 0.1


def _plain_tokens(setting: Setting, others: Sequence[Reading]) -> set[int]:
    """Those that mean something without being a name."""
    filler = {token for token, role in enumerate(setting.roles) if role["other"] > 0.6}
    return filler | covered([each.span for each in others if each.served_at or not each.dish])


def _is_everyday(text: str) -> bool:
    """Nothing tells a rare word in a script without spaces."""
    language = language_of_name(text)
    return bool(language.romaniser.pronunciation(text)) or all(map(language.is_common, fold(text).split()))


def _may_pass_unnoticed(setting: Setting, tokens: range, others: Sequence[Reading]) -> bool:
    """The network knows no names, so it takes "underdogs" for a wish. These words mean nothing else."""
    text, sentence = setting.text(tokens), setting.sentence
    if len(tokens) > _LONGEST_UNNOTICED or not setting.small_words.isdisjoint((tokens[0], tokens[-1])):
        return False
    if not covered(sentence.marked("negation", "stop")).isdisjoint(tokens) or not setting.in_one_clause(
        tokens
    ):
        return False
    is_foreign = language_of_name(text) is not language_of_name(sentence.text)
    meant = (each for each in others if each.served_at > 1 or not each.dish)
    if any(set(each.span.tokens).issuperset(tokens) for each in meant):
        # A capital, and in a script that the rest of the message is not in. It may still be an allergen.
        return is_foreign and text.istitle() and not sentence.marked("negation")
    stands_out = not tokens.start or text.istitle() or setting.chance(tokens, "place", "where") > 0.1
    if is_foreign or (stands_out and not _is_everyday(text)):
        return True
    # Any word may be a name where one is refused, or set against something that is no food.
    foods = covered([each.span for each in others if each.span.kind == "food" and each.weight > 1])
    rivals = [cue.first - 1 for cue in sentence.marked("joiner") if cue.stop == tokens.start]
    rivals += [cue.stop for cue in sentence.marked("joiner") if cue.first == tokens.stop]
    return (len(tokens) > 1 or text.isascii()) and (
        any(cue.stop == tokens.start for cue in sentence.marked("negation"))
        or not foods.issuperset(rivals)
        or (tokens.start > 1 and setting.roles[tokens.start - 2]["place"] > LIKELY)
    )


async def _is_own_word(setting: Setting, tokens: range, found: Called) -> bool:
    """Reviews use "Marufuku" of one place, but "Presidio" and "gastropub" of many."""
    text = setting.text(tokens)
    if shares := await place_names.owners(setting.catalogue, text, setting.at):
        return sum(shares.get(key, 0) for key in found.keys) >= place_names.OWNED
    return found.is_start and not _is_everyday(text) and foodness(text) < 0.5


async def _by_other_names(setting: Setting, read: Sequence[Reading]) -> list[Reading]:
    """For what stands as a name, and is not one that any place is listed by."""
    readings = []
    for run in islice(setting.runs("place", LIKELY), _MOST_GUESSES):
        tokens = _core(setting, run)
        if not tokens or any(set(each.span.tokens).issuperset(tokens) for each in read):
            continue
        # Its last words may be a dish, or a kind of restaurant.
        for stop in range(min(tokens.stop, tokens.start + _LONGEST_UNNOTICED), tokens.start, -1):
            text = setting.text(range(tokens.start, stop))
            found = await place_names.sounding_like(setting.catalogue, text, setting.at)
            if found := found or await place_names.nicknamed(setting.catalogue, text, setting.at):
                weight = 1.25 * setting.chance(tokens, "place", "where")
                readings.append(Reading(Span(tokens.start, tokens.stop, "place"), weight, places=found.keys))
                break
    return readings


async def places(setting: Setting, others: Sequence[Reading]) -> list[Reading]:
    plain = _plain_tokens(setting, others)
    taken = {each.span.tokens for each in others if each.served_at > 1 or not each.dish}
    popular = {
        each.span.tokens for each in others if each.served_at > 1 or not (each.dish or each.span.value)
    }
    # Saigon is a way of cooking before it is half the name of Saigon Sandwich.
    wished = {each.span.tokens for each in others if not each.dish}
    every = setting.stretches(_LONGEST_NAME, "place", "where")
    unnoticed = {tokens for tokens in every if _may_pass_unnoticed(setting, tokens, others)}
    stretches = [tokens for tokens in every if setting.chance(tokens, "other") < 0.95 or tokens in unnoticed]
    everything = range(len(setting.sentence))
    is_alone = everything in setting.bare_clauses()
    stretches += [everything] * (everything not in stretches and len(everything) <= _LONGEST_NAME * 2)
    asked = [
        (
            setting.text(tokens),
            setting.chance(tokens, "place", "where") > 0.12
            or (is_alone and tokens == everything)
            or tokens in unnoticed,
        )
        for tokens in stretches
    ]
    readings = []
    for tokens, found in zip(
        stretches, await place_names.called(setting.catalogue, asked, setting.at), strict=True
    ):
        if not found:
            continue
        named = setting.chance(tokens, "place", "where")
        is_plain = plain.issuperset(tokens)
        if (
            tokens in unnoticed
            and found.is_known
            and setting.chance(tokens, "where") <= 0.5
            and await _is_own_word(setting, tokens, found)
        ):
            span = Span(tokens.start, tokens.stop, "place")
            may_be_a_wish = setting.chance(tokens, "wish") > max(named, _POSSIBLE)
            if not may_be_a_wish or named > _CONCEIVABLE:
                readings.append(Reading(span, _OWN_WORD, places=found.keys, is_partial=may_be_a_wish))
        # A place called Breakfast, or 牛肉麵, does not take the word from everyone else.
        if tokens in wished and not found.is_whole:
            continue
        is_all = tokens == everything and found.is_known and not setting.asked_where
        is_usual = tokens in popular and all(setting.roles[token]["place"] < LIKELY for token in tokens)
        if is_all and not is_usual and (found.is_whole or (is_alone and found.is_start)):
            # A message that is only a name opens its place. Part of a name gives way to an area.
            weight = 2.0 if found.is_whole else max(0.9, 1.25 * named)
        elif tokens in taken or (is_plain and not (found.is_whole and found.is_known)):
            least = 0.5 if found.is_whole and found.is_known and tokens not in popular else 0.8
            weight = 0.5 + 0.8 * named if named > least and tokens != everything else 0
        elif found.is_whole and found.is_known:
            weight = (0.75 if len(tokens) > 1 else 0.2 if is_plain else 0.4) + 0.9 * named
        else:
            weight = (1.25 if found.is_known else 1.0) * named + 0.1 * found.is_whole
            weight = max(weight, 0.6 * (found.is_whole and tokens == everything))
        if not found.is_start:
            # The end of a name is often its branch's district.
            weight *= 0.55 + 0.4 * setting.chance(tokens, "place")
        # A bare name opens its place, however like a street's it sounds.
        if (
            not (found.is_whole and tokens == everything and not setting.asked_where)
            and setting.chance(tokens, "where") > max(0.5, setting.chance(tokens, "place"))
            and found.street
        ):
            # A branch is named after where it is, but Oakland Grill may be anywhere.
            weight *= 1 if found.is_whole else 0.5 if found.is_start else 1.3
            # "The Richmond" is a district before it is the restaurant named after it.
            weight *= 0.7 if tokens[0] in setting.small_words else 1
            street = found.street if found.is_start else found.street._replace(name=setting.text(tokens))
            readings.append(
                Reading(
                    Span(tokens.start, tokens.stop, "where"),
                    weight,
                    street=street,
                    is_partial=not found.is_whole,
                )
            )
        else:
            span = Span(tokens.start, tokens.stop, "place")
            readings.append(Reading(span, weight, places=found.keys, is_partial=not found.is_whole))
    return readings + await _by_other_names(setting, readings)


def _names_a_cuisine(text: str) -> bool:
    """Reviews of Korean places speak of Seoul, which makes it no area of their own city."""
    return any(
        concepts()[concept].family == "cuisine" and (start, end) == (0, len(text))
        for concept, _, start, end in known_wishes(text)
    )


def _core(setting: Setting, tokens: range) -> range:
    """Less the words that only lead up to a name."""
    slight = setting.small_words | covered(setting.sentence.marked("quarter"))
    telling = [token for token in tokens if token not in slight]
    return range(telling[0], telling[-1] + 1) if telling else range(0)


def _where_runs(setting: Setting, least: float) -> list[range]:
    """With the noun that ends a name, which the network may miss: the "arena" of "Fogtown arena"."""
    runs = []
    for run in setting.runs("where", least):
        longer = range(run.start, min(run.stop + 1, len(setting.sentence)))
        kind = area_name(setting.text(longer)).kind if setting.in_one_clause(longer) else ""
        is_cut_short = (
            kind and not area_name(setting.text(run)).kind and longer[-1] not in setting.small_words
        )
        runs.append(longer if is_cut_short and use_of(kind) != "own" else run)
    return runs


def _area_stretches(setting: Setting, others: Sequence[Reading]) -> list[range]:
    """None is only part of a name: an unknown Alamo Square is not some other square."""
    plain = _plain_tokens(setting, others)
    names = {run: set(_core(setting, run)) for run in _where_runs(setting, SURELY_A_NAME)}
    return [
        tokens
        for tokens in setting.stretches(_LONGEST_NAME, "place", "where")
        if setting.chance(tokens, "where", "place") > (0.6 if plain.issuperset(tokens) else 0.3)
        and max(2 * setting.chance(tokens, "where"), setting.chance(tokens, "place")) > 0.5
        and setting.in_one_clause(tokens)
        and (
            max(setting.roles[end]["other"] for end in (tokens[0], tokens[-1])) < 0.8
            or set(tokens) in names.values()
        )
        and setting.small_words.isdisjoint((tokens[0], tokens[-1]))
        and all(set(run).isdisjoint(tokens) or core.issubset(tokens) for run, core in names.items())
        and not _names_a_cuisine(setting.text(tokens))
    ]


def _left_over(setting: Setting, others: Sequence[Reading]) -> list[range]:
    """In "dogpatch brunch", little marks the area but that the rest means something else."""
    plain = _plain_tokens(setting, others) | covered([each.span for each in others if each.dish])
    plain |= setting.small_words
    rest = [token for token in range(len(setting.sentence)) if token not in plain]
    is_short = others and is_bare(setting.sentence.words) and not setting.sentence.marks
    runs = (run for run in setting.runs("other", 0, rest) if is_short or setting.chance(run, "where") > 0.1)
    return [run for run in runs if setting.chance(run, "food") < 0.6 and foodness(setting.text(run)) < 0.5]


async def areas(setting: Setting, others: Sequence[Reading]) -> list[Reading]:
    stretches = _area_stretches(setting, others)
    everything = range(len(setting.sentence))
    is_alone = everything in setting.bare_clauses() and not any(
        each.span.tokens == everything for each in others
    )
    stretches += [everything] * (is_alone and everything not in stretches)
    stretches += [tokens for tokens in _left_over(setting, others) if tokens not in stretches]
    names = [setting.text(tokens) for tokens in stretches]
    found = dict(zip(stretches, await streets.as_typed(setting.catalogue, names, setting.at), strict=True))
    runs = [run for least in (0.3, SURELY_A_NAME) for run in _where_runs(setting, least)]
    guessed = [
        each for run in (*runs, *setting.sentence.clause_ranges()[:1]) for each in (_core(setting, run), run)
    ]
    for tokens in [each for each in dict.fromkeys(guessed) if each in found][:_MOST_GUESSES]:
        if not any(
            area and tokens.start >= at.start and tokens.stop <= at.stop for at, area in found.items()
        ):
            found[tokens] = await streets.by_guess(
                setting.catalogue, setting.text(tokens), setting.at, setting.chance(tokens, "where") > 0.6
            )
    return [
        Reading(
            Span(tokens.start, tokens.stop, "where"),
            0.25
            + 0.7 * (is_alone and tokens == everything)
            + 0.7 * setting.chance(tokens, "where", "place")
            + 0.55 * setting.chance(tokens, "where")
            + 0.3 * streets.is_address(area.street.name)
            # "The station" is the one that the message names, if it names any.
            - 0.2 * (not area_name(area.street.name).head),
            street=None if area.is_vague and not setting.asked_where else area.street,
        )
        for tokens, area in found.items()
        if area and (area.is_sure or setting.chance(tokens, "where") > (0.3 if len(tokens) > 1 else LIKELY))
    ]
