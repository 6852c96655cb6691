"""Next and back: the step's clicks, then its further lines one by one, then the next step."""

from hatspace.controller.lesson.click_names import name_of
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.figures.clicks import ClickChange, changes_of, further_lines
from hatspace.figures.scenes import advanced, animations_of, refit_views


def forward(lesson: OpenLesson) -> bool:
    """Makes the next press. False at the end of the lesson."""
    editor, playback = lesson.editor, lesson.editor.playback
    editor.end_gesture()
    if playback.animation and not editor.has_played(playback.name):
        # Started by Space, it has been seen all the same.
        editor.reveal(lambda scene: scene, 0, playback.name)
    if _was_played_by_hand(lesson):
        lesson.count_as_click()
    if playback.animation and not playback.finished:
        playback.show(playback.animation, 1.0, playing=False)
    elif _due(lesson):
        lesson.click(playing=True)
    elif line := advanced(editor.scene, 1):
        editor.reveal_line(line)
    elif lesson.state.step is None:
        _turn_animation(editor, 1)
    elif step_id := lesson.state.neighbour(1):
        lesson.go(step_id)
    else:
        return False
    return True


def back(lesson: OpenLesson) -> None:
    """Takes back the last press, or goes to the end of the step before."""
    editor, playback = lesson.editor, lesson.editor.playback
    editor.end_gesture()
    while (since := editor.since_click) and not (since[-1].animation or advanced(since[-1].before, 1)):
        editor.take_back_reveal()  # Its line has since been deleted, so no press is spent on it.
    if playback.animation and not editor.has_played(playback.name):
        playback.stop()
    elif editor.reveals and (lesson.state.step or not editor.reveals[-1].animation):
        lesson.take_back()
    elif editor.reveals:
        _turn_animation(editor, -1)
    elif step_id := lesson.state.neighbour(-1):
        lesson.go(step_id, len(lesson.state.steps[step_id].clicks))
        for line in further_lines(editor.scene):
            editor.reveal_line(line)
    elif not lesson.state.step and (scene := advanced(editor.scene, -1)):
        editor.apply_without_undo(lambda _: scene, GLIDE)


def coming(lesson: OpenLesson) -> str:
    """What the next press does on this step, for the lecturer; nothing if it moves on."""
    made = lesson.editor.clicks_made + _was_played_by_hand(lesson)
    if (step := lesson.state.step) and made < len(step.clicks):
        return f"click, {made + 1} of {len(step.clicks)}: {name_of(changes_of(step)[made])}"
    return "shows the next line" if advanced(lesson.editor.scene, 1) else ""


def _due(lesson: OpenLesson) -> ClickChange | None:
    """The step's next click, if it has one."""
    step, made = lesson.state.step, lesson.editor.clicks_made
    return changes_of(step)[made] if step and made < len(step.clicks) else None


def _was_played_by_hand(lesson: OpenLesson) -> bool:
    """Whether all that the next click would do is to play what Space has just played."""
    due, since = _due(lesson), lesson.editor.since_click
    if not due or not since or not due.click.animation or due.click.caption is not None:
        return False
    return since[-1].animation == due.click.animation and due.made_on(since[-1].before) == since[-1].after


def _turn_animation(editor: SceneEditor, by: int) -> None:
    """Plays the next or the previous animation, where there is no lesson. After the last comes none."""
    last = editor.reveals[-1].animation if editor.reveals else ""
    if last:
        editor.take_back_reveal()
    offered = animations_of(editor.scene)
    names = ["", *offered, ""]
    if name := names[(names.index(last) if last in names else 0) + by]:
        animation, playing = offered[name], by > 0
        editor.reveal(lambda scene: refit_views(animation.prepare(scene)), GLIDE * editor.gliding, name)
        editor.playback.show(animation, 0.0 if playing else 1.0, playing)
