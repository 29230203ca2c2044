"""English for a Chinese dish name, put together from its parts. What is unknown stays, in square brackets."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile, groupby, repeat
from typing import NamedTuple

from engine.language.folding import BRACKETED, HAN, fold, fold_characters
from engine.language.segmentation import segments
from engine.language.terms import word_list

ROLES = ("style", "method", "ingredient", "body", "cut", "sauce", "form", "base", "dish")
_KINDS = ("form", "base", "dish")
_RED_BRAISED = "red-braised"
_LONGEST_NAME = 40
_MOST_UNKNOWN = 0.6
_JOINTS = {"搭配": "with", "佐": "with", "配": "with", "附": "with", "或": "or", "与": "and", "及": "and"}
_JOINTS |= {"+": "and", "&": "and", "、": "and", "/": "or"}
_LOOSE_JOINTS = {"加": "with", "伴": "with", "送": "with", "和": "and", "跟": "and", "并": "and"}
"""These are in many proper names too, so they join only what is known on both sides."""
_JOINT = re.compile("|".join(map(re.escape, _JOINTS | _LOOSE_JOINTS)))
_AMOUNT = re.compile(r"(?<![a-z])[\d.]+ ?(?:[个只件入颗元块片粒份]|人份?|盎司|oz|pcs?)?")
_PIECE = re.compile(rf"{HAN.pattern}|[^\W_\u3400-\u9fff]+")
_LINKING = frozenset({"and", "in", "of", "on", "or", "under", "with"})
_COLOURS = frozenset({"white", "red", "black", "green", "yellow", "purple", "wild"})
_SAUCES = ("-sauce", "-stock")
_PIECES = frozenset("块片丝丁球柳粒")
_SUFFIXES = frozenset("仔子儿仁尖")
_PLURAL = re.compile(r"\((e?s)\)")
_PLURAL_KIND = re.compile(r"\b(ball|dumpling|noodle|roll|wonton)s$")
# Before a character that is not known, these may name a plant or a shape, as in 牛蒡, 雞冠 and 羊角.
_ANIMALS = frozenset("牛猪鸡鸭鹅羊鱼虾蟹鹿兔蛇龟")
_OTHER_MEAT = re.compile("[牛羊鸡鸭鹅鹿兔驴]肉?")
_ANY_ANIMALS_CUT = re.compile("肉|五花|里[脊肌]|梅花|肋排")
_PORK_ONLY = re.compile("[猪豚烧]|鲜肉|^肉$")
_CREATURE = re.compile(f"[{''.join(_ANIMALS)}鸽鹑鸟蛙鳝鳗贝蚝蛎螺蛤蜊鱿参驴腿胸翅脚颊颈肩腩肘]$")
_FISH = re.compile("[\u9b5a-\u9ce3斑]$")
"""That range has the characters with the fish radical."""
_DRINK = re.compile(r"\b(?:beer|cola|coffee|juice|tea|wine|sake|whisky)$")
_CURRY = re.compile("(?:curry|rendang)$")
_FLESH = re.compile(
    "beef|pork|chicken|duck|lamb|fish|prawn|shrimp|crab|scallop|mussel|clam|rib|wing|squid|lobster"
)
_BANQUET = re.compile("鲍|蟹|参|干捞|瑶柱|干贝|裙边|花胶|[汤羹]$|[煲烩炖]翅")
"""In such a dish, a 翅 of no named bird is shark fin."""


class Part(NamedTuple):
    role: str
    """The file that lists it, or "unknown"."""
    english: str
    """With an ending such as "(s)" that it takes only as the last word."""

    @property
    def last(self) -> str:
        return _PLURAL.sub(r"\1", self.english)

    @property
    def leading(self) -> str:
        return _PLURAL_KIND.sub(r"\1", _PLURAL.sub("", self.english))


_Clause = tuple[list[Part], str]
"""Its parts, and the word that joins it to the next."""

_MEATLESS = Part("style", "vegetarian")
_AT_THE_END = {"酥": Part("form", "puff pastry"), "芙蓉蛋": Part("form", "egg foo yung")}
_AT_THE_END |= dict.fromkeys(("牛奶", "鲜奶", "牛乳", "鲜乳"), Part("form", "milk"))
_BEFORE_THE_END = {"小炒": Part("method", "stir-fried"), "千层": Part("style", "layered")}


@cache
def listed_parts() -> dict[str, Part]:
    return {
        fold_characters(word): Part(role, "".join(english))
        for role in ROLES
        for words, *english in word_list(f"gloss/{role}.tsv", "engine.language.zh")
        for word in words.split()
    }


def costs_from(uses: dict[str, int]) -> dict[str, float]:
    """Fewer parts nearly always win. Among as many, the commoner do: 烤 鴨胸, and not 烤鴨 胸."""
    # 肉 alone is pork, so it goes with the animal before it wherever it can: 羊肉 絲, and not 羊 肉絲.
    # A dish that ends in it has no such claim: 紅燒 肉末, and not 紅燒肉 末.
    # 雜 is offal only if it can be nothing else: 雞 雜菜, and not 雞雜 菜.
    weak = {
        word
        for word, part in listed_parts().items()
        if word[0] == "肉"
        or word == "果肉"
        or (part.role, word[-1]) in (("dish", "肉"), ("ingredient", "杂"))
    }
    return {
        word: 2 - math.log1p(0 if word in weak else uses.get(word, 0) + 1) / 20 for word in listed_parts()
    }


@cache
def part_costs() -> dict[str, float]:
    rows = word_list("gloss/uses.tsv", "engine.language.zh")
    return costs_from({word: int(uses) for uses, words in rows for word in words.split()})


def hides_a_food(word: str, after: str) -> bool:
    """Only a food is cut into pieces, so the 寶 of 寶片 is no puffery but a name or a misprint."""
    is_puffery = len(word) == 1 and word in listed_parts() and not listed_parts()[word].english
    return is_puffery and after in _PIECES and word not in _SUFFIXES | _PIECES


def _is_doubtful(before: str, word: str, after: str) -> bool:
    listed = listed_parts()
    strange_before, strange_after = (bool(HAN.match(side)) and side not in listed for side in (before, after))
    if word not in listed or (word in _ANIMALS and strange_after) or hides_a_food(word, after):
        return True
    # The meat of something unknown need not be pork, and a lone adjective may belong to a proper name.
    if word.startswith("肉"):
        return strange_before and len(word) == 1
    return len(word) == 1 and listed[word].role in ("style", "body") and (strange_before or strange_after)


def _part(before: str, word: str, is_last: bool, name: str) -> Part:
    """A cut is pork unless its animal is named: 里脊 is pork loin, and 牛里脊 and 牛肉里脊 beef loin."""
    part = listed_parts()[word]
    # 和牛肉燥 has no pork, but 蝦臘肉 has.
    is_owned = _OTHER_MEAT.fullmatch(before) or (before[-1:] in _ANIMALS and _ANY_ANIMALS_CUT.match(word))
    if is_owned and before in listed_parts() and not _PORK_ONLY.search(word):
        english = re.sub("pork|pig's", listed_parts()[before].leading, part.english)
        return part._replace(english=english)
    if word == "翅" and before not in _ANIMALS and _BANQUET.search(name):
        return Part("ingredient", "shark fin")
    return (_AT_THE_END if is_last else _BEFORE_THE_END).get(word, part)


def _parts(written: str) -> Iterator[Part]:
    spans = list(_PIECE.finditer(fold_characters(written)))
    pieces = [span[0] for span in spans]
    words = [("".join(pieces[cut]), cut) for cut in segments(pieces, part_costs())]
    padded = ["", *(word for word, _ in words), ""]
    doubted = {
        cut.start
        for (word, cut), before, after in zip(words, padded, padded[2:], strict=False)
        if _is_doubtful(before, word, after)
    }
    # 乳鴿肉 is only pigeon, and 赤鯮魚 only bream.
    words = [
        (word, cut)
        for (word, cut), before in zip(words, padded, strict=False)
        if not (word == "肉" and _CREATURE.search(before))
        and not (word == "鱼" and before in listed_parts() and _FISH.search(before))
    ]
    for is_doubted, run in groupby(words, lambda word: word[1].start in doubted):
        found, cuts = zip(*run, strict=True)
        if is_doubted:
            text = written[spans[cuts[0].start].start() : spans[cuts[-1].stop - 1].end()]
            yield Part("unknown", f"[{text}]") if HAN.search(text) else Part("style", text)
        else:
            ends = (cut.stop == len(pieces) for cut in cuts)
            parts = map(_part, ("", *found), found, ends, repeat("".join(pieces)))
            yield from (part for part in parts if part.english)


def _with_endings(parts: Sequence[Part]) -> list[Part]:
    """Joins each colour, body part, cut or sauce to its ingredient."""
    joined: list[Part] = []
    for number, part in enumerate(parts, 1):
        before = joined[-1] if joined else Part("", "")
        if part.role == "cut":
            if before.role == "ingredient":
                joined[-1] = before._replace(english=f"{part.english} {before.english}")
        elif part.role == "body":
            owner = joined.pop().leading if before.role == "ingredient" else ""
            joined.append(Part("ingredient", f"{owner} {part.english}".strip()))
        elif part.role == "ingredient" and before.english in _COLOURS:
            joined[-1] = part._replace(english=f"{before.english} {part.english}")
        elif part.role in _KINDS and before.role == "dish" and f" {part.last} " in f"{before.last} ":
            # 上海粗炒 is noodles already.
            continue
        elif part.role != "sauce":
            joined.append(part)
        elif before.role in ("ingredient", "style") and not before.english.endswith(part.english):
            ending = f"{before.leading}-{part.english}"
            is_whole_name = number == len(parts) == 2
            joined[-1] = Part("dish", ending.replace("-", " ")) if is_whole_name else Part("method", ending)
        elif before.role == "method" and not before.english.endswith(("ed", "sauce", "oil")):
            joined[-1] = before._replace(english=f"{before.english}-{part.english}")
        elif not joined and part.english == "sauce":
            joined.append(Part("method", "savoury-sauce"))
    return joined


def _in_order(parts: Sequence[Part]) -> str:
    """English wants "braised tomato beef noodles" whichever of the first two the Chinese names first."""
    *before, last = sorted(parts, key=lambda part: part.role not in ("style", "method", "unknown"))
    words = last.last.split()
    for part in reversed(before):
        # 牛肉牛筋湯 names beef twice.
        said = {word.removesuffix("s") for word in words} - _LINKING
        new = [word for word in part.leading.split() if word.removesuffix("s") not in said]
        words = [*dropwhile(_LINKING.__contains__, new), *words]
    return " ".join(words)


def _listing(parts: Sequence[Part]) -> str:
    *others, last = dict.fromkeys(part.last for part in parts)
    return f"{', '.join(others)} and {last}" if others else last


def _phrase(parts: Sequence[Part]) -> str:
    if parts[-1].role == "ingredient" and _FLESH.search(parts[-1].english):
        # 啤酒鴨 is duck that was cooked in beer.
        parts = [
            Part("method", part.english.replace(" juice", "-sauce")) if _DRINK.search(part.english) else part
            for part in parts
        ]
    if parts[-1].role == "ingredient":
        # A curry is what the rest is cooked in.
        parts = [
            *(part._replace(role="method") if _CURRY.search(part.english) else part for part in parts[:-1]),
            parts[-1]._replace(role="form") if _CURRY.search(parts[-1].english) else parts[-1],
        ]
    if parts[-1].role in _KINDS:
        # Noodles and the like are never said to be sauteed.
        parts = [part._replace(english="stir-fried") if part.english == "sauteed" else part for part in parts]
    if any(part.role == "method" for part in parts):
        # Beside a way of cooking, 生 only says that the food was fresh.
        parts = [part for part in parts if part.english != "raw"]
    if _MEATLESS in parts[:-1] and "flesh" in map(_sort, parts[: parts.index(_MEATLESS)]):
        # The shrimp of 蝦仁素炒麵 is real.
        parts = [part for part in parts if part != _MEATLESS]
    if Part("method", _RED_BRAISED) in parts:
        # English menus name the sauce, except of noodles and the like.
        is_whole = all(part.role not in _KINDS for part in parts)
        braised = [Part("method", "braised"), *[Part("method", "soy-sauce")] * is_whole]
        parts = [new for part in parts for new in (braised if part.english == _RED_BRAISED else [part])]
    nouns = [number for number, part in enumerate(parts) if part.role in ("ingredient", *_KINDS)]
    kinds = [number for number in nouns if parts[number].role in _KINDS]
    if not nouns or parts[-1].role == "unknown":
        return " ".join(part.leading for part in parts)
    # 花生豬腳, 番茄燉牛肉: the last ingredient is the main one, unless a kind of dish is named.
    main = (kinds or nouns)[-1]
    # What comes before a form or a base describes it: 豬排飯 is pork chop rice.
    is_described = parts[main].role in ("form", "base")
    sides = [
        parts[number]
        for number in nouns
        if number > main
        or (number < main and (not is_described or _LINKING.intersection(parts[number].english.split())))
    ]
    sauces = [part for part in parts if part.role == "method" and part.english.endswith(_SAUCES)]
    phrase = _in_order([p for n, p in enumerate(parts) if n == main or p not in (*sides, *sauces)])
    if told := [side for side in sides if f" {side.leading} " not in f" {phrase} "]:
        phrase += f" {'and' if ' with ' in phrase else 'with'} {_listing(told)}"
    return f"{phrase} in {_listing(sauces).replace('-', ' ')}" if sauces else phrase


def _joints(folded: str) -> Iterator[re.Match[str]]:
    """Not those inside a part, as in 及第粥 and 新加坡."""
    cuts = segments(folded, part_costs())
    known = [cut for cut in cuts if folded[cut] in listed_parts()]
    starts, stops = {cut.start for cut in known}, {cut.stop for cut in known}
    edges = {0, *(cut.stop for cut in cuts)}
    for joint in _JOINT.finditer(folded):
        is_between_parts = joint.start() in stops and joint.end() in starts
        if edges.issuperset(joint.span()) and (joint[0] in _JOINTS or is_between_parts):
            yield joint


def _sort(part: Part) -> str:
    if part.role in ("ingredient", "dish") and _FLESH.search(part.english):
        return "flesh"
    return "base" if part.role == "form" else part.role


def _with_choices(clauses: Sequence[_Clause]) -> list[_Clause]:
    """In 豉椒牛/雞炒河 only the meat is a choice: the sauce and the noodles go with either."""
    merged: list[_Clause] = []
    for parts, joint in clauses:
        before, link = merged[-1] if merged else ([], "")
        if (
            link == "or"
            and (sort := _sort(parts[0])) == _sort(before[-1])
            and sort not in ("dish", "unknown")
        ):
            is_shared = 1 in (len(before), len(parts)) or (sort == "flesh" and parts[-1].role in _KINDS)
            if is_shared and before[-1] != parts[0]:
                role = "ingredient" if sort == "flesh" else parts[0].role
                choice = Part(role, f"{before[-1].english} or {parts[0].english}")
                merged[-1] = ([*before[:-1], choice, *parts[1:]], joint)
                continue
        merged.append((parts, joint))
    return merged


def dish_in_english(name: str) -> str | None:
    """A note in brackets, such as a choice of meats, is glossed apart. It is left out if it cannot be."""
    if len(fold(name)) > _LONGEST_NAME:
        return None
    english = _in_english(BRACKETED.sub(" ", name))
    if not english:
        return _in_english(name)
    notes = (_in_english(note.replace("、", "/"), is_note=True) for note in BRACKETED.findall(name))
    return " ".join([english, *(f"({note})" for note in notes if note and "[" not in note)])


def _in_english(name: str, is_note: bool = False) -> str | None:
    """None unless some food is named, and at least two fifths of the characters are known."""
    written = " ".join(_AMOUNT.sub(" ", name.lower()).split())
    clauses, start = [], 0
    for joint in _joints(f"{fold_characters(written)}+"):
        if parts := _with_endings(list(_parts(written[start : joint.start()]))):
            clauses.append((parts, (_JOINTS | _LOOSE_JOINTS)[joint[0]]))
        start = joint.end()
    found = [part for parts, _ in clauses for part in parts]
    unknown = "".join(part.english for part in found if part.role == "unknown")
    if len(HAN.findall(unknown)) > _MOST_UNKNOWN * len(HAN.findall(name)):
        return None
    if not is_note and not any(part.role in ("ingredient", *_KINDS) for part in found):
        return None
    phrases = (f"{_phrase(parts)} {joint}" for parts, joint in _with_choices(clauses))
    english = " ".join(phrases).rpartition(" ")[0]
    return english.replace("pork", "meat") if "halal" in english else english
