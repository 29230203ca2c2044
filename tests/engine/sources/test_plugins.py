import subprocess
import sys
from pathlib import Path

from tests.command import dishbot

EXAMPLE = Path(__file__).parents[3] / "docs" / "example-plugin"
GUESTBOOK = "GUESTBOOK Little Lantern | 37.7601 | -122.4150\n2024-05-01 | 5 | Good dumplings.\nscribble\n"

FAULTY = """
from engine.sources import Review

class Halfway:
    name, namespace = "halfway", None
    def recognises(self, document):
        return document.location.startswith("halfway://")
    def read(self, document):
        yield Review(place="1", text="Never stored.")
        raise RuntimeError("the service is down")

class Fussy(Halfway):
    def recognises(self, document):
        raise SystemExit("no key")
"""


def test_the_documented_example_installs_and_runs(operator, monkeypatch):
    site = operator.home / "site"
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", site, EXAMPLE], check=True)
    book = operator.save("book.txt", GUESTBOOK)
    shown = dishbot(
        "ingest", book, "--dry-run", data=operator.data, settings={"PYTHONPATH": str(site)}
    ).stdout
    assert "1 place, 1 review (guest book)" in shown and "book.txt:3: expected DATE" in shown
    monkeypatch.syspath_prepend(site)
    operator.read("book.txt")
    assert operator.said() == {"Little Lantern": ["Good dumplings."]}


def test_a_failing_plugin_is_named_and_costs_only_its_own_source(operator, monkeypatch):
    operator.save("site/faulty.py", FAULTY)
    operator.save("site/faulty-1.dist-info/METADATA", "Name: faulty\nVersion: 1\n")
    operator.save(
        "site/faulty-1.dist-info/entry_points.txt",
        "[dishbot.sources]\nabsent = faulty:Absent\nfussy = faulty:Fussy\nhalfway = faulty:Halfway\n",
    )
    monkeypatch.syspath_prepend(operator.home / "site")
    operator.save("places.csv", "id,name\n1,Bean\n")
    report = operator.read("halfway://city", "places.csv")
    assert "plugin halfway failed (RuntimeError: the service is down)" in report.sources[0].problem
    assert [note.split()[1] for note in report.notes] == ["absent", "fussy"]
    assert (operator.said(), operator.texts()) == ({"Bean": []}, 0)
