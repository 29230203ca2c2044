import signal
from contextlib import closing
from multiprocessing import active_children

import pytest

from engine.jobs.rehearsal import rehearse
from engine.jobs.workers import Workers
from engine.language import LANGUAGES
from storage.errors import Refusal


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_a_rehearsal_gets_as_far_as_comparing_dishes(language):
    assert len(rehearse(language)) == 2


def die(job, advance):
    signal.raise_signal(signal.SIGKILL)


def test_the_death_of_a_forked_worker_is_a_refusal(monkeypatch):
    monkeypatch.setattr("engine.jobs.workers.cpu_count", lambda: 2)
    with closing(Workers()) as workers:
        workers.expect(10**9)
        with pytest.raises(Refusal, match="was killed"):
            list(workers.run(die, range(10), lambda _: None))
    assert not active_children()
