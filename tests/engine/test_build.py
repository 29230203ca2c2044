import argparse
import json
import unicodedata
from importlib.resources import files
from multiprocessing import active_children

import pytest

from bot.cli import mining_options
from bot.cli.main import main
from engine.build import rebuild
from engine.ingest.run import Request, ingest
from engine.jobs import plan
from engine.options import MiningOptions
from storage.folder import DataFolder


@pytest.fixture
def run(capsys):
    def run(*words, data, status=0):
        assert main([*map(str, words), "--data", str(data.root)]) == status
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder.corpus, folder.index)}


def test_annotate_gives_code_point_offsets_and_reports_bad_lines(run, sample_copy, tmp_path):
    texts = [
        "😋😋 The garlic noodles were superb.",
        "(Translated by Google) Bad fried rice (Original) 炒飯很難吃",
        "",
    ]
    file = tmp_path / "texts.jsonl"
    lines = [json.dumps({"id": number, "text": text}) for number, text in enumerate(texts)]
    file.write_text("\n".join([*lines, "{oops", '{"id": 9}', ""]))
    before = contents(sample_copy)
    found, errors = run("annotate", file, data=sample_copy, status=1)
    said = [
        [(texts[row["id"]][m["start"] : m["end"]], m["polarity"]) for m in row["mentions"]] for row in found
    ]
    assert said == [[("garlic noodles", "positive")], [("炒飯", "negative")], []]
    assert "texts.jsonl:4: not valid JSON" in errors
    assert 'texts.jsonl:5: no "text"' in errors
    assert contents(sample_copy) == before


def test_annotate_reads_a_json_list_and_accents_that_are_stored_apart(run, sample_folder, tmp_path):
    text = unicodedata.normalize("NFD", "The crème brûlée was great, and the garlic noodles too.")
    file = tmp_path / "texts.json"
    file.write_text(json.dumps([{"id": 1, "text": text}], indent=1))
    [row], _ = run("annotate", file, data=sample_folder)
    said = [unicodedata.normalize("NFC", text[m["start"] : m["end"]]) for m in row["mentions"]]
    assert said == ["crème brûlée", "garlic noodles"]


@pytest.mark.parametrize("content", ["Congee\nFish, chips\n", "Dish;Price\nCongee;4\nFish, chips;6\n"])
def test_dish_names_come_as_a_list_or_as_a_table(tmp_path, content):
    (tmp_path / "dishes").write_text(content)
    parser = argparse.ArgumentParser()
    mining_options.add_arguments(parser)
    args = parser.parse_args(["--dish-names", str(tmp_path / "dishes")])
    assert mining_options.updated(args, MiningOptions()).dish_names == ("Congee", "Fish, chips")


def test_annotate_links_the_samples_posts_to_its_places(run, sample_folder, sample_files):
    found, _ = run("annotate", sample_files / "posts.jsonl", data=sample_folder)
    places, _ = run("export", data=sample_folder)
    linked = {place for row in found for place in row["place_ids"]}
    assert linked and linked <= {place["id"] for place in places}
    assert not all(row["is_food"] for row in found)


def test_evaluate_compares_the_rankings_and_changes_nothing(run, sample_copy):
    before = contents(sample_copy)
    rows, _ = run("evaluate", "--json", "--ablate", data=sample_copy)
    figures = {row["ranking"]: row for row in rows}
    assert list(figures)[:4] == ["best", "frequency", "average", "nearest"]
    assert figures["best"]["reach"] > figures["average"]["reach"] > 0
    assert "best without fame" in figures
    assert contents(sample_copy) == before


def test_evaluate_says_when_there_is_too_little_to_check(run, tmp_path):
    _, errors = run("evaluate", data=DataFolder(tmp_path), status=1)
    assert "20 reviews" in errors


def test_mining_options_are_remembered_until_reset(run, sample_copy, tmp_path):
    def scores(rank):
        places, _ = run("export", "--rank", rank, data=sample_copy)
        return [dish["score"] for place in places for dish in place["dishes"]]

    words = tmp_path / "words.txt"
    words.write_text("; a comment\r\n\r\nGreat\r\n好吃\r\n", encoding="utf-16")
    run("ingest", "--weights", "1", data=sample_copy)
    run("ingest", "--positive-words", words, data=sample_copy)
    assert scores("custom") == scores("nearest") == scores("average")
    run("ingest", "--reset-mining", data=sample_copy)
    assert scores("nearest") != scores("average")


@pytest.mark.parametrize("option", [("--weights", "1,x"), ("--weights", "nan"), ("--max-age-days", "0")])
def test_a_bad_mining_option_is_named(run, sample_copy, option):
    _, errors = run("ingest", *option, data=sample_copy, status=1)
    assert option[0] in errors


def test_jobs_give_the_same_index_in_one_process_as_in_two(run, sample_copy, monkeypatch):
    monkeypatch.setattr(plan, "_JOB_COST", 1)
    exports = []
    for cores in (1, 2):
        monkeypatch.setattr("engine.jobs.workers.cpu_count", lambda cores=cores: cores)
        sample_copy.findings.unlink()
        assert rebuild(sample_copy, lambda *_: None).places_mined > 5
        places, _ = run("export", data=sample_copy)
        exports.append([(dish["name"], dish["reviews"]) for place in places for dish in place["dishes"]])
    assert exports[0] == exports[1]


def test_workers_start_from_a_folder_that_cannot_be_entered(sample_copy, monkeypatch, tmp_path):
    monkeypatch.setattr(plan, "_JOB_COST", 1)
    monkeypatch.setattr("engine.jobs.workers.cpu_count", lambda: 2)
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    sample_copy.findings.unlink()
    assert rebuild(sample_copy, lambda *_: None).places_mined > 5


SAMPLE = str(files("bot") / "sample")


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr("engine.jobs.workers._BYTES_WORTH_WORKERS", 1)
    monkeypatch.setattr("engine.jobs.workers.cpu_count", lambda: 2)


def test_workers_start_while_a_large_input_is_read(run, eager_workers, sample_copy, tmp_path):
    folder, alive = DataFolder(tmp_path / "early"), {}
    ingest(
        folder, Request(locations=[SAMPLE]), lambda stage, *_: alive.setdefault(stage, len(active_children()))
    )
    assert alive["reading"] > 0
    assert not active_children()
    assert run("export", data=folder)[0] == run("export", data=sample_copy)[0]


def test_workers_that_started_early_end_with_an_interrupted_reading(eager_workers, tmp_path):
    def interrupt(*_):
        assert active_children()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ingest(DataFolder(tmp_path / "early"), Request(locations=[SAMPLE]), interrupt)
    assert not active_children()
