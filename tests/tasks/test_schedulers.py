import subprocess
import sys
import threading

import pytest

from hatspace.tasks.schedulers import InlineScheduler, SteppedScheduler, ThreadedScheduler
from support.jobs import HUNG


def counting(limit, name):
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


@pytest.fixture(params=["stepped", "threaded"])
def background(request):
    """A scheduler, and a function that returns when it has one more report."""
    reported = threading.Semaphore(0)
    if request.param == "stepped":
        jobs = SteppedScheduler(budget=0)
        yield jobs, jobs.advance
    else:
        jobs = ThreadedScheduler(reported.release)
        yield jobs, lambda: reported.acquire(timeout=HUNG)
    jobs.close()


def test_export_waits_for_the_last_result_and_keeps_it():
    steps = []
    jobs = InlineScheduler(lambda: steps.append(1))
    assert jobs.get(counting, 5, "export").value == jobs.get(counting, 5, "export").value == 5
    assert len(steps) == 5
    assert SteppedScheduler(budget=0).get(counting, 5, "export").done


def test_a_job_shows_its_progress_and_is_cancelled_when_no_frame_asks_for_it(background):
    (jobs, next_report), ended = background, threading.Event()
    jobs.get(endless, ended, quick=False)
    next_report()
    outcome = jobs.get(endless, ended)
    assert (outcome.value, outcome.fraction, outcome.done) == ("so far", 0.5, False)
    assert jobs.reports
    jobs.sweep()
    assert jobs.busy
    jobs.sweep()
    assert ended.wait(HUNG) and not jobs.pending


def test_an_error_comes_out_where_the_result_is_asked_for(background):
    (jobs, next_report), go = background, threading.Event()
    jobs.get(broken, go, quick=False)
    go.set()
    next_report()
    with pytest.raises(ZeroDivisionError):
        jobs.get(broken, go)
    assert not jobs.pending


def test_closing_stops_every_job(background):
    (jobs, next_report), ended = background, threading.Event()
    jobs.get(endless, ended, quick=False)
    next_report()
    jobs.close()
    assert ended.is_set() and not jobs.busy


def test_a_cheap_job_is_finished_within_the_frame(background):
    jobs, _ = background
    assert jobs.finish(counting, 3, object()).value == 3 and not jobs.pending


def test_stepped_jobs_take_turns_and_stay_pending_until_they_are_asked_for():
    jobs, names = SteppedScheduler(budget=0), (object(), object())
    assert [jobs.get(counting, 2, name).value for name in names] == [None, None]
    for _ in range(2):
        jobs.advance()
    assert [jobs.get(counting, 2, name).value for name in names] == [1, 1]
    while jobs.busy:
        jobs.advance()
    assert jobs.pending
    assert all(jobs.get(counting, 2, name).done for name in names) and not jobs.pending


def test_a_quick_job_ends_within_the_budget():
    assert SteppedScheduler(budget=HUNG).get(counting, 50, object()).done


def test_a_debounced_job_that_the_next_frame_drops_never_starts():
    jobs, passed, kept = SteppedScheduler(budget=HUNG), threading.Event(), object()
    jobs.get(endless, passed, debounce=True)
    jobs.sweep()
    jobs.advance()
    jobs.get(counting, 2, kept, debounce=True)
    jobs.sweep()
    assert not jobs.reports and not passed.is_set()
    while jobs.busy:
        jobs.advance()
    assert jobs.get(counting, 2, kept).done


EVERY_STEP = """
import subprocess, threading, time

def refuse(*arguments, **keywords):
    raise SystemExit("a thread, a process or a sleep was asked for")

threading.Thread.start = subprocess.Popen.__init__ = time.sleep = refuse

from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import Extent
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import refit_views
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from hatspace.tasks.schedulers import SteppedScheduler

jobs = SteppedScheduler(budget=0.1)
view = DrawContext(960, 1080, lambda text, size: Extent(0.5 * size * len(text), size, 0), jobs)
for file in built_in_lessons().values():
    for scene in map(refit_views, open_lesson(file).scenes()):
        before = jobs.reports
        while True:
            jobs.advance()
            for name in scene.shown:
                figure_named(name).draw(scene, view)
            jobs.sweep()
            if not jobs.pending:
                break
        if jobs.reports > before:
            print(scene.experiment.learner)
"""


def test_every_built_in_step_is_drawn_to_its_end_with_no_thread_and_no_process():
    done = subprocess.run([sys.executable, "-c", EVERY_STEP], capture_output=True, text=True, timeout=HUNG)
    assert (done.returncode, done.stderr) == (0, "")
    assert "tree" in done.stdout.split()


WITH_TREES = """
import sys
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import Extent
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import refit_views, showing
from hatspace.lesson.scene import opening_scene
from hatspace.tasks.schedulers import ThreadedScheduler

jobs = ThreadedScheduler(lambda: None)
view = DrawContext(960, 1080, lambda text, size: Extent(0.5 * size * len(text), size, 0), jobs)
for name in FIGURES:
    scene = refit_views(showing(opening_scene().with_experiment(learner="tree", trials=20), [name]))
    while figure_named(name).draw(scene, view) and jobs.pending:
        jobs.wait(1)
print(jobs.reports > 0, "sklearn" in sys.modules)
"""


def test_no_figure_loads_scikit_learn_into_the_process_of_the_window():
    done = subprocess.run([sys.executable, "-c", WITH_TREES], capture_output=True, text=True, timeout=HUNG)
    assert (done.stdout.split(), done.stderr) == (["True", "False"], "")
