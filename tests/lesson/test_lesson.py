from dataclasses import replace

from hatspace.lesson.edits import remove_points
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Line
from support.lessons import sample_lesson


def test_a_step_can_keep_the_points_of_the_one_before():
    lesson = sample_lesson()
    scenes = lesson.scenes()
    assert scenes[2] == replace(lesson.steps[2].scene, data=scenes[1].data)
    assert scenes[3] is lesson.steps[3].scene
    assert lesson.steps[2].scene_after(None) is lesson.steps[2].scene


def test_what_does_not_suit_the_kept_points_is_dropped():
    first, *_, other = sample_lesson().scenes()
    step = Step(replace(first, selection=(1, 6)).with_model(guess=Line(1, 0)), keep_points=True)
    assert step.scene_after(remove_points(first, [6]).data).selection == (1,)
    moved = step.scene_after(other.data)
    assert (moved.panel("data").view, moved.model.guess, moved.selection) == (None, None, ())
