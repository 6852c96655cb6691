import threading

import pytest

from hatspace.figures.kit.jobs import BackgroundJobs, Jobs


def counting(limit):
    for step in range(1, limit + 1):
        yield step / limit, step


def gated(gate, ended):
    try:
        while True:
            yield 0.5, "so far"
            gate.wait()
    finally:
        ended.set()


def broken():
    yield 0.0, 1 / 0


def test_export_waits_for_the_last_result_and_keeps_it():
    steps = []
    jobs = Jobs(lambda: steps.append(1))
    assert jobs.get(counting, 5).value == jobs.get(counting, 5).value == 5
    assert len(steps) == 5


def test_a_job_shows_its_progress_and_is_cancelled_when_no_frame_asks_for_it():
    news, gate, ended = threading.Event(), threading.Event(), threading.Event()
    jobs = BackgroundJobs(news.set)
    jobs.get(gated, gate, ended)
    assert news.wait(10)
    outcome = jobs.get(gated, gate, ended)
    assert (outcome.value, outcome.fraction, outcome.done) == ("so far", 0.5, False)
    jobs.sweep()
    assert jobs.busy
    jobs.sweep()
    gate.set()
    assert ended.wait(10)
    jobs.close()


def test_an_error_comes_out_where_the_result_is_asked_for():
    news = threading.Event()
    jobs = BackgroundJobs(news.set)
    with pytest.raises(ZeroDivisionError):
        jobs.get(broken, quick=False)
        news.wait(10)
        jobs.get(broken)
