"""The ranges of the errors and of the points, which hold still during a drag."""

from dataclasses import astuple

import numpy as np

from hatspace.drawing.plot.axes import bounds_in, bounds_of, drawable, in_view
from hatspace.figures.settings import Choice, FramingOption, Option
from hatspace.figures.shared.folds import can_validate
from hatspace.figures.shared.results import fit_of, has_one_predictor, rows_of
from hatspace.figures.shared.time_units import in_time_units
from hatspace.figures.validation.sweep import NAME, Request, axis_of, quick_scores
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats

SCALE = Choice(
    "Scale of the errors",
    "A log scale has room for errors that explode",
    Option(NAME, "scale", "linear"),
    {"linear": "Linear", "log": "Log"},
    then=lambda scene: scene.with_view(NAME, None),
)
POINTS_RANGE = FramingOption(NAME, "points_range", ())

_ENDS = -0.04, 1.04
_NO_ERRORS = Bounds(*_ENDS, 0.01, 1.0)


def is_logarithmic(scene: Scene) -> bool:
    return SCALE.get(scene) == "log"


def error_bounds(scene: Scene) -> Bounds:
    """The plot's range. The view holds plain errors on either scale; only a log scale uses its bottom."""
    view = bounds_in(NAME, scene)
    top = view.top if view.top > 0 else 1.0
    if is_logarithmic(scene):
        return Bounds(*_ENDS, *np.log10([min(max(view.bottom, 1e-12 * top), top / 2), top]).tolist())
    # A little room below 0 keeps the markers of a vanishing error whole.
    return Bounds(*_ENDS, -0.03 * top, top)


def points_bounds(scene: Scene) -> Bounds:
    ends = POINTS_RANGE.get(scene)
    return Bounds(*ends) if len(ends) == 4 and drawable(Bounds(*ends)) else bounds_of(*_places(scene).T)


def _places(scene: Scene) -> Floats:
    """The points, or for several predictors their y twice, which the fitted values lie among."""
    rows = rows_of(scene.data)
    return np.column_stack([rows.x if has_one_predictor(scene) else rows.y, rows.y])


def _wanted(scene: Scene) -> tuple[Bounds, float]:
    """A range for the errors, and the one that it must hold: the least, or 0 if that is not known yet."""
    if not can_validate(scene):
        return _NO_ERRORS, 0.0
    request, fit = Request.of(scene, axis_of(scene).values), fit_of(scene)
    weight = fit.n if fit.precisions is None else float(fit.precisions.sum())
    least, stiffest = 0.0, fit.sst / weight
    usual = lowest = fit.sse / weight * fit.n / max(fit.dof, 1)
    highest = stiffest
    if request.is_quick and (best := (scores := quick_scores(request)).best) is not None:
        least = float(scores.error[best])
        usual = least + 0.5 * float(np.nan_to_num(scores.standard_error[best]))
        stiffest, highest = float(np.nan_to_num(scores.error[0])), float(np.nanmax(scores.error))
        lowest = float(np.nanmin(scores.training))
    usual = usual if usual > 1e-12 * stiffest else stiffest / 4
    if is_logarithmic(scene):
        bottom, top = max(lowest, usual / 100) / 3, 3 * max(stiffest, min(highest, 1e4 * usual))
    else:
        # The stiffest model is on the scale, unless that would flatten the dip.
        bottom, top = usual / 100, max(1.9 * usual, 1.25 * stiffest) if stiffest < 6 * usual else 4 * usual
    bounds = Bounds(*_ENDS, float(f"{bottom:.2g}"), float(f"{top:.2g}"))
    return (bounds, least) if drawable(bounds) else (_NO_ERRORS, 0.0)


def _with_points_range(scene: Scene, counted: Scene) -> Scene:
    x, y = _places(counted).T
    return POINTS_RANGE.set(scene, astuple(bounds_of(x, y, 0.08, 0.15)))


def initial_view(scene: Scene) -> Scene:
    counted = in_time_units(scene)
    return _with_points_range(scene.with_view(NAME, _wanted(counted)[0]), counted)


def refit_view(scene: Scene) -> Scene:
    """The scene with new ranges, if the least error has left the plot or sunk to its floor."""
    counted, view = in_time_units(scene), bounds_in(NAME, scene)
    wanted, least = _wanted(counted)
    floor = 1.5 * view.bottom if is_logarithmic(scene) else 0.08 * view.top
    if view == _NO_ERRORS or (least and not floor < least < 0.8 * view.top):
        scene = scene.with_view(NAME, wanted)
    if not in_view(points_bounds(counted), _places(counted)).all():
        scene = _with_points_range(scene, counted)
    return scene
