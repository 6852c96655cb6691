from hatspace.figures.scenes import animations_of
from support.lecturing import drag_a_point, give


def state(app):
    lines = app.scene.panel("algebra").options.get("lines")
    return app.lesson.state.index, app.editor.playback.name, lines


def test_back_retraces_next(app):
    lessons, playback = give(app), app.editor.playback
    trail = [state(app)]
    app.key("PgDown")
    assert playback.playing and playback.name == "projection"
    app.key("PgDown")
    assert playback.finished
    while lessons.state.index < 3:
        trail.append(state(app))
        app.key("PgDown")
    lines = [each[2] for each in trail if each[0] == 2]
    assert lines == list(range(1, len(lines) + 1)) and len(lines) > 2
    app.key("PgDown")
    assert lessons.state.index == 3
    for wanted in reversed(trail):
        app.key("PgUp")
        assert state(app) == wanted
    assert not lessons.now().improvised and not lessons.unsaved and not len(app.controller.history.done)


def test_back_leaves_what_was_dragged_meanwhile(app):
    give(app)
    app.key("PgDown", "PgDown")
    moved = drag_a_point(app)
    app.key("PgUp")
    assert (app.scene.data, app.editor.playback.name) == (moved, "")


def test_with_no_lesson_each_animation_plays_in_turn(app):
    scene, playback = app.scene, app.editor.playback
    names = list(animations_of(scene))
    for name in names:
        app.key("PgDown")
        assert (playback.name, playback.playing) == (name, True)
        app.key("PgDown")
    app.key("PgUp")
    assert (playback.name, playback.finished) == (names[-2], True)
    app.key("PgDown", "PgDown", "PgDown")
    assert (playback.name, app.scene) == ("", scene)


def test_the_keys_work_while_a_control_has_the_focus(app):
    give(app)
    app.window.toolbar.scrubber.setFocus()
    app.key("PgDown")
    assert app.editor.playback.playing


def test_an_edit_leaves_the_step_s_lines_to_be_revealed(app):
    lessons = give(app)
    app.key("Ctrl+End", "PgUp", "Ctrl+Shift+X")
    assert state(app)[2] > 2 and lessons.unsaved
    assert lessons.edited.steps[2].scene.panel("algebra").options["lines"] == 1


def test_undo_does_not_turn_revealed_lines_into_an_edit(app):
    lessons = give(app)
    lessons.go(lessons.state.ids[2])
    app.key("PgDown", "Ctrl+Shift+X", "Ctrl+End", "Ctrl+Z")
    assert state(app) == (2, "", 2) and not lessons.unsaved
    app.key("PgUp")
    assert state(app) == (2, "", 1)
