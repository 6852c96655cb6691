"""The overview, and a number and Enter."""

import pytest

from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene


@pytest.fixture
def jumping(app):
    app.open_lesson(Lesson((Step(opening_scene()),) * 14))
    app.run("present.start")
    return app.controller.jumping


def press(jumping, *keys, on_keypad=False):
    for key in keys:
        assert jumping.wants(key), key
        jumping.press(key, on_keypad)


def test_a_number_and_enter_jump_and_run_no_command(app, jumping):
    before = app.scene
    press(jumping, "1", "2", "Return")
    app.settle()
    assert app.lesson.state.index == 11 and app.scene == before and not app.lesson.now().improvised
    assert not any(map(jumping.wants, ("Return", "Backspace", "Esc", "0")))


def test_digits_are_commands_outside_a_presentation_and_without_a_lesson(app):
    app.run("present.start")
    assert not app.controller.jumping.wants("2")
    app.run("present.stop")
    app.open_lesson()
    assert not app.controller.jumping.wants("2")


@pytest.mark.parametrize(
    ("keys", "on_keypad", "turns"),
    [(["2"], False, True), (["2"], True, False), (["1", "2"], False, False), (["2", "Esc"], False, False)],
)
def test_only_a_lone_digit_of_the_top_row_is_still_its_command(app, jumping, keys, on_keypad, turns):
    before = app.scene
    press(jumping, *keys, on_keypad=on_keypad)
    assert app.scene == before
    jumping.time_out()
    app.settle()
    assert (app.scene != before, app.lesson.state.index, jumping.digits) == (turns, 0, None)


def test_backspace_corrects_and_one_too_many_is_harmless(app, jumping):
    press(jumping, "9", "9", "Backspace", "Backspace", "Backspace", "1", "0", "Enter")
    assert app.lesson.state.index == 9


def test_a_number_out_of_range_says_so(app, jumping):
    press(jumping, "1", "5", "Return")
    assert app.lesson.state.index == 0
    assert app.messages["announcement"] == ["There is no step 15; the last is 14."]


def test_arrows_and_a_clicker_move_the_mark_and_leave_the_slide(app, jumping):
    app.run("present.blank", "step.overview")
    jumping.set_columns(4)
    marks = []
    for key in ("Up", "Left", "Right", "Down", "PgDown", "Down", "Down", "Down", "PgUp", "G", "Home", "7"):
        press(jumping, key)
        marks.append(jumping.marked)
    assert marks == [0, 0, 1, 5, 6, 10, 13, 13, 12, 12, 0, 6] and app.lesson.state.index == 0
    press(jumping, ".")
    assert (app.lesson.state.index, jumping.overview, app.controller.presentation.blanked) == (
        6,
        False,
        False,
    )


def test_it_closes_with_the_presentation_and_with_the_last_step(app, jumping):
    app.run("step.overview", "present.stop")
    assert not jumping.overview
    app.open_lesson(Lesson((Step(opening_scene()),)))
    app.run("step.overview", "step.delete")
    assert not jumping.overview and not app.is_enabled("step.overview")


@pytest.mark.parametrize(("digit", "step"), [("2", 12), ("0", 10), ("7", 7)])
def test_a_slow_typist_reaches_the_step_and_a_number_past_the_last_starts_afresh(app, jumping, digit, step):
    press(jumping, "1")
    jumping.time_out()
    assert not jumping.wants("Return")  # It maximises the figure that has just been turned.
    press(jumping, digit, "Return")
    assert app.lesson.state.index + 1 == step


@pytest.mark.parametrize("ending", ["time_out", "interrupt"])
def test_a_digit_that_was_a_command_is_forgotten_after_a_wait_or_another_key(app, jumping, ending):
    press(jumping, "1")
    jumping.time_out()
    assert jumping.patience
    getattr(jumping, ending)()
    press(jumping, "2", "Return")
    assert app.lesson.state.index + 1 == 2
