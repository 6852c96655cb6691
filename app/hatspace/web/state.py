"""The parts of the state that a page is sent, as `host` describes them."""

from typing import Any

from hatspace.controller.controller import Controller
from hatspace.controller.lesson.clicker import coming
from hatspace.controller.scene.editor import SceneEditor
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import Composition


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


def place_of(controller: Controller) -> dict[str, Any]:
    """Where the lesson stands."""
    editor, lesson, state = controller.editor, controller.lesson, controller.lesson.state
    title, caption = map(spoken_words, map(controller.display.notation.words, controller.captions.words))
    return {
        "step": state.index,
        "steps": len(state.steps),
        "click": editor.clicks_made,
        "clicks": len(state.step.clicks) if state.step else 0,
        "hasNext": bool(state.neighbour(1) or editor.playback.playing or coming(lesson)),
        "hasBack": bool(state.neighbour(-1) or editor.reveals or editor.playback.animation),
        "title": title,
        "caption": caption,
        "changed": lesson.improvising,
        "theme": controller.display.theme.name,
    }
