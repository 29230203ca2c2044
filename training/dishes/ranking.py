"""Fits the weights of `best`, cross-validated by place: python -m training.dishes.ranking FOLDER..."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.mining import ranking
from engine.mining.documents import Document
from engine.mining.embedding import ShippedEmbedding
from engine.mining.holdout import TOP, LaterReviews, split
from engine.mining.pipeline import Subject, read_place
from engine.mining.ranking import Candidate, Weights
from engine.mining.recognition import Recogniser
from engine.options import MiningOptions
from storage.folder import DataFolder
from training.dishes.places import is_unseen, subjects_in

_FITTED = {"fame": 0.05, "evidence": 2.0, "stars": 3.5, "verdicts": 1.3, "embedding": 3.0}
"""The largest weights to try. The other signals serve aims that these measures do not reward."""
_TRIALS, _FOLDS, _RESAMPLES = 200, 4, 500
_SPLITS, _STEP_BACK = 4, 0.1
"""From one split to the next, the lift gained moves by as much as any weight moves it."""
_LEAST_REACH, _MOST_CONFIRMATION_LOST = 0.9, 0.012
"""Against a plain count, with a margin for chance."""


class Trial(NamedTuple):
    """A place mined from its earlier reviews, with the later ones that judge it."""

    group: str
    place: int
    """The same for every split of a place."""
    unseen: bool
    field: ranking.Field
    later: LaterReviews

    def top(self, weights: Weights | None) -> list[str]:
        """By a plain count if there are no weights."""
        order = np.argsort(-self.field.scores(weights)) if weights else range(len(self.field.dishes))
        return [self.field.dishes[number].name for number in order[:TOP]]


class Figures(NamedTuple):
    confirmed: float
    lift: float
    reach: float


def _splits(subject: Subject) -> Iterator[tuple[Subject, list[Document]]]:
    """Each holds back other reviews: dated ones end ever earlier, and undated ones are drawn anew."""
    dates = sorted(writing.text.date for writing in subject.writings if writing.text.date)
    for draw in range(_SPLITS):
        too_late = dates[round(len(dates) * (1 - _STEP_BACK * draw)) :]
        kept = [w for w in subject.writings if not (too_late and w.text.date and w.text.date > too_late[0])]
        yield split(subject._replace(writings=kept), draw)


def trials(corpus: str, subjects: Iterable[Subject]) -> Iterator[Trial]:
    options = MiningOptions()
    recogniser, embedding = Recogniser(options, []), ShippedEmbedding(options)
    for number, subject in enumerate(subjects):
        group = corpus + " with a menu" * bool(subject.place.menu)
        for earlier, later in _splits(subject):
            if later:
                place = read_place(earlier, recogniser, options)
                pairs = zip(place.dishes, embedding.scores(place), strict=True)
                candidates = [Candidate(dish.group, dish.opinions, own.leaning) for dish, own in pairs]
                if field := ranking.field_of(candidates, len(place.documents)):
                    yield Trial(group, number, is_unseen(subject.place.id), field, LaterReviews(later))


def figures(ranked: Iterable[tuple[Trial, list[str]]]) -> dict[str, Figures]:
    checks = defaultdict(list)
    for trial, top in ranked:
        checks[trial.group].append(trial.later.check(top))
    return {
        group: Figures(
            fmean(check.confirmed for check in own),
            fmean(lift for check in own for lift in check.lifts),
            fmean(check.reach for check in own),
        )
        for group, own in sorted(checks.items())
    }


def _gain(best: dict[str, Figures], count: dict[str, Figures]) -> float:
    """The lift gained, less a steep charge for giving up too much else."""
    return fmean(
        ours.lift
        - theirs.lift
        - 3 * max(0.0, theirs.confirmed - ours.confirmed - _MOST_CONFIRMATION_LOST)
        - max(0.0, _LEAST_REACH - ours.reach / theirs.reach)
        for ours, theirs in zip(best.values(), count.values(), strict=True)
    )


def fit(places: Sequence[Trial], tops: dict[Weights, list[list[str]]], among: Sequence[int]) -> Weights:
    """The mean of the best tenth of the weights tried. The very best would owe too much to luck."""
    count = figures((places[n], places[n].top(None)) for n in among)
    gains = {
        weights: _gain(figures((places[n], own[n]) for n in among), count) for weights, own in tops.items()
    }
    leaders = sorted(gains, key=gains.__getitem__)[-len(gains) // 10 :]
    return Weights(*(round(fmean(column), 2) for column in zip(*leaders, strict=True)))


def _lift_error(ranked: Iterable[tuple[Trial, list[str]]]) -> float:
    """Of the lift gained on a count. Places are resampled whole, since their splits share reviews."""
    totals: dict[int, NDArray[np.float64]] = defaultdict(lambda: np.zeros((2, 2)))
    for trial, top in ranked:
        checks = trial.later.check(top), trial.later.check(trial.top(None))
        totals[trial.place] += [(sum(check.lifts), len(check.lifts)) for check in checks]
    drawn = np.random.default_rng(0).choice(list(totals.values()), (_RESAMPLES, len(totals))).sum(1)
    ours, theirs = (drawn[..., 0] / drawn[..., 1]).T
    return float((ours - theirs).std())


def compare(title: str, ranked: Sequence[tuple[Trial, list[str]]]) -> None:
    count = figures((trial, trial.top(None)) for trial, _ in ranked)
    print(f"{title}, against a count")
    for group, ours in figures(ranked).items():
        theirs, own = count[group], [(trial, top) for trial, top in ranked if trial.group == group]
        print(
            f"  {group}, {len({trial.place for trial, _ in own})} places:",
            f"confirmed {ours.confirmed - theirs.confirmed:+.3f},",
            f"lift {ours.lift - theirs.lift:+.3f} ± {_lift_error(own):.3f},",
            f"reach {ours.reach / theirs.reach:.0%}",
        )


def report(places: Sequence[Trial], unseen: Sequence[Trial]) -> None:
    random.seed(0)
    tried = (
        Weights(**{signal: random.uniform(0, most) for signal, most in _FITTED.items()})
        for _ in range(_TRIALS)
    )
    tops = {weights: [place.top(weights) for place in places] for weights in tried}
    numbers = range(len(places))
    folds = [trial.place % _FOLDS for trial in places]
    by_fold = [fit(places, tops, [n for n in numbers if folds[n] != fold]) for fold in range(_FOLDS)]
    crossed = [(trial, trial.top(by_fold[fold])) for trial, fold in zip(places, folds, strict=True)]
    shipped = [(trial, trial.top(Weights())) for trial in unseen]
    compare("Cross-validated", crossed)
    compare("Shipped weights at unseen places", shipped)
    compare("Both together", crossed + shipped)
    print(fit(places, tops, numbers))


def main(folders: Iterable[Path]) -> None:
    made = [trial for folder in folders for trial in trials(folder.name, subjects_in(DataFolder(folder)))]
    report([trial for trial in made if not trial.unseen], [trial for trial in made if trial.unseen])


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
