import pytest

from storage.folder import DataFolder
from storage.integrity import damage
from tests.command import dishbot
from tests.faults.ingests import ingest_process, ingest_well
from tests.faults.observing import answers, contents, texts


@pytest.mark.parametrize("room", [1000, 40_000])
def test_while_the_corpus_is_written(update, folder, room):
    status, refusal = ingest_process(folder, room=room)

    assert status == 0
    assert "space" in refusal
    assert answers(folder) == update.before.answers
    assert damage(folder.corpus) is None
    assert texts(folder) in (update.before.texts, update.after.texts)
    assert update.is_finished_by_an_ingest(folder)


def test_while_the_index_is_written(update, folder):
    ingest_process(folder, killed_at="linking")

    refusal = ingest_process(folder, room=folder.index.stat().st_size - 10_000).refusal

    assert "index" in refusal
    assert "space" in refusal
    assert answers(folder) == update.before.answers
    assert set(contents(folder)) == update.before.files
    assert update.is_finished_by_an_ingest(folder)


def test_while_the_data_folder_is_created(update, tmp_path):
    folder = DataFolder(tmp_path / "data")

    refusal = dishbot("ingest", update.source, data=folder, status=1, room=20_000).stderr

    assert "space" in refusal
    ingest_well(folder, update.source)
    assert answers(folder) == update.after.answers


def test_while_the_first_fix_is_stored(update, folder):
    hide = ("fix", "hide", "--place=paper-heron")

    refusal = dishbot(*hide, data=folder, status=1, room=1000)

    assert "space" in refusal.stderr
    assert answers(folder) == update.before.answers


def test_during_a_backup_no_partial_file_is_left(folder, tmp_path):
    backups = tmp_path / "backups"
    backups.mkdir()

    refusal = dishbot("backup", backups, data=folder, status=1, room=40_000)

    assert "space" in refusal.stderr
    assert not list(backups.iterdir())


def test_during_a_restore_the_folder_stays_as_it_was(folder, tmp_path):
    backup = dishbot("backup", tmp_path, data=folder).stdout.strip()
    before = contents(folder)

    refusal = dishbot("restore", backup, "--replace", data=folder, status=1, room=40_000)

    assert "space" in refusal.stderr
    assert {path.name: path.read_bytes() for path in folder.root.iterdir()} == before
