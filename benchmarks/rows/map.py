"""Requests to `dishbot map` over a kept-alive connection, against a server that answers with a fixed word."""

import statistics
import time
from collections.abc import Iterator

import httpx

from benchmarks.processes import module, peak_mib, serving
from benchmarks.results import Limit, Result, Timing
from benchmarks.workbench import Index, Question, Workbench
from tests.command import command_line

_VIEW = Limit(seconds=0.02)
_DEGREES_ACROSS = {"streets": 0.01, "a district": 0.05, "a city": 0.3, "a continent": 40}


def _view(question: Question, across: float, **parameters: str) -> httpx.URL:
    lat, lon = question.at
    bounds = f"{lat - across / 2},{lon - across / 2},{lat + across / 2},{lon + across / 2}"
    return httpx.URL("api/view", params={"bounds": bounds, **parameters})


def _seconds(client: httpx.Client, url: httpx.URL | str) -> float:
    start = time.perf_counter()
    client.get(url).raise_for_status()
    return time.perf_counter() - start


def _requests(bench: Workbench, index: Index) -> Iterator[Result]:
    questions = index.questions[: bench.scaled(200, least=10)]
    district = _DEGREES_ACROSS["a district"]
    with (
        serving(command_line("map", "--port", 0, data=index.folder)) as server,
        serving(module("baselines.fixed_word_site")) as fixed_word,
        httpx.Client(base_url=server.greeting, trust_env=False) as client,
        httpx.Client(base_url=fixed_word.greeting, trust_env=False) as baseline,
    ):
        views = {
            **{
                f"view of {name}": [_view(q, size) for q in questions]
                for name, size in _DEGREES_ACROSS.items()
            },
            "view with a dish": [_view(q, district, dish=q.dish) for q in questions],
            "view with filters": [_view(q, district, open_now="1", meal="dinner") for q in questions],
        }
        listed = [place for q in questions for place in client.get(_view(q, district)).json()["places"][:3]]
        places = [place for place in listed if place["dishes"]][: len(questions)]
        details = {
            "opening": ["api/start"] * len(questions),
            "place": [f"api/places/{place['key']}" for place in places],
            "quotes": [f"api/places/{place['key']}/dishes/{place['dishes'][0]['key']}" for place in places],
            "landscape": [f"api/places/{place['key']}/landscape" for place in places],
        }
        for name, urls in (views | details).items():
            ours, theirs = zip(
                *((_seconds(client, url), _seconds(baseline, url)) for url in urls), strict=True
            )
            yield Result(
                f"Map: {name}, {index.label}",
                Timing(statistics.median(ours), peak_mib(server.pid)),
                Timing(statistics.median(theirs)),
                _VIEW if name in views else None,
            )


def map_real(bench: Workbench) -> Iterator[Result]:
    """the map's requests on the real corpora"""
    return _requests(bench, bench.real())


def map_large(bench: Workbench) -> Iterator[Result]:
    """the map's requests over 100,000 places"""
    return _requests(bench, bench.many_places(100_000))
