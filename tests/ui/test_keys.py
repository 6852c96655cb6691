"""Everything by keyboard, and the controls that mirror it."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QCheckBox,
    QSlider,
    QTextBrowser,
)

from hatspace.drawing.marks import PairLines
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.ui.actions import MENUS
from support.lecturing import give
from support.pictures import marks, near
from support.window import LEFT, PLAIN, wait_until


def control(app, kind, name):
    return next(
        each for each in app.window.findChildren(kind) if each.accessibleName() == name and each.isVisible()
    )


def test_points_are_selected_nudged_added_and_removed(app):
    start = app.scene.data
    app.key("]", "]")
    assert app.scene.selection == (1,)
    app.key("Up", "Up", "Right")
    assert (app.rows.x[1], app.rows.y[1]) > (-3, -1)
    app.key("Down", "Left", "Down")
    assert app.scene.data == start
    moves = []
    for key in ("Alt+Up", "Up", "Shift+Up"):
        before = app.rows.y[1]
        app.key(key)
        moves.append(app.rows.y[1] - before)
    assert 0 < moves[0] < moves[1] < moves[2]
    app.key("}")
    assert app.scene.selection == (1, 2)
    app.key("Del", "Ins")
    assert app.rows.ids.tolist() == [0, 3, 4, 5, 6, 7]


def test_layers_have_one_key_each(app):
    assert marks(app.picture(), PairLines)
    app.key("P")
    assert not marks(app.picture(), PairLines)
    app.key("O")
    assert "ŷ′ = 0.5x′ + 0" in app.text()
    app.key("A", "C")
    assert "0.6563" in app.text("column-space")


def test_hiding_the_fit_hides_all_that_would_give_it_away(app):
    app.key("F")
    for figure in ("data", "column-space"):
        assert not near(app.pixels(figure), "#009E73", 40).any()
        assert not near(app.pixels(figure), "#D55E00", 40).any()
        assert not {"0.5x", "11", "49", "0.6563"} & set(app.text(figure).split())


def test_an_animation_plays_pauses_scrubs_and_ends(app):
    playback, scrubber = app.editor.playback, app.window.toolbar.scrubber
    app.key("Space")
    wait_until(lambda: playback.progress > 0)
    app.key("Space")
    assert playback.name == "projection"
    assert not playback.playing
    scrubber.setValue(200)
    app.settle()
    assert near(app.pixels("column-space"), "#E69F00").sum() > 500
    assert not near(app.pixels("column-space"), "#009E73").any()
    scrubber.setValue(950)
    app.key(">", ">", "Space")
    wait_until(lambda: playback.finished)
    assert playback.speed == 4


def test_quick_nudges_are_one_undo_step(app, clock):
    start = app.scene.data
    app.key("]", "Up", "Up")
    nudged = app.scene.data
    clock.seconds += 2
    app.key("Up", "Ctrl+Z")
    assert app.scene.data == nudged != start
    app.key("Ctrl+Z")
    assert app.scene.data == start


def test_a_looping_animation_starts_again(app):
    app.key("Ctrl+L", ">", ">")
    app.editor.play("projection", 0.99)
    wait_until(lambda: app.editor.playback.progress < 0.9)
    assert app.editor.playback.playing


def test_the_guess_animation_ends_on_the_fit(app):
    app.editor.play("guess", 1.0, playing=False)
    app.settle()
    guess = app.editor.visible.model.guess
    assert (guess.slope, guess.intercept) == pytest.approx((0.5, 1.5))


def test_enter_maximises_the_figure_under_the_pointer_and_back(app):
    app.move(app.rect("column-space").center())
    app.key("Return")
    assert list(app.slide.panels) == ["column-space"]
    assert app.controller.captions.slide().scene.shown == ("column-space",)
    app.key("Return")
    assert list(app.slide.panels) == ["data", "column-space"]


def test_the_side_panel_follows_the_scene_and_changes_it(app):
    QTest.mouseClick(control(app, QCheckBox, "Guess line"), LEFT, pos=QPoint(8, 8))
    app.settle()
    assert app.slide.hasFocus()
    slider = control(app, QSlider, "Guess: slope")
    middle = slider.rect().center()
    steps = len(app.controller.history.done)
    QTest.mousePress(slider, LEFT, PLAIN, middle)
    for by in (10, 20, 30):
        QTest.mouseMove(slider, middle + QPoint(by, 0))
    QTest.mouseRelease(slider, LEFT, PLAIN, middle + QPoint(30, 0))
    app.settle()
    assert app.scene.model.guess.slope > 0
    assert len(app.controller.history.done) == steps + 1
    app.key("G")
    assert not control(app, QCheckBox, "Guess line").isChecked()
    assert not slider.isVisible()


def test_the_pictures_take_three_quarters_of_a_full_screen_window(open_window):
    app = open_window(size=(1920, 1080))
    assert app.window.side_panel.isVisible()
    assert app.slide.width() * app.slide.height() >= 0.75 * 1920 * 1080


def test_the_dark_theme_reaches_both_panels(app):
    app.key("Ctrl+D")
    for figure in app.slide.panels:
        assert near(app.pixels(figure), "#12161C", 2).mean() > 0.5
    app.key("Ctrl+D")


@pytest.mark.parametrize("presenting", [False, True])
def test_no_two_enabled_commands_share_a_key(app, presenting):
    give(app)
    app.key("]", *["F5"] * presenting)
    assert app.controller.presentation.active == presenting
    commands = [each for each in app.commands if each.keys]
    arrows = [each for each in commands if {"Left", "Right", "Up", "Down"} & set(each.keys)]
    live = [each for each in arrows if each.enabled()]
    assert sorted(key for each in live for key in each.keys) == ["Down", "Left", "Right", "Up"]
    assert {"presenting" in each.title for each in live} == {presenting}

    # Every other key belongs to one command or setting, whether or not that is enabled now.
    settings = {setting for name in FIGURES for setting in figure_named(name).settings}
    others = [each for each in commands if each not in arrows and not each.vanishes]
    keys = [key for each in (*live, *others) for key in each.keys]
    keys += [setting.key for setting in settings if setting.key]
    keys += [QKeySequence.mnemonic(title) for title in MENUS.values()]
    keys = [QKeySequence(key).toString() for key in keys]
    assert sorted({key for key in keys if keys.count(key) > 1}) == []


def test_the_sheet_of_keys_is_made_from_the_commands(app):
    app.key("?")
    sheet = app.window.findChild(QTextBrowser)
    assert all(words in sheet.toPlainText() for words in ("Pairwise lines", "Ctrl+Z", "Shift+arrows"))
    QTest.keyClick(sheet, Qt.Key.Key_Escape)
