import re
import time
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.ui.lessons.panel import LessonPanel
from hatspace.ui.presenting import screens
from support.lessons import SECRET
from support.window import LEFT, wait_until

pytestmark = pytest.mark.usefixtures("awake")


def present(app):
    app.key("F5")
    app.wait_for_full_screen()
    return app.window.presenter


def test_one_screen_shows_only_the_pictures_and_they_can_be_dragged(app, awake):
    window, before = app.window, app.window.geometry()
    presenter = present(app)
    assert app.slide.size() == window.screen().size() and not presenter.buttons.isVisible()
    wait_until(awake.is_set)
    app.drag_a_point()
    app.key("Shift+F5")
    assert app.controller.presentation.active
    app.key("Esc")
    app.wait_for_own_size()
    assert window.toolbar.isVisible() and window.side_panel.isVisible() and window.size() == before.size()
    wait_until(lambda: not awake.is_set())


def test_nothing_private_shows_on_one_screen(app):
    app.open_lesson()
    editor, banner = app.window.findChild(LessonPanel).editor, app.window.banner
    QTest.mouseClick(editor.show_notes, LEFT)
    assert editor.notes.isVisible()
    app.command("Move step later")
    present(app)
    for key in ("Ctrl+S", "Ctrl+E", "Ctrl+O", "F1", "F2", "F8", "Ctrl+Q", "K"):
        app.key(key)
        shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        assert shown == [app.window] and not editor.isVisible()
    app.controller.messages.warn("cannot open marks.csv")
    assert banner.isVisible() and "marks" not in banner.text()
    app.key("Esc")
    assert "marks.csv" in banner.text() and editor.isVisible() and not editor.notes.isVisible()


def test_arrows_click_and_alt_arrows_nudge(app):
    app.open_lesson()
    present(app)
    app.key("]")
    data = app.scene.data
    app.key("Down")
    assert app.editor.playback.playing and app.scene.data == data
    app.key("Left", "Alt+Up")
    assert not app.editor.playback.name and app.scene.data != data


def test_blank_pointer_and_spotlight(app):
    app.open_lesson()
    present(app)
    plain = app.pixels()[..., :3].astype(int)
    app.key(".")
    assert not app.pixels()[..., :3].any()
    app.key("PgDown")
    assert not app.editor.playback.name and np.array_equal(app.pixels()[..., :3], plain)
    app.move(QPoint(1200, 400))
    app.key("Z")
    assert np.abs(app.pixels()[440, 1212, :3] - plain[440, 1212]).max() > 100
    app.key("Z")
    lit = app.pixels()[..., :3]
    assert np.array_equal(lit[440, 1212], plain[440, 1212]) and lit[5, 5].max() < 128


def test_buttons_come_for_a_finger_or_the_mouse(app):
    lesson = app.open_lesson()
    buttons, top, finger = present(app).buttons, app.window.windowHandle(), QTest.createTouchDevice()
    buttons.findChild(QTimer).blockSignals(True)  # They stay, however slow the machine.

    def tap(position):
        QTest.touchEvent(top, finger).press(0, position, top).commit()
        QTest.touchEvent(top, finger).release(0, position, top).commit()
        app.settle()

    tap(QPoint(1500, 30))
    assert buttons.isVisible()
    for _ in range(3):
        tap(buttons.buttons["next"].mapTo(app.window, QPoint(30, 30)))
    assert lesson.state.index == 1
    app.click(QPoint(1500, 30))
    assert not buttons.isVisible()
    app.move(QPoint(1400, 60))
    assert buttons.isVisible()


def test_both_panels_are_painted_again_after_sleep(app, monkeypatch):
    present(app)
    panel, before = app.widget("column-space"), app.pixels()
    frames, later = [], time.time() + 600
    panel.frameSwapped.connect(lambda: frames.append(1))
    monkeypatch.setattr("hatspace.ui.presenting.presenter.time", SimpleNamespace(time=lambda: later))
    wait_until(lambda: frames)
    assert app.controller.presentation.active and np.array_equal(app.pixels(), before)


@pytest.mark.parametrize("opengl", ["gpu", "software"])
def test_the_projector_is_a_second_real_window(monitors, open_window, opengl):
    app = open_window(size=(900, 700), opengl=opengl)
    lesson, presenter = app.open_lesson(), present(app)
    projector, console, laptop = presenter.projector, presenter.console, app.slide
    assert projector.geometry().getRect() == (960, 0, 960, 540) and projector.slide.size() == projector.size()
    assert console.isVisible() and console.window() is app.window and app.window.dialogs.may_open()
    assert (console.notes.text, console.preview.slide.title) == (SECRET, "Two")
    assert console.position.text() == "Step 1 of 4" and console.clock.text().endswith("0 min")

    app.slide = projector.slide
    app.activate()
    before = app.pixels("column-space")
    moved = app.drag_a_point()
    assert not np.array_equal(app.pixels("column-space"), before)
    assert console.preview.slide.scene.data == moved
    app.key("PgDown", "PgDown", "PgDown", "B")
    assert lesson.state.index == 1 and not app.pixels()[..., :3].any()
    app.slide = laptop
    app.activate()
    assert app.pixels()[..., :3].any()
    app.key("B", "F7")
    wait_until(lambda: projector.x() == 0 and app.window.x() == 960 and console.isVisible())
    app.key("Esc")
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [app.window]


@pytest.mark.parametrize("x", [0, 960])
def test_with_no_built_in_screen_the_notes_stay_where_the_lecturer_was(monitors, open_window, monkeypatch, x):
    monkeypatch.setattr(screens, "_BUILT_IN", re.compile("no such screen"))
    app = open_window(size=(900, 500))
    app.window.move(x, 0)
    wait_until(lambda: app.window.screen().geometry().x() == x)
    app.open_lesson()
    presenter = present(app)
    wait_until(presenter.console.isVisible)
    assert (app.window.x(), presenter.projector.x()) == (x, 960 - x)


def test_a_window_that_the_desktop_puts_on_the_projector_hides_its_notes_and_goes_back(monitors, open_window):
    app = open_window(size=(900, 700))
    app.open_lesson()
    presenter = present(app)
    app.window.setGeometry(presenter.projector.geometry())
    wait_until(lambda: not presenter.console.isVisible())
    wait_until(presenter.console.isVisible)
    assert app.window.x() == 0


def test_unplugging_and_mirroring_hide_the_notes_and_lose_nothing(monitors, open_window):
    app = open_window(size=(900, 700))
    app.open_lesson()
    presenter, moved = present(app), app.drag_a_point()
    monitors.unplug("HDMI-1")
    assert not presenter.console.isVisible()
    wait_until(lambda: presenter.projector is None)
    assert (
        app.controller.presentation.active and app.scene.data == moved and not app.window.dialogs.may_open()
    )
    monitors.plug("HDMI-1", 0, 800, 600)
    wait_until(lambda: presenter.arranged)
    assert presenter.projector is None and not presenter.console.isVisible()
    monitors.unplug("HDMI-1")
    monitors.plug("HDMI-1", 960)
    wait_until(presenter.console.isVisible)
    assert presenter.projector.isVisible() and app.scene.data == moved


def test_the_console_writes_the_notes_in_the_notation(monitors, open_window):
    app = open_window(size=(900, 700))
    app.open_lesson(Lesson((Step(opening_scene(), notes="Ask for [[cost]]."),), notation="statistics"))
    presenter = present(app)
    wait_until(presenter.console.isVisible)
    assert presenter.console.notes.text == "Ask for SSE."
