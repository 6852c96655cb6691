"""The controls follow the scene, and change it."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QSlider

from support.pictures import near
from support.window import LEFT, PLAIN, wait_until


def control(app, kind, name):
    return next(
        each for each in app.window.findChildren(kind) if each.accessibleName() == name and each.isVisible()
    )


def test_the_side_panel_follows_the_scene_and_changes_it(app):
    QTest.mouseClick(control(app, QCheckBox, "Guess line"), LEFT, pos=QPoint(8, 8))
    app.settle()
    assert app.slide.hasFocus()
    slider = control(app, QSlider, "Guess: slope")
    middle = slider.rect().center()
    steps = len(app.history.done)
    QTest.mousePress(slider, LEFT, PLAIN, middle)
    for by in (10, 20, 30):
        QTest.mouseMove(slider, middle + QPoint(by, 0))
    QTest.mouseRelease(slider, LEFT, PLAIN, middle + QPoint(30, 0))
    app.settle()
    assert app.scene.model.guess.slope > 0
    assert len(app.history.done) == steps + 1
    app.key("G")
    assert not control(app, QCheckBox, "Guess line").isChecked()
    assert not slider.isVisible()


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
