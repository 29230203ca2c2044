"""Through renumbering, overwriting, uploads and removals, each review and fix stays on its restaurant."""

import datetime
import random
from collections import Counter
from typing import NamedTuple

import pytest

from engine.ingest.run import remove_sources
from tests.engine.sources.samples import APIFY
from tests.operating import json_lines


class Restaurant(NamedTuple):
    name: str
    lat: float


class Said(NamedTuple):
    about: Restaurant
    text: str
    date: str = ""


def town(size, start=0):
    """Every third is a branch of one chain."""
    numbers = range(start, start + size)
    return [Restaurant(f"Diner {n}" if n % 3 else "Bean", round(25 + n / 500, 3)) for n in numbers]


def reviews_of(restaurants, visit=0):
    return [Said(each, f"Visit {visit} to the place at {each.lat}.") for each in restaurants]


def places_csv(restaurants, nudge=0):
    rows = (f"{n},{name},{lat + nudge:.5f},121.5\n" for n, (name, lat) in enumerate(restaurants, 1))
    return "id,name,lat,lon\n" + "".join(rows)


def reviews_csv(restaurants, reviews, ids=""):
    """`ids` is a format for the row's number."""
    rows = (
        f"{ids.format(n)},{restaurants.index(about) + 1},{date},{text}\n"
        for n, (about, text, date) in enumerate(reviews, 1)
    )
    return "id,place_id,date,text\n" + "".join(rows)


def export(operator, folder, restaurants, reviews, ids=""):
    operator.save(f"{folder}/places.csv", places_csv(restaurants))
    operator.save(f"{folder}/reviews.csv", reviews_csv(restaurants, reviews, ids))


def upload_districts(operator, order):
    """Capitals are one district's places and reviews, and small letters another's. Returns the reviews."""
    east, west = town(4), town(4, 50)
    files = {
        "P": ("places.csv", places_csv(east)),
        "R": ("reviews.csv", reviews_csv(east, reviews_of(east), "{}")),
        "p": ("places.csv", places_csv(west)),
        "r": ("reviews.csv", reviews_csv(west, reviews_of(west), "{}")),
    }
    for letter in order:
        operator.upload(*files[letter])
    return reviews_of(east + west)


def restaurant(place):
    return Restaurant(place.name, round(place.lat, 3))


def stored(operator):
    found = Counter((restaurant(place), text.text) for place, texts in operator.filed() for text in texts)
    assert found.total() == operator.texts()
    return found


def each_once(reviews):
    return Counter({review[:2] for review in reviews})


def keys(operator):
    return {place.key: restaurant(place) for place in operator.places()}


def meanings(operator):
    """What a fix, a save or a button with each key would mean now."""
    return {key: restaurant(place) for place in operator.places() for key in (place.key, *place.other_keys)}


@pytest.fixture(autouse=True)
def without_mining(monkeypatch):
    monkeypatch.setattr("engine.ingest.run.index_is_current", lambda folder: True)


@pytest.mark.parametrize("named", [["city"], ["city/reviews.csv", "city/places.csv"]])
def test_deleting_a_restaurant_does_not_give_its_neighbours_its_reviews(operator, named):
    all_ten = town(10)
    export(operator, "city", all_ten, reviews_of(all_ten))
    operator.read(*named)
    nine = all_ten[:4] + all_ten[5:]
    export(operator, "city", nine, reviews_of(nine) + reviews_of(nine, 1))
    for name in named:
        operator.read(name)
    assert stored(operator) == each_once(reviews_of(all_ten) + reviews_of(nine, 1))


@pytest.mark.parametrize("touched", [False, True])
def test_a_key_and_old_reviews_stay_with_their_place_when_only_the_list_is_replaced(operator, touched):
    places = town(6)
    export(operator, "city", places, reviews_of(places[1:]))
    operator.read("city")
    before = keys(operator)
    operator.save("city/places.csv", places_csv(places[1:]))
    if touched:
        operator.save("city/reviews.csv", reviews_csv(places, reviews_of(places[1:])))
    operator.read(replace=True)
    assert meanings(operator) == {key: place for key, place in before.items() if place != places[0]}
    assert stored(operator) == each_once(reviews_of(places[1:]))


def one_table(restaurants, months):
    rows = [
        f"{n},{name},{lat},121.5,2024-{month:02}-01,Visit {month} to the place at {lat}.\n"
        for month in months
        for n, (name, lat) in enumerate(restaurants, 1)
    ]
    return "".join(rows), [review for month in months for review in reviews_of(restaurants, month)]


def test_one_table_whose_id_is_the_restaurants_loses_no_review(operator):
    rows, reviews = one_table(town(120), range(1, 11))
    operator.add("all.csv", "id,name,lat,lon,date,review\n" + rows)
    assert (stored(operator), len(operator.places())) == (each_once(reviews), 120)


def test_two_exports_pasted_into_one_file_lose_nothing(operator):
    (january, first), (february, second) = one_table(town(9), [1, 2]), one_table(town(9)[3:], [3, 4])
    operator.add("all.csv", "id,name,lat,lon,date,review\n" + january + february)
    assert (stored(operator), len(operator.places())) == (each_once(first + second), 9)


@pytest.mark.parametrize("ids", ["review_{:010}", "some-long-export-name/{}", "{}"])
@pytest.mark.parametrize("date", ["", "2024-03-02"])
def test_ids_that_start_again_erase_nothing(operator, ids, date):
    places = town(4)
    months = [[review._replace(date=date) for review in reviews_of(places, month)] for month in range(3)]
    for reviews in months:
        export(operator, "city", places, reviews, ids)
        operator.read("city")
    assert stored(operator) == each_once(review for month in months for review in month)


@pytest.mark.parametrize("order", ["PRpr", "RPrp", "PRrp", "RPpr", "PpRr"])
def test_each_uploaded_list_gets_its_own_reviews(operator, order):
    reviews = upload_districts(operator, order)
    assert stored(operator) == each_once(reviews)
    assert not any(operator.data.uploads.iterdir())
    assert [source.problem for source in operator.read().sources] == [None] * 4


@pytest.mark.parametrize("order", ["PRpr", "PRrp", "RPrp"])
@pytest.mark.parametrize(
    "first", ["name,lat,lon\nOld Mill,26,121.5\n", "restaurant,text\nOld Mill,Fine pies.\n"]
)
def test_an_upload_with_no_ids_does_not_upset_the_pairs_after_it(operator, first, order):
    operator.upload("first.csv", first)
    upload_districts(operator, order)
    assert all(
        str(place.lat) in text.text for place, texts in operator.filed() for text in texts if place.lat
    )
    assert sum(len(texts) for place, texts in operator.filed() if place.lat) == 8


def test_a_list_uploaded_alone_does_not_upset_the_pairs_after_it(operator):
    operator.upload("places.csv", places_csv(town(4, 100)))
    reviews = upload_districts(operator, "PRrp")
    assert stored(operator) == each_once(reviews)


@pytest.mark.parametrize("ids", ["", "{}"])
def test_reviews_that_are_renumbered_before_their_list_keep_their_places(operator, ids):
    places, later = town(6), town(6)[1:] + town(1, 50)
    export(operator, "city", places, reviews_of(places), ids)
    operator.read("city")
    reviews = reviews_of(later) + reviews_of(later[:1], 1)
    operator.save("city/reviews.csv", reviews_csv(later, reviews, ids))
    operator.read()
    assert all(str(place.lat) in text.text for place, texts in operator.filed() for text in texts)
    operator.save("city/places.csv", places_csv(later))
    operator.read()
    assert stored(operator) == each_once(reviews_of(places) + reviews)


def on_specialities(restaurants, visit):
    dishes = [
        "eel pie",
        "duck soup",
        "bean stew",
        "fig tart",
        "crab cake",
        "lamb chop",
        "kelp salad",
        "corn bread",
    ]
    about = dict(zip([*town(7), *town(1, 50)], dishes, strict=True))
    return [Said(each, f"The {about[each]} was fine on visit {visit}.") for each in restaurants]


@pytest.mark.parametrize("name", ["reviews.csv", "reviews-2.csv"])
@pytest.mark.parametrize("ids", ["", "{}"])
@pytest.mark.parametrize("numbered_by", ["the late list", "the first list"])
def test_wholly_new_reviews_take_the_numbering_that_their_words_bear_out(operator, name, ids, numbered_by):
    places, later = town(7), town(7)[1:] + town(1, 50)
    export(operator, "city", places, first := on_specialities(places, 1), ids)
    operator.read("city")
    own_list = later if numbered_by == "the late list" else places
    operator.save(f"city/{name}", reviews_csv(own_list, second := on_specialities(own_list, 2), ids))
    operator.read()
    operator.save("city/places.csv", places_csv(later))
    operator.read()
    assert stored(operator) == each_once(first + second)
    export(operator, "city", later, second[1:] + (third := on_specialities(later, 3)), ids)
    operator.read()
    assert stored(operator) == each_once(first + second + third)


@pytest.mark.parametrize("replace", [False, True])
def test_a_late_list_corrects_every_reading_that_came_before_it(operator, replace):
    places, later = town(7), town(7)[1:]
    export(operator, "city", places, first := on_specialities(places, 1))
    operator.read("city")
    for visit in (2, 3):
        operator.save("city/reviews.csv", reviews_csv(later, last := on_specialities(later, visit)))
        operator.read()
    operator.save("city/places.csv", places_csv(later))
    operator.read(replace=replace)
    assert stored(operator) == each_once(last if replace else first + on_specialities(later, 2) + last)


@pytest.mark.parametrize("numbered_by", ["the new list", "the first list"])
def test_rows_added_to_an_old_file_take_the_numbering_that_their_words_bear_out(operator, numbered_by):
    places, later = town(7), town(7)[1:]
    export(operator, "city", places, first := on_specialities(places, 1))
    operator.read("city")
    operator.save("city/places.csv", places_csv(later))
    assert "has been renumbered" in " ".join(operator.read().notes)
    added = reviews_csv(
        later if numbered_by == "the new list" else places, second := on_specialities(later, 2)
    )
    operator.save("city/reviews.csv", reviews_csv(places, first) + added.partition("\n")[2])
    operator.read()
    assert stored(operator) == each_once(first + second)


def test_a_few_known_reviews_at_each_place_show_a_renumbering(operator):
    places, later = town(6), town(6)[::-1]
    export(operator, "city", places, reviews_of(places))
    operator.read("city")
    reviews = [review for visit in range(3) for review in reviews_of(later, visit)]
    operator.save("city/reviews.csv", reviews_csv(later, reviews))
    operator.read()
    assert stored(operator) == each_once(reviews)


@pytest.mark.parametrize("second", [town(3, 50), town(3, 51), town(3, 1)])
def test_lists_pasted_into_one_file_keep_every_place_and_take_no_reviews_by_chance(operator, second):
    first = town(3)
    operator.save("city/places.csv", places_csv(first) + places_csv(second))
    operator.save("city/reviews.csv", reviews_csv(first, reviews_of(first)))
    operator.read("city")
    assert sorted(map(restaurant, operator.places())) == sorted({*first, *second})
    assert (operator.texts(), [texts for _, texts in operator.filed() if texts]) == (3, [])


@pytest.mark.parametrize("removed", ["a", "b"])
def test_a_key_outlives_the_source_that_gave_it(operator, removed):
    places = town(8)
    operator.save("a/places.csv", places_csv(places))
    operator.save("b/places.csv", places_csv(places[::-1], nudge=0.0002))
    operator.read("a", "b")
    before = keys(operator)
    remove_sources(operator.data, [str(operator.home / removed)])
    assert len(before) == 8 and before.items() <= meanings(operator).items()


@pytest.mark.parametrize(("order", "closed"), [(1, True), (-1, False)])
@pytest.mark.parametrize("second", ["a.json", "b.json"])
def test_newer_reviews_may_say_that_a_place_has_closed(operator, order, closed, second):
    reviews_only = APIFY | {"text": "It was good.", "permanentlyClosed": True}
    for name, record in zip(("a.json", second), (APIFY, reviews_only)[::order], strict=True):
        operator.add(name, json_lines(record))
    assert [place.closed for place in operator.places()] == [closed]


@pytest.mark.parametrize(("says", "closed"), [({"temporarilyClosed": False}, False), ({}, True)])
def test_newer_reviews_reopen_a_place_only_by_saying_so(operator, says, closed):
    operator.add("a.json", json_lines(APIFY | {"temporarilyClosed": True}))
    operator.add("b.json", json_lines(APIFY | {"text": "It was good.", "permanentlyClosed": False} | says))
    assert [place.closed for place in operator.places()] == [closed]


@pytest.mark.parametrize(("status", "closed"), [("OPERATIONAL", False), ("", True)])
def test_a_newer_table_reopens_a_place_only_by_saying_so(operator, status, closed):
    operator.add("a/places.csv", "name,lat,lon,status\nOld Mill,25,121.5,CLOSED_TEMPORARILY\n")
    operator.add("b/places.csv", f"name,lat,lon,status\nOld Mill,25.0001,121.5,{status}\n")
    assert [place.closed for place in operator.places()] == [closed]


def test_a_name_that_the_list_beside_it_lacks_is_a_place_until_it_is_listed(operator):
    operator.save("city/places.csv", "name,lat,lon\nOld Mill,25,121.5\n")
    operator.save("city/reviews.csv", "restaurant,text\nGolden Wok,Fine rice.\ngolden wok,Hot soup.\n")
    operator.read("city")
    said = {"Golden Wok": ["Fine rice.", "Hot soup."], "Old Mill": []}
    assert operator.said() == said
    key = operator.places()[0].key
    operator.save("city/places.csv", "name,lat,lon\nOld Mill,25,121.5\nGolden Wok,25.1,121.5\n")
    operator.read()
    assert (operator.said(), meanings(operator)[key]) == (said, ("Golden Wok", 25.1))


def test_removing_a_file_that_a_folder_gathered_gives_it_back_to_the_folder(operator):
    places = town(3)
    for month in range(3):
        export(operator, "city", places, reviews_of(places, month), "{}")
        operator.read("city")
    everything = stored(operator)
    operator.read("city/reviews.csv")
    remove_sources(operator.data, [str(operator.home / "city/reviews.csv")])
    operator.read()
    assert (stored(operator), len(everything)) == (everything, 9)
    remove_sources(operator.data, [str(operator.home / "city")])
    assert operator.texts() == 0


class History:
    """Random doings of an operator, beside what each source should hold after them."""

    def __init__(self, operator, seed):
        self.operator, self.random = operator, random.Random(seed)
        self.restaurants = town(9)
        dated = self.random.random() < 0.5
        first = datetime.date(2024, 1, 1)
        self.reviews = [
            review._replace(date=str(first + datetime.timedelta(visit)) if dated else "")
            for visit in range(4)
            for review in reviews_of(self.restaurants, visit)
        ]
        self.held, self.fixes = {}, {}

    def _selection(self):
        places = self.random.sample(self.restaurants, self.random.randint(2, 9))
        if self.random.random() < 0.5:
            places.sort(key=lambda place: place.lat)
        known = [review for review in self.reviews if review.about in places]
        reviews = self.random.sample(known, self.random.randint(1, len(known)))
        return places, reviews, self.random.choice(["", "{}", "r{}", "review_{:010}"])

    def export(self):
        """Renumbered, overwriting the folder's last, and overlapping the others."""
        folder, (places, reviews, ids) = self.random.choice("abc"), self._selection()
        export(self.operator, folder, places, reviews, ids)
        replace = self.random.random() < 0.2
        self.operator.read(folder, replace=replace)
        source = str(self.operator.home / folder)
        self.held[source] = reviews + ([] if replace else self.held.get(source, []))

    def upload(self):
        places, reviews, ids = self._selection()
        self.operator.upload("places.csv", places_csv(places))
        self.held[self.operator.upload("reviews.csv", reviews_csv(places, reviews, ids))] = reviews

    def fix(self):
        self.fixes |= keys(self.operator)

    def remove(self):
        if self.held:
            source = self.random.choice(sorted(self.held))
            remove_sources(self.operator.data, [source])
            del self.held[source]

    def reingest(self):
        self.operator.read()


@pytest.mark.parametrize("seed", range(20, 32))
def test_no_text_is_lost_or_counted_twice_and_nothing_changes_restaurant(operator, seed):
    history = History(operator, seed)
    doings = [history.export] * 3 + [history.upload, history.fix, history.remove, history.reingest]
    for doing in [history.export, *history.random.choices(doings, k=10)]:
        doing()
        assert stored(operator) == each_once(review for held in history.held.values() for review in held)
        now = meanings(operator)
        assert len(operator.places()) == len(set(now.values()))
        assert all(now.get(key) == place for key, place in history.fixes.items() if place in now.values())
