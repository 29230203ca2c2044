"""Which data folder a command uses."""

import pwd

import pytest

from bot.cli.main import main


@pytest.fixture
def homeless(monkeypatch):
    """As when a service manager starts a process under a bare user id."""
    for name in ("HOME", "XDG_DATA_HOME", "DISHBOT_DATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


def test_a_named_folder_needs_no_home(sample_folder, homeless, capsys):
    assert main(["status", "--data", str(sample_folder.root)]) == 0
    assert str(sample_folder.root) in capsys.readouterr().out


def test_with_no_home_and_no_folder_the_remedy_is_named(homeless, capsys):
    assert main(["status"]) == 1
    assert "--data" in capsys.readouterr().err


def test_the_default_is_in_the_home_folder(homeless, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    (places := tmp_path / "places.csv").write_text("id,name\n1,Bean\n")
    assert main(["ingest", str(places)]) == 0
    assert [path.parent.name for path in tmp_path.rglob("corpus.db")] == ["dishbot"]
