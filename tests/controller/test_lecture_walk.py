"""Whatever lecture is made, it reopens and is recovered as it stood, and its file gives nothing else away."""

import os
from dataclasses import replace

import pytest

from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.extras import Extras
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.storage.recovery import RecoveryState, read_recovery, write_recovery
from hatspace.storage.trimming import extras_in, trimmed
from support.driver import ControllerDriver
from support.invariants import assert_same_state, check_frame, undoable_state
from support.lecture_walk import seen, walk


def assert_same_pictures(found, wanted, what):
    assert len(found) == len(wanted), what
    for one, other in zip(found, wanted, strict=True):
        assert_same_state(seen(one), seen(other), f"{what} step {other.number}")


def check_saving(app, path):
    lesson = app.lesson.to_save
    save_lesson(trimmed(lesson, Extras()), path)
    reopened = open_lesson(path)
    assert (reopened.notation, reopened.step_numbers) == (lesson.notation, lesson.step_numbers)
    assert_same_pictures(slides_of(reopened, clicks=True), slides_of(lesson, clicks=True), "reopening")
    assert "private" not in path.read_text(encoding="utf-8")
    save_lesson(trimmed(reopened, extras_in(reopened)), path)
    assert_same_pictures(slides_of(open_lesson(path)), slides_of(reopened), "saving again")


def check_recovery(app, path):
    state, snapshots = app.lesson.now(), app.lesson.snapshots
    write_recovery(RecoveryState(state, replace(app.lesson.edited, steps=()), None, snapshots), path)
    recovered = read_recovery(path)

    def slides(state):
        steps = [replace(state, current=each).scene() for each in state.ids] or [state.scene()]
        return [replace(app.editor.slide(), scene=each, animation="", progress=None) for each in steps]

    assert_same_pictures(slides(recovered.lesson_state), slides(state), "recovery of")
    assert_same_pictures(recovered.snapshots, snapshots, "recovery of the snapshot of")


def check_clicker(app):
    """Given by clicker alone, the lesson shows the pages of its export, and the back key returns to each."""
    lesson, hall = app.lesson.to_save, ControllerDriver()
    hall.open_lesson(lesson)
    hall.run("present.start")
    pages = slides_of(lesson, clicks=True)
    for key, wanted in (("clicker.next", pages), ("clicker.back", pages[::-1])):
        for press, page in enumerate(wanted):
            hall.run(*[key] * (press > 0))
            found = replace(page, scene=hall.scene)
            assert_same_state(seen(found), seen(page), f"{key} to step {page.number}")
    hall.close()


@pytest.mark.parametrize("seed", range(int(os.environ.get("HATSPACE_LECTURE_SEEDS", "4"))))
def test_a_lecture_survives_saving_recovery_and_undo(app, tmp_path, seed):
    app.run("figures.only.data", "step.add")
    app.history.clear()
    start, trail = undoable_state(app.lesson), []
    try:
        for what in walk(app, seed, 45):
            trail.append(what)
            check_frame(app)
        check_recovery(app, tmp_path / "recovery.hatspace")
        check_saving(app, tmp_path / "lecture.hatspace")
        check_clicker(app)
        app.controller.run("present.stop")
        end, steps = undoable_state(app.lesson), len(app.history.done)
        for command_id, wanted in (("edit.undo", start), ("edit.redo", end)):
            for _ in range(steps):
                app.controller.run(command_id)
            assert_same_state(undoable_state(app.lesson), wanted, command_id)
    except Exception as error:
        error.add_note("after " + ", ".join(trail))
        raise
