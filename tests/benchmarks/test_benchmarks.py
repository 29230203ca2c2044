import sys

import pytest

from benchmarks.inputs import many_reviews, native
from benchmarks.inputs.vocabulary import WORD
from benchmarks.processes import mining_libraries, timed
from benchmarks.results import Limit, Result, Timing


@pytest.mark.parametrize(
    ("timing", "must", "goal", "verdict"),
    [
        (Timing(3), Limit(2), Limit(1.2), "MISSED"),
        (Timing(1.5), Limit(2), Limit(1.2), "reached"),
        (Timing(1.1), Limit(2), Limit(1.2), "goal"),
        (Timing(1.1, peak_mib=200), Limit(2, mib=150), Limit(1.2), "MISSED"),
        (Timing(1.5), Limit(seconds=1.4), None, "MISSED"),
        (Timing(1.5), Limit(extra_seconds=0.6), None, "reached"),
        (Timing(1.7), Limit(extra_seconds=0.6), None, "MISSED"),
    ],
)
def test_a_result_is_judged_against_its_baseline(timing, must, goal, verdict):
    assert Result("work", timing, Timing(1), must, goal).verdict == verdict


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmarks run on Linux.")
def test_peak_memory_is_the_commands_own_and_includes_a_worker_that_outlives_it():
    worker = "import os, time\nif not os.fork(): time.sleep(0.1); b'x' * (80 << 20)"

    assert timed([sys.executable, "-c", "pass"]).peak_mib < 30
    assert timed([sys.executable, "-c", worker]).peak_mib > 80


def test_a_mining_library_among_the_imports_is_named():
    log = "import time:       90 |        120 |   storage.folder\n"

    assert mining_libraries(log) is None
    assert mining_libraries(log + "import time:      500 |       9000 |     rjieba\n") == "loads rjieba"


def test_places_and_vocabulary_grow_with_the_reviews(sample_files, tmp_path):
    def generated(count):
        target = tmp_path / str(count)
        target.mkdir()
        many_reviews.write(sample_files, target, count)
        texts = [review["text"] for review in native.reviews(target)]
        assert len(texts) == count
        return len(native.table(target / "places.csv")), len(set(WORD.findall(" ".join(texts).lower())))

    (few_places, few_words), (places, words) = generated(2000), generated(8000)

    assert places > 3 * few_places
    assert 1.3 * few_words < words < 4 * few_words
