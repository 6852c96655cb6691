import random

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hatspace.lesson.format.checks import MAX_LETTERS
from hatspace.ui.lessons.panel import LessonPanel
from support.lecturing import drag_a_point, give, titles
from support.lessons import AWKWARD
from support.pictures import pixels
from support.window import LEFT, wait_until


def panel_of(app):
    return app.window.findChild(LessonPanel)


def test_the_strip_is_hidden_until_there_is_a_step(app):
    assert not panel_of(app).isVisible()
    app.key("Ctrl+M")
    assert panel_of(app).isVisible()
    app.key("F8")
    assert not panel_of(app).isVisible()


def test_every_change_to_the_steps_is_undone_and_redone(app):
    lessons = give(app)
    seen = [lessons.edited]
    for keys in (
        ["S"],
        ["Ctrl+Shift+M"],
        ["Ctrl+Shift+PgDown"],
        ["Ctrl+M"],
        ["Ctrl+Home", "Ctrl+Del"],
    ):
        app.key(*keys)
        assert lessons.edited != seen[-1]
        seen.append(lessons.edited)
    assert titles(app) == ["Two", AWKWARD, "", "Three", "Four"]
    for wanted in seen[-2::-1]:
        app.key("Ctrl+Z")
        assert lessons.edited == wanted
    assert not lessons.unsaved
    for wanted in seen[1:]:
        app.key("Ctrl+Shift+Z")
        assert lessons.edited == wanted


def test_deleting_the_only_step_leaves_its_scene(app):
    moved = drag_a_point(app)
    app.key("Ctrl+M", "Ctrl+Del")
    assert (app.scene.data, titles(app)) == (moved, [])


def test_typing_shows_at_once_and_is_one_undo_step(app):
    lessons, editor = give(app), panel_of(app).editor
    assert editor.title.text() == AWKWARD and not editor.notes.isVisible()
    app.key("F2", "K", "B", "Z", "PgDown")
    assert (app.controller.captions.words[0], lessons.snapshots, lessons.state.index) == ("kbz", [], 0)
    app.key("Ctrl+Z")
    assert app.controller.captions.words[0] == editor.title.text() == AWKWARD
    editor.caption.setPlainText("x" * (MAX_LETTERS + 1))
    assert editor.caption.toPlainText() == app.controller.captions.words[1] == "Drag a point."
    app.key("Esc")
    assert app.slide.hasFocus()


def test_thumbnails_are_drawn_clicked_and_dragged(app):
    give(app)
    strip = panel_of(app).strip
    first, second, third = (strip.visualItemRect(strip.item(index)) for index in range(3))

    def has_the_fit():
        shot = pixels(strip.viewport().grab(second.adjusted(12, 12, -12, -30)).toImage()).astype(int)
        return (shot[..., 1] - shot[..., 0] > 40).sum() > 20

    wait_until(has_the_fit)
    QTest.mousePress(strip.viewport(), LEFT, pos=first.center())
    QTest.mouseMove(strip.viewport(), third.center() + QPoint(60, 0))
    QTest.mouseRelease(strip.viewport(), LEFT, pos=third.center() + QPoint(60, 0))
    assert titles(app) == ["Two", "Three", AWKWARD, "Four"]
    QTest.mouseClick(strip.viewport(), LEFT, pos=first.center())
    assert app.controller.captions.words[0] == "Two"
    app.key("Del")
    assert titles(app) == ["Three", AWKWARD, "Four"]


def test_steps_glide_and_unrelated_ones_fade(app):
    lessons, fade = give(app), app.window.surface.fade
    lessons.go(lessons.state.ids[3])
    assert app.editor.gliding and fade.isVisible()
    wait_until(fade.isHidden)


def test_no_two_commands_share_a_key(app):
    give(app)
    app.key("]")
    for _ in range(2):
        keys = [
            key.toString()
            for each in (app.window.menu_actions[command.id] for command in app.commands)
            if each.isEnabled()
            for key in each.shortcuts()
        ]
        assert len(keys) == len(set(keys))
        app.key("F5")


def test_any_run_of_commands_is_undone_to_the_start(open_window):
    app = open_window(opengl=False, size=(800, 600))
    lessons, data = app.lesson, app.scene.data
    steps = [f"{verb} step" for verb in ("Add", "Duplicate", "Delete", "First", "Last")]
    others = [
        "Move step later",
        "Next",
        "Back",
        "Undo",
        "Redo",
        "Start afresh",
        "Return to the saved step",
        "Squares",
        "Add a point",
    ]
    for title in random.Random(1).choices(steps + others, k=200):
        app.window.menu_actions.refresh()
        app.action(title).trigger()
        app.controller.display.skip_glide()
        assert app.editor._step_id is lessons.state.current
    assert len(app.controller.history.done) > 50
    while app.controller.history.may_undo():
        app.controller.run("edit.undo")
    assert (titles(app), app.scene.data) == ([], data)
