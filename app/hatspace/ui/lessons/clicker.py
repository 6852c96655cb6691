"""Next and back: the step's animation, then its lines one by one, then the next step."""

from hatspace.figures.base import Animation
from hatspace.figures.scenes import advanced, animations_of, refit_views
from hatspace.ui.lessons.open_lesson import OpenLesson
from hatspace.ui.stage import GLIDE

_MOST_LINES = 200


def forward(lessons: OpenLesson) -> bool:
    """False at the end of the lesson."""
    stage, playback, step = lessons.stage, lessons.stage.playback, lessons.lecture.step
    stage.end_gesture()
    if playback.animation and not stage.has_played(playback.name):
        # Started by Space, it has been seen all the same.
        stage.reveal(lambda scene: scene, 0, playback.name)
    if playback.animation and not playback.finished:
        playback.show(playback.animation, 1.0, playing=False)
    elif animation := _due(lessons):
        _play(lessons, animation, playing=True)
    elif _reveal(lessons):
        pass
    elif step is None:
        _turn_animation(lessons, 1)
    elif place := lessons.lecture.neighbour(1):
        lessons.go(place)
    else:
        return False
    return True


def back(lessons: OpenLesson) -> None:
    stage, playback = lessons.stage, lessons.stage.playback
    stage.end_gesture()
    if playback.animation and not stage.has_played(playback.name):
        playback.stop()
    elif stage.clicks and (lessons.lecture.step or not stage.clicks[-1].animation):
        stage.take_back_click()
    elif stage.clicks:
        _turn_animation(lessons, -1)
    elif place := lessons.lecture.neighbour(-1):
        lessons.go(place)
        _click_through(lessons)
    elif not lessons.lecture.step and (scene := advanced(stage.scene, -1)):
        stage.look(lambda _: scene, GLIDE)


def coming(lessons: OpenLesson) -> str:
    """What the next press does on this step, for the lecturer; nothing if it moves on."""
    if animation := _due(lessons):
        return f"plays “{animation.title}”"
    return "shows the next line" if advanced(lessons.stage.scene, 1) else ""


def _due(lessons: OpenLesson) -> Animation | None:
    step = lessons.lecture.step
    if not step or not step.animation or lessons.stage.has_played(step.animation):
        return None
    return animations_of(lessons.stage.scene).get(step.animation)


def _play(lessons: OpenLesson, animation: Animation, playing: bool) -> None:
    stage = lessons.stage
    stage.reveal(
        lambda scene: refit_views(animation.prepare(scene)), GLIDE if stage.gliding else 0, animation.name
    )
    stage.playback.show(animation, 0.0 if playing else 1.0, playing)


def _reveal(lessons: OpenLesson) -> bool:
    if after := advanced(lessons.stage.scene, 1):
        lessons.stage.reveal(lambda _: after, GLIDE)
    return after is not None


def _click_through(lessons: OpenLesson) -> None:
    """A step that is reached backwards stands as it was left going forwards."""
    if animation := _due(lessons):
        _play(lessons, animation, playing=False)
    while len(lessons.stage.clicks) < _MOST_LINES and _reveal(lessons):
        pass


def _turn_animation(lessons: OpenLesson, by: int) -> None:
    """With no lesson, each animation plays in turn on the lecturer's scene, and then that comes back."""
    stage = lessons.stage
    last = stage.clicks[-1].animation if stage.clicks else ""
    if last:
        stage.take_back_click()
    offered = animations_of(stage.scene)
    names = ["", *offered, ""]
    if name := names[(names.index(last) if last in names else 0) + by]:
        _play(lessons, offered[name], playing=by > 0)
