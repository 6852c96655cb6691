"""The folds of the data, and the one that is held out: its points, the fit to the rest, its misses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import Spot, along, around
from hatspace.drawing.marks import Curves, Points, Polygons, Role, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.plot.heading import text_size
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.sketch import Sketch
from hatspace.figures.registry import is_offered, shared_option
from hatspace.figures.settings import Slider, Span, Toggle
from hatspace.figures.shared.groups import are_told_apart, groups_of
from hatspace.figures.shared.lab.settings import learner_of
from hatspace.figures.shared.results import fit_of, is_least_squares, lines_of, rows_of
from hatspace.lesson.data import Data, Rows
from hatspace.lesson.fitting import fit_rows, inputs
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.diagnostics import deleted_residuals
from hatspace.maths.fit import Fit
from hatspace.maths.validation.folds import assign_folds

ANIMATION = "folds"
MOST_FOLDS = 20
FEWEST_ROWS = 2

LEAVE_ONE_OUT = Toggle(
    "Leave one out",
    "A fold for each point. Least squares needs no refit for it: each miss is e/(1 − [[leverage]])",
    shared_option("leave-one-out", False),
)
FOLDS = Slider(
    "Folds",
    "How many parts the points are dealt into. Each part is predicted from all the others",
    shared_option("folds", 10),
    Span(2, MOST_FOLDS, whole=True),
    applies=lambda scene: not LEAVE_ONE_OUT.is_on(scene),
)
HELD_OUT = Slider(
    "Hold out fold",
    "Shows one fold's points, the fit to the rest and its misses; 0 shows none",
    shared_option("held-out", 0, (0, 1e9)),
    lambda scene: Span(0, max(1, fold_count(scene)), whole=True),
)

_TURNS = 0.02, 0.93
"""The part of the animation in which the folds take their turns."""
_MOST_MISSES = 400

Predict = Callable[[Rows], Floats]


def fold_count(scene: Scene) -> int:
    """The number of folds, which is at most the number of points."""
    n = len(rows_of(scene.data))
    return n if LEAVE_ONE_OUT.amount(scene) >= 0.5 else min(n, int(FOLDS.get(scene)))


def folds_of(scene: Scene) -> Ints:
    """The fold of each fitted row. It depends on no value, so a moved point stays in its fold."""
    return assign_folds(len(rows_of(scene.data)), fold_count(scene), scene.experiment.seed)


def can_validate(scene: Scene) -> bool:
    is_known = is_least_squares(scene) or scene.experiment.learner == "knn"
    return is_known and len(rows_of(scene.data)) >= FEWEST_ROWS


@dataclass(frozen=True)
class Turn:
    """The fold that is held out on show, and how far each part of its picture has come, from 0 to 1."""

    fold: int
    shown: float = 1.0
    """For all folds together: it rises before the first, and falls after the last."""
    lit: float = 1.0
    missed: float = 1.0
    scored: float = 1.0


def turn_of(scene: Scene, context: DrawContext) -> Turn | None:
    """The turn of the animation, or else of the fold that is chosen; None if no fold is held out."""
    progress, chosen = context.during(ANIMATION), int(HELD_OUT.get(scene))
    if (progress is None and not chosen) or not (is_offered(scene, HELD_OUT) and can_validate(scene)):
        return None
    count = fold_count(scene)
    if progress is None or progress >= 1:
        return Turn(min(chosen, count) - 1) if chosen else None
    turns = count * min(max((progress - _TURNS[0]) / (_TURNS[1] - _TURNS[0]), 0.0), 1.0)
    fold, shown = min(int(turns), count - 1), phase(progress, 0, _TURNS[0]) * (1 - phase(progress, 0.96, 1))
    if count > MOST_FOLDS:  # The turns are too short for parts.
        return Turn(fold, shown, shown)
    part = turns - fold
    return Turn(fold, shown, shown * phase(part, 0, 0.15), phase(part, 0.15, 0.4), phase(part, 0.4, 0.75))


def predictor(scene: Scene, without: int | None = None) -> Predict:
    """The scene's model, fitted to all the points or to those outside one fold."""
    rows = rows_of(scene.data)
    if not is_least_squares(scene):
        rest = rows if without is None else rows.part(folds_of(scene) != without)
        return lambda new: learner_of(scene).predict(rest.x, rest.y, scene.experiment.complexity, new.x)
    fit = fit_of(scene)
    predict: Callable[[Floats], Floats] = fit.predict
    if without is not None and fold_count(scene) == len(rows):
        predict = partial(_predict_without_row, fit, without)
    elif without is not None:
        predict = _refit(scene.data, fit, fold_count(scene), scene.experiment.seed, without).predict
    return lambda new: predict(inputs(new, lines_of(scene)))


def _predict_without_row(fit: Fit, row: int, x: Floats) -> Floats:
    """The fit in which yᵢ is replaced by its own prediction, which is the fit without that row."""
    pull = fit.weighted(deleted_residuals(fit))[row] * fit.shrink * fit.q[row]
    with np.errstate(all="ignore"):
        return fit.predict(x) - fit.basis_at(x) @ pull


@lru_cache(maxsize=2)
def _refit(data: Data, fit: Fit, folds: int, seed: int, without: int) -> Fit:
    rest, terms = rows_of(data).part(assign_folds(fit.n, folds, seed) != without), fit.layout
    model = {"degree": terms.degree, "intercept": terms.intercept, "rbf_width": terms.rbf_width}
    return fit_rows(data, rest, terms.lines, ridge=fit.ridge, **model)


def curves_of(scene: Scene, predict: Predict, axes: Axes, through: Floats) -> Floats:
    """A model over one predictor on the page, shape (curves, M, 2). It is exact at the x of `through`."""
    x = np.union1d(np.linspace(axes.bounds.left, axes.bounds.right, 241), through)
    grid = Rows(np.arange(len(x)), x[:, None], x)
    apart = _has_own_curves(scene)
    grids = [replace(grid, groups=np.full(len(x), each.value)) for each in groups_of(scene.data) if apart]
    return axes.curve(x, np.array([predict(each) for each in grids or [grid]]), reach=8)


def curve_marks(scene: Scene, curves: Floats, opacity: float, dash: float = 0) -> list[Curves]:
    """The marks of `curves_of`, each group's in its own colour."""
    width = 6 if len(curves) < 4 else 3
    if not (_has_own_curves(scene) and are_told_apart(scene.data)):
        return [Curves(curves, "fit", width, opacity, dash)]
    own = zip(curves, groups_of(scene.data), strict=True)
    return [Curves(curve[None], group.role, width, opacity, dash) for curve, group in own]


def _has_own_curves(scene: Scene) -> bool:
    return is_least_squares(scene) and lines_of(scene) != "one"


def _held_out_marks(data: Data, held: Rows, xy: Floats, size: float, opacity: float) -> list[Points]:
    """Orange diamonds. Where colours tell groups apart, the points keep their own and get a ring."""
    if not are_told_apart(data):
        return [
            Points(xy, "ink", size + 9, "diamond", opacity),
            Points(xy, "accent", size + 3, "diamond", opacity, rim=False),
        ]
    own = (Points(xy[held.groups == g.value], g.role, size + 3, g.shape, opacity) for g in groups_of(data))
    return [*own, Points(xy, "ink", size + 18, "ring", opacity)]


def draw_turn(
    sketch: Sketch,
    scene: Scene,
    turn: Turn,
    place: Callable[[Rows], Floats],
    over_x: Axes | None,
    depth: float,
) -> None:
    """Dims a plot of the points, and draws the held-out ones with their misses above it.

    `place` puts rows on the page. With the axes of one predictor, the fit to the rest is drawn too.
    """
    rows, predict = rows_of(scene.data), predictor(scene, turn.fold)
    members = np.flatnonzero(folds_of(scene) == turn.fold)
    held = rows.part(members[:: 1 + len(members) // _MOST_MISSES])
    sketch.add(Polygons(sketch.area.corners[None], "paper", 0.55 * turn.shown), depth=depth)
    if over_x:
        curves = curves_of(scene, predict, over_x, held.x)
        marks = curve_marks(scene, curves, turn.lit, 18)
        sketch.add(*marks, depth=depth)
        sketch.avoid_points(curves[:, ::4].reshape(-1, 2))
        if len(seen := np.flatnonzero(over_x.rect.holds(curves[0]))):
            spots = along(curves[0], (seen[int(part * len(seen))] for part in (0.8, 0.2, 0.6, 0.4)), (1, -1))
            _name(sketch, "fit to the rest", spots, "fit" if len(marks) == 1 else "ink", turn)
    predicted, reach = predict(held), 20 * (np.ptp(rows.y) or 1.0)
    predicted = np.where(np.isnan(predicted), held.y, predicted.clip(held.y - reach, held.y + reach))
    xy, size = place(held), point_size(len(rows))
    feet = place(replace(held, y=held.y + turn.missed * (predicted - held.y)))
    sketch.add(
        Segments(segments(xy, feet), "error", 5 if len(held) <= 40 else 2, turn.lit),
        *_held_out_marks(scene.data, held, xy, size, turn.lit),
        depth=depth,
    )
    sketch.avoid_discs(xy, size + 9)
    outermost = xy[np.argsort(-np.abs(xy - feet)[:, 1])[:3]]
    spots = [spot for at in outermost[sketch.area.holds(outermost)] for spot in around(at)]
    _name(sketch, "held out", spots, "ink" if are_told_apart(scene.data) else "accent", turn)


def _name(sketch: Sketch, text: str, spots: list[Spot], role: Role, turn: Turn) -> None:
    size = text_size(sketch.context)
    sketch.label(
        text, spots, role, gap=20, size=size, backed=True, opacity=turn.lit, optional=True, leader=True
    )
