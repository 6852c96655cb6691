"""Next and back: the step's animation, then its lines one by one, then the next step."""

from hatspace.figures.kit.figure import Animation
from hatspace.figures.scenes import advanced, animations_of, settled
from hatspace.ui.lessons.clicks import Click
from hatspace.ui.lessons.open_lesson import OpenLesson
from hatspace.ui.stage import GLIDE

_MOST_LINES = 200


def forward(lessons: OpenLesson) -> bool:
    """False at the end of the lesson."""
    stage, playback, step = lessons.stage, lessons.stage.playback, lessons.lecture.step
    stage.end_gesture()
    if (
        playback.animation
        and not _clicked(lessons, playback.name)
        and (not step or step.animation == playback.name)
    ):
        # Started by Space, it has been seen all the same.
        lessons.clicks.append(Click(stage.scene, stage.scene, playback.name))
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
    if playback.animation and not _clicked(lessons, playback.name):
        playback.stop()
    elif lessons.clicks and (lessons.lecture.step or not lessons.clicks[-1].animation):
        _take_back(lessons)
    elif lessons.clicks:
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


def _clicked(lessons: OpenLesson, name: str) -> bool:
    return any(click.animation == name for click in lessons.clicks)


def _due(lessons: OpenLesson) -> Animation | None:
    step = lessons.lecture.step
    if not step or not step.animation or _clicked(lessons, step.animation):
        return None
    return animations_of(lessons.stage.scene).get(step.animation)


def _play(lessons: OpenLesson, animation: Animation, playing: bool) -> None:
    stage, before = lessons.stage, lessons.stage.scene
    stage.look(lambda scene: settled(animation.prepare(scene)), GLIDE if stage.gliding else 0)
    lessons.clicks.append(Click(before, stage.scene, animation.name))
    stage.playback.show(animation, 0.0 if playing else 1.0, playing)


def _reveal(lessons: OpenLesson) -> bool:
    stage, before = lessons.stage, lessons.stage.scene
    if after := advanced(before, 1):
        stage.look(lambda _: after, GLIDE)
        lessons.clicks.append(Click(before, stage.scene))
    return after is not None


def _take_back(lessons: OpenLesson) -> None:
    click = lessons.clicks.pop()
    if click.animation:
        lessons.stage.playback.stop()
    lessons.stage.look(click.taken_back, GLIDE / 2)


def _click_through(lessons: OpenLesson) -> None:
    """A step that is reached backwards stands as it was left going forwards."""
    if animation := _due(lessons):
        _play(lessons, animation, playing=False)
    while len(lessons.clicks) < _MOST_LINES and _reveal(lessons):
        pass


def _turn_animation(lessons: OpenLesson, by: int) -> None:
    """With no lesson, each animation plays in turn on the lecturer's scene, and then that comes back."""
    last = lessons.clicks[-1].animation if lessons.clicks else ""
    if last:
        _take_back(lessons)
    offered = animations_of(lessons.stage.scene)
    names = ["", *offered, ""]
    if name := names[(names.index(last) if last in names else 0) + by]:
        _play(lessons, offered[name], playing=by > 0)
