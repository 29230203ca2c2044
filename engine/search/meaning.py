"""Finds, scores and explains places for what a request means. docs/traits.md explains the numbers."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from engine.food.concepts import FAINT, KNOWN_FOR, Family, concepts
from engine.food.neighbours import words_like
from engine.geometry import Bounds
from engine.index import cards, tags
from engine.index.traits import word_key
from engine.model import Meaning, Sense, Trait
from engine.search.catalogue import Catalogue
from engine.search.request import SLIGHT
from storage.index.rows import Hit, Match

WEAK = 0.35
"""A fit below this is no answer, only the nearest thing to one."""

_KIN_SHARE = 0.35
_UNMET = 0.12
"""What a wish that a place does not meet scores, so that it does not sink the wishes that it does."""
_UNSAID = 0.45
"""The same for a wish that most places meet, beside one that sets places apart."""
_WEIGHTS: dict[Family, float] = {"cuisine": 3.0, "kind": 1.5, "craving": 1.5}
"""A Thai place with no parking is nearer to "Thai with parking" than a diner with a car park is."""
_WORD_BONUS = 0.25
_SURE = 0.55
"""Senses weaker than this scale every fit down, so that a guess at the meaning gives a weak match."""
_ENOUGH_CANDIDATES = 40
_MOST_REASONS = 3
_KNOWN_FOR_LITTLE_ELSE = 0.68

Strengths = Mapping[str, float]


class Explanation(NamedTuple):
    reasons: tuple[Trait, ...]
    """One for each wish that the place meets."""
    unmet: tuple[str, ...]
    """The concepts asked for that it is not known for."""
    dishes: tuple[int, ...]
    """The ids of those that fit, best first. With none, any of its top dishes will do."""


class _Option(NamedTuple):
    """One way to meet a wish."""

    key: str
    worth: float = 1.0
    kin: tuple[str, ...] = ()

    def score(self, strengths: Strengths) -> float:
        own = strengths.get(self.key, 0.0)
        kindred = fmean([strengths.get(key, 0.0) for key in self.kin]) if self.kin else 0.0
        return self.worth * (own + (1 - own) * _KIN_SHARE * kindred)


class _Wish(NamedTuple):
    options: tuple[_Option, ...]
    """The likeliest first."""
    weight: float
    is_usual: bool = False

    @property
    def keys(self) -> list[str]:
        return [key for option in self.options for key in (option.key, *option.kin)]

    def score(self, strengths: Strengths) -> float:
        return max(option.score(strengths) for option in self.options)

    def reason(self, strengths: Strengths) -> str | None:
        """The key of the trait that meets it best, or else of the strongest kindred one."""
        best = max(self.options, key=lambda option: option.score(strengths))
        kindred = sorted(best.kin, key=lambda key: -strengths.get(key, 0))
        return next((key for key in (best.key, *kindred) if strengths.get(key, 0) >= FAINT), None)


def _concept_wish(senses: Sequence[Sense]) -> _Wish:
    likeliest = max(senses, key=lambda sense: sense.strength)
    options = []
    for sense in sorted(senses, key=lambda sense: -sense.strength):
        concept = concepts()[sense.concept]
        kin = concept.kin + ((concept.broader,) if concept.broader else ())
        options.append(_Option(concept.key, math.sqrt(sense.strength / likeliest.strength), kin))
    chief = concepts()[likeliest.concept]
    weight = likeliest.strength * chief.weight * _WEIGHTS.get(chief.family, 1.0)
    return _Wish(tuple(options), weight, chief.is_usual)


class _Wishes(NamedTuple):
    by_concept: tuple[_Wish, ...]
    by_word: tuple[_Wish, ...]
    sureness: float
    """0 to 1: how sure it is that the concepts are what was meant."""

    @property
    def every(self) -> tuple[_Wish, ...]:
        return self.by_concept + self.by_word

    def fit(self, strengths: Strengths) -> float:
        """Beside a concept, a leftover word is more often chatter than a condition, so it can only add."""
        by_concept = self.sureness * _together(self.by_concept, strengths)
        scores = [wish.score(strengths) for wish in self.by_word] or [0.0]
        by_word = (max(scores) + fmean(scores)) / 2
        if not self.by_concept:
            return by_word
        both = by_concept + (1 - by_concept) * _WORD_BONUS * by_word * bool(by_concept)
        return both if self.sureness == 1 else max(both, by_word)


def _together(wishes: Sequence[_Wish], strengths: Strengths) -> float:
    """The weighted geometric mean, or 0 if no wish is met at all."""
    scores = [wish.score(strengths) for wish in wishes]
    if not any(scores):
        return 0.0
    has_the_point = any(score >= FAINT and not w.is_usual for score, w in zip(scores, wishes, strict=True))
    floors = [_UNSAID if wish.is_usual and has_the_point else _UNMET for wish in wishes]
    logs = [math.log(max(score, floor)) for score, floor in zip(scores, floors, strict=True)]
    return math.exp(fmean(logs, [wish.weight for wish in wishes]))


@lru_cache(256)
def _wishes(meaning: Meaning) -> _Wishes:
    spans = defaultdict(list)
    for sense in meaning.senses:
        spans[sense.start, sense.end].append(sense)
    by_word = (
        _Wish(tuple(_Option(word_key(word), likeness**2) for word, likeness in alike), 1.0)
        for alike in words_like(meaning.words)
    )
    surest = max((sum(sense.strength for sense in senses) for senses in spans.values()), default=0.0)
    by_concept = dict.fromkeys(map(_concept_wish, spans.values()))
    return _Wishes(tuple(by_concept), tuple(by_word), min(1.0, surest / _SURE))


def _allowed(unwanted: str, strength: float) -> float:
    if concepts()[unwanted].family == "craving":
        # "No burgers" rules out a burger bar, but a pub that is known for them has other dishes too.
        return strength < _KNOWN_FOR_LITTLE_ELSE
    return max(0.0, 1 - (strength / KNOWN_FOR) ** 2)


def _fit(meaning: Meaning, strengths: Strengths) -> float:
    allowed = min((_allowed(key, strengths.get(key, 0.0)) for key in meaning.unwanted), default=1.0)
    wishes = _wishes(meaning)
    return allowed * wishes.fit(strengths) if wishes.every else allowed


async def _strengths(catalogue: Catalogue, meaning: Meaning, places: Sequence[int]) -> dict[int, Strengths]:
    keys = {*meaning.unwanted, *(key for wish in _wishes(meaning).every for key in wish.keys)}
    found: dict[int, dict[str, float]] = {place: {} for place in places}
    for place, key, strength in await catalogue.index.trait_strengths(found, keys) if keys and found else ():
        found[place][key] = strength
    return dict(found)


async def fits(catalogue: Catalogue, meaning: Meaning, places: Iterable[int]) -> dict[int, float]:
    """0 to 1 for each place: 0 if it meets no wish, or is known for something unwanted."""
    strengths = await _strengths(catalogue, meaning, list(places))
    return {place: _fit(meaning, own) for place, own in strengths.items()}


def _searches(wishes: _Wishes) -> list[list[list[str]]]:
    """Tag groups, from the strictest. Each search gives only so many places, those of most merit."""
    if not wishes.every:
        return [[[tags.ANY]]]
    chief = wishes.by_concept or wishes.by_word
    known = [[tags.trait(option.key, True) for option in wish.options] for wish in chief]
    heaviest = max(zip(chief, known, strict=True), key=lambda pair: pair[0].weight)[1]
    keys = dict.fromkeys(key for wish in wishes.every for key in wish.keys)
    loose = [tags.trait(key, is_known) for key in keys for is_known in (True, False)]
    return [known, *([[heaviest]] if len(known) > 1 else []), [loose]]


async def places_meaning(
    catalogue: Catalogue,
    meaning: Meaning,
    required: Sequence[Sequence[str]],
    bounds: Bounds | None,
    limit: int,
    open_at: int | None = None,
) -> list[tuple[Hit, float]]:
    """Places that have the required tags, each with its fit, the best fit first."""
    hits: dict[int, Hit] = {}
    for groups in _searches(_wishes(meaning)):
        found = await catalogue.index.places(Match(tags=[*required, *groups]), limit, bounds, open_at)
        hits |= {hit.place: hit for hit in found}
        if len(hits) >= min(limit, _ENOUGH_CANDIDATES):
            break
    fitting = [(hits[place], fit) for place, fit in (await fits(catalogue, meaning, hits)).items() if fit]
    return sorted(fitting, key=lambda pair: -pair[1])[:limit]


async def explain(catalogue: Catalogue, meaning: Meaning, places: Iterable[int]) -> dict[int, Explanation]:
    """For the few places on a page."""
    # The dishes of a slight wish, such as a snack, must not lead.
    wishes = sorted(_wishes(meaning).every, key=lambda wish: wish.weight < SLIGHT)
    place_cards = await catalogue.cards(places)
    strengths = await _strengths(catalogue, meaning, list(place_cards))
    chosen = {place: [wish.reason(own) for wish in wishes] for place, own in strengths.items()}
    stored = await catalogue.index.trait_cards(
        chosen, {key for keys in chosen.values() for key in keys if key}
    )
    explanations = {}
    for place, keys in chosen.items():
        met = [cards.unpack_trait(stored[place, key]) for key in dict.fromkeys(keys) if key]
        unmet = (
            wish.options[0].key for wish in _wishes(meaning).by_concept if wish.score(strengths[place]) < WEAK
        )
        # A dish that meets two wishes, as a spicy noodle soup may, comes before one that meets either.
        fitting = [number for _, numbers in met for number in numbers]
        ordered = sorted(dict.fromkeys(fitting), key=lambda number: -fitting.count(number))
        explanations[place] = Explanation(
            reasons=tuple(trait for trait, _ in met[:_MOST_REASONS]),
            unmet=tuple(key for key in unmet if concepts()[key].weight >= SLIGHT),
            dishes=tuple(place_cards[place].dishes[number] for number in ordered),
        )
    return explanations


async def traits_of(catalogue: Catalogue, place: int) -> tuple[Trait, ...]:
    """Strongest first. A feature that a few texts affirm or deny is among them, however faint."""
    stored = await catalogue.index.trait_cards([place], concepts())
    traits = (cards.unpack_trait(card)[0] for card in stored.values())
    return tuple(sorted(traits, key=lambda trait: -trait.strength))
