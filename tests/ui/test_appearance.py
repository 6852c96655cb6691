"""What open lists, menus and tooltips really show on the screen, in both themes."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QToolButton, QToolTip, QWidget

from hatspace.figures.registry import ARRANGEMENTS
from hatspace.render.qt.colours import qcolour
from support.pictures import near, pixels
from support.widgets import click
from support.window import LEFT, modal, wait_until

HIGHLIGHT = "#0072B2"


@pytest.fixture(params=["light", "dark"])
def themed(app, request):
    if request.param == "dark":
        app.key("Ctrl+D")
    return app


def on_screen(widget, rect):
    box = QRect(widget.mapToGlobal(rect.topLeft()), rect.size())
    return pixels(widget.screen().grabWindow(0, *box.getRect()).toImage())


def shows_words(row, highlighted):
    brightness = row[..., :3].mean(axis=2)
    words = np.abs(brightness - np.median(brightness)) > 110
    return words.sum() > 5 and (near(row, HIGHLIGHT, 12).mean() > 0.5) == highlighted


def check_list(box):
    click(box)
    view = box.view()
    wait_until(view.isVisible)
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Down):
        QTest.keyClick(view, key)
        for number in range(min(2, box.count())):
            index = box.model().index(number, 0)
            rect = (view.visualRect(index) & view.viewport().rect()).adjusted(3, 2, -3, -2)
            chosen = index == view.currentIndex()
            wait_until(lambda: shows_words(on_screen(view.viewport(), rect), chosen))  # noqa: B023
    longest = max(box.fontMetrics().horizontalAdvance(box.itemText(row)) for row in range(box.count()))
    assert longest < view.viewport().width()
    QTest.keyClick(view, Qt.Key.Key_Escape)
    wait_until(lambda: not view.isVisible())


def check_lists(top, done=()):
    boxes = [box for box in top.findChildren(QComboBox) if box.isVisible() and box.isEnabled()]
    for box in boxes:
        if box.accessibleName() not in done:
            check_list(box)
    return {box.accessibleName() for box in boxes}


def test_every_list_of_the_window(themed):
    app, done = themed, set()
    app.open_lesson()
    for number in range(1, len(ARRANGEMENTS) + 1):
        app.activate()
        app.key(f"Ctrl+{number}")
        for heading in app.window.side_panel.findChildren(QToolButton):
            heading.setChecked(True)
        app.settle()
        done |= check_lists(app.window, done)
    assert {"Animation", "Speed", "Learner"} <= done


@pytest.mark.parametrize("title", ["Export…", "Choose columns…", "Shift or scale x…", "Open…"])
def test_every_list_of_a_dialog(themed, title):
    themed.command(title)
    dialog = modal(QDialog)
    if title == "Export…":
        dialog.form.choose_subject("animation")
    assert check_lists(dialog)
    dialog.reject()


def test_the_highlighted_entry_of_every_menu(themed):
    bar = themed.window.menuBar()
    for menu in themed.window.menu_actions.menus.values():
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(menu.menuAction()).center())
        wait_until(menu.isVisible)
        QTest.keyClick(menu, Qt.Key.Key_Down)
        rect = menu.actionGeometry(menu.activeAction()).adjusted(26, 2, -3, -2)
        wait_until(lambda: shows_words(on_screen(menu, rect), True))  # noqa: B023
        menu.close()


def test_tooltips_follow_the_theme(themed):
    roles = QToolTip.palette().ColorRole
    assert QToolTip.palette().color(roles.ToolTipBase) == QApplication.palette().color(roles.Base)
    assert QToolTip.palette().color(roles.ToolTipText) == qcolour(themed.controller.display.theme, "ink")


def test_the_window_has_the_icon(app):
    icon = pixels(app.window.windowIcon().pixmap(16, 16).toImage())
    for colour in ("#0072B2", "#009E73", "#D55E00"):
        assert near(icon, colour, 40).sum() >= 6


def test_the_style_sheet_names_only_classes_of_the_window(app):
    ours = set(re.findall(r"^(?!Q)([A-Z]\w+)", app.window.side_panel.styleSheet(), re.MULTILINE))
    assert ours and ours <= {type(each).__name__ for each in app.window.findChildren(QWidget)}
