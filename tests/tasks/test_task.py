import os
import queue
import sys
import threading
from functools import partial
from operator import truediv

import pytest

from hatspace.tasks.process import WorkerDiedError
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from support.jobs import HUNG


@pytest.fixture
def posted():
    """Stands in for the window's event queue."""
    return queue.SimpleQueue()


@pytest.fixture
def tasks(posted):
    tasks = TaskQueue(posted.put)
    yield tasks
    tasks.close(finish=False)


def deliver_all(tasks, posted):
    while tasks.busy:
        posted.get(timeout=HUNG)()


def endless(progress):
    while True:
        progress(0.5)


def test_reports_do_not_pile_up_and_the_end_comes_last(posted):
    def work(progress):
        for step in range(101):
            progress(step / 100)
        return "result"

    heard = []
    task = Task(work, lambda ended: heard.append(ended.result()), heard.append, posted.put)
    assert task.wait(HUNG) and task.running
    while not posted.empty():
        posted.get()()
    assert heard == [1.0, "result"] and not task.running


def test_a_cancelled_task_ends_and_a_closed_one_tells_no_one(posted):
    heard = []
    cancelled, closed = (Task(endless, heard.append, deliver=posted.put) for _ in range(2))
    cancelled.cancel()
    closed.close()
    for _ in range(2):
        posted.get(timeout=HUNG)()
    assert heard == [cancelled] and cancelled.cancelled and not cancelled.error


def test_a_queue_runs_in_order_and_never_starts_what_was_cancelled(tasks, posted):
    go, ran, ended = threading.Event(), [], []
    tasks.run(lambda _: (go.wait(), ran.append("first")), ended.append)
    tasks.run(lambda _: ran.append("dropped"), ended.append)
    tasks.cancel()
    tasks.run(lambda _: ran.append("last"), ended.append)
    go.set()
    deliver_all(tasks, posted)
    assert ran == ["first", "last"] and [task.cancelled for task in ended] == [False, True, False]


def test_closing_a_queue_finishes_its_work_silently(tasks, posted):
    ran, ended = [], []
    for name in "ab":
        tasks.run(without_progress(partial(ran.append, name)), ended.append)
    tasks.close()
    tasks.run(without_progress(partial(ran.append, "late")), ended.append)
    while not posted.empty():
        posted.get()()
    assert ran == ["a", "b"] and not ended and not tasks.busy


def test_a_subprocess_is_kept_after_an_error_and_replaced_after_its_death(tasks, posted):
    ended = []
    for function in (os.getpid, partial(truediv, 1, 0), os.getpid, partial(os._exit, 1), os.getpid):
        tasks.run(without_progress(function), ended.append, in_subprocess=True)
    deliver_all(tasks, posted)
    first, failed, second, died, third = ended
    assert os.getpid() != first.result() == second.result() != third.result()
    assert isinstance(failed.error, ZeroDivisionError) and isinstance(died.error, WorkerDiedError)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes")
def test_a_subprocess_gives_way_to_the_window(tasks, posted):
    ended = []
    tasks.run(without_progress(partial(os.nice, 0)), ended.append, in_subprocess=True)
    deliver_all(tasks, posted)
    assert ended[0].result() == min(os.nice(0) + 4, 19)


def test_a_queue_that_is_closed_unfinished_kills_its_subprocess(tasks):
    ended = []
    tasks.run(without_progress(partial(eval, "any(iter(int, 1))", {})), ended.append, in_subprocess=True)
    tasks.close(finish=False)
    assert not ended and not tasks.busy
