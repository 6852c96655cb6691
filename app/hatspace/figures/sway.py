"""A 3D picture with its camera swayed aside, which the scene knows nothing of."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.marks import Group, Label, Mark, Segments
from hatspace.drawing.picture import Draw, DrawContext, Navigator, Picture
from hatspace.lesson.scene import Camera, Scene
from hatspace.maths.arrays import Floats

LabelTracks = tuple[tuple[Label | Segments, Floats], ...]
"""Each label and leader line of the picture at rest, and how far it moves for one degree of sway."""

_TRIAL = 0.01
_FASTEST = 200.0
"""Layout units for one degree. A label that seems faster has changed its spot."""
_MARGIN = 4.0


def turned(scene: Scene, figure: str, degrees: float) -> Scene:
    camera = scene.panel(figure).view
    if not isinstance(camera, Camera):
        return scene
    return scene.with_view(figure, replace(camera, azimuth=camera.azimuth + degrees))


def swayed_picture(
    draw: Draw, figure: str, scene: Scene, context: DrawContext, tracks: LabelTracks | None
) -> Picture:
    """The picture turned by `context.sway`. With `tracks` its labels keep the spots they have at rest."""
    picture = draw(turned(scene, figure, context.sway), context)
    marks = picture.marks
    if tracks is not None:
        words = {id(mark) for _, mark in _labels(picture)}
        others = (mark for mark in marks if id(mark) not in words)
        marks = (*others, *(_moved(mark, pace, context) for mark, pace in tracks))
    navigator = picture.navigator and _NavigatorAtRest(picture.navigator, figure, context.sway)
    return replace(picture, marks=marks, navigator=navigator)


def label_tracks(draw: Draw, figure: str, scene: Scene, context: DrawContext) -> LabelTracks:
    """Finds how the labels move from a turn so slight that none should choose another spot."""
    rest, ahead = (
        dict(_labels(draw(turned(scene, figure, degrees), replace(context, sway=degrees))))
        for degrees in (0.0, _TRIAL)
    )
    tracks = []
    for key, mark in rest.items():
        pace = (_place(ahead.get(key, mark)) - _place(mark)) / _TRIAL
        tracks.append((mark, pace if np.abs(pace).max(initial=0) < _FASTEST else np.zeros_like(pace)))
    return tuple(tracks)


def _labels(picture: Picture) -> Iterator[tuple[object, Label | Segments]]:
    """The labels and lines above the picture's body, each with a key that finds it in a like picture."""
    counts: Counter[object] = Counter()
    body = max((index for index, mark in enumerate(picture.marks) if isinstance(mark, Group)), default=-1)
    for mark in picture.marks[body + 1 :]:
        if isinstance(mark, Label | Segments):
            look = mark.role, mark.text if isinstance(mark, Label) else (mark.width, mark.ends.shape)
            counts[look] += 1
            yield (look, counts[look]), mark


def _place(mark: Label | Segments) -> Floats:
    return np.array(mark.at, dtype=float) if isinstance(mark, Label) else mark.ends


def _moved(mark: Label | Segments, pace: Floats, context: DrawContext) -> Mark:
    """The mark along its track. A label goes no further out of the panel than it was."""
    if isinstance(mark, Segments):
        return replace(mark, ends=mark.ends + pace * context.sway)
    label, (by_x, by_y) = mark, (pace * context.sway).tolist()
    (x, y), (width, above, below) = label.at, context.measure(label.text, label.size)
    left, right = _MARGIN + label.align * width, context.width - _MARGIN - (1 - label.align) * width
    across = min(max(x + by_x, min(x, left)), max(x, right))
    down = min(max(y + by_y, min(y, above)), max(y, context.height - below))
    return replace(label, at=(across, down))


@dataclass(frozen=True)
class _NavigatorAtRest:
    """The navigator of a swayed picture, which takes the sway out of the camera that it stores."""

    swayed: Navigator
    figure: str
    sway: float

    def drag(self, scene: Scene, by: Point) -> Scene:
        return turned(self.swayed.drag(scene, by), self.figure, -self.sway)

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        return turned(self.swayed.zoom(scene, at, factor), self.figure, -self.sway)
