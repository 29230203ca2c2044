import csv
import datetime
import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from storage.errors import Refusal
from tests.operating import Operator, json_lines

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

CLEAN = "name,lat,lon,review,stars,date\n阿明牛肉麵,25.04,121.54,湯頭很濃郁，牛肉也很嫩,4.5,2024-01-31\n"
CHINESE = CLEAN.replace("name,lat,lon,review,stars,date", "店名,緯度,經度,評論內容,評分,日期")
SIMPLIFIED = CLEAN.replace("name,lat,lon,review,stars,date", "店名,纬度,经度,评论内容,评分,日期")
ROW = ["阿明牛肉麵", 25.04, 121.54, "湯頭很濃郁，牛肉也很嫩", 4.5, "2024-01-31"]
HEADER = ["Restaurant Name", "Latitude", "Longitude", "Review Text", "Rating (1-5)", "Date"]
RECORD = dict(zip(HEADER, ROW, strict=True))


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "big5": CHINESE.encode("cp950"),
    "gbk": SIMPLIFIED.encode("gbk"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ",").replace("2024-01-31", "31.01.2024"),
    "title and gaps": "Reviews, spring\n\n" + CLEAN.upper().replace("\n", "\r,,,,,\r") + "Total,,,,4.5,\r",
    "json": json.dumps([RECORD]),
    "wrapped json": json.dumps({"count": 1, "results": [RECORD | {"likes": float("nan")}]}, indent=1),
    "xlsx": workbook(
        notes=[["Exported"]], data=[["Reviews"], [], HEADER, [*ROW[:5], datetime.date(2024, 1, 31)]]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it(operator, way):
    assert operator.add("table", SAVED[way]).row_problems == []
    [place], [[review]] = operator.places(), operator.reviews().values()
    assert [place.name, place.lat, place.lon, review.text, review.stars, str(review.date)] == ROW


def test_native_places_keep_every_column(operator):
    operator.add(
        "places.csv",
        "id,name,lat,lon,address,url,phone,cuisine,price,hours\n"
        "007,Café Zoë,37.76,-122.41,1 Main St,zoe.example.org,555 0100,"
        "French;Wine,$$,Mo-Fr 09:00-17:00\n".encode("cp1252"),
    )
    [p] = operator.places()
    assert (p.id, p.name, p.address, p.url) == ("007", "Café Zoë", "1 Main St", "https://zoe.example.org")
    assert (p.phone, p.cuisines, p.price, p.hours) == ("555 0100", ("French", "Wine"), 2, "Mo-Fr 09:00-17:00")


def test_a_later_date_settles_the_order_of_the_column(operator):
    operator.add("r.csv", "restaurant,review,date\nBean,a,03/04/2024\nBean,b,25/04/2024\n")
    assert {review.date.month for review in operator.reviews()["Bean"]} == {4}


def test_an_ambiguous_date_is_named_and_the_option_settles_it(operator):
    [problem] = operator.add("r.csv", "restaurant,review,date\nBean,Good.,03/04/2024\n").row_problems
    assert "r.csv:2" in problem and "--dates" in problem
    assert operator.reviews()["Bean"][0].date is None
    operator.read("r.csv", dates="month-first")
    assert [review.date for review in operator.reviews()["Bean"]] == [datetime.date(2024, 3, 4)]


def test_unusual_columns_are_named_and_can_be_mapped(operator):
    with pytest.raises(Refusal, match=r"found: Lokal, Meinung.*--column"):
        operator.add("r.csv", "Lokal;Meinung\nBean;Good cake.\n")
    operator.read("r.csv", columns={"place_name": "lokal", "text": "Meinung"})
    operator.save("r.csv", "Lokal;Meinung\nBean;Good tea.\n")
    operator.read()
    assert operator.said() == {"Bean": ["Good cake.", "Good tea."]}


def test_a_coordinate_system_is_declared_for_one_source(operator):
    operator.add("a.csv", "name,lat,lon\nA,39.91640428,116.4102445\n", coordinates="gcj02")
    operator.add("b.csv", "name,lat,lon\nB,39.9164,116.4102\n")
    assert [round(place.lon, 4) for place in operator.places()] == [116.404, 116.4102]
    with pytest.raises(Refusal, match="Name the source"):
        operator.read(coordinates="gcj02")


def test_beside_a_place_id_a_name_is_the_reviewers(operator):
    operator.add("places.csv", "id,name\n1,Bean\n")
    operator.add("reviews.csv", "place_id,name,text\n1.0,Pat Example,Good cake.\n")
    assert operator.said() == {"Bean": ["Good cake."]}
    assert b"Pat Example" not in operator.data.corpus.read_bytes()


def test_an_id_that_repeats_with_the_place_is_the_places(operator):
    operator.add("r.csv", "id,name,review\n1,Bean,Good cake.\n1,Bean,Good tea.\n")
    assert operator.said() == {"Bean": ["Good cake.", "Good tea."]}


def test_places_with_a_column_of_remarks_are_all_listed(operator):
    operator.add("p.csv", "id,name,lat,lon,comment\n1,Bean,37.76,-122.41,Good cake.\n2,Leaf,37.77,-122.41,\n")
    assert [(place.id, place.name) for place in operator.places()] == [("1", "Bean"), ("2", "Leaf")]


@pytest.mark.parametrize(
    "content",
    [
        workbook(places=[["id", "name"], [1, "Bean"]], reviews=[["place_id", "text"], [1.0, "Good cake."]]),
        {"places": [{"id": 1, "name": "Bean"}], "reviews": [{"place_id": 1, "text": "Good cake."}]},
        {"reviews": [{"text": "Good cake."}], "name": "Bean", "location": {"lat": 37.76, "lng": -122.41}},
    ],
    ids=["sheets", "lists", "nested"],
)
def test_places_and_reviews_in_one_file(operator, content):
    operator.add("both", content)
    assert operator.said() == {"Bean": ["Good cake."]}


def test_only_another_trade_rules_a_place_out(operator):
    operator.add(
        "p.csv", "name,category\nA,Thai\nB,Laundromat\nC,Hotel restaurant\nD,Restaurant supply store\n"
    )
    assert [place.name for place in operator.places()] == ["A", "C"]


def test_an_area_takes_one_city_and_is_remembered(operator):
    operator.save("all/a_reviews.jsonl", json_lines(*({"place_id": n, "text": "Good."} for n in (1, 2))))
    operator.save("all/places.csv", "id,name,lat,lon\n1,Here,37.76,-122.41\n2,There,34.05,-118.24\n")
    operator.read("all", area=(37, -123, 38, -122))
    operator.read("all", replace=True)
    assert (operator.said(), operator.texts()) == ({"Here": ["Good."]}, 1)
    operator.read("all", area=None)
    assert operator.said() == {"Here": ["Good."], "There": ["Good."]}


words = st.text("abc 麵好é,;|\t\"'\n{}", min_size=1, max_size=20).map(lambda text: f"x{text}x")


@seeded
@given(
    st.lists(words, min_size=1, max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_survives_any_dialect(texts, delimiter, line_end, encoding):
    table = io.StringIO()
    rows = [("restaurant", "review"), *(("Bean", text) for text in texts)]
    csv.writer(table, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    with tempfile.TemporaryDirectory() as home:
        operator = Operator(Path(home))
        operator.add("table.csv", table.getvalue().encode(encoding))
        assert operator.said() == {"Bean": sorted(texts)}
