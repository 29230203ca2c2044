import pytest

from storage.index import IndexUnavailable
from tests.command import dishbot
from tests.faults.ingests import ingest_process
from tests.faults.observing import AT_MISSION, answers

DAMAGE = {
    "emptied": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 2],
    "overwritten": lambda whole: b"not a database\n" * 1000,
    "zeroed after its first page": lambda whole: whole[:16384].ljust(len(whole), b"\0"),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_index_names_the_remedy_and_the_remedy_works(update, current, how):
    current.index.write_bytes(DAMAGE[how](current.index.read_bytes()))

    with pytest.raises(IndexUnavailable, match="dishbot ingest"):
        answers(current)
    assert update.is_finished_by_an_ingest(current)


def test_an_ingest_notices_damage_that_leaves_the_index_readable(update, current):
    current.index.write_bytes(current.index.read_bytes().replace(b"Paper Heron", b"Paper Xeron"))
    assert answers(current) != update.after.answers

    assert update.is_finished_by_an_ingest(current)


@pytest.mark.parametrize("command", [("near", AT_MISSION), ("export",), ("map", "--port", 0)])
def test_a_command_refuses_a_damaged_index_in_one_line(folder, command):
    folder.index.write_bytes(DAMAGE["cut short"](folder.index.read_bytes()))

    refused = dishbot(*command, data=folder, status=1)

    assert not refused.stdout
    (line,) = refused.stderr.splitlines()
    assert "dishbot ingest" in line


@pytest.mark.parametrize("how", ["cut short", "overwritten", "zeroed after its first page"])
def test_a_damaged_corpus_is_refused_as_it_is_and_the_old_answers_stay(update, folder, how):
    damaged = DAMAGE[how](folder.corpus.read_bytes())
    folder.corpus.write_bytes(damaged)

    assert "dishbot restore" in ingest_process(folder).refusal

    assert folder.corpus.read_bytes() == damaged
    assert answers(folder) == update.before.answers


def test_an_ingest_does_not_replace_the_index_with_nothing_when_the_corpus_was_emptied(update, folder):
    folder.corpus.write_bytes(b"")

    assert "dishbot restore" in ingest_process(folder).refusal

    assert answers(folder) == update.before.answers
