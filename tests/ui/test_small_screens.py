import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QDialog, QPushButton, QScrollArea, QSlider

from support.widgets import click
from support.window import modal

SMALLEST = 683, 480
"""1024 × 768 at 150%, less a task bar."""


def is_in_sight(control):
    return control.isVisible() and control.visibleRegion().boundingRect() == control.rect()


@pytest.fixture
def small(open_window, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*SMALLEST))
    return open_window(size=SMALLEST)


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), SMALLEST])
def test_a_lab_figure_has_its_sliders(open_window, monkeypatch, size):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*size))
    app = open_window(size=size)
    app.key("Ctrl+6")
    (degree,) = (each for each in app.window.findChildren(QSlider) if each.accessibleName() == "Degree")
    before = app.scene.experiment
    assert is_in_sight(degree)
    click(degree)
    assert app.scene.experiment != before and app.window.size() == QSize(*size)


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_the_pictures_take_three_quarters_of_the_window_beside_the_controls(open_window, size):
    app = open_window(size=size)
    assert app.window.side_panel.isVisible()
    assert app.slide.width() * app.slide.height() >= 0.75 * size[0] * size[1]


def test_the_window_and_its_toolbar_stay_on_the_screen(small):
    small.open_lesson()
    for key in ("Ctrl+T", "F9", "Ctrl+T"):
        small.key(key)
        assert small.window.size() == QSize(*SMALLEST)
    buttons = small.window.toolbar.findChildren(QAbstractButton)
    assert {"Export…", "Present", "Controls"} <= {
        each.accessibleName() for each in buttons if is_in_sight(each)
    }


@pytest.mark.parametrize(
    "title",
    [
        "Export…",
        "Built-in lessons…",
        "Generate points…",
        "Shift or scale x…",
        "Keys",
        "Open…",
        "Data to save…",
    ],
)
def test_a_dialog_fits_with_all_its_buttons(small, title):
    small.open_lesson()
    small.command(title)
    dialog = modal(QDialog)
    assert QRect(0, 0, SMALLEST[0], SMALLEST[1] - 30).contains(QRect(QPoint(), dialog.size()))
    assert all(map(is_in_sight, filter(QPushButton.isVisible, dialog.findChildren(QPushButton))))
    dialog.reject()


def test_the_last_setting_of_an_export_scrolls_into_sight(small):
    small.open_lesson()
    small.key("Ctrl+E")
    dialog = modal(QDialog)
    dialog.form.choose_subject("lesson")
    small.settle()
    for _ in range(40):
        if not dialog.form.notes.hasFocus():
            dialog.focusWidget().focusNextChild()
    assert dialog.findChild(QScrollArea).isAncestorOf(dialog.form.notes) and is_in_sight(dialog.form.notes)
    dialog.reject()
