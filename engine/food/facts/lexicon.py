"""The words that dish names are made of, in every language, and what each says of a dish."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language import LANGUAGES, Language, language_of_name
from engine.language.folding import fold
from engine.language.segmentation import segments
from engine.language.terms import word_list
from engine.model import Content, Course, Meat, Seafood

Contents = frozenset[Content]
Role = Literal["dish", "open", "filling", "vegetables", "produce", "extra", "without", "joint", "unknown"]

CONTENTS: tuple[Content, ...] = get_args(Content)
EVERYTHING: Contents = frozenset(CONTENTS)
NOTHING: Contents = frozenset()
MEAT: Contents = frozenset({*get_args(Meat), "other_meat"})
FLESH: Contents = MEAT | frozenset(get_args(Seafood))
EGG_AND_DAIRY: Contents = frozenset({"egg", "dairy"})

_JOINT = "&"
_SEPARATOR = re.compile(r"[,;/+，、；／＋]")
_PIECE = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
_USUAL_COST = 1.8
_SHORTEST_MISSPELT = 6


class Term(NamedTuple):
    """training/facts/README.md explains the roles."""

    role: Role
    course: Course | None = None
    holds: Contents = frozenset()
    """For the role "without", what it rules out."""
    may_hold: Contents = frozenset()
    usually: Contents = frozenset()
    perhaps: Contents = frozenset()
    """What it holds and may hold unless the name gives another filling: a burger's beef, a taco's pork."""
    seldom: Contents = frozenset()
    """What it is usually made without, whatever its kitchen puts in other dishes."""
    text: str = ""
    """Of an unknown stretch."""


def _contents(column: str) -> tuple[Contents, Contents]:
    words: list[Any] = column.strip("-").split()
    return EVERYTHING.intersection(words), frozenset(word[1:-1] for word in words if word.startswith("("))


def listed_terms(language: Language) -> Iterator[tuple[str, Term]]:
    rows: Iterator[list[Any]] = word_list("foods.tsv", f"engine.language.{language.code}")
    for role, course, held, doubted, names in rows:
        (holds, usually), (may_hold, perhaps) = _contents(held), _contents(doubted)
        seldom = frozenset(word[1:] for word in doubted.split() if word.startswith("!"))
        term = Term(role, None if course == "-" else course, holds, may_hold, usually, perhaps, seldom)
        yield from ((name, term) for name in names.split(", "))


@lru_cache(1 << 15)
def _comparable(word: str) -> str:
    return "".join(language_of_name(word).split(word)) or _JOINT


def _words(name: str) -> list[str]:
    return _PIECE.findall(fold(_SEPARATOR.sub(" and ", name)))


class _Lexicon:
    def __init__(self) -> None:
        self.terms = {
            "".join(map(_comparable, _words(name))): term
            for language in LANGUAGES
            for name, term in listed_terms(language)
        }
        self.terms[_JOINT] = Term("joint")
        self.long_words = [word for word in self.terms if word.isascii() and len(word) >= _SHORTEST_MISSPELT]
        # A word with no entry of its own means what its English does, so a gloss and its facts agree.
        self.english: dict[str, str] = {}
        self.costs = dict.fromkeys(self.terms, _USUAL_COST)
        for language in LANGUAGES:
            self.english.update(language.glossary.parts)
            self.costs.update(language.glossary.costs)
        # Other names of a listed dish share its entry, which knows more than its English says.
        dishes = {
            english: self.terms[word]
            for word, english in self.english.items()
            if " " in english and word in self.terms and self.terms[word].role == "dish"
        }
        for word, english in self.english.items():
            if english in dishes:
                self.terms.setdefault(word, dishes[english])


_lexicon = cache(_Lexicon)


@lru_cache(1 << 13)
def meant_by(word: str) -> list[Term]:
    """What an unknown word may be a slip for. That can add to a dish, but settles nothing."""
    lexicon, piece = _lexicon(), _comparable(word)
    if len(piece) < _SHORTEST_MISSPELT:
        return []
    match = process.extractOne(
        piece, lexicon.long_words, scorer=OSA.distance, score_cutoff=1 + len(piece) // 9
    )
    term = lexicon.terms[match[0]] if match and match[0][0] == piece[0] else None
    if not term or term.role == "without":
        return []
    return [Term("extra", None, term.holds, term.may_hold | term.usually | term.perhaps)]


@cache
def _translated(english: str) -> list[Term]:
    return [term for term in terms_of(english) if term.role != "unknown"]


@lru_cache(1 << 13)
def terms_of(name: str) -> tuple[Term, ...]:
    lexicon, words = _lexicon(), _words(name)
    pieces = list(map(_comparable, words))
    terms: list[Term] = []
    for cut in segments(pieces, lexicon.costs):
        word = "".join(pieces[cut])
        following = "".join(pieces[cut.stop :][:1])
        if word in lexicon.terms:
            terms.append(lexicon.terms[word])
        elif word in lexicon.english and not language_of_name(word).glossary.hides_a_food(word, following):
            terms += _translated(lexicon.english[word])
        else:
            terms.append(Term("unknown", text=words[cut.start]))
    return tuple(terms)
