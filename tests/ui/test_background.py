import threading
import time

from PySide6.QtTest import QTest

from hatspace.errors import InputError
from hatspace.ui.background import Task
from window import LEFT, wait_until


def endless(progress):
    while True:
        progress(0.4)
        time.sleep(0.005)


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
    task = Task(app.window, "Counting", endless, heard.append, heard.append)
    assert not task.isVisible()
    wait_until(task.isVisible)
    assert task.bar.value() == 400
    QTest.mouseClick(task.cancel_button, LEFT)
    wait_until(lambda: not task.running)
    assert not heard and app.window.status.text() == "Counting: cancelled."


def test_the_bar_moves_only_a_few_times_a_second(app):
    def hurried(progress):
        for step in range(1, 120):
            progress(step / 120)
            time.sleep(0.005)

    moves, began = [], time.monotonic()
    task = Task(app.window, "Counting", hurried, lambda _: None)
    task.bar.valueChanged.connect(moves.append)
    wait_until(lambda: not task.running)
    assert 1 <= len(moves) <= 4 * (time.monotonic() - began)


def test_closing_the_window_ends_the_work(app):
    before = set(threading.enumerate())
    Task(app.window, "Counting", endless, print)
    app.window.close()
    assert set(threading.enumerate()) <= before
