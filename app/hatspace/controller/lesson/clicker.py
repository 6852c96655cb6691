"""Next and back: the step's animation, then its lines one by one, then the next step."""

from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.figures.base import Animation
from hatspace.figures.scenes import advanced, animations_of, refit_views
from hatspace.figures.slide import further_lines
from hatspace.lesson.scene import Scene


def forward(lesson: OpenLesson) -> bool:
    """Makes the next click. False at the end of the lesson."""
    editor, playback = lesson.editor, lesson.editor.playback
    editor.end_gesture()
    if playback.animation and not editor.has_played(playback.name):
        # Started by Space, it has been seen all the same.
        editor.reveal(lambda scene: scene, 0, playback.name)
    if playback.animation and not playback.finished:
        playback.show(playback.animation, 1.0, playing=False)
    elif animation := _due(lesson):
        _play(editor, animation, playing=True)
    elif line := advanced(editor.scene, 1):
        _reveal(editor, line)
    elif lesson.state.step is None:
        _turn_animation(editor, 1)
    elif step_id := lesson.state.neighbour(1):
        lesson.go(step_id)
    else:
        return False
    return True


def back(lesson: OpenLesson) -> None:
    """Takes back the last click, or goes to the end of the step before."""
    editor, playback = lesson.editor, lesson.editor.playback
    editor.end_gesture()
    if playback.animation and not editor.has_played(playback.name):
        playback.stop()
    elif editor.clicks and (lesson.state.step or not editor.clicks[-1].animation):
        editor.take_back_click()
    elif editor.clicks:
        _turn_animation(editor, -1)
    elif step_id := lesson.state.neighbour(-1):
        lesson.go(step_id)
        if animation := _due(lesson):
            _play(editor, animation, playing=False)
        for line in further_lines(editor.scene):
            _reveal(editor, line)
    elif not lesson.state.step and (scene := advanced(editor.scene, -1)):
        editor.apply_without_undo(lambda _: scene, GLIDE)


def coming(lesson: OpenLesson) -> str:
    """What the next press does on this step, for the lecturer; nothing if it moves on."""
    if animation := _due(lesson):
        return f"plays “{animation.title}”"
    return "shows the next line" if advanced(lesson.editor.scene, 1) else ""


def _due(lesson: OpenLesson) -> Animation | None:
    """The step's animation, if it has yet to be played."""
    step = lesson.state.step
    if not step or not step.animation or lesson.editor.has_played(step.animation):
        return None
    return animations_of(lesson.editor.scene).get(step.animation)


def _play(editor: SceneEditor, animation: Animation, playing: bool) -> None:
    glide = GLIDE if editor.gliding else 0
    editor.reveal(lambda scene: refit_views(animation.prepare(scene)), glide, animation.name)
    editor.playback.show(animation, 0.0 if playing else 1.0, playing)


def _reveal(editor: SceneEditor, line: Scene) -> None:
    editor.reveal(lambda _: line, GLIDE)


def _turn_animation(editor: SceneEditor, by: int) -> None:
    """Plays the next or the previous animation, where there is no lesson. After the last comes none."""
    last = editor.clicks[-1].animation if editor.clicks else ""
    if last:
        editor.take_back_click()
    offered = animations_of(editor.scene)
    names = ["", *offered, ""]
    if name := names[(names.index(last) if last in names else 0) + by]:
        _play(editor, offered[name], playing=by > 0)
