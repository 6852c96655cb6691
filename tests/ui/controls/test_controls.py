"""Every control is described, can be reached by keyboard, and fits its room."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QSpinBox,
    QTextBrowser,
    QToolButton,
    QWidget,
)

from hatspace.figures.registry import ARRANGEMENTS
from hatspace.ui.lessons.recovery_bar import RecoveryBar
from hatspace.ui.lessons.step_editor import StepEditor
from hatspace.ui.presenting.buttons import Buttons
from hatspace.ui.presenting.console import Console
from support.held_work import Held
from support.pictures import near, pixels
from support.window import LEFT, wait_until

KINDS = (
    QAbstractButton | QSlider | QComboBox | QSpinBox | QLineEdit | QPlainTextEdit | QTextBrowser
) | QAbstractItemView


def controls_in(top):
    return [
        each
        for each in top.findChildren(QWidget)
        if isinstance(each, KINDS)
        and each.isVisible()
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), QSpinBox | QAbstractItemView)
    ]


def tab_stops(top):
    stops = []
    for _ in range(300):
        top.focusNextChild()
        stops.append(top.focusWidget())
    return stops


def check(top):
    """Returns the names. A control's keyboard route is Tab, or the key of the command that it runs."""
    found, stops = controls_in(top), tab_stops(top)
    for control in found:
        name = control.accessibleName()
        assert name, control
        assert control.toolTip(), name
        has_key = "<b>" in control.toolTip()
        assert control in stops or has_key or not control.isEnabled(), name
        assert 0 <= control.mapTo(top, QPoint()).x() <= top.width() - control.width(), name
    return [control.accessibleName() for control in found]


@pytest.mark.parametrize("number", range(1, len(ARRANGEMENTS) + 1))
def test_each_arrangement_opens_and_its_controls_fit_the_side_panel(app, number):
    figures = list(ARRANGEMENTS.values())[number - 1]
    if number < 10:
        app.key(f"Ctrl+{number}")
    else:
        app.controller.run(f"figures.arrange.{'+'.join(figures)}")
    app.key("Shift+F9")
    assert tuple(app.panels) == figures
    panel = app.window.side_panel
    assert panel.isAncestorOf(app.window.focusWidget())
    for heading in panel.findChildren(QToolButton):
        heading.setChecked(True)
    app.settle()
    check(app.window)
    for each in panel.findChildren(QWidget):
        if each.isVisible() and isinstance(each, QCheckBox | QPushButton | QLabel):
            assert each.sizeHint().width() <= each.width(), each.text()
    in_panel = [each for each in dict.fromkeys(tab_stops(app.window)) if panel.isAncestorOf(each)]
    heights = [each.mapTo(panel, QPoint()).y() for each in in_panel]
    first = heights.index(min(heights))
    assert heights[first:] + heights[:first] == sorted(heights)
    app.key("Esc")
    assert app.slide.hasFocus()


def test_the_steps_the_table_and_the_toolbar_fit_a_small_screen(open_window):
    app = open_window(size=(1024, 700))
    app.open_lesson()
    app.key("Ctrl+T")
    assert app.window.width() == 1024
    names = check(app.window)
    assert {"Built-in lessons…", "Present", "Steps", "Caption", "Add a row"} <= set(names)


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+G", "Ctrl+K", "Ctrl+Shift+N", "?", "Shift or scale x…"])
def test_the_controls_of_each_dialog(app, key):
    (app.command if key.endswith("…") else app.key)(key)
    dialog = QApplication.activeModalWidget()
    assert check(dialog)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert QApplication.activeModalWidget() is None


def test_the_controls_of_the_console_and_of_the_bars(app):
    console = Console(app.window.host, app.window.menu_actions, app.window.thumbnails)
    app.window.centralWidget().layout().addWidget(console)
    console.show_on(app.window.size(), began=0)
    app.window.findChild(RecoveryBar).show()
    wait_until(app.window.tasks.start("Counting", Held(), print).isVisible)
    app.settle()
    assert console.findChild(Buttons).isVisible()
    assert {"Next", "Stop presenting", "Restore", "Cancel"} <= set(check(app.window))


def test_a_click_keeps_the_points_or_lets_them_go(app):
    lesson = app.open_lesson()
    app.key("Ctrl+End")
    box = app.window.findChild(StepEditor).keep_points
    for wanted in (True, False):
        QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))
        assert lesson.state.step.keep_points == wanted


def test_the_layers_menu_offers_only_what_applies(app):
    def offered():
        menu = app.window.menu_actions.menus["Layers"]
        menu.aboutToShow.emit()
        return [action.text() for action in menu.actions() if action.isVisible()]

    assert "Pairwise lines" in offered() and "Resample" not in offered()
    app.key("T")
    assert "Resample" in offered()


def test_the_banner_is_set_in_the_bundled_font(app):
    app.controller.messages.warn("no good")
    assert QFontInfo(app.window.banner.font()).family() == "Inter"


def test_a_new_step_has_a_picture_before_the_other_process_answers(app, monkeypatch):
    monkeypatch.setattr("hatspace.tasks.task.TaskQueue.run", lambda *_, **__: None)
    app.key("Ctrl+M")
    strip = next(each for each in controls_in(app.window) if isinstance(each, QAbstractItemView))
    wait_until(lambda: near(pixels(strip.grab().toImage()), "#009E73", 90).any())


def test_the_table_shows_no_rounding_error(app):
    app.key("Ctrl+T")
    cells = app.window.focusWidget().model()
    assert [cells.index(row, 2).data() for row in range(3)] == ["−0.5", "0", "1"]
