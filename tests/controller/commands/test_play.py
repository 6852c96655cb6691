"""The Play menu."""

import pytest


def test_the_guess_animation_ends_on_the_fit(app):
    app.editor.play("guess", 1.0, playing=False)
    app.settle()
    guess = app.editor.visible.model.guess
    assert (guess.slope, guess.intercept) == pytest.approx((0.5, 1.5))


def test_an_animation_plays_pauses_scrubs_and_ends(app):
    playback = app.editor.playback
    app.run("play.toggle")
    app.wait(1)
    app.run("play.toggle")
    app.wait(1)
    assert (playback.name, playback.playing, playback.progress) == ("projection", False, 0.2)
    app.run("play.scrub-forward", "play.scrub-forward", "play.scrub-back")
    assert playback.progress == pytest.approx(0.25)
    app.run("play.faster", "play.faster", "play.faster", "play.toggle")
    app.wait(0.75)
    assert playback.speed == 4 and playback.progress == pytest.approx(0.85)
    app.wait(0.5)
    assert playback.finished and not app.tick_due


def test_a_looping_animation_rests_and_starts_again(app):
    playback = app.editor.playback
    app.run("play.loop", "play.toggle")
    app.wait(playback.animation.seconds + 0.5)
    assert playback.progress == 1
    app.wait(1)
    assert playback.playing and 0 < playback.progress < 0.2


def test_after_a_stall_an_animation_goes_on_from_where_it_was(app):
    app.run("play.toggle")
    app.tick(60)
    assert 0 < app.editor.playback.progress < 0.1


def test_an_animation_stops_when_its_figure_goes(app):
    app.run("play.toggle", "figures.arrange.classes")
    assert app.editor.playback.animation is None
