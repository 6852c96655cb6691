import json
from dataclasses import replace
from pathlib import Path

import pytest

from hatspace.controller.lesson.state import LessonState
from hatspace.errors import InputError
from hatspace.figures.slide import Slide
from hatspace.lesson.edits import add_point
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import LessonFile, open_lesson, save_lesson
from hatspace.storage.recovery import RecoveryState, read_recovery, write_recovery
from support.lessons import text_scene

SCENE = opening_scene()
STATE = RecoveryState(
    LessonState().followed_by(Step(SCENE, "One"), Step(SCENE, "Two")).improvising(add_point(SCENE, [1], 2)),
    Lesson(title="Week 1", summary="Lines"),
    LessonFile(Path("not Unicode \udcff 100%.hatspace"), "ab12"),
    [Slide(SCENE, "Kept", animation="projection", progress=0.25)],
)


def test_the_state_comes_back(tmp_path):
    write_recovery(STATE, path := tmp_path / "a.hatspace")
    state = read_recovery(path)
    assert (state.saved, state.file, state.snapshots[0].progress) == (STATE.saved, STATE.file, 0.25)
    assert len(state.lesson_state.scene().data.points()) == 8
    assert len(state.lesson_state.as_planned().scene().data.points()) == 7
    assert STATE.holds_same_as(replace(STATE)) and not STATE.holds_same_as(replace(STATE, snapshots=[]))


def test_with_nothing_to_recover_the_file_goes(tmp_path):
    write_recovery(STATE, path := tmp_path / "a.hatspace")
    write_recovery(RecoveryState(None, Lesson(), None, []), path)
    assert not path.exists()


def test_saved_as_a_lesson_it_names_no_path(tmp_path):
    write_recovery(STATE, path := tmp_path / "a.hatspace")
    save_lesson(open_lesson(path), path)
    assert "Unicode" not in path.read_text("utf-8")
    with pytest.raises(InputError, match="damaged"):
        read_recovery(path)


@pytest.mark.parametrize(
    "change", [{"steps": 3}, {"current": 2}, {"improvised": [[5, True]]}, {"snapshots": []}]
)
def test_an_index_that_does_not_fit_the_steps_is_refused(tmp_path, change):
    write_recovery(STATE, path := tmp_path / "a.hatspace")
    record = json.loads(path.read_text("utf-8"))
    record["recovery"] |= change
    path.write_text(json.dumps(record))
    with pytest.raises(InputError, match="damaged"):
        read_recovery(path)


@pytest.mark.parametrize("after_the_click", [False, True])
def test_points_that_the_class_left_reach_the_next_step(tmp_path, after_the_click):
    words = text_scene("Words")
    moved = add_point(words, [1], 2)
    state = LessonState().followed_by(
        Step(words, clicks=(Click(words, "Now"),)), Step(SCENE, keep_points=True)
    )
    state = state.improvising(words, moved.data) if after_the_click else state.improvising(moved)
    write_recovery(RecoveryState(state, Lesson(), None, []), path := tmp_path / "a.hatspace")
    recovered = read_recovery(path)
    assert len(recovered.lesson_state.scene_at(recovered.lesson_state.ids[1]).data.points()) == 8
    assert not recovered.extras
