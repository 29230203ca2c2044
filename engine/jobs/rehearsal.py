"""Mines a made-up place, which loads the models and word lists that real ones need."""

from engine.index.entries import entry_of
from engine.language import Language
from engine.mining.documents import Writing
from engine.mining.pipeline import Subject, mine
from engine.mining.recognition import Recogniser
from engine.options import MiningOptions
from storage.records import Place, Text


def rehearse(language: Language) -> list[str]:
    """Gives the dishes that it found."""
    texts = [Text(str(n), f"{language.sample_review} {n}", stars=5) for n in range(5)]
    subject = Subject(Place(key="", id="", name=language.code), list(map(Writing, texts)))
    options = MiningOptions()
    [findings] = mine([subject], Recogniser(options, ()), options)
    entry_of(findings)
    return [dish.name for dish in findings.dishes]
