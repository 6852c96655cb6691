"""A rule's boundary and regions."""

from dataclasses import dataclass

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import along
from hatspace.drawing.marks import Curves, Image, Role
from hatspace.drawing.sketch import Sketch
from hatspace.figures.classes.classifiers import Verdict
from hatspace.figures.classes.points import LOOKS

_TINT = 0.11
_ALONG = 0.08, 0.92, 0.16, 0.84, 0.03, 0.97, 0.25, 0.75, 0.35, 0.65, 0.5


@dataclass(frozen=True)
class Rule:
    name: str
    role: Role
    width: float
    opacity: float
    dash: float = 0.0
    verdict: Verdict | None = None
    """None while it is being worked out, and where there is none."""
    ghosts: tuple[Verdict | None, ...] = ()
    """On other samples."""

    @property
    def errors(self) -> tuple[float | None, float | None]:
        return (self.verdict.train_error, self.verdict.test_error) if self.verdict else (None, None)


def draw_regions(sketch: Sketch, verdict: Verdict, opacity: float) -> None:
    rect, (across, down) = verdict.grid.axes.rect, verdict.grid.step / 2
    cells = Rect(rect.left - across, rect.top - down, rect.right + across, rect.bottom + down)
    sides = np.where(verdict.field > 0, 1.0, -1.0)
    sketch.add(Image(sides, cells, LOOKS[1][0], LOOKS[0][0], smooth=True, opacity=_TINT * opacity))


def draw_boundary(sketch: Sketch, rule: Rule) -> None:
    if paths := [verdict.boundary for verdict in rule.ghosts if verdict]:
        sketch.add(Curves(np.concatenate(paths)[None], rule.role, 1.5, 0.8 * rule.opacity), depth=2)
    if rule.verdict is None or not len(rule.verdict.boundary):
        return
    path = rule.verdict.boundary
    sketch.add(Curves(path[None], rule.role, rule.width, rule.opacity, rule.dash), depth=3)
    breaks = np.concatenate([[-1], np.flatnonzero(np.isnan(path[:, 0]))])
    longest = int(np.diff(breaks).argmax())
    curve = path[breaks[longest] + 1 : breaks[longest + 1]]
    spots = along(curve, (int(part * len(curve)) for part in _ALONG), (1, -1), (3, 3))
    sketch.avoid_points(path[np.isfinite(path[:, 0])][::2])
    sketch.label(rule.name, spots, rule.role, gap=14, backed=bool(paths), opacity=rule.opacity, optional=True)
