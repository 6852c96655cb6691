"""The pen, the highlighter and the eraser on one screen. Positions are in layout units of its page."""

import math
from dataclasses import replace

import numpy as np

from hatspace.controller.display.display import Display
from hatspace.controller.scene.editor import SceneEditor
from hatspace.drawing.annotations.ink import pinned
from hatspace.drawing.annotations.layer import Annotations
from hatspace.drawing.annotations.smoothing import smoothed, thinned
from hatspace.drawing.geometry import Point
from hatspace.errors import InputError
from hatspace.figures.scenes import is_on_data
from hatspace.lesson.annotations import MAX_STROKES, InkColour, InkStroke
from hatspace.lesson.scene import Scene

ERASER_RADIUS = 14.0
_LEAST_STEP = 4.0
"""A pointer that has moved less is still where it was, so that a shaky tap is a dot."""


class Pen:
    """The stroke under way. It is a draft until it ends, so that no figure is drawn again for it."""

    def __init__(self, editor: SceneEditor, display: Display) -> None:
        self._editor, self._display = editor, display
        self._style = InkStroke(())
        self._places: list[Point] = []

    @property
    def is_down(self) -> bool:
        return bool(self._places)

    def begin(self, at: Point, page: Annotations, colour: InkColour, highlighter: bool) -> None:
        self._style, self._places = InkStroke((), colour=colour, highlighter=highlighter), []
        self.move(at, page)

    def move(self, at: Point, page: Annotations) -> None:
        whole = page.pictures[""].regions[""]
        at = whole.rect.nearest(at)
        if not self._places or math.dist(at, self._places[-1]) >= _LEAST_STEP:
            self._places.append(at)
            points = whole.from_page(smoothed(np.array(self._places))).tolist()
            draft = replace(self._style, points=tuple(map(tuple, points)))
            self._display.set_draft(self, lambda scene: replace(scene, ink=(*scene.ink, draft)))

    def finish(self, page: Annotations) -> None:
        places = self._places
        self.cancel()
        if places:
            stroke = pinned(self._style, thinned(smoothed(np.array(places))), page.pictures)
            title = "Highlight" if stroke.highlighter else "Draw"
            self._editor.edit(title, lambda scene: _with_stroke(scene, stroke), glide=0, refit=False)

    def cancel(self) -> None:
        self._places = []
        self._display.set_draft(self, None)


def _with_stroke(scene: Scene, stroke: InkStroke) -> Scene:
    if len(scene.ink) >= MAX_STROKES:
        raise InputError(f"a slide can have at most {MAX_STROKES:,} strokes of ink; erase some")
    on_data = any(is_on_data(scene, each.figure) for each in stroke.ends or (stroke,))
    return replace(scene, ink=(*scene.ink, replace(stroke, on_data=on_data)))


def erase(editor: SceneEditor, page: Annotations, start: Point, end: Point) -> bool:
    """Removes the strokes that the eraser meets between two places, and says whether there were any."""
    places = np.linspace(start, end, 1 + math.ceil(math.dist(start, end) / ERASER_RADIUS))
    met = [each.stroke for each in page.strokes if each.is_near(places, ERASER_RADIUS)]

    def without(scene: Scene) -> Scene:
        return replace(scene, ink=tuple(stroke for stroke in scene.ink if stroke not in met))

    if met:
        editor.edit("Erase", without, glide=0, merge=True, refit=False)
    return bool(met)
