"""Rules for what the stance model must never get wrong: that a food does harm, and to whom."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.food.concept_phrases import Key, PhraseTable, key_of
from engine.food.facts import FLESH
from engine.food.facts.prose import named_in
from engine.language import LANGUAGES
from engine.language.terms import word_pairs
from engine.search.diet import ALLERGENS
from engine.search.parsing.negation import Group
from engine.search.parsing.sentence import Mark, Sentence

FEARED = ALLERGENS - {"egg", "fish"}
"""Those that people seldom ask for by name."""
_HARD_ON_THE_STOMACH = {"fried", "raw", "spicy", "alcohol", "caffeine", ""}
"""What the unwell go without. The last stands for whatever is no listed thing."""
ANY_FLESH = "meat seafood"
"""The keys of 葷. To eat it is to eat as most do, and asks for nothing."""
_WISH_REACH = 3
_POSSESSIVE_REACH = 2
"""Tokens from 我 to the companion whose it is: 我媽, 我的女友."""


@cache
def _kinds() -> dict[Key, str]:
    lists = (word_pairs("statements.tsv", f"engine.language.{language.code}") for language in LANGUAGES)
    rows = (row for each in lists for row in each.items())
    return {key_of(phrase): kind for kind, phrases in rows for phrase in phrases.split(", ")}


@cache
def _phrases() -> PhraseTable:
    return PhraseTable({key: {kind: 1.0} for key, kind in _kinds().items()})


def is_cue(word: str) -> bool:
    """Reviews seldom use such a word, so it could be taken for a slip: "swells" for "shells"."""
    return key_of(word) in _kinds()


def _gap(cue: Mark, group: Group) -> int:
    return max(cue.first - group.stop, group.first - cue.stop)


class Alarm(NamedTuple):
    cue: Mark
    group: Group
    """The things that it warns of."""


class Statements:
    """`words/statements.tsv` has the cues."""

    def __init__(self, sentence: Sentence, groups: Sequence[Group]) -> None:
        self._sentence, self._groups = sentence, groups
        found = _phrases().find(sentence.words)
        self._cues = [
            Mark(first, stop, "harm" if kind == "upset" else kind, kind)
            for first, stop, kinds in found
            for kind in kinds
        ]
        self._cues += [effect for effect in map(self._effect_of, groups) if effect]
        suspects = [group for group in groups if self._may_be_warned_of(group)]
        self.alarms = []
        for cue in self._cues:
            clause = sentence.clause_around(cue.first)
            # A symptom may get a clause of its own. A ban stands beside what it bans.
            near = [each for each in suspects if cue.kind == "harm" or each.first in clause]
            if cue.kind in ("harm", "ban") and near:
                _, _, group = min((each.first not in clause, _gap(cue, each), each) for each in near)
                self.alarms.append(Alarm(cue, group))

    def _effect_of(self, group: Group) -> Mark | None:
        """Whatever follows 吃蝦會 is unlikely to be good."""
        is_eaten = any(cue.kind == "eat" and cue.stop == group.first for cue in self._cues)
        effects = (cue for cue in self._cues if cue.kind == "effect" and cue.first == group.stop)
        return next((cue._replace(kind="harm") for cue in effects if is_eaten), None)

    def _in_clause(self, token: int, *kinds: str) -> list[Mark]:
        clause = self._sentence.clause_around(token)
        return [cue for cue in self._cues if cue.kind in kinds and cue.first in clause]

    def _may_be_warned_of(self, group: Group) -> bool:
        """In "my stomach hurts, I want chicken", the chicken is not to blame."""
        wishes = [cue for cue in self._in_clause(group.first, "wish") if cue.stop <= group.first]
        is_blamed = any(
            cue.first > wish.first for wish in wishes for cue in self._in_clause(group.first, "harm")
        )
        is_eaten = group.spans[0].kind == "food" and bool(self._in_clause(group.first, "eating"))
        is_thing = any(span.is_thing for span in group.spans)
        return (is_thing or is_eaten) and (group.negated or is_blamed or not wishes)

    def is_about_someone(self, group: Group) -> bool:
        """An allergen in a sentence about a person, who asks for nothing."""
        kinds = {cue.kind for cue in self._cues}
        is_allergen = all(FEARED.intersection(span.value.split()) for span in group.spans)
        return is_allergen and "wish" not in kinds and not kinds.isdisjoint({"self", "companion"})

    def is_asked_for(self, group: Group) -> bool:
        """Its clause is no more than a wish for it, whatever the rest of the message says of allergies."""
        clause = self._sentence.clause_around(group.first)
        wishes = (cue for cue in self._in_clause(group.first, "wish") if cue.first == clause.start)
        is_bare = group.stop == clause.stop and any(0 <= group.first - cue.stop <= 1 for cue in wishes)
        return is_bare and not group.negated and all(each.group != group for each in self.alarms)

    def is_a_dare(self, group: Group, sounds_wanted: bool) -> bool:
        """Only of chilli is it a wish that it should hurt: "I want it so spicy that I cry"."""
        wishes = [cue for cue in self._in_clause(group.first, "wish") if cue.stop <= group.first]
        is_hedged = self._sentence.marked("negation") or self._sentence.marked(
            "stop", within=range(group.stop, len(self._sentence))
        )
        is_chilli = {span.value for span in group.spans if span.is_thing} == {"spicy"}
        return (bool(wishes) or sounds_wanted) and not is_hedged and is_chilli

    def is_only_allowed(self, group: Group) -> bool:
        """ "Eggs are fine" and "I eat fish" neither ask for a thing nor refuse it."""
        cues = self._in_clause(group.first, "resume")
        is_beside = any(cue.first == group.stop or cue.stop == group.first for cue in cues)
        return is_beside and group.spans[0].is_thing and not group.negated

    def is_all_that_is_eaten(self, group: Group) -> bool:
        """ "I only eat fish" is put as a diet is, but is no refusal of fish."""
        cues = self._in_clause(group.first, "only")
        is_named = any(-1 <= group.first - cue.stop <= 1 for cue in cues)
        return is_named and group.spans[0].kind == "food" and not group.negated

    def is_for_an_illness(self, group: Group) -> bool:
        """In "nothing fried, my stomach is a bit off", the food is not what did the harm."""
        harms = [cue for cue in self._cues if cue.kind == "harm"]
        is_alarmed = any(cue.value == "alarm" for cue in self._sentence.marked("negation"))
        if is_alarmed or not group.negated or {cue.value for cue in harms} != {"upset"}:
            return False
        things = {key for span in group.spans for key in span.value.split(" ")}
        if any(cue.kind == "passing" for cue in self._cues):
            return things <= {*_HARD_ON_THE_STOMACH, "dairy", "meat"}
        clause = self._sentence.clause_around(group.first)
        is_apart = all(cue.first not in clause or cue.first < group.first for cue in harms)
        return is_apart and things <= _HARD_ON_THE_STOMACH and things != {""}

    def is_eaten_by_another(self, group: Group, keys: set[str]) -> bool:
        """The same message asks for what it rules out, as "she is vegan but I want steak" does."""
        is_style = group.spans[0].kind == "style"
        refused = {*FLESH, "meat"} if is_style else keys if group.negated else set()
        for other in self._groups:
            marks = self._sentence.marked("thing", within=range(other.first, other.stop))
            if is_style and not other.negated and any(mark.value == ANY_FLESH for mark in marks):
                return True
            asked = {key for mark in marks for key in mark.value.split()}
            asked |= named_in(self._sentence.typed(other.first, other.stop), surely=True)
            if (
                asked & refused
                and self._is_wanted_by_speaker(other)
                and self._last_person(group) == "companion"
            ):
                return True
        return False

    def is_paired_with_meat(self, group: Group) -> bool:
        """有葷有素 asks for both."""
        beside = range(group.first - 2, group.stop + 2)
        is_paired = any(mark.value == ANY_FLESH for mark in self._sentence.marked("thing", within=beside))
        is_plain = not self._sentence.marked("negation") and all(c.kind != "companion" for c in self._cues)
        return group.spans[0].kind == "style" and is_paired and is_plain

    def _last_person(self, group: Group) -> str:
        """Who was last spoken of before it."""
        people = [cue for cue in self._cues if cue.kind in ("self", "companion") and cue.first < group.first]
        return max(people).kind if people else ""

    def _is_wanted_by_speaker(self, group: Group) -> bool:
        # "I want vegan chicken" is no wish for meat.
        is_mock = any(mark.stop == group.first for mark in self._sentence.marked("style"))
        is_wished = any(
            0 <= group.first - cue.first <= _WISH_REACH for cue in self._in_clause(group.first, "wish")
        )
        return is_wished and not (group.negated or is_mock) and self._last_person(group) == "self"

    def is_a_vegetable(self, group: Group) -> bool:
        """The veg of "meat and veg" is no diet, nor that of "a turkey or veggie burger"."""
        if not any(cue.first == group.first for cue in self._in_clause(group.first, "vegetable")):
            return False
        clause = self._sentence.clause_around(group.first)
        after = self._sentence.marked("joiner", within=range(group.stop, group.stop + 1))
        beside = [*range(clause.start, group.first), *(mark.stop for mark in after if mark.stop in clause)]
        return not self._sentence.marked("negation", within=clause) and any(
            named_in(self._sentence.typed(token, token + 1), surely=True) & FLESH
            or any(mark.first == token and "meat" in mark.value for mark in self._sentence.marked("thing"))
            for token in beside
        )

    @property
    def asks_for_less(self) -> bool:
        return any(cue.kind == "less" for cue in self._cues)

    @property
    def speaks_of_harm(self) -> bool:
        alarms = (cue for cue in self._sentence.marked("negation") if cue.value == "alarm")
        return any(alarms) or any(each.cue.kind == "harm" for each in self.alarms)

    def warns_of(self, group: Group, kind: str) -> bool:
        return any(each.group == group and each.cue.kind == kind for each in self.alarms)

    def may_lift(self, group: Group) -> bool:
        """Only plain words take an allergy back: "the crab is great" does not."""
        kinds = {cue.kind for cue in self._cues}
        is_denied = group.spans[0].kind == "style" and group.negated
        return is_denied or "undo" in kinds or ("resume" in kinds and not group.negated)

    def gives_up(self, group: Group) -> bool:
        """ "I'm not vegan any more" can mean nothing else."""
        is_denied = group.spans[0].kind == "style" and group.negated
        return is_denied and self.is_the_speakers(group) and bool(self._in_clause(group.first, "undo"))

    def is_a_habit(self, group: Group) -> bool:
        is_all = self._in_clause(group.first, "only") and self._last_person(group) != "companion"
        return bool(is_all or self._in_clause(group.first, "habit"))

    def is_the_speakers(self, group: Group) -> bool:
        return bool(self._in_clause(group.first, "self")) and all(
            cue.kind != "companion" for cue in self._cues
        )

    def is_said_of_the_speaker(self, group: Group) -> bool:
        """Its clause is "I'm allergic to it", whoever else the message brings along."""
        clause = self._sentence.clause_around(group.first)
        alarms = (cue for cue in self._sentence.marked("negation", within=clause) if cue.value == "alarm")
        subjects = [cue for cue in self._in_clause(group.first, "self") if cue.first <= clause.start + 1]
        return bool(subjects and any(alarms)) and not self._in_clause(group.first, "companion")

    def is_a_companions(self, group: Group) -> bool:
        """Its clause speaks of someone else, and not of the speaker too."""
        companions = self._in_clause(group.first, "companion")
        selves = [
            cue
            for cue in self._in_clause(group.first, "self")
            if not any(self._owns(cue, companion) for companion in companions)
        ]
        return bool(companions) and not selves

    def _owns(self, speaker: Mark, companion: Mark) -> bool:
        is_bare = speaker.stop - speaker.first == 1 and not self._sentence.words[speaker.first].isascii()
        return is_bare and 0 <= companion.first - speaker.stop < _POSSESSIVE_REACH
