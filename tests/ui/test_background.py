import threading
from types import SimpleNamespace

from hatspace.errors import InputError
from hatspace.ui import background
from hatspace.ui.background import Task
from support.exporting import Held, click
from support.window import wait_until


def test_the_result_or_the_error_arrives_on_the_window_s_thread(app):
    def refuse(progress):
        raise InputError("no good")

    here, heard = threading.get_ident(), []
    app.stage.failed.connect(heard.append)
    Task(
        app.window,
        "A",
        lambda _: threading.get_ident(),
        lambda it: heard.append(it != threading.get_ident() == here),
    )
    Task(app.window, "B", refuse, heard.append)
    wait_until(lambda: len(heard) == 2)
    assert set(heard) == {True, "no good"}


def test_long_work_shows_its_progress_and_can_be_cancelled(app):
    heard = []
    task = Task(app.window, "Counting", Held(), heard.append, heard.append)
    assert not task.isVisible()
    wait_until(lambda: task.bar.value() == 400)
    click(task.cancel_button)
    wait_until(lambda: not task.running)
    assert not heard and app.window.status.text() == "Counting: cancelled."


def test_the_bar_moves_only_a_few_times_a_second(app, monkeypatch):
    clock, work = SimpleNamespace(now=0.0), Held()
    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: clock.now))
    task, moves = Task(app.window, "Counting", work, print), []
    task.bar.valueChanged.connect(moves.append)
    for tenth in range(1, 10):
        work.reach(tenth / 10)
        clock.now = tenth / 10
        task.timerEvent(None)
    assert moves == [300, 600, 900]


def test_closing_the_window_ends_the_work(app):
    before = set(threading.enumerate())
    Task(app.window, "Counting", Held(), print)
    app.window.close()
    assert set(threading.enumerate()) <= before
