"""A classifier as it is drawn: its boundary and its regions."""

from dataclasses import dataclass

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import along
from hatspace.drawing.marks import Curves, Image, Role
from hatspace.drawing.sketch import Sketch
from hatspace.figures.classes.classifiers import Prediction
from hatspace.figures.classes.points import CLASS_STYLES

_TINT = 0.11
_ALONG = 0.08, 0.92, 0.16, 0.84, 0.03, 0.97, 0.25, 0.75, 0.35, 0.65, 0.5


@dataclass(frozen=True)
class Classifier:
    """One classifier on show: its name, its style and what it predicts."""

    name: str
    role: Role
    width: float
    opacity: float
    boundary_shown: float
    """How far its boundary and its regions are shown, or else held back."""
    dash: float = 0.0
    prediction: Prediction | None = None
    """What it predicts; None while that is being worked out, and where there is nothing."""
    on_resamples: tuple[Prediction | None, ...] = ()
    """What it predicts on other samples."""

    @property
    def boundary_opacity(self) -> float:
        return self.opacity * self.boundary_shown

    @property
    def errors(self) -> tuple[float | None, float | None]:
        return (self.prediction.train_error, self.prediction.test_error) if self.prediction else (None, None)


def draw_regions(sketch: Sketch, prediction: Prediction, opacity: float) -> None:
    rect, (across, down) = prediction.grid.axes.rect, prediction.grid.step / 2
    cells = Rect(rect.left - across, rect.top - down, rect.right + across, rect.bottom + down)
    sides = np.where(prediction.field > 0, 1.0, -1.0)
    sketch.add(
        Image(sides, cells, CLASS_STYLES[1][0], CLASS_STYLES[0][0], smooth=True, opacity=_TINT * opacity)
    )


def draw_boundary(sketch: Sketch, classifier: Classifier) -> None:
    if paths := [prediction.boundary for prediction in classifier.on_resamples if prediction]:
        sketch.add(
            Curves(np.concatenate(paths)[None], classifier.role, 1.5, 0.8 * classifier.boundary_opacity),
            depth=2,
        )
    if classifier.prediction is None or not len(classifier.prediction.boundary):
        return
    path = classifier.prediction.boundary
    sketch.add(
        Curves(path[None], classifier.role, classifier.width, classifier.boundary_opacity, classifier.dash),
        depth=3,
    )
    breaks = np.concatenate([[-1], np.flatnonzero(np.isnan(path[:, 0]))])
    longest = int(np.diff(breaks).argmax())
    curve = path[breaks[longest] + 1 : breaks[longest + 1]]
    spots = along(curve, (int(part * len(curve)) for part in _ALONG), (1, -1), (3, 3))
    sketch.avoid_points(path[np.isfinite(path[:, 0])][::2])
    sketch.label(
        classifier.name,
        spots,
        classifier.role,
        gap=14,
        backed=bool(paths),
        opacity=classifier.boundary_opacity,
        optional=True,
        leader=True,
    )
