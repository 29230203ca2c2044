"""Collects the candidates for one search and puts their places in order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.food.concept_phrases import NAMED, kinds_in
from engine.food.concepts import FAINT, KNOWN_FOR, concepts, lineage
from engine.geometry import Bounds, Position, metres_between
from engine.index import hours, tags
from engine.model import Filters, Meaning, Sense
from engine.search import meaning, ranking
from engine.search.catalogue import Catalogue
from engine.search.matching import NAMED_IN, SAME_KIND, SCATTERED, Wanted
from engine.search.meaning import WEAK, Explanation
from engine.search.place_names import point_of
from engine.search.ranking import Order
from engine.search.related import related_to
from engine.search.request import ABOUT_PRICE, Request, Term
from engine.search.values import Pick
from storage.index.rows import Hit, Match

# Each costs a read of its card.
_MOST_CHECKED = 150
_MOST_WEIGHED_FOR_A_DIET = 60
_SURE, _PARTLY = 0.6, 0.25
_NO_CHEAPER = 0.01
_OTHER_KIND = 0.2
"""For "a steakhouse with martinis", what a martini counts for elsewhere."""
_COSTLY = ("upscale", "tasting_menu")
_SWEETS = frozenset({"desserts"})
_SNACKS = frozenset({"bakery", "afternoon", "working", "hot_day", "snack"})
_DRINKS = frozenset({"bar", "wine", "beer", "whisky", "sake", "coffee", "tea", "bubble_tea", "juice"})


class Found(NamedTuple):
    """A place, by its best hit, with the dishes that matched there."""

    hit: Hit
    dishes: list[int]
    convincing: bool = True
    """False for a loose match, or a dish that one text names: worth showing, but worth looking further."""
    has_gem: bool = False
    score: float = 0.0
    metres: float = 0.0
    answers: frozenset[Term] = frozenset()
    """The dishes asked for that it has."""


def meaning_of(wanted: Sequence[Term], ruled_out: Iterable[Term] = ()) -> Meaning:
    # Someone who wants no wait does not want a place that is known for its queue.
    meant = {
        key for term in wanted if term.kind == "concept" for key, sure in term.senses[:1] if sure > _SURE
    }
    vices = [
        vice for key in sorted(meant) if concepts()[key].is_virtue and (vice := concepts()[key].opposite)
    ]
    vices += (key for key in _COSTLY if "cheap" in meant and meant.isdisjoint((*_COSTLY, "michelin")))
    return Meaning(
        senses=tuple(Sense(*sense, n, n + 1) for n, term in enumerate(wanted) for sense in term.senses),
        words=tuple(term.value for term in wanted if term.kind == "words"),
        unwanted=(*vices, *(concept for term in ruled_out for concept, _ in term.senses)),
    )


class Search:
    """For the places that serve some dishes, or that meet some wishes, or both, or for any."""

    def __init__(
        self,
        catalogue: Catalogue,
        request: Request,
        dishes: dict[Term, Wanted],
        at: Position | None,
        filters: Filters,
        order: Order,
    ) -> None:
        self.catalogue = catalogue
        self.request = request
        self.dishes = dishes
        self.at = at
        self.filters = filters
        self.order = order
        self.wishes = [term for term in request.wanted if term.kind != "dish"]
        self.meaning = meaning_of(self.wishes, request.ruled_out)
        if not any(term.is_meal for term in request.wanted):
            unsuited = sorted(catalogue.exclusions.kinds_of_place)
            self.meaning = self.meaning._replace(unwanted=(*self.meaning.unwanted, *unsuited))
        self.explanations: dict[int, Explanation] = {}
        """For the places that `picks` was given."""
        self._allowed: dict[int, bool] = {}
        """By dish id, so that a wider radius does not check the same dishes again."""

    @property
    def _has_radius(self) -> bool:
        return bool(self.filters.within_m) or self.request.prefer == "further"

    @property
    def _is_choosy(self) -> bool:
        """Otherwise wishes only lift a place. Someone who names an area would rather stay in it."""
        if self.filters.within_m and not self.request.filters.within_m:
            return not all(term.is_slight for term in self.wishes)
        in_an_area = self.request.keeps_to_an_area
        wishes = [term for term in self.wishes if term.kind == "concept"] if in_an_area else self.wishes
        return not all(
            term.is_usual or (in_an_area and term.kind == "concept" and not (term.is_food or term.is_meal))
            for term in wishes or self.wishes
        )

    @property
    def _wants_only_those(self) -> bool:
        """Dessert is a kind of dish, where Thai food is a kind of place with any of its dishes."""
        named = (term for term in self.wishes if term.is_food and term.is_named)
        foods = [term for term in named if not (term.is_diet or term.is_usual)]
        return bool(foods) and not (any(term.is_kind_of_place for term in foods) or self._asks_for(_DRINKS))

    def _asks_for(self, kinds: frozenset[str]) -> bool:
        return any(kinds.intersection(lineage(term.value)) for term in self.wishes if term.kind == "concept")

    async def _of_the_course(self, matched: Mapping[int, Sequence[int]]) -> Mapping[int, Sequence[int]]:
        """Once a diet has taken the cakes, what is left nearest to "dessert" may be sweet potato fries."""
        wants_sweets = self._wants_only_those and self._asks_for(_SWEETS)
        if not (self.catalogue.exclusions and (wants_sweets or self._wants_a_meal)):
            return matched
        courses = ("dessert",) if wants_sweets else ("main", "starter")
        dishes = await self.catalogue.dishes(matched)
        kept = {number for number, dish in dishes.items() if dish.course in courses}
        return {place: [dish for dish in ids if dish in kept] for place, ids in matched.items()}

    @property
    def _wants_a_meal(self) -> bool:
        return not (self.dishes or self._asks_for(_SWEETS | _DRINKS | _SNACKS))

    @property
    def _catering(self) -> Meaning:
        return Meaning(tuple(Sense(concept, NAMED) for concept in self.catalogue.exclusions.diet.concepts))

    @property
    def is_plain(self) -> bool:
        """Whether every place in an area matches."""
        narrowed = self.dishes or self.catalogue.exclusions or self.request.passed_over
        return not narrowed and self.meaning.is_empty and self.filters == Filters() and self.order != "gems"

    async def hits(self, bounds: Bounds | None, limit: int) -> list[Hit]:
        index = self.catalogue.index
        districts = tags.districts(bounds) if bounds and self.dishes and index.is_crowded else []
        required = tags.required(self.filters, None if districts else bounds, gems=self.order == "gems")
        if self.order == "rising":
            required.append([tags.RISING])
        open_at = self.catalogue.minute if self.filters.open_now else None
        if self.dishes:
            free_of = self.catalogue.exclusions.bits
            matches = (Match(wanted.words, required, districts, free_of) for wanted in self.dishes.values())
            return [hit for match in matches for hit in await index.dishes(match, limit, bounds, open_at)]
        # The few places that cater for a diet are seldom those of most merit.
        sought = self.meaning if self._is_choosy or self._catering.is_empty else self._catering
        found = (
            []
            if not (sought.senses or sought.words)
            else await meaning.places_meaning(self.catalogue, sought, required, bounds, limit, open_at)
        )
        hits = [hit for hit, _ in found]
        if not self._is_choosy:
            hits += await index.places(Match(tags=required or [[tags.ANY]]), limit, bounds, open_at)
        return list({hit.place: hit for hit in hits}.values())

    def _metres(self, hit: Hit) -> float:
        point = point_of(hit)
        return metres_between(self.at, point) if self.at and point else 0.0

    async def _keeping_to_the_diet(self, hits: Sequence[Hit]) -> list[Hit]:
        if not self.catalogue.exclusions:
            return list(hits)
        unchecked = [hit for hit in hits if hit.dish not in self._allowed][:_MOST_CHECKED]
        allowed = await self.catalogue.dishes(_by_place(unchecked))
        self._allowed |= {hit.dish: hit.dish in allowed for hit in unchecked}
        return [hit for hit in hits if self._allowed.get(hit.dish)]

    async def _serving(self, hits: Sequence[Hit]) -> list[Found]:
        """A place scores the sum, over the dishes asked for, of its best one's score."""
        every, hits = hits, await self.catalogue.votes.hits(await self._keeping_to_the_diet(hits))
        places: dict[int, Found] = {}
        for term, wanted in self.dishes.items():
            fits = [(hit, wanted.fit(hit, self.catalogue.corrections)) for hit in hits]
            # "Chicken fried rice" answers "fried chicken" only where nothing else would, whatever the diet.
            is_served = any(wanted.fit(hit, self.catalogue.corrections) >= NAMED_IN for hit in every)
            least = NAMED_IN if self.request.passed_over or is_served else SCATTERED
            # One character says too little: 麵包 is no 麵. Nor is a margarita pizza a margarita.
            least = SAME_KIND if len(term.value) == 1 or _is_a_drink(term) else least
            scored = [(fit * ranking.worth(hit, self.order), fit, hit) for hit, fit in fits if fit >= least]
            for score, fit, hit in sorted(scored, key=lambda each: (-each[0], each[2].dish)):
                found = places.get(hit.place) or Found(hit, [], fit >= NAMED_IN and hit.mentions > 1)
                if term not in found.answers:
                    found.dishes.insert(len(found.answers), hit.dish)
                    found = found._replace(score=found.score + score, answers=found.answers | {term})
                else:
                    found.dishes.append(hit.dish)
                places[hit.place] = found._replace(has_gem=found.has_gem or bool(hit.gem))
        # A pizzeria's pizza comes before that of a pub with one on its menu.
        kinds = [term for term in self.dishes if term.senses]
        known_for = await meaning.fits(self.catalogue, meaning_of(kinds), places) if kinds else {}
        return [
            found._replace(
                dishes=list(dict.fromkeys(found.dishes)),
                score=found.score * ranking.for_speciality(known_for.get(place, 1.0), self.order),
            )
            for place, found in places.items()
        ]

    async def _of_the_kind(self, found: list[Found]) -> list[Found]:
        """A cheap sushi bar is no answer to "cheap ramen". Of several kinds of food, any one will do."""
        foods = [term for term in self.wishes if term.is_food and term.is_named and not term.is_usual]
        if not (
            # A German beer hall is not just any bar.
            kinds := [term for term in foods if term.is_cuisine]
            or [term for term in foods if term.is_meal]
            or [term for term in foods if not term.is_diet]
            or foods
        ):
            return found
        any_of = Meaning(tuple(Sense(*sense) for term in kinds for sense in term.senses))
        fits = await meaning.fits(self.catalogue, any_of, (each.hit.place for each in found))
        found = [each for each in found if fits[each.hit.place] > WEAK]
        if len(kinds) < len(self.wishes):
            found = [
                each._replace(score=each.score * ranking.for_the_kind(fits[each.hit.place], self.order))
                for each in found
            ]
        if not (self.catalogue.exclusions and self._wants_only_those):
            return found
        # A pizzeria is no answer to "pizza" for someone who can eat only its salad.
        found = sorted(found, key=lambda each: -fits[each.hit.place])[:_MOST_WEIGHED_FOR_A_DIET]
        explained = await meaning.explain(self.catalogue, any_of, (each.hit.place for each in found))
        fitting = await self._of_the_course({place: each.dishes for place, each in explained.items()})
        picks = await self.catalogue.picks(fitting, None, "best", True)
        return [each for each in found if picks[each.hit.place].dishes]

    async def _still_suitable(self, found: list[Found]) -> list[Found]:
        """ "Cheaper" after a search for a date asks for cheaper places for a date."""
        others = meaning_of([term for term in self.wishes if term.value not in ABOUT_PRICE])
        if self.request.prefer != "cheaper" or others.is_empty:
            return found
        fits = await meaning.fits(self.catalogue, others, (each.hit.place for each in found))
        return [each for each in found if fits[each.hit.place] > WEAK] or found

    async def _cheaper(self, found: list[Found]) -> list[Found]:
        """Of the places just shown, only those that are known to be cheap keep their rank."""
        shown = [each.hit.place for each in found if each.hit.key in self.request.to_beat]
        fits = await meaning.fits(self.catalogue, Meaning((Sense("cheap", NAMED),)), shown)
        return [
            each._replace(score=each.score * (fits.get(each.hit.place, 1) >= WEAK or _NO_CHEAPER))
            for each in found
        ]

    def _worth_offering(self, found: list[Found], fits: Mapping[int, float]) -> list[Found]:
        """A partial fit gives way to a much better one, unless only the partial one is within reach."""
        near = {each.hit.place for each in found if self._metres(each.hit) <= self.request.reach_m}
        least = min(WEAK, max(fits.values(), default=0) / 2)
        is_any_near = any(fits[place] > least for place in near)
        least_near = least if is_any_near or len(self.wishes) < 2 else min(least, _PARTLY)
        return [
            each for each in found if fits[each.hit.place] > (least_near if each.hit.place in near else least)
        ]

    async def _meeting_wishes(self, found: list[Found]) -> list[Found]:
        if self.meaning.is_empty:
            return found
        found = await self._cheaper(found)
        fits = await meaning.fits(self.catalogue, self.meaning, (each.hit.place for each in found))
        if self.dishes or not self._is_choosy:
            # A wish that a place does not meet only lowers it, but being what was ruled out removes it.
            unwanted = Meaning(unwanted=self.meaning.unwanted)
            allowed = await meaning.fits(self.catalogue, unwanted, fits)
            found = [each for each in found if allowed[each.hit.place] > WEAK]
            if self.dishes and any(term.is_kind_of_place and term.is_named for term in self.wishes):
                kindred = {each.hit.place for each in await self._of_the_kind(found)}
                found = [
                    each._replace(score=each.score * (each.hit.place in kindred or _OTHER_KIND))
                    for each in found
                ]
            if not self._is_choosy:
                is_usual = all(term.is_usual for term in self.wishes)
                return [
                    each._replace(
                        convincing=each.convincing and (is_usual or fits[each.hit.place] >= WEAK),
                        score=each.score
                        * ranking.for_slight_wishes(fits[each.hit.place], self.wishes, self.order),
                    )
                    for each in found
                ]
        else:
            found = await self._of_the_kind(self._worth_offering(found, fits))
            found = await self._still_suitable(found)
        # To be closer, whoever has the food will do, with or without the rest.
        is_enough = self.request.prefer == "closer" and any(term.is_meal for term in self.request.wanted)
        return [
            each._replace(
                score=ranking.for_wishes(
                    each.score,
                    fits[each.hit.place],
                    bool(self.dishes),
                    self.order,
                    self._has_radius,
                ),
                convincing=each.convincing and (is_enough or fits[each.hit.place] >= WEAK),
            )
            for each in found
        ]

    async def _suiting_the_diet(self, found: list[Found]) -> list[Found]:
        """A steakhouse with one salad is no answer for a vegetarian, however good it is."""
        excluded = self.catalogue.exclusions
        if not excluded.bits and self._catering.is_empty:
            return found
        places = [each.hit.place for each in found]
        caters = {} if self._catering.is_empty else await meaning.fits(self.catalogue, self._catering, places)
        if len(found) <= _MOST_CHECKED * 2:
            later = found[_MOST_WEIGHED_FOR_A_DIET:]
            found = found[:_MOST_WEIGHED_FOR_A_DIET] + [
                each for each in later if caters.get(each.hit.place, 0) >= FAINT
            ]
        cards = await self.catalogue.cards(each.hit.place for each in found)
        weighed = []
        for each in found:
            place = each.hit.place
            choice = 1.0 if self.dishes else ranking.choice_left(cards[place], excluded.bits)
            is_bare = self._wants_a_meal and not ranking.leaves_a_meal(cards[place], excluded.bits)
            # A kitchen that is known to cater for the diet is worth asking, whatever its dishes hold.
            if caters.get(place, 0) >= (KNOWN_FOR if is_bare else FAINT) or (choice and not is_bare):
                score = each.score * ranking.for_a_diet(choice, caters.get(place, 0.0), self.order)
                convincing = each.convincing and choice >= ranking.FAIR_CHOICE
                weighed.append(each._replace(score=score, convincing=convincing))
        return weighed

    async def in_order(self, hits: Iterable[Hit], radius_m: float | None) -> list[Found]:
        hidden, passed_over = self.catalogue.corrections.hidden_places, self.request.passed_over
        hits = [
            hit
            for hit in hits
            if hit.place not in hidden
            and hit.key not in passed_over
            and not (radius_m and self._metres(hit) > radius_m)
        ]
        if self.dishes:
            found = await self._serving(hits)
        else:
            found = [Found(hit, [], True, bool(hit.gem), ranking.worth(hit, self.order)) for hit in hits]
        found = [self._placed(each, bool(radius_m)) for each in await self._meeting_wishes(found)]
        return self._sorted(await self._suiting_the_diet(self._sorted(found)))

    def _placed(self, found: Found, by_distance: bool) -> Found:
        hit, score = found.hit, found.score
        metres = self._metres(hit) if by_distance else 0.0
        if self.filters.open_now and not hours.is_open(
            hit.hours, hit.time_zone, self.catalogue.minute, point_of(hit)
        ):
            score *= ranking.UNKNOWN_HOURS
        nearness = ranking.nearness(metres, self.request, self.order, self._has_radius)
        return found._replace(score=score * nearness, metres=metres)

    def _sorted(self, found: list[Found]) -> list[Found]:
        if self.request.prefer == "closer" and self.at:
            good = [each for each in found if each.convincing]
            return sorted(good if len(good) > 1 else found, key=lambda each: (each.metres, -each.score))
        return sorted(found, key=lambda each: (-each.score, each.metres, each.hit.key))

    async def picks(self, found: Sequence[Found], explained: int | None = None) -> dict[int, Pick]:
        """Only the first `explained` are given their reasons."""
        matched = {each.hit.place: each.dishes for each in found}
        if self.wishes:
            self.explanations = await meaning.explain(self.catalogue, self.meaning, list(matched)[:explained])
        for place, (_, _, fitting) in self.explanations.items():
            first = [dish for dish in matched[place] if dish in fitting]
            matched[place] = list(dict.fromkeys(first + matched[place] if self.dishes else fitting))
        sort = "best" if self.order == "rising" else self.order
        picks = await self.catalogue.picks(
            matched if self.dishes else await self._of_the_course(matched),
            self.at,
            sort,
            only_those=bool(self.dishes or (self.catalogue.exclusions and self._wants_only_those)),
        )
        reasons = {place: explanation.reasons for place, explanation in self.explanations.items()}
        if not (self._catering.is_empty or any(term.is_diet for term in self.wishes)):
            catered = await meaning.explain(self.catalogue, self._catering, list(matched)[:explained])
            reasons = {place: (*reasons.get(place, ()), *each.reasons) for place, each in catered.items()}
        return {place: pick._replace(reasons=reasons.get(place, ())) for place, pick in picks.items()}

    async def related(self, picks: Iterable[Pick]) -> tuple[str, ...]:
        best = next((dish for pick in picks for dish in pick.dishes), None)
        if len(self.dishes) != 1 or not best:
            return ()
        (wanted,) = self.dishes.values()
        return await related_to(self.catalogue, best, self.at, wanted.covers)


def _is_a_drink(term: Term) -> bool:
    return not _DRINKS.isdisjoint(kinds_in(term.value))


def _by_place(hits: Iterable[Hit]) -> dict[int, list[int]]:
    dishes = defaultdict(list)
    for hit in hits:
        dishes[hit.place].append(hit.dish)
    return dishes
