"""Next and back."""

from hatspace.controller.lesson import clicker
from hatspace.figures.scenes import animations_of, showing
from hatspace.lesson.scene import opening_scene


def state(app):
    lines = app.scene.panel("algebra").options.get("lines")
    return app.lesson.state.index, app.editor.playback.name, lines


def test_back_retraces_next(app):
    lesson, playback = app.open_lesson(), app.editor.playback
    trail = [state(app)]
    app.run("clicker.next")
    assert playback.playing and playback.name == "projection"
    app.run("clicker.next")
    assert playback.finished
    while lesson.state.index < 3:
        trail.append(state(app))
        app.run("clicker.next")
    lines = [each[2] for each in trail if each[0] == 2]
    assert lines == list(range(1, len(lines) + 1)) and len(lines) > 2
    app.run("clicker.next")
    assert lesson.state.index == 3 and app.messages["status"] == ["That was the last step."]
    for wanted in reversed(trail):
        app.run("clicker.back")
        assert state(app) == wanted
    assert not lesson.now().improvised and not lesson.unsaved and not len(app.history.done)


def test_back_leaves_what_was_dragged_meanwhile(app):
    app.open_lesson()
    app.run("clicker.next", "clicker.next")
    moved = app.drag_a_point()
    app.run("clicker.back")
    assert (app.scene.data, app.editor.playback.name) == (moved, "")


def test_with_no_lesson_each_animation_plays_in_turn(app):
    scene, playback = app.scene, app.editor.playback
    names = list(animations_of(scene))
    for name in names:
        app.run("clicker.next")
        assert (playback.name, playback.playing) == (name, True)
        app.run("clicker.next")
    app.run("clicker.back")
    assert (playback.name, playback.finished) == (names[-2], True)
    app.run("clicker.next", "clicker.next", "clicker.next")
    assert (playback.name, app.scene) == ("", scene)


def test_an_edit_leaves_the_step_s_lines_to_be_revealed(app):
    lesson = app.open_lesson()
    app.run("step.last", "clicker.back", "data.swap")
    assert state(app)[2] > 2 and lesson.unsaved
    assert lesson.edited.steps[2].scene.panel("algebra").options["lines"] == 1


def test_undo_does_not_turn_revealed_lines_into_an_edit(app):
    lesson = app.open_lesson()
    lesson.go(lesson.state.ids[2])
    app.run("clicker.next", "data.swap", "step.last", "edit.undo")
    assert state(app) == (2, "", 2) and not lesson.unsaved
    app.run("clicker.back")
    assert state(app) == (2, "", 1)


def test_the_lecturer_is_told_what_the_next_click_does(app):
    lesson = app.open_lesson()
    assert clicker.coming(lesson) == f"click, 1 of 1: {animations_of(app.scene)['projection'].title}"
    app.run("clicker.next", "clicker.next")
    assert clicker.coming(lesson) == ""
    app.run("clicker.next", "clicker.next")
    assert clicker.coming(lesson) == "shows the next line"


def test_with_no_lesson_back_takes_away_a_line_that_no_click_revealed(open_app):
    app = open_app(showing(opening_scene(), ["algebra"]).with_options("algebra", lines=3))
    app.run("clicker.back")
    assert state(app) == (-1, "", 2) and not app.history.may_undo()


def test_with_no_lesson_an_animation_that_play_started_is_not_played_again(app):
    app.run("play.toggle", "clicker.next", "clicker.next")
    assert app.editor.playback.name == list(animations_of(app.scene))[1]
