"""Making clicks, giving them, and taking them back."""

import random
from dataclasses import replace

import numpy as np
import pytest

from hatspace.controller.data.columns import EQUAL_WEIGHTS, with_predictor, with_weights
from hatspace.controller.lesson import clicker, editing
from hatspace.controller.scene.settings import write_text
from hatspace.figures.clicks import changes_of
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.scenes import ALL_ANSWERS, showing
from hatspace.figures.shared.results import rows_of
from hatspace.lesson import edits
from hatspace.lesson.annotations import InkStroke
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.storage.trimming import trimmed
from support.invariants import assert_same_state, check_frame, undoable_state
from support.lessons import content, heights

SQUARES, FIT, MEAN = "layers.data.squares", "layers.data.fit_shown", "layers.data.mean"


@pytest.fixture
def app(open_app):
    """On a lesson of one step, which shows only the points and their fit."""
    app = open_app(showing(Scene(from_points([1, 2, 3, 5, 6, 8], [2, 1, 4, 4, 7, 7])), ["data"]))
    app.run("step.add")
    return app


def names(app):
    return [app.controller.clicks.name_of(each) for each in changes_of(app.lesson.now().shown_step)]


def layers(app):
    return "".join("sfm"[k] for k, each in enumerate((SQUARES, FIT, MEAN)) if app.is_checked(each))


def given(app, look=layers):
    """What is seen from the start of the step to its last click. Going back must show the same."""
    app.lesson.go(app.lesson.state.current, 0)
    app.settle()
    seen = [look(app)]
    for _ in app.lesson.state.step.clicks:
        app.run("clicker.next")
        seen.append(look(app))
    for earlier in reversed(seen[:-1]):
        app.run("clicker.back")
        assert look(app) == earlier
    return seen


def type_caption(app, text):
    for end in range(1, len(text) + 1):
        editing.reword(app.lesson, "caption", text[:end])
    app.settle()


def add_outlier(app):
    app.editor.edit("Add point", lambda scene: edits.add_point(scene, [4], 9))
    app.run("click.add")


# Making them


def test_changes_then_add_click(app):
    app.run(SQUARES, MEAN, "click.add", FIT, "click.add")
    assert given(app) == ["fm", "sf", "s"]
    assert [len(name.split(", ")) for name in names(app)] == [2, 1]


def test_add_click_then_changes(app):
    app.run("click.add", SQUARES, MEAN, "click.add", FIT)
    assert given(app) == ["fm", "sf", "s"]


def test_what_was_hidden_and_is_shown_again_starts_hidden(app):
    app.run(MEAN, FIT, SQUARES, FIT, MEAN, "click.add")
    assert given(app) == ["s", "sfm"]


def test_hiding_and_showing_again_is_a_click_that_shows(app):
    app.run(FIT, FIT, "click.add")
    assert given(app) == ["m", "fm"]


def test_holding_answers_back_sets_the_step_up(app):
    app.set(ALL_ANSWERS, False)
    app.run(SQUARES, "click.add")
    app.set(ALL_ANSWERS, True)
    app.run("click.add")
    assert given(app, lambda app: "?" in app.text()) == [True, True, False]
    assert names(app) == ["Squares", "All answers"]


def test_text_that_is_corrected_on_a_click_is_corrected_in_the_whole_step(app):
    app.run("figures.show.text")
    words = app.setting("Words")
    write_text(app.editor, words, "- one\n- tow")
    app.editor.set_writing(None)
    app.run("clicker.next", SQUARES, "click.add")
    write_text(app.editor, words, "- one\n- two")
    app.editor.set_writing(None)
    app.run(MEAN, "click.add")
    assert set(given(app, lambda app: words.get(app.scene))) == {"- one\n- two"}


def test_a_new_step_leaves_the_clicks_behind_and_goes_on_keeping_the_points(app):
    app.run("step.add")
    editing.keep_points(app.lesson, True)
    app.editor.play("collapse")
    app.run("click.add", "step.add")
    assert (app.lesson.state.step.clicks, app.lesson.state.step.keep_points) == ((), True)


def test_what_came_before_the_title_is_the_step_s_own(app):
    app.run(MEAN)
    editing.reword(app.lesson, "title", "Squares")
    app.run(SQUARES, "click.add")
    assert given(app) == ["f", "sf"] and app.title == "Squares"


def test_only_the_last_change(app):
    app.run(MEAN, SQUARES, "click.add-last")
    assert given(app) == ["f", "sf"]


def test_a_caption_on_a_click_never_moves_the_figure(app):
    type_caption(app, "Why?")
    type_caption(app, "Because.\nOn two lines.")
    app.run("click.add", SQUARES, "click.add")
    assert given(app, lambda app: app.caption) == ["Why?", *["Because.\nOn two lines."] * 2]
    assert len(set(given(app, lambda app: app.panels["data"].rect))) == 1


def test_a_view_a_number_and_a_figure(app):
    app.run("view.zoom-in", "click.add")
    app.set(app.setting("Degree"), 2)
    app.run("click.add", "figures.show.residuals", "click.add")
    seen = given(app, lambda app: (app.scene.panel("data").view, app.scene.model.degree, app.scene.shown))
    assert seen[0][0] != seen[1][0] and [each[1] for each in seen] == [1, 1, 2, 2]
    assert [len(each[2]) for each in seen] == [1, 1, 1, 2]
    assert names(app) == ["View", "Degree 2", "Residuals"]


def test_an_animation_stays_through_the_next_click_and_an_empty_one_ends_it(app):
    app.editor.play("collapse")
    app.run("click.add", SQUARES, "click.add", "click.add")
    app.lesson.go(app.lesson.state.current, 0)
    playback, seen = app.editor.playback, []
    app.run("clicker.next")
    assert playback.playing
    for command_id in ["clicker.next"] * 3 + ["clicker.back"] * 3:
        app.run(command_id)
        seen.append(playback.name if playback.finished else "")
    assert seen == ["collapse", "collapse", "", "collapse", "collapse", ""]


def test_a_click_can_turn_off_what_the_animation_before_it_needed(app):
    app.editor.play("collapse")
    app.run("click.add", "layers.data.pairs", "click.add")
    scenes = app.lesson.now().shown_step.scenes
    assert [scene.panel("data").options.get("pairs", True) for scene in scenes] == [True, True, False]


def test_revealed_lines_keep_their_place_before_a_new_click(app):
    scene = showing(app.scene, ["data", "algebra"]).with_options("algebra", lines=1)
    app.open_lesson(Lesson((Step(scene),)))
    app.run("clicker.next", "clicker.next", SQUARES, "click.add")
    seen = given(app, lambda app: (app.scene.panel("algebra").options["lines"], layers(app)))
    assert seen == [(1, "fm"), (2, "fm"), (3, "fm"), (3, "sfm")]
    app.run(*["clicker.next"] * 3)
    assert clicker.coming(app.lesson) == "shows the next line"


def test_moving_removing_and_merging(app):
    app.run(SQUARES, "click.add", MEAN, "click.add", FIT, "click.add", "click.move-earlier")
    assert app.editor.clicks_made == 2 and given(app) == ["fm", "sfm", "sm", "s"]
    app.run("clicker.next", "click.remove")
    assert given(app) == ["fm", "m", ""]
    app.run("clicker.next", "click.merge")
    assert given(app) == ["m", ""]
    app.run("edit.undo", "edit.undo", "edit.undo")
    assert app.editor.clicks_made == 3 and given(app) == ["fm", "sfm", "sf", "s"]


def test_an_edit_goes_into_the_click_on_show_and_shows_in_later_ones(app):
    app.run(SQUARES, "click.add", FIT, "click.add", "clicker.back", MEAN)
    assert given(app) == ["fm", "sf", "s"]
    app.run("edit.undo")
    assert app.editor.clicks_made == 1 and given(app) == ["fm", "sfm", "sm"]


def test_a_dragged_point_belongs_to_the_step_until_it_is_made_a_click(app):
    before = heights(app.scene)
    app.run(SQUARES, "click.add")
    app.drag_a_point()
    after = heights(app.scene)
    assert heights(app.lesson.edited.steps[0].scene) == after != before
    app.run("click.add")
    assert given(app, lambda app: heights(app.scene)) == [before, before, after]


def three_columns():
    values = {"x": [1, 2, 3, 5, 6, 8], "y": [2, 1, 4, 4, 7, 7], "z": [3, 1, 4, 1, 5, 9]}
    return Data(Table(tuple(Column(name, np.array(each, float)) for name, each in values.items())))


@pytest.mark.parametrize("change", ["log", "weights"])
def test_a_click_that_adds_a_predictor_outlasts_a_change_to_the_step_s_model(app, change):
    app.open_lesson(Lesson((Step(showing(Scene(three_columns()), ["data"])),)))
    app.editor.edit("Tick z", lambda scene: with_predictor(scene, 2, True))
    app.run("click.add", "clicker.back")
    if change == "log":
        app.run("data.log-y")
    else:
        app.editor.edit("Weights", lambda scene: with_weights(scene, EQUAL_WEIGHTS))

    def model(app):
        return app.scene.data.x_names, app.scene.data.y_name, app.rows.weights is not None

    rest = ("ln(y)", False) if change == "log" else ("y", True)
    assert given(app, model) == [(("x",), *rest), (("x", "z"), *rest)] and names(app) == ["z"]


def test_a_click_that_adds_and_moves_points_outlasts_a_log_in_the_step(app):
    app.editor.edit("Move", lambda scene: edits.move_point(scene, 0, 1, 5))
    add_outlier(app)
    start, end = given(app, lambda app: heights(app.scene))
    app.run("data.log-y")
    assert given(app, lambda app: heights(app.scene)) == [np.log(each).tolist() for each in (start, end)]


# Giving them


def test_clicks_apply_to_the_points_as_the_class_left_them(app):
    app.run(SQUARES, "click.add")
    add_outlier(app)
    planned = app.lesson.edited
    app.run("clicker.back", "clicker.back", "present.start")
    app.drag_a_point()
    app.editor.edit("Add point", lambda scene: edits.add_point(scene, [7], 3))
    own = heights(app.scene)
    assert given(app, lambda app: heights(app.scene)) == [own, own, [*own, 9]]
    assert app.lesson.edited == planned


def test_the_next_step_keeps_a_point_that_a_click_added_and_the_class_moved(app):
    add_outlier(app)
    app.run("step.add")
    editing.keep_points(app.lesson, True)
    app.run("step.first", "present.start", "clicker.next")
    app.drag_a_point(6)
    left = heights(app.scene)
    assert len(left) == 7 and left[6] != 9
    app.run("clicker.next")
    assert (app.lesson.state.index, heights(app.scene)) == (1, left)
    app.run("clicker.back")
    assert (app.lesson.state.index, heights(app.scene)) == (0, left)
    app.run("clicker.back")
    assert heights(app.scene) == left[:6]


def test_a_point_that_the_class_added_outlasts_one_that_a_click_did(app):
    add_outlier(app)
    app.run("present.start")
    app.editor.edit("Add point", lambda scene: edits.add_point(scene, [7], 3))
    app.run("clicker.back")
    assert heights(app.scene)[6:] == [3]
    app.run("clicker.next")
    assert heights(app.scene)[6:] == [3, 9]


@pytest.mark.parametrize("reopened", [False, True])
def test_a_click_takes_the_log_of_the_class_s_points(app, reopened):
    app.run("data.log-y", "click.add", "clicker.back")
    if reopened:
        app.open_lesson(loads(dumps(trimmed(app.lesson.edited, app.lesson.extras))))
    app.run("present.start")
    app.drag_a_point()
    own = heights(app.scene)
    app.run("clicker.next")
    assert heights(app.scene) == pytest.approx(np.log(own))
    app.drag_a_point(4)
    logs = heights(app.scene)
    app.run("clicker.back")
    assert heights(app.scene) == pytest.approx(np.exp(logs)) != own


def test_undo_in_class_takes_back_the_drag_and_leaves_the_clicks_and_lines(app):
    scene = showing(app.scene, ["data", "algebra"]).with_options("algebra", lines=1)
    app.open_lesson(Lesson((Step(scene),)))
    app.run(SQUARES, "click.add", MEAN, "click.add", "clicker.back", "present.start")
    before = heights(app.scene)
    app.drag_a_point()
    after = heights(app.scene)
    app.run("clicker.next", "clicker.next", "clicker.next")
    for command_id, wanted in (("edit.undo", before), ("edit.redo", after)):
        app.run(command_id)
        lines = app.scene.panel("algebra").options["lines"]
        assert (heights(app.scene), app.editor.clicks_made, layers(app), lines) == (wanted, 2, "sf", 3)


def test_going_back_a_step_arrives_at_its_last_click(app):
    app.run(SQUARES, "click.add", FIT, "click.add", "step.add", "present.start", "clicker.back")
    assert (app.lesson.state.index, app.editor.clicks_made, layers(app)) == (0, 2, "sm")


def test_what_is_kept_from_the_class_leaves_the_clicks_to_the_clicker(app):
    app.run(SQUARES, "click.add", "present.start", MEAN, "present.stop", "step.keep-changes")
    assert given(app) == ["f", "sf"]


def test_kept_ink_waits_for_its_click_and_a_click_s_point_keeps_its_new_place(app):
    add_outlier(app)
    app.run("present.start")
    app.drag_a_point(6)
    app.editor.edit("Draw", lambda scene: replace(scene, ink=(InkStroke(((0.1, 0.2), (0.3, 0.4))),)))
    left = heights(app.scene)
    app.run("present.stop", "step.keep-changes")
    assert given(app, lambda app: (heights(app.scene), len(app.scene.ink))) == [(left[:6], 0), (left, 1)]
    assert not app.lesson.improvising and left[6] != 9


# At random


def pictured(scene):
    """What a scene shows, whatever the ids of its rows."""
    rows = rows_of(scene.data)
    panels = [content(replace(scene.panel(name), view=None, framing={})) for name in scene.shown]
    return rows.x.tolist(), rows.y.tolist(), scene.model, panels


@pytest.mark.parametrize("seed", range(6))
def test_the_window_the_clicker_the_file_and_the_export_agree(app, seed):
    chance, lesson, start = random.Random(seed), app.lesson, undoable_state(app.lesson)
    command_ids = [
        *("click.add", "click.add", "click.add-last", "click.remove", "click.merge", "click.move-earlier"),
        *("clicker.next", "clicker.back", "edit.undo", "edit.redo", SQUARES, FIT, MEAN, "view.zoom-out"),
        *("points.add", "select.next", "nudge.up", "points.remove", "data.standardise-y", "data.exclude"),
        *("figures.show.residuals", "play.toggle", "play.stop", "caption"),
    ]
    trail = []
    app.history.clear()
    for turn in range(70):
        trail.append(command_id := chance.choice(command_ids))
        made = app.editor.clicks_made
        if command_id == FIT and made and lesson.state.step.clicks[made - 1].animation:
            app.run(FIT, "click.add-last")  # Or the click's own animation would turn it on again.
        elif command_id == "caption":
            type_caption(app, f"{turn}.")
        elif app.is_enabled(command_id):
            app.run(command_id)
        check_frame(app)
        step, made = lesson.now().shown_step, app.editor.clicks_made
        assert pictured(app.editor.editable) == pictured(step.scenes[made]), " ".join(trail)
        assert app.caption == step.captions[made] or "standardise" in " ".join(trail), trail

    edited = lesson.edited
    assert dumps(loads(dumps(edited))) == dumps(edited)
    reopened = loads(dumps(trimmed(edited, lesson.extras)))
    wanted = [pictured(scene) for scene in lesson.now().shown_step.scenes]
    assert [pictured(slide.scene) for slide in slides_of(reopened, clicks=True)] == wanted
    while app.is_enabled("edit.undo"):
        app.run("edit.undo")
    assert_same_state(undoable_state(lesson), start, "undo")
