import threading

import pytest

from hatspace.tasks.jobs import Jobs
from support.jobs import HUNG, SteppedJobs


def counting(limit):
    for step in range(1, limit + 1):
        yield step / limit, step


def endless(ended):
    try:
        while True:
            yield 0.5, "so far"
    finally:
        ended.set()


def broken(go):
    go.wait()
    yield 0.0, 1 / 0


def test_export_waits_for_the_last_result_and_keeps_it():
    steps = []
    jobs = Jobs(lambda: steps.append(1))
    assert jobs.get(counting, 5).value == jobs.get(counting, 5).value == 5
    assert len(steps) == 5


def test_a_job_shows_its_progress_and_is_cancelled_when_no_frame_asks_for_it():
    jobs, ended = SteppedJobs(), threading.Event()
    jobs.get(endless, ended, quick=False)
    jobs.wait_for_report()
    outcome = jobs.get(endless, ended)
    assert (outcome.value, outcome.fraction, outcome.done) == ("so far", 0.5, False)
    jobs.sweep()
    assert jobs.busy
    jobs.sweep()
    jobs.step()
    assert ended.wait(HUNG)
    jobs.close()


def test_an_error_comes_out_where_the_result_is_asked_for():
    jobs, go = SteppedJobs(), threading.Event()
    jobs.get(broken, go, quick=False)
    go.set()
    jobs.step()
    with pytest.raises(ZeroDivisionError):
        jobs.get(broken, go)
