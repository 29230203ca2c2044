import json
import sys

import pytest

from bot.cli.main import main
from engine.menu import MOST_ITEMS
from tests.drawn_menus import drawn, listed, photographed
from tests.made_up import build_index, dish, place


@pytest.fixture
def menu(tmp_path, capsys):
    dishes = (
        dish("牛肉麵", 40),
        dish("garlic noodles", 30, spellings=("garlic pasta",)),
        dish("Zorblax", 9, holds=("peanut",), vegetarian=True),
        dish("fried rice", 5),
    )
    folder = build_index(tmp_path, [place("Corner", *dishes)])

    def menu(content, *options, status=0):
        file = tmp_path / "menu.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["menu", str(file), *options, "--data", str(folder.root)]) == status
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if "--json" in options else out + err

    return menu


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_is_glossed_and_given_its_facts(menu, encoding):
    soup, hummus = menu("12. 蛤蜊湯 80元\r\n\r\nHummus $6\r\n".encode(encoding), "--json")
    assert (soup["name"], soup["gloss"], soup["vegetarian"]) == ("12. 蛤蜊湯 80元", "clam soup", False)
    assert "shellfish" in soup["holds"]
    assert (hummus["course"], hummus["holds"], hummus["vegetarian"]) == ("starter", ["sesame"], True)
    assert "gloss" not in hummus


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        (["3. Garlic Noodles $9.50", "Garlic Pasta", "garlic noodlez", "Toast"], [30, 30, 30, None]),
        (["牛肉面 Beef Noodle Soup", "豬肉麵"], [40, None]),
        (["招牌牛肉麵", "Pork Fried Rice"], [40, None]),
        (["紅燒牛肉麵", "清燉牛肉麵"], [None, None]),
    ],
)
def test_an_item_gets_the_counts_of_the_dish_that_it_is(menu, lines, counts):
    items = menu("\n".join(lines), "--place", "Corner", "--json")
    assert [item.get("reviews") for item in items] == counts


def test_a_house_dish_has_the_facts_from_its_reviews_and_those_on_its_line(menu):
    plain, topped = menu("Zorblax\nZorblax with bacon", "--place", "Corner", "--json")
    assert (plain["holds"], plain["vegetarian"]) == (["peanut"], True)
    assert {"pork", "peanut"} <= set(topped["holds"])
    assert topped["vegetarian"] is False


def test_without_json_it_prints_a_line_to_read(menu):
    assert "牛肉麵 · beef noodles · 32 of 40 reviews praise it" in menu("牛肉麵", "--place", "Corner")


def test_a_line_to_read_has_its_doubts_and_any_meat(menu):
    noodles, frog, strange, notice = menu("涼拌黃瓜\n九層塔田雞\n魑魅魍魎").splitlines()
    assert "peanut" in noodles.partition("may hold")[2]
    assert "holds other meat" in frog
    assert "contents unknown" in strange
    assert "ask the staff" in notice


def test_a_diet_marks_the_items(menu):
    lines = "牛肉麵\n九層塔田雞\n魑魅魍魎\n白飯"
    marks = [item["diet"] for item in menu(lines, "--diet", "vegetarian", "--json")]
    assert marks == ["breaks_diet", "breaks_diet", "may_break_diet", None]
    assert "beef noodles · BREAKS THE DIET" in menu(lines, "--diet", "no beef")


def test_a_diet_needs_no_index(tmp_path, capsys):
    (file := tmp_path / "menu.txt").write_text("kung pao chicken")
    assert main(["menu", str(file), "--diet", "peanut allergy", "--data", str(tmp_path / "none")]) == 0
    assert "BREAKS THE DIET" in capsys.readouterr().out


def test_a_note_in_brackets_is_glossed(menu):
    (rolls,) = menu("3. 春卷（蝦、豬） $5", "--json")
    assert rolls["gloss"] == "spring rolls (shrimp or pork)"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"\n \n", (), "is empty"),
        (b"%PDF-1.7\n" + bytes(range(256)) * 4, (), "is not text"),
        (b"tea\n" * (MOST_ITEMS + 1), (), "more than 10,000 lines"),
        (b"tea", ("--place", "Nowhere"), 'No place goes by "Nowhere"'),
        (b"tea", ("--diet", "noodles"), "--diet was not understood"),
    ],
    ids=["empty", "binary", "long", "place", "diet"],
)
def test_refusals_name_the_cause(menu, content, options, cause):
    assert cause in menu(content, *options, status=1)


def test_a_picture_gives_each_item_with_its_price(menu):
    page = listed(("牛肉麵", "150", "Beef Noodles"), ("Garlic Noodles", "$12"), ("蛤蜊湯", "80"))
    beef, garlic, soup = menu(photographed(page), "--place", "Corner", "--json")
    assert (beef["name"], beef["price"], beef["reviews"]) == ("牛肉麵 Beef Noodles", "150", 40)
    assert (garlic["reviews"], soup["gloss"]) == (30, "clam soup")


def test_a_picture_that_is_no_menu_has_no_items(menu):
    blank = photographed(drawn((90, 90)))
    assert "shows no menu" in menu(blank)
    assert menu(blank, "--json") == []


def test_a_picture_without_the_extra_says_what_to_install(menu, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    assert "dishbot[photos]" in menu(photographed(drawn((90, 90))), status=1)
