"""Readings as dishes that the index has."""

from collections.abc import Mapping

from engine.food.meaning import content_words
from engine.language.folding import fold_characters
from engine.search import matching
from engine.search.matching import NAMED_IN, SAME_KIND, Wanted
from engine.search.parsing.readings.setting import (
    LIKELY,
    Reading,
    Setting,
    foodness,
)
from engine.search.parsing.sentence import Span

_LONGEST_DISH = 8
"""In tokens."""


def _dish(setting: Setting, tokens: range, wanted: Wanted) -> Reading | None:
    if not any(content_words(fold_characters(setting.text(tokens)))):
        return None
    fits = [(hit.place, wanted.fit(hit, setting.catalogue.corrections)) for hit in wanted.sample]
    served_at = len({place for place, fit in fits if fit >= SAME_KIND})
    weight = 0.8 * setting.chance(tokens, "food")
    if served_at:
        weight += 0.15 + 0.3 * setting.chance(tokens, "food", "wish", "place", "where")
    elif not any(fit >= NAMED_IN or (fit and " " in setting.text(tokens)) for _, fit in fits):
        return None
    # "Mama", "special" and 帶 are in the names of dishes without being food.
    if len(tokens) < len(setting.sentence):
        weight *= foodness(setting.text(tokens)) if len(tokens) == 1 or not served_at else 1
    return Reading(Span(tokens.start, tokens.stop, "food"), weight, wanted, served_at)


def _cuts_a_word(setting: Setting, tokens: range) -> bool:
    """牌菜 is no dish in 招牌菜, nor 茶 in 茶餐廳. But 麵 is one in 吃麵."""
    words, edges = setting.words, ((tokens[0], tokens[0] - 1), (tokens[-1], tokens.stop))
    return any(
        0 <= outside < len(words)
        and words[inside] == words[outside] != setting.sentence.words[inside]
        and len(setting.sentence.words[inside]) < len(words[inside])
        and not setting.sentence.words[inside].isascii()
        and min(setting.roles[inside]["food"], setting.roles[outside]["other"]) < LIKELY
        for inside, outside in edges
    )


def _is_two_dishes(setting: Setting, tokens: range, found: Mapping[range, Reading]) -> bool:
    """One menu's "burger and fries" does not hide every other burger."""
    sides = (
        (found.get(range(tokens.start, joiner.first)), found.get(range(joiner.stop, tokens.stop)))
        for joiner in setting.sentence.marked("joiner", within=tokens)
    )
    is_rare = found[tokens].served_at < 2
    return is_rare and any(one and two and one.served_at and two.served_at for one, two in sides)


async def dishes(setting: Setting) -> list[Reading]:
    def could_be(tokens: range) -> bool:
        ends = (setting.roles[token]["other"] for token in (tokens.start, tokens.stop - 1))
        is_whole = setting.in_one_clause(tokens) and setting.not_in_a_dish.isdisjoint(tokens)
        is_whole = is_whole and not _cuts_a_word(setting, tokens)
        return max(ends) < 0.9 and is_whole and setting.small_words.isdisjoint((tokens[0], tokens[-1]))

    stretches = list(filter(could_be, setting.stretches(_LONGEST_DISH, "food")))
    found: dict[range, Reading] = {}
    names = [setting.text(tokens) for tokens in stretches]
    for tokens, wanted in zip(stretches, await matching.as_typed(setting.catalogue, names), strict=True):
        if wanted and (reading := _dish(setting, tokens, wanted)):
            found[tokens] = reading
    # Only where food is likely is it worth trying sounds and spellings.
    likely = list(setting.runs("food", 0.3))
    if likely:
        likely += setting.bare_clauses()
    if likely and len(setting.sentence) <= _LONGEST_DISH / 2:
        likely.append(range(len(setting.sentence)))
    for tokens in filter(could_be, dict.fromkeys(likely)):
        wanted = None if tokens in found else await matching.by_guess(setting.catalogue, setting.text(tokens))
        if wanted and (reading := _dish(setting, tokens, wanted)):
            found[tokens] = reading
    return [reading for tokens, reading in found.items() if not _is_two_dishes(setting, tokens, found)]
