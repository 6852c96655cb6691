"""The overview and the typed number, in real windows."""

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hatspace.drawing.text.markup import unstyled
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from support.window import LEFT, wait_until

pytestmark = pytest.mark.usefixtures("awake")


def present(app):
    app.key("F5")
    app.wait_for_full_screen()
    widgets = app.window.presenter.jump_widgets
    widgets.keys.findChild(QTimer).blockSignals(True)  # however slow the machine
    return widgets


def centre_of(steps, row):
    return steps.viewport().mapTo(steps.window(), steps.visualItemRect(steps.item(row)).center())


def test_a_number_and_enter_jump_and_each_key_alone_keeps_its_command(app):
    app.open_lesson()
    typed, before = present(app).typed, app.scene
    app.key("2")
    assert typed.isVisible() and "Two" in unstyled(typed.lines[0])
    app.key("Esc")
    assert app.controller.presentation.active and not typed.isVisible() and app.scene == before
    app.key("Num+4", "Num+Enter")
    assert app.title == "Four" and not app.editor.maximised
    app.key("1", "Return", "2", "F")
    assert app.lesson.state.index == 0 and not app.scene.model.fit_shown
    assert app.scene.panel("column-space").view != before.panel("column-space").view
    app.key("Return")
    assert app.editor.maximised


def test_a_number_is_forgotten_after_a_wait(app):
    app.open_lesson()
    widgets = present(app)
    timer = widgets.keys.findChild(QTimer)
    app.key("4")
    assert timer.interval() == 5000
    timer.blockSignals(False)
    timer.start(0)
    wait_until(widgets.typed.isHidden)
    assert app.lesson.state.index == 0


def test_a_digit_after_a_pause_continues_the_number(app):
    app.open_lesson(Lesson((Step(opening_scene()),) * 12))
    widgets = present(app)
    timer = widgets.keys.findChild(QTimer)
    app.key("1")
    timer.blockSignals(False)
    timer.start(0)
    wait_until(widgets.typed.isHidden)
    timer.blockSignals(True)
    assert timer.interval() == 5000
    app.key("2", "Return")
    assert app.lesson.state.index == 11


def test_two_hundred_steps_by_keys_mouse_and_touch_outside_a_presentation(app):
    app.open_lesson(Lesson(tuple(Step(opening_scene(), f"Title {k}") for k in range(200))))
    assert app.window.presenter.jump_widgets is None
    app.key("/", "End", "Up", "G")
    steps, top = app.window.presenter.jump_widgets.overview.list, app.window.windowHandle()
    row = steps.currentRow()
    assert steps.visualItemRect(steps.item(row)).left() == steps.visualItemRect(steps.item(199)).left()
    assert steps.viewport().rect().contains(steps.visualItemRect(steps.item(row))) and not app.lesson.unsaved
    QTest.mouseClick(top, LEFT, pos=centre_of(steps, 198))
    wait_until(lambda: app.title == "Title 198")
    assert not steps.isVisible() and app.slide.hasFocus()

    app.key("Ctrl+J", "Home")
    finger, at = QTest.createTouchDevice(), centre_of(steps, 2)
    QTest.touchEvent(top, finger).press(0, at).commit()
    QTest.touchEvent(top, finger).release(0, at).commit()
    wait_until(lambda: app.title == "Title 2")


def test_it_gives_way_to_a_text_field_and_f5_presents_from_the_mark(app):
    app.open_lesson()
    app.key("/", "F2")
    assert not app.controller.jumping.overview and app.window.lesson_panel.editor.title.hasFocus()
    app.key("Ctrl+J", "Right", "F5")
    assert app.title == "Two" and app.controller.presentation.active


def test_on_one_screen_it_covers_the_slide_and_esc_only_closes_it(app):
    app.open_lesson()
    overview = present(app).overview
    app.key("/")
    assert (
        overview.isAncestorOf(app.window.childAt(QPoint(100, 100))) and overview.size() == app.window.size()
    )
    app.key("PgDown", "Esc")
    assert app.controller.presentation.active and not overview.isVisible() and app.lesson.state.index == 0


def test_on_two_screens_the_hall_keeps_its_slide(monitors, open_window):
    app = open_window(size=(900, 700))
    app.open_lesson()
    widgets, presenter = present(app), app.window.presenter
    coming = presenter.console.coming
    wait_until(presenter.console.isVisible)
    assert "Project y" in coming.text() and coming.heightForWidth(coming.width()) <= coming.height()
    assert coming.wordWrap() and app.window.width() == 960

    app.slide = presenter.projector.slide
    app.activate()
    before = app.pixels()
    app.key("/")
    wait_until(lambda: QApplication.activeWindow() is app.window)
    app.key("PgDown", "PgDown")
    assert widgets.overview.isVisible() and (app.pixels() == before).all()
    app.key("B")
    assert app.title == "Three" and not app.controller.presentation.blanked
    app.activate()
    QTest.keyClick(presenter.projector.windowHandle(), Qt.Key.Key_4)
    assert widgets.typed.isVisible() and widgets.typed.window() is app.window
