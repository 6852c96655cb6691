"""A figure's settings as changes to the scene on show, whatever control or key asks for them."""

from typing import Any

from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.drawing.text.numbers import MINUS
from hatspace.figures.clicks import further_lines
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import advanced, settings_of, takes_text
from hatspace.figures.settings import Action, Setting, Slider, Span, Text, Value
from hatspace.lesson.scene import Scene

_POSITIONS = 200


def sections_of(scene: Scene) -> dict[tuple[str, bool], list[Setting]]:
    """The settings of the shown figures, by their heading and by whether that starts unfolded."""
    sections: dict[tuple[str, bool], list[Setting]] = {}
    for setting, figure in sorted(
        settings_of(scene).items(), key=lambda item: (bool(item[0].section), not takes_text(item[1]))
    ):
        heading = setting.section or FIGURES[figure].title
        sections.setdefault((heading, not setting.section), []).append(setting)
    return sections


def readout_of(value: float) -> str:
    """A slider's value, as it is written beside it."""
    return (f"{value:,}" if isinstance(value, int) else f"{value:.4g}").replace("-", MINUS, value < 0)


def run_action(editor: SceneEditor, action: Action) -> None:
    if action.undoable:
        editor.edit(action.title, action.run)
    else:
        editor.apply_without_undo(action.run, GLIDE)


def set_value(editor: SceneEditor, setting: Value, value: Any) -> None:
    _prepare(editor)
    editor.edit(setting.title, lambda scene: setting.set(scene, value))


def write_text(editor: SceneEditor, setting: Text, text: str) -> None:
    """Takes what has been typed so far. Typing on is one undo step."""

    def write(scene: Scene) -> Scene:
        written = setting.set(scene, text)
        # A class that has seen every item sees a new one as it is typed.
        return (
            [written, *further_lines(written)][-1]
            if editor.presenting and not advanced(scene, 1)
            else written
        )

    editor.set_writing(setting)
    editor.edit(setting.title, write, glide=0, merge=True)
    editor.changed.emit()  # also after a refusal, so that the host's editor goes back


def _prepare(editor: SceneEditor) -> None:
    """Ends what would hide the effect of a change."""
    editor.playback.stop_if_finished()
    editor.set_writing(None)


def positions_of(span: Span) -> int:
    """The last position of a slider: one for each whole number where they are few enough."""
    return max(1, round(span.high - span.low)) if span.whole and not span.log else _POSITIONS


def drag_slider(editor: SceneEditor, slider: Slider, position: int) -> None:
    """Moves a slider that is held, between the editor's `begin_gesture` and `end_gesture`."""
    _prepare(editor)
    span = slider.span_for(editor.scene)
    if editor.in_gesture:  # an undo or a change of step has not ended it
        editor.apply_without_undo(lambda scene: slider.set(scene, span.value(position / positions_of(span))))


def step_slider(editor: SceneEditor, slider: Slider, position: int) -> None:
    """Moves a slider by a key or a click, which always changes a whole number."""
    _prepare(editor)
    span, old = slider.span_for(editor.scene), slider.get(editor.scene)
    value = span.value(position / positions_of(span))
    if span.whole and value == old:
        direction = 1 if position > span.fraction(old) * positions_of(span) else -1
        value = int(min(span.high, max(span.low, old + direction)))
    editor.edit(slider.title, lambda scene: slider.set(scene, value), glide=0, merge=True)
