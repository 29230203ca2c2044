"""Reads what a question about a place should look for in its reviews, and so what sort of question it is."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, cast

from engine.food.concept_phrases import PhraseTable, key_of
from engine.food.topics import topic_phrases, topics
from engine.food.vectors import shipped_vectors
from engine.language import LANGUAGES
from engine.language.folding import HAN, fold, fold_characters
from engine.language.measures import figures_in, plain
from engine.language.phrasing import phrasing
from engine.search.parsing.sentence import Sentence
from engine.search.request import ABOUT_PRICE, Question, Request, Subject, Term, Word

_HIDDEN_ALLERGENS = ("tree_nut", "peanut", "sesame", "shellfish")
_MOST_SUBJECTS, _MOST_WORDS = 2, 5
_RUN = re.compile(rf"{HAN.pattern}+|(?:(?!{HAN.pattern})[^\W_]|(?<=[a-z])'(?=[a-z]))+")
_LONGEST_WORD, _UNKNOWN_SHARE, _WORD_BONUS = 4, 1e-8, 2.5
"""The bonus for each word favours a cut where both halves are common."""
_COMMON_SHARE = 1.5e-3
"""A word that makes up more of all reviews than this is in the answer to any question."""


@cache
def _table(kind: Literal["fillers", "openers", "closers", "choices"]) -> PhraseTable:
    return PhraseTable(
        {key_of(each): {} for language in LANGUAGES for each in getattr(phrasing(language), kind)}
    )


@cache
def _small_words() -> PhraseTable:
    listed = (own.framing + own.fillers + own.helpings for own in map(phrasing, LANGUAGES))
    return PhraseTable({key_of(word): {} for words in listed for word in words})


def _asks(sentence: Sentence, clause: range) -> bool:
    words = sentence.words[clause.start : clause.stop]
    is_marked = sentence.text[sentence.tokens[clause.stop - 1].end :].lstrip().startswith("?")
    opens = any(phrase.first == 0 for phrase in _table("openers").find(words))
    return is_marked or opens or bool(_table("closers").find(words))


def asks_of_a_topic(sentence: Sentence) -> bool:
    """With a place in view, "bathroom clean?" is about it, and no search for a clean place."""
    named = (key for phrase in topic_phrases().find(sentence.words) for key in phrase.meanings)
    return (
        any(key == "wait" or not topics()[key].is_general for key in named)
        and any(_asks(sentence, clause) for clause in sentence.clause_ranges())
        and not sentence.marked("anywhere", "among")
    )


def _cut(run: str) -> list[str]:
    """Chinese into its likeliest words. The longest that the vectors know are often two: 很腥, 麵是."""
    vectors = shipped_vectors()

    def cost(word: str) -> float:
        if word in vectors.rows and not (word[1:] and word[0] in "很太"):
            return -math.log(max(float(vectors.shares[vectors.rows[word]]), _UNKNOWN_SHARE)) - _WORD_BONUS
        return -math.log(_UNKNOWN_SHARE) if len(word) == 1 else math.inf

    best: list[tuple[float, list[str]]] = [(0, [])]
    for end in range(1, len(run) + 1):
        starts = range(max(0, end - _LONGEST_WORD), end)
        best.append(min((best[at][0] + cost(run[at:end]), [*best[at][1], run[at:end]]) for at in starts))
    return best[-1][1]


def _content(text: str) -> Iterator[tuple[int, int]]:
    """Less the words that only frame a question."""
    for run in _RUN.finditer(fold_characters(text)):
        start = run.start()
        for word in _cut(run[0]) if HAN.match(run[0]) else [run[0]]:
            key = key_of(word)
            if not any(each.stop - each.first == len(key) for each in _small_words().find(key)):
                yield start, start + len(word)
            start += len(word)


def _allergens(word: str) -> tuple[str, ...]:
    """Too many foods hold gluten, soy, egg or dairy for a list of them to answer anything."""
    keys = (key for mark in Sentence(word).marked("thing") for key in mark.value.split())
    return tuple(key for key in keys if key in _HIDDEN_ALLERGENS)


def _words(text: str, wanted: Sequence[Term]) -> tuple[Word, ...]:
    vectors, words, last = shipped_vectors(), list[Word](), 0
    sentence = Sentence(text)
    long_fillers = (each for each in _table("fillers").find(sentence.words) if each.stop - each.first > 1)
    blanked = sentence.blanked(token for each in long_fillers for token in range(each.first, each.stop))
    for start, end in _content(blanked):
        typed, row = text[start:end], vectors.rows.get(fold(text[start:end]))
        terms = [term for term in wanted if Word(typed).is_in(term)]
        is_food = any(term.is_meal and term.is_food for term in terms)
        if is_food or row is None or vectors.shares[row] < _COMMON_SHARE:
            is_choice = bool(words) and bool(_table("choices").find(key_of(text[last:start])))
            is_joined = bool(words) and (start == last or (text[last:start] == " " and typed.isascii()))
            named = (term.value for term in terms if term.kind == "concept" and term.is_named and not is_food)
            words.append(Word(typed, is_food, is_choice, is_joined, next(named, ""), _allergens(typed)))
            last = end
    return tuple(words[:_MOST_WORDS])


def _most_exact(keys: Sequence[str]) -> list[str]:
    """Of two that bear on the same trait, such as booking and how far ahead to book, the later listed."""
    order = list(topics())

    def gives_way(key: str, other: str) -> bool:
        is_akin = set(topics()[key].concepts) & set(topics()[other].concepts)
        return bool(is_akin) and order.index(key) < order.index(other)

    return [key for key in keys if not any(gives_way(key, other) for other in keys)]


def _subjects(sentence: Sentence, clause: range, request: Request, refused: set[int]) -> list[Subject]:
    wanted, is_about_the_way = request.wanted, request.question == "address"
    found = [
        each for each in topic_phrases().find(sentence.words[clause.start : clause.stop]) if each.meanings
    ]
    named = list(dict.fromkeys(key for phrase in found for key in phrase.meanings))
    spent = refused | {clause.start + n for phrase in found for n in range(phrase.first, phrase.stop)}
    words = _words(sentence.blanked(set(range(len(sentence))) - (set(clause) - spent)), wanted)
    if not named:
        return [Subject(words=words)] if words else []
    general = [key for key in named if topics()[key].is_general]
    # "When is there a wait?" is about the wait, and "how long is the walk?" about the way there.
    general.sort(key=lambda key: key == "hours" or (key == "address") != is_about_the_way)
    measure = next(filter(None, (topics()[key].measure for key in general)), None)
    own = _most_exact([key for key in named if key not in general]) or general[:1]
    own += ["order"] * ("order" in general and "order" not in own)
    people = figures_in(plain(sentence.typed(clause.start, clause.stop)), "people")
    size = people[0].value if people else 0
    typed = {
        key: sentence.typed(clause.start + phrase.first, clause.start + phrase.stop)
        for phrase in found
        for key in phrase.meanings
    }
    return [
        Subject(key, words, plain(typed[key]).removesuffix("s"), topics()[key].measure or measure, size)
        for key in own
    ]


def _all_subjects(sentence: Sentence, request: Request, refused: set[int]) -> list[Subject]:
    """A clause that only gives the reason for asking is passed over."""
    clauses = sentence.clause_ranges()
    asking = [clause for clause in clauses if _asks(sentence, clause)] or clauses
    once: dict[object, Subject] = {}
    for clause in clauses:
        for subject in _subjects(sentence, clause, request, refused):
            if clause in asking or (subject.topic and not topics()[subject.topic].is_general):
                once.setdefault(subject.topic or subject.words, subject)
    return sorted(once.values(), key=lambda subject: not subject.topic)


def _tells_apart(subject: Subject, wanted: Sequence[Term]) -> bool:
    """In a comparison, most words only ask which is better, and the ranking answers that."""
    if subject.topic:
        return subject.topic not in ("worth", "order")
    return any(word.is_in(term) for word in subject.words for term in wanted if term.kind == "words")


def _sort_of(request: Request, subjects: Sequence[Subject], is_open_question: bool) -> Question:
    """A topic's wording is surer than the model, which knows few of them."""
    sorts = [topics()[subject.topic].question for subject in subjects if subject.topic]
    if told := [sort for sort in sorts if sort not in ("order", "address")]:
        return cast(Question, "worth" if "worth" in told else told[0])
    if request.question in sorts or not subjects:
        return request.question
    if sorts == ["address"] and request.question == "order" and not request.wanted:
        return "address"
    if "order" in sorts and request.question not in ("avoid", "dish"):
        return "order"
    is_about_price = any(term.value in ABOUT_PRICE for term in request.wanted)
    if request.question in ("hours", "price", "address") and not is_about_price:
        # Nothing in it speaks of hours, money or the way there.
        return "trait"
    return "trait" if request.question == "order" and is_open_question else request.question


def with_subjects(request: Request, wording: str, refusals: Sequence[str], is_open_question: bool) -> Request:
    """`wording` is the message less the places' names. An open question is of none of the usual sorts."""
    sentence, wanted = Sentence(wording), request.wanted
    ruled_out = PhraseTable({key: {} for key in map(key_of, refusals) if key}).find(sentence.words)
    refused = {token for each in ruled_out for token in range(each.first, each.stop)}
    subjects = _all_subjects(sentence, request, refused)
    if any(term.is_dish for term in wanted):
        # Whether a dish is worth it is told by its verdict.
        subjects = [each._replace(topic="") if each.topic == "worth" else each for each in subjects]
    if request.act == "compare":
        subjects = [each for each in subjects if _tells_apart(each, wanted)]
    question = _sort_of(request, subjects, is_open_question)
    named = {each.topic for each in subjects} - {"", "address"}
    if named == {"order"}:
        # In "never had Thai, what do I get?", the cuisine is only background.
        foods = tuple(term for term in wanted if term.is_dish or (term.is_food and not term.is_meal))
        return request._replace(question=question, wanted=foods)
    if question in ("address", "avoid", "menu") or (question == "order" and not wanted):
        return request._replace(question=question)
    subjects = [each._replace(topic="") if each.topic == "address" else each for each in subjects]
    kept = tuple(each for each in subjects if each.topic or each.words)[:_MOST_SUBJECTS]
    if named and request.act == "place":
        # A topic is surer than the concept that its words were taken for.
        words = [word for subject in kept for word in subject.words]
        sure = (term for term in wanted if term.is_named or term.kind == "dish")
        wanted = tuple(term for term in sure if term.is_diet or any(word.is_in(term) for word in words))
    return request._replace(question=question, wanted=wanted, subjects=kept)
