import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.cli.main import main
from engine.ingest.lock import ingest_lock
from tests.command import dishbot
from tests.operating import json_lines

PLACES = "id,name,lat,lon\n1,Little Lantern,37.7601,-122.4150\n"
REVIEW = {"id": "r1", "place_id": "1", "text": "The pork dumplings were wonderful."}


@pytest.fixture
def run(operator, capsys):
    def run(*words, status=0):
        assert main([*map(str, words), "--data", str(operator.data.root)]) == status
        return capsys.readouterr()

    return run


def test_the_report_counts_what_was_read_mined_and_skipped(operator, run):
    operator.save("city/places.csv", PLACES)
    russian = REVIEW | {"id": "r2", "text": "Очень вкусные пельмени и приятное обслуживание."}
    operator.save("city/reviews.jsonl", json_lines(REVIEW, russian, REVIEW | {"place_id": 9}) + "oops\n")
    out, report = run("ingest", operator.home / "city")
    assert out == ""
    for words in (
        "reviews.jsonl:4: not valid JSON",
        "1 place, 1 with dishes",
        "mine: 1 text",
        "places: 1 review",
    ):
        assert words in report
    assert "The index is up to date" in run("ingest").err


def test_a_dry_run_stores_nothing(operator, run):
    path = operator.save("places.csv", PLACES + "2,Far Away,-33.86,151.2\n")
    shown = run("ingest", path, "--dry-run", "--area", "-33.9,151.2,10").out
    assert "1 place (table)" in shown and "'Far Away'" in shown and "1 outside the area" in shown
    assert not operator.data.root.exists()


def test_sources_counts_only_the_places_that_were_kept(operator, run):
    operator.add("places.csv", "id,name,category\n1,Little Lantern,Restaurant\n2,Quick Lube,Auto Repair\n")
    assert json.loads(run("sources", "--json").out)["places"] == 1


def test_removing_a_source_keeps_what_another_holds(operator, run):
    operator.add("a/places.csv", PLACES)
    operator.add("a/reviews.jsonl", json_lines(REVIEW))
    operator.add("b/reviews.jsonl", json_lines(REVIEW, REVIEW | {"id": "r2", "text": "Good tea."}))
    listed = [json.loads(line) for line in run("sources", "--json").out.splitlines()]
    assert [source["reviews"] for source in listed] == [0, 1, 2]
    assert "1 removed" in run("sources", "remove", listed[2]["id"]).err
    assert "b/reviews.jsonl" not in run("sources").out
    assert json.loads(run("export").out)["hotness"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ingest"], "no sources yet"),
        (["ingest", "nowhere.csv"], "does not exist"),
        (["ingest", "--overpass", "http://127.0.0.1:1"], "needs --area"),
        (["sources", "remove", "3"], "not a remembered source"),
    ],
)
def test_refusals_create_nothing(operator, run, words, cause):
    assert cause in run(*words, status=1).err
    assert not operator.data.root.exists()


def test_one_ingest_at_a_time(operator, run):
    with ingest_lock(operator.data):
        assert "already running" in run("ingest", operator.save("places.csv", PLACES), status=1).err


@pytest.mark.parametrize("name", ["corpus.db", "users.db", "index.db"])
def test_a_newer_releases_folder_is_refused_untouched(operator, run, name):
    operator.add("places.csv", PLACES)
    with closing(sqlite3.connect(operator.data.root / name)) as db:
        db.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in operator.data.root.iterdir()}
    assert "newer dishbot" in run("ingest", operator.save("r.jsonl", json_lines(REVIEW)), status=1).err
    assert {path: path.read_bytes() for path in operator.data.root.iterdir()} == before


def test_a_full_disk_while_reading_leaves_the_corpus_whole(operator):
    operator.add("city/reviews.jsonl", json_lines(REVIEW))
    operator.save(
        "city/reviews.jsonl", json_lines(*(REVIEW | {"id": n, "text": "x" * 999} for n in range(2000)))
    )

    assert "Free some disk space" in dishbot("ingest", data=operator.data, status=1, room=500_000).stderr
    assert operator.texts() == 1
    assert operator.read().texts == 2001


def test_an_ingest_with_nothing_to_do_loads_no_heavy_library(sample_copy):
    script = "import sys; from bot.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "ingest", "--data", sample_copy.root]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "engine.ingest.run" in loaded
    assert not {"gensim", "jieba", "rjieba", "sklearn", "httpx", "lxml", "engine.sources.readers"} & set(
        loaded
    )
