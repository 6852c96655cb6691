"""A rule's boundary and regions, and the table of its errors."""

from dataclasses import dataclass

import numpy as np

from hatspace.figures.classes.points import LOOKS
from hatspace.figures.classes.rules import Verdict
from hatspace.figures.kit.cells import Cell, write_cells
from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.marks import Curves, Image, Label, Polygons, Role
from hatspace.figures.kit.sketch import ROW, Sketch, Spot

_TINT = 0.11
_FULL_BAR = 0.3
"""The error that fills its row, unless one is larger: so bars can be compared from sample to sample."""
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
    spots: list[Spot] = []
    for part in _ALONG:
        index = int(part * len(curve))
        across, down = (curve[min(index + 3, len(curve) - 1)] - curve[max(index - 3, 0)]).tolist()
        spots += [(curve[index], (down, -across)), (curve[index], (-down, across))]
    sketch.avoid_points(path[np.isfinite(path[:, 0])][::2])
    sketch.label(rule.name, spots, rule.role, gap=14, backed=bool(paths), opacity=rule.opacity, optional=True)


def write_errors(sketch: Sketch, rect: Rect, rules: list[Rule], tested: bool, upright: bool) -> None:
    """`upright` gives each rule a row; otherwise each has a column."""
    lines: list[list[Cell]] = [[("Error", "muted"), ("training", "muted"), ("test", "muted")]]
    for rule in rules:
        texts = rule.name, *map(_error_text, rule.errors)
        lines.append([(text, rule.role) for text in texts])
    lines = [line[: 2 + tested] for line in lines]
    if upright:
        write_cells(sketch, rect, (1.8, 1.1, 0.9)[: 2 + tested], lines)
    else:
        shares = [1.0, *(1.8 if len(rule.name) > 8 else 1.1 for rule in rules)]
        write_cells(sketch, rect, shares, list(zip(*lines, strict=True)))


def draw_error_bars(sketch: Sketch, rect: Rect, rules: list[Rule], tested: bool) -> None:
    """Each rule's name, over a bar for each of its errors."""
    pitch = min(1.6 * ROW, rect.height / (3.5 * len(rules)))
    full = max(_FULL_BAR, *(error or 0 for rule in rules for error in rule.errors))
    left, right, y = rect.left + 146, rect.right - 112, rect.top + pitch / 2
    for rule in rules:
        sketch.write(Label((rect.left, y), f"Error of {rule.name}", rule.role))
        for name, error, ink in list(zip(("training", "test"), rule.errors, (0.35, 1.0), strict=True))[
            : 1 + tested
        ]:
            y += pitch
            end = left + (right - left) * (error or 0) / full
            sketch.over(
                Polygons(
                    Rect(left - 2, y - 0.34 * pitch, end, y + 0.34 * pitch).corners[None], rule.role, ink
                )
            )
            sketch.write(Label((rect.left, y), name, "muted"))
            sketch.write(Label((end + 12, y), _error_text(error), rule.role))
        y += 1.5 * pitch


def _error_text(error: float | None) -> str:
    return "–" if error is None else f"{error:.3f}"
