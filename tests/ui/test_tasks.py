import threading

from PySide6.QtCore import QTimer

from hatspace.errors import InputError
from support.held_work import Held
from support.widgets import click
from support.window import wait_until


def test_the_result_or_the_error_arrives_on_the_window_s_thread(app):
    def refuse(progress):
        raise InputError("no good")

    here, heard = threading.get_ident(), []
    app.controller.messages.warning.connect(heard.append)
    app.window.tasks.start(
        "A",
        lambda _: threading.get_ident(),
        lambda it: heard.append(it != threading.get_ident() == here),
    )
    app.window.tasks.start("B", refuse, heard.append)
    wait_until(lambda: len(heard) == 2)
    assert set(heard) == {True, "no good"}


def test_long_work_shows_its_progress_and_can_be_cancelled(app):
    heard = []
    app.controller.messages.warning.connect(heard.append)
    task = app.window.tasks.start("Counting", Held(), heard.append)
    assert not task.isVisible()
    wait_until(lambda: task.bar.value() == 400)
    click(task.cancel_button)
    wait_until(lambda: not task.running)
    assert not heard and app.window.status.text() == "Counting: cancelled."


def test_the_bar_moves_only_a_few_times_a_second(app):
    work = Held()
    task, moves = app.window.tasks.start("Counting", work, print), []
    task.bar.valueChanged.connect(moves.append)
    timer = task.findChild(QTimer)
    assert timer.interval() == 250
    timer.setInterval(10**9)  # The test rings it.
    for tenth in range(1, 10):
        work.reach(tenth / 10)
        if tenth % 3 == 0:
            wait_until(timer.isActive)
            timer.stop()
            timer.timeout.emit()
    assert moves == [300, 600, 900]


def test_closing_the_window_ends_the_work(app):
    before = set(threading.enumerate())
    app.window.tasks.start("Counting", Held(), print)
    app.window.close()
    assert set(threading.enumerate()) <= before
