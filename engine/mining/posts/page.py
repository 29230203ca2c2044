"""How a post is laid out: its title, its cards of contact details, and the names that it puts on them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from engine.mining.posts.contacts import Address, city_in, contacts_in
from engine.mining.posts.letters import Letters, is_latin, plain, runs
from engine.mining.posts.names import (
    is_everyday,
    is_street,
    listed,
    localities,
    names_host,
    telling,
    words_of,
)

_NAME_LABEL = re.compile(r"(?:(?:餐厅|店家|商家)名称|店名|\b(?:restaurant(?: name)?|name)) ?:\s*")
_LABELS = (
    r"(?:营业|餐厅|店家|联络|订位|服务)?(?:地址|店址|住址|电话|专线)|位置|(?:营业|消费|用餐|造访|服务)时间"
    r"|(?:官方)?(?:网站|网址|粉丝团|粉丝页)|官网|fb|facebook|\b(?:address|add|tel|phone|hours|website)"
)
_LABEL = re.compile(rf"(?:{_LABELS}) ?[:;]")
_CONTACT_LABEL = re.compile(r"址|电话|专线|位置|add|tel|phone")
_NAME_END = re.compile(
    rf"{_LABELS}|图文|详细|网[志址]|[无有]音乐|每人|平均|价[位格]|消费|时间|日期|[\n,!]|(?<=[^:]{{3}})。|$"
)
_ADDRESS = re.compile(rf"(?:址|位置|address) ?[:;]((?:(?!{_LABELS}).){{0,40}})")
_BEFORE_LEAD = re.compile(r"[。!?\n]|\. |资讯[】|:]|[=*~-]{3}|\d:\d\d")
_LABELS_APART, _LEAD, _LONGEST_NAME, _LONGEST_TITLE = 70, 60, 40, 200
# Of cards or list items. The longest round-ups have about fifty.
_MOST_ENTRIES = 200
_MARKER = (
    r"(?:(?<![\d.$:])\d{1,2} ?[.、)](?!\d)|no\.? ?\d{1,2}[.:]?|#\d{1,2}|[一二三四五六七八九十]、"
    r"|[●■◆★▶►]|#{1,3}|第[一二三四五六七八九十\d]{1,2}[家间摊站名]是?[:、,]?)"
)
_ITEM = re.compile(rf"{_MARKER}\s*[【《「\[]?$")
_HEADING = re.compile(rf"({_MARKER}) *[【《「\[]?(\w(?:(?! - )[^\n,。!?:;(】》」\]]){{1,{_LONGEST_NAME}}})")
_NUMBER = re.compile(r"[\d一二三四五六七八九十]+")
_ASIDE_BEFORE = re.compile(
    r"(?:比起?|不输给?|不像|不如|像是?|类似|媲美|胜过|隔壁的?|对面的?|旁边的?|附近的?|[邻靠]?近|"
    r"前身[是为]?|(?:上次|之前|以前|下次|改天|本来|原本)[^,。!]{0,8}|"
    r"\b(?:than|unlike|like|near|beside|opposite|next (?:door )?to|across from|compared (?:to|with)|"
    r"instead of|remind(?:s|ed)? me of|formerly|not|beats|rivals))[\s「《【\"]*$"
)
_ASIDE_AFTER = re.compile(
    r"[」》】)]?的?(?:旁|隔壁|斜?对面|附近|楼[上下]|后面|巷|新品牌|旗下|集团|新作|姊妹|一样|相比|比起来)"
)
_GOING_TO = re.compile(r"(?:[去到来访]了?|这[家间]|\b(?:at|to|tried|visited))[\s「『《\"“]*$")
_POSSESSIVE_NAME = re.compile(r"[A-Z][a-z]+['’]s\b(?! [A-Z]| (?:house|place|home))")
_OPENS, _CLOSES = frozenset('《「『【["“〈<'), frozenset('》」』】]"”〉>')
# What opens a title without naming the restaurant: the blog, the town, the kind of post, the nearest station.
_CATEGORY = re.compile(
    r"^[^\[【]{0,6}[\[【][^\]】]*(?:食记|美食|推荐|下午茶|早午餐)[^\]】]*[\]】]"
    r"|^\w{2,8}(?:美食|推荐)(?=\W)|捷运\w{2,5}?站"
)
_FILED_UNDER = re.compile(r"(?:周边|商圈)?(?:美食|小吃)")
_LEAD_IN = re.compile(r"(?:\w+ )?(?:at|to|of) (?=[A-Z])")
_SET_APART = re.compile(r"(?<![\u3400-\u9fff])[\u3400-\u9fff]{4,9}(?![\u3400-\u9fff])")
_TITLE_PIECE = re.compile(r"[^,。!?|:@()\[\]【】《》「」『』~、▎‧·/_–—-]+")


class Extent(NamedTuple):
    """Positions among a page's letters."""

    start: int
    end: int

    def overlaps(self, other: "Extent") -> bool:
        return self.start < other.end and other.start < self.end


class Card(NamedTuple):
    lead: Extent
    """The letters just before the details, or in their name field."""
    labelled: bool
    end: int
    details: str

    @property
    def address(self) -> str:
        found = _ADDRESS.search(self.details)
        return found[1] if found else ""

    @property
    def contacts(self) -> list[Address | str]:
        return contacts_in(self.details)


class Item(NamedTuple):
    """An entry of a numbered or bulleted list."""

    style: str
    heading: Extent
    is_name: bool
    """Whether the heading is short and ends before the prose begins."""


class Page(Letters):
    """The title, a line break and the body."""

    def __init__(self, title: str, body: str, folded_body: str) -> None:
        title = title[:_LONGEST_TITLE]
        super().__init__(f"{title}\n{body}", f"{plain(title)}\n{folded_body}")
        self.body_offset = len(title) + 1
        self.title = Extent(0, self.position(self.body_offset))

    def spelling(self, extent: Extent) -> str:
        return self.text[extent.start : extent.end]

    def words(self, extent: Extent) -> list[str]:
        folded = self.folded[self.offsets[extent.start] : self.offsets[extent.end - 1] + 1]
        return [word for run in runs(folded.replace("'", "")) for word in words_of(run)]

    def is_quoted(self, extent: Extent) -> bool:
        return not _OPENS.isdisjoint(self.gap(extent.start)) and not _CLOSES.isdisjoint(
            self.after(extent.end, 2)
        )

    def is_introduced(self, extent: Extent) -> bool:
        """As in 去「呼嚕」 or "at Mama's". Plain capitals would let in every street and district."""
        if not _GOING_TO.search(self.before(extent.start, 12)):
            return False
        written = self.written[self.offsets[extent.start] :][: extent.end - extent.start + 8]
        return self.is_quoted(extent) or bool(_POSSESSIVE_NAME.match(written))

    def is_own_name(self, extent: Extent) -> bool:
        """Whether these very words are what the post calls a restaurant."""
        return self.spelling(extent) in self._own_spellings

    @cached_property
    def _own_spellings(self) -> set[str]:
        fields = [card.lead for card in self.cards if card.labelled]
        return {self.spelling(name) for name in [*fields, self.name_in_title] if name}

    def is_heading(self, extent: Extent) -> bool:
        """Whether it begins a numbered item, or a line that is not a sentence."""
        if extent.start < self.title.end:
            return False
        before = self.before(extent.start, 12)
        line = self.after(extent.end, 16)
        starts_line = "\n" in self.gap(extent.start)
        return bool(_ITEM.search(before) or (starts_line and re.match(r"[^,。.!?]*\n|[】》」\] ]*:", line)))

    def is_prominent(self, extent: Extent) -> bool:
        return extent.overlaps(self.title) or any(extent.overlaps(card.lead) for card in self.cards)

    @cached_property
    def _category(self) -> Extent:
        found = _CATEGORY.match(self.folded, 0, self.body_offset)
        return Extent(0, self.position(found.end()) if found else 0)

    def is_aside(self, extent: Extent) -> bool:
        """Whether it is a comparison, a landmark or another day's meal."""
        if extent.end <= self._category.end and _FILED_UNDER.match(self.after(extent.end, 4)):
            return True
        before, after = self.before(extent.start, 20), self.after(extent.end, 6)
        return bool(_ASIDE_BEFORE.search(before) or _ASIDE_AFTER.match(after))

    @cached_property
    def items(self) -> list[Item]:
        items = []
        for found in islice(_HEADING.finditer(self.folded, self.body_offset), _MOST_ENTRIES):
            heading = Extent(self.position(found.start(2)), self.position(found.end(2)))
            is_name = len(found[2].encode(errors="replace")) < _LONGEST_NAME
            is_name &= self.folded[found.end() : found.end() + 1] not in ",。!?;"
            if heading.start < heading.end:
                items.append(Item(_NUMBER.sub("0", found[1]), heading, is_name))
        return items

    @cached_property
    def cards(self) -> list[Card]:
        fields = [
            (found.start(), found.end(), False) for found in _LABEL.finditer(self.folded, self.body_offset)
        ]
        fields += [(found.start(), found.end(), True) for found in _NAME_LABEL.finditer(self.folded)]
        groups: list[list[tuple[int, int, bool]]] = []
        for field in sorted(fields):
            label = self.folded[field[0] : field[1]]
            if not groups or field[0] - groups[-1][-1][1] > _LABELS_APART or self._repeats(label, groups[-1]):
                groups.append([])
            groups[-1].append(field)
        return [card for group in groups[:_MOST_ENTRIES] if (card := self._card(group))]

    def _repeats(self, label: str, fields: list[tuple[int, int, bool]]) -> bool:
        return "时间" not in label and any(self.folded[start:end] == label for start, end, _ in fields)

    def _card(self, fields: list[tuple[int, int, bool]]) -> Card | None:
        start, last = fields[0][0], fields[-1][1]
        details = self.folded[start : last + 30]
        end = self.position(last)
        for _, value, names_it in fields:
            stop = _NAME_END.search(self.folded, value, value + _LONGEST_NAME) if names_it else None
            if stop and (first := self.position(value)) < (after := self.position(stop.start())):
                return Card(Extent(first, after), True, end, details)
        if not any(_CONTACT_LABEL.search(self.folded, *field[:2]) for field in fields):
            return None
        # The date of the visit may come before the name.
        start = next(field[0] for field in fields if "时间" not in self.folded[field[0] : field[1]])
        earliest = max(start - _LEAD, self.body_offset)
        lead = self.folded[earliest:start].rstrip(" \n。.!,")
        begins = max((found.end() for found in _BEFORE_LEAD.finditer(lead)), default=0)
        return Card(Extent(self.position(earliest + begins), self.position(start)), False, end, details)

    @cached_property
    def contacts(self) -> list[Address | str]:
        return contacts_in(self.folded)

    def city(self, card: Card | None) -> str | None:
        """By the address on the card, or else by the tag that opens the title."""
        if card and (city := city_in(card.address[:14])):
            return city
        tag = re.match(
            r"(?:\W*食记)?\W*(\w{2,3}?)(?:\W|[市县]|美食|\w{1,2}区)", self.folded[: self.body_offset]
        )
        return city_in(tag[1]) if tag else None

    @cached_property
    def card_names(self) -> dict[Card, Extent]:
        """What each card calls its restaurant, where that can be told."""
        return {card: name for card in self.cards if (name := self._name_on(card))}

    @cached_property
    def own_name_uses(self) -> list[Extent]:
        """Where the cards, and the title, give the restaurants' names."""
        names = list(self.card_names.values()) or list(filter(None, [self.name_in_title]))
        in_title = (use for name in names for use in self.uses(name) if use.overlaps(self.title))
        return list(dict.fromkeys([*names, *in_title]))

    def locates(self, word: str) -> bool:
        """Whether it is a well-known area, or the town or street of an address in this post."""
        return word in localities() or (len(word) > 1 and not word.isascii() and word in self._addresses)

    @cached_property
    def _addresses(self) -> str:
        # What follows the house number is often the next sentence.
        return " ".join(re.split(r"\d|[(,。]", card.address.lstrip(" 0123456789"))[0] for card in self.cards)

    def _name_on(self, card: Card) -> Extent | None:
        """A card's name field, or the part of its lead that the post has said before."""
        if card.labelled:
            return card.lead
        wide = Extent(max(card.lead.end - _LEAD, self.title.end), card.lead.end)
        for extent in (card.lead, wide) if card is self.cards[0] else (card.lead,):
            lead = self.spelling(extent)
            if names := [name for echo in self._echoes(lead) if (name := self._as_name(echo))]:
                name = max(names, key=self._prominence)
                start = extent.start + lead.rindex(self.spelling(name))
                return Extent(start, start + name.end - name.start)
        start = card.lead.end
        while start > card.lead.start and self._is_repeated(Extent(start - 1, card.lead.end)):
            start -= 1
        return self._as_name(Extent(start, card.lead.end))

    def _is_repeated(self, extent: Extent) -> bool:
        return self.text.find(self.spelling(extent), 0, extent.start) >= 0

    @cached_property
    def name_in_title(self) -> Extent | None:
        """The stretch of the title that the body keeps coming back to, if it looks like a name."""
        names = [name for echo in self._echoes(self.text[self.title.end :]) if (name := self._as_name(echo))]
        return max(filter(self._looks_like_restaurant, names), key=self._prominence, default=None)

    @cached_property
    def venue_names(self) -> list[Extent]:
        """Words in the title or in quotation marks that end as a restaurant's name does, such as 栗鼠食堂."""
        extents = (Extent(*map(self.position, found.span())) for found in _SET_APART.finditer(self.folded))
        return [
            extent
            for extent in islice(filter(self._ends_as_venue, extents), _MOST_ENTRIES)
            if (extent.overlaps(self.title) or self.is_quoted(extent)) and not self.is_aside(extent)
        ]

    def _ends_as_venue(self, extent: Extent) -> bool:
        *own, last = words_of(self.spelling(extent))
        return (
            len(last) > 1
            and last in listed("venues")
            and bool(own)
            and own[0] in telling(own)
            and "的" not in own
        )

    def uses(self, name: Extent) -> list[Extent]:
        spelling = self.spelling(name)
        return [Extent(start, start + len(spelling)) for start in self.find_all(spelling)] or [name]

    def _prominence(self, name: Extent) -> float:
        spelling = self.spelling(name)
        opening = spelling[: 6 if is_latin(spelling[0]) else 3]
        whole = self.breaks_at(name.start) + self.breaks_at(name.end)
        return min(self.text.count(opening), 8) + 2 * whole - 4 * names_host(spelling) - name.start / 10

    def _echoes(self, body: str) -> Iterator[Extent]:
        title = _CATEGORY.sub(lambda found: "|" * len(found[0]), self.folded[: self.body_offset])
        for piece in _TITLE_PIECE.finditer(title):
            start, limit = self.position(piece.start()), self.position(piece.end())
            while start < limit:
                end = start
                while end < limit and self.text[start : end + 1] in body:
                    end += 1
                yield Extent(start, end)
                start = max(end, start + 1) if end - start > 2 else start + 1

    def _looks_like_restaurant(self, name: Extent) -> bool:
        words = self.words(name)
        uses = self.uses(name)
        if any(map(self.is_quoted, uses)):
            return True
        if is_latin(words[0][0]):
            return all(self.as_written(*use)[0].isupper() for use in uses)
        set_apart = self.breaks_at(name.start) or self.text[name.start - 2 : name.start] in localities()
        return set_apart and (len(uses) > 2 or words[-1] in listed("venues") | listed("foods"))

    def _as_name(self, extent: Extent) -> Extent | None:
        """Trimmed to whole words and of the town before it; None for everyday words."""
        start, end = extent
        while start < end and self.splits_word(start):
            start += 1
        while start < end and self.splits_word(end):
            end -= 1
        if start < end and (lead_in := _LEAD_IN.match(self.as_written(start, end))):
            start = self.position(self.offsets[start] + lead_in.end())
        for length in (2, 3):
            if self.text[start : start + length] in localities() and self.breaks_at(start + length):
                start += length
        if end - start < 2 or (self.text[end - 1] == "店" and (end - start < 3 or "(" in self.gap(start))):
            return None
        words = self.words(Extent(start, end))
        if words[-1] in listed("landmarks") or words[-1] == "的" or is_street("".join(words)):
            return None
        capitalised = len(words) > 1 and self.as_written(start, end).istitle()
        kinds = listed("foods") | listed("venues")
        named_shop = len(words) > 1 and words[-1] in kinds and self.breaks_at(start) and self.breaks_at(end)
        return (
            Extent(start, end)
            if telling(words) and (capitalised or named_shop or not is_everyday(words))
            else None
        )
