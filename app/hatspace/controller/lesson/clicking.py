"""One of a step's own clicks, made on the scene on show."""

from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.controller.signal import Signal
from hatspace.figures.clicks import changes_of
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Scene


def make_click(
    editor: SceneEditor, step: Step, playing: bool, leaving: Signal[[Slide]] | None = None
) -> None:
    """Makes the next click. `leaving` is told of the slide that is coming, if a glide may not get there."""
    made, playback, old = editor.clicks_made, editor.playback, editor.scene
    change = changes_of(step)[made]
    name = change.click.animation

    def make(scene: Scene) -> Scene:
        new = change.made_on(scene)
        stays = not name and change.animation_after(scene, new, playback.name)
        if leaving and not stays:
            leaving.emit(slide_at(step, made + 1, new))
        return new

    only_plays = name and change.click.scene == change.before and not editor.gliding
    editor.reveal(make, 0 if only_plays else GLIDE, name, is_click=True)
    if not (animation := change.animation_after(old, editor.scene, playback.name)):
        playback.stop()
    elif name:
        playback.show(animation, 0.0 if playing else 1.0, playing)


def slide_at(step: Step, clicks: int, scene: Scene) -> Slide:
    """A scene with the words that the step has after so many clicks."""
    captions = step.captions
    return Slide(scene, step.title, captions[min(clicks, len(step.clicks))], other_captions=captions)
