"""The parts of the state that a page is sent, as `host` describes them."""

from typing import Any

from hatspace.controller.controller import Controller
from hatspace.controller.lesson.clicker import coming
from hatspace.controller.scene.editor import SceneEditor
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.clicks import further_lines
from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import Composition
from hatspace.lesson.lesson import Step


def playback_of(editor: SceneEditor) -> dict[str, Any] | None:
    playback, animation = editor.playback, editor.animation
    if animation is None:
        return None
    return {"name": animation.name, "progress": playback.progress, "playing": playback.playing}


def descriptions_of(slide: Composition, notation: Notation) -> dict[str, Any]:
    figures = [
        {
            "name": name,
            "title": notation.plain(FIGURES[name].title),
            "description": panel.picture.description,
            "rect": panel.rect,
        }
        for name, panel in slide.panels.items()
    ]
    return {"figures": figures, "callouts": slide.annotations.description}


def _presses_of(editor: SceneEditor, step: Step | None) -> dict[str, int]:
    """The presses of the clicker that have been made, and all that the step takes: clicks, then lines."""
    made = sum(each.is_click or not each.animation for each in editor.reveals)
    due = step.clicks[editor.clicks_made :] if step else ()
    lines = sum(1 for _ in further_lines(due[-1].scene if due else editor.scene))
    return {"pressed": made, "presses": made + len(due) + lines}


def place_of(controller: Controller) -> dict[str, Any]:
    """Where the lesson stands."""
    editor, lesson, state = controller.editor, controller.lesson, controller.lesson.state
    title, caption = map(spoken_words, map(controller.display.notation.words, controller.captions.words))
    return {
        "step": state.index,
        "steps": len(state.steps),
        "click": editor.clicks_made,
        "clicks": len(state.step.clicks) if state.step else 0,
        **_presses_of(editor, state.step),
        "hasNext": bool(state.neighbour(1) or editor.playback.playing or coming(lesson)),
        "hasBack": bool(state.neighbour(-1) or editor.reveals or editor.playback.animation),
        "title": title,
        "caption": caption,
        "changed": lesson.improvising,
        "theme": controller.display.theme.name,
    }
