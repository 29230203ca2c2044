"""The replies that the docs show are the bot's, and their links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

from tests.fake_telegram import FakeTelegram, RunningBot

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
BUTTON = re.compile(r"\[(.+?)\]")
QUOTE = re.compile(r"“(.+)”")
# Counts, quotes and describing words move with each retraining, and opening with the clock.
UNSTEADY = re.compile(rf"\d+|{QUOTE.pattern}|(?<=praised it) · [a-z, ]+$|(Open|Closed) now")


def transcript(page):
    return [body for language, body in FENCED.findall((ROOT / page).read_text("utf-8")) if not language]


def steady(line):
    return UNSTEADY.sub("", " ".join(line.split()))


def assert_shows(shown, excerpt):
    lines = [line for line in excerpt.splitlines() if not line.startswith(("(", "["))]
    assert set(map(steady, lines)) <= set(map(steady, shown.text.splitlines()))
    assert set(map(steady, BUTTON.findall(excerpt))) <= set(map(steady, shown.labels))


def test_the_shown_replies_are_the_bots_on_the_sample(sample_copy):
    (opening,) = transcript("README.md")
    nearby, place, dish = transcript("docs/chat.md")
    with FakeTelegram() as telegram, RunningBot(telegram, sample_copy.root):
        diner = telegram.person()
        for excerpt in (opening, nearby):
            location, _, reply = excerpt.partition("\n\n")
            answer = diner.share(*map(float, location.removeprefix("📍").split(",")))
            assert_shows(answer, reply)
        card = diner.tap(answer, place.splitlines()[0])
        assert_shows(card, place)
        assert_shows(diner.tap(card, dish.splitlines()[0]), dish)


def test_the_shown_quotes_are_from_the_sample(sample_files):
    reviews = (sample_files / "reviews.jsonl").read_text("utf-8").splitlines()
    written = "\n".join(json.loads(review)["text"] for review in reviews)
    quotes = QUOTE.findall("".join(transcript("docs/chat.md")))
    assert quotes
    assert [quote for quote in quotes if quote not in written] == []


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
