"""The picker of figures, by mouse and by keys."""

import math

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from hatspace.figures.registry import FIGURES
from support.pictures import near, pixels
from support.widgets import click
from support.window import LEFT, wait_until


def opened(app):
    bar = app.window.menuBar()
    (entry,) = (each for each in bar.actions() if each.text() == "Fi&gures")
    QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(entry).center())
    wait_until(QApplication.activePopupWidget)
    return QApplication.activePopupWidget()


def press(picker, *keys):
    for key in keys:
        QTest.keyClick(picker.focusWidget(), getattr(Qt.Key, f"Key_{key}"))


def test_figures_are_added_up_to_four_removed_and_shown_alone(app):
    picker = opened(app)
    cards = picker.cards
    for name in ("residuals", "algebra", "hat-matrix"):
        click(cards[name].beside)
    assert app.scene.shown == ("data", "column-space", "residuals", "algebra")
    assert "3 Residuals,  4 Algebra" in picker.on_show.text() and "is the most" in picker.on_show.text()
    click(cards["data"].beside)
    assert (cards["algebra"].place, cards["data"].place, cards["data"].beside.text()) == (3, 0, "Add beside")
    click(cards["hat-matrix"].only)
    assert app.scene.shown == ("hat-matrix",) and QApplication.activePopupWidget() is None
    app.return_from_dialog()
    app.key("Ctrl+Z")
    assert len(app.scene.shown) == 3


def test_the_keys_reach_every_figure_and_the_arrangements(app):
    picker = opened(app)
    press(picker, "Space", "Right", "Space", "Right", "Space")
    assert app.scene.shown == ("column-space", "algebra")
    press(picker, "Home", *["Down"] * math.ceil(len(FIGURES) / 6), "Right", "Return")
    assert app.scene.shown == ("data", "algebra")
    app.return_from_dialog()
    picker = opened(app)
    press(picker, "Home", "Return")
    assert app.scene.shown == ("data",)


def test_the_pictures_are_drawn_by_the_figures(app):
    card = opened(app).cards["residuals"]
    wait_until(lambda: near(pixels(card.grab().toImage()), "#009E73", 110).any())
    card.window().close()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_eighteen_figures_are_in_sight_with_their_whole_lines(open_window, monkeypatch, size):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*size))
    for k in range(len(FIGURES), 18):
        monkeypatch.setitem(FIGURES, f"copy-{k}", FIGURES["residuals"])
    picker = opened(open_window(size=size))
    assert picker.width() <= size[0] and picker.height() <= size[1]
    assert not picker.findChild(QScrollArea).verticalScrollBar().maximum()
    assert all(0 < len(entry.summary) <= 60 for entry in FIGURES.values())
    picker.close()


def test_it_stays_from_a_class_that_sees_the_window(app, awake):
    app.key("F5")
    app.wait_for_full_screen()
    app.key("Ctrl+F")
    assert QApplication.activePopupWidget() is None
