"""Which part of the plane is shown.

The panel's view is the range before x is centred and before the scales are made equal. Both of those are
worked out from it when drawing, so they glide, and cannot move the view during a drag.
"""

import math
from dataclasses import dataclass

import numpy as np

from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.plot.axes import Axes, axes_in, bounds_in, drawable, equalised, in_view
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.text.markup import Measure
from hatspace.figures.parameters.coefficient_plane import CoefficientPlane, plane_of
from hatspace.figures.parameters.settings import (
    CONFIDENCE,
    DOTS,
    EQUAL,
    NAME,
    NEAR,
    ON_AN_AXIS,
    PIVOT,
    STANDARDISE,
    descent_amount,
)
from hatspace.figures.settings import AutoRange, FramingOption
from hatspace.figures.shared.equations import time_meanings
from hatspace.figures.shared.guessing import FIT, guess_of, natural_steps
from hatspace.figures.shared.resampling import resampled, truth_of
from hatspace.figures.shared.results import fit_of, has_levels, is_weighted, lines_of, moments_of
from hatspace.figures.shared.time_units import changing_time_units
from hatspace.lesson.scene import Bounds, Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.descent import Descent, rate_limit
from hatspace.maths.distributions import LEVEL, confidence_radius

STEEPNESS = FramingOption(NAME, "steepness", 1.0)
"""The radius of the contour that reaches one unit to the side, when the view was chosen."""
_CENTRED_MIDDLE = FramingOption(NAME, "centred_middle", 0.0, ON_AN_AXIS)
_CHOSEN_FOR = FramingOption(NAME, "purpose", "")
_AUTO_RANGE = AutoRange(NAME)
FRAMING = PIVOT, STEEPNESS, _CENTRED_MIDDLE, _CHOSEN_FOR, _AUTO_RANGE.option

_ANY_VIEW = Bounds(-5, 5, -5, 5)


def _pivot(scene: Scene) -> float:
    """A round x towards the edge of the data, where the ellipse is still plainly tilted."""
    if not NEAR.amount(scene):
        return 0.0
    sums = moments_of(scene.data)
    step = round_step(sums.sd_x / 2)
    steps = math.floor((abs(sums.mean_x) - 1.5 * sums.sd_x) / step)
    return math.copysign(float(f"{steps * step:.15g}"), sums.mean_x)


def _view_contents(scene: Scene, plane: CoefficientPlane | None) -> str:
    """A key for what the view must show. When it changes, the old range is of no use."""
    if plane is None:
        return ""
    flags = {
        "line": plane.is_line,
        "bowl": plane.bowl.unique,
        "fit": FIT.amount(scene),
        "truth": truth_of(scene),
        "descent": descent_amount(scene),
        "centred": descent_amount(scene) and plane.shift,
        "standardised": STANDARDISE.amount(scene),
    }
    units = time_meanings(scene.data, [""] * (len(scene.data.x_columns) + 1))
    units += [lines_of(scene)] * has_levels(scene) + ["weighted"] * is_weighted(scene)
    return " ".join(name for name, flag in flags.items() if flag) + "".join(units)


def _subjects(scene: Scene, plane: CoefficientPlane) -> Floats:
    """The places that must be in view, shape (K, 2)."""
    places = [plane.place(line) for line in (guess_of(scene), truth_of(scene)) if line and plane.is_line]
    if FIT.amount(scene):
        places += [plane.bowl.bottom, plane.bowl.bottom if plane.fit is None else plane.fit]
    return np.array(places).reshape(-1, 2)


def _ellipse_radius(scene: Scene, plane: CoefficientPlane) -> float:
    """The radius of the ellipse of uncertainty that is on show; 0 if there is none."""
    fit = fit_of(scene)
    if plane.is_line and FIT.amount(scene) and resampled(scene):
        return scene.model.truth_noise * confidence_radius(LEVEL, math.inf)
    if CONFIDENCE.amount(scene) and fit.residual_sd:
        return fit.residual_sd * confidence_radius(LEVEL, fit.dof)
    return 0.0


def _middle_and_radius(scene: Scene, plane: CoefficientPlane) -> tuple[Floats, float]:
    sums, bowl = moments_of(scene.data), plane.bowl
    whole = math.sqrt(sums.total) * natural_steps(scene)[0]
    # The weighted pairwise lines scatter by √E; without them the view is a few standard errors wide.
    usual = max(1.9 * math.sqrt(bowl.floor), 0.3 * whole) * (1 if plane.is_line else min(1, 3 / sums.n**0.5))
    if FIT.amount(scene):
        return bowl.bottom, 1.7 * _ellipse_radius(scene, plane) or usual
    # The level line is no hint at the answer. The dots are one anyway, so they are kept in view, off centre.
    level = plane.place(Line(0.0, sums.mean_y)) if plane.is_line else np.zeros(2)
    if DOTS.amount(scene) and bowl.unique:
        towards = level - bowl.bottom
        return bowl.bottom + towards * min(0.3, 0.2 * usual / (float(bowl.radius(level)) or 1)), 1.2 * usual
    return level, 1.5 * whole


def _reach(plane: CoefficientPlane) -> Floats:
    """How far the contour of radius 1 reaches across and up, or what stands in for that in a trough."""
    bowl = plane.bowl
    if bowl.unique:
        return np.hypot.reduce(bowl.spread, axis=1)
    lengths = np.hypot.reduce(bowl.root, axis=0)
    return 1.5 / np.where(lengths > 0, lengths, lengths.max())


def _about_descent(guess: Line, plane: CoefficientPlane) -> tuple[Floats, Floats]:
    """The middle and the half sides of a box for the steps, at any rate at which they converge."""
    bowl = plane.bowl
    places = np.vstack([Descent(bowl, plane.place(guess), rate_limit(bowl)).path(2), bowl.bottom])
    low, high = places.min(axis=0), places.max(axis=0)
    return (low + high) / 2, (high - low) / 2 + 0.17 * (high - low).max()


def _descent_view(scene: Scene) -> Scene | None:
    """The scene with a view of gradient descent; None if there are no steps to see."""
    guess, plane = guess_of(scene), plane_of(scene)
    raw, centred = plane_of(scene, 0.0), plane_of(scene, 1.0)
    if not (guess and plane and raw and centred):
        return None
    height = float(plane.bowl.radius(plane.place(guess)))
    (x, _), (across, up) = (each.tolist() for each in _about_descent(guess, plane))
    y, centred_y = (float(_about_descent(guess, each)[0][1]) for each in (raw, centred))
    bounds = _about(x, y, across, up)
    if height < 1e-3 * _middle_and_radius(scene, plane)[1] or not drawable(bounds):
        return None
    # The contours reach out to the guess or, where they would then run together, further.
    reach = max(height, float(plane.bowl.eigen[0][0]) * max(across, up) / 3)
    return _AUTO_RANGE.show(STEEPNESS.set(_CENTRED_MIDDLE.set(scene, centred_y), reach / across), bounds)


@changing_time_units
def initial_view(scene: Scene) -> Scene:
    scene = _CENTRED_MIDDLE.set(PIVOT.set(scene, _pivot(scene)), 0.0)
    plane = plane_of(scene, 0.0)
    scene = _CHOSEN_FOR.set(scene, _view_contents(scene, plane_of(scene)))
    if descent_amount(scene) and (framed := _descent_view(scene)):
        return framed
    if plane is None:
        return _AUTO_RANGE.show(scene, _ANY_VIEW)
    middle, radius = _middle_and_radius(scene, plane)
    with np.errstate(all="ignore"):
        reach = _reach(plane)
        ellipse = _ellipse_radius(scene, plane)
        for place in _subjects(scene, plane):
            away = float(np.hypot.reduce(plane.bowl.root @ (place - middle)))
            radius = max(radius, 1.2 * away + ellipse, 1.45 * float((abs(place - middle) / reach).max()))
        half = np.maximum(radius * reach, 1e-12 * np.abs(middle))
        bounds = Bounds(*np.stack([middle - half, middle + half], axis=1).ravel().tolist())
    if not drawable(bounds):
        return _AUTO_RANGE.show(scene, _ANY_VIEW)
    return _AUTO_RANGE.show(STEEPNESS.set(scene, float(1 / reach[0])), bounds)


@changing_time_units
def refit_view(scene: Scene) -> Scene:
    plane = plane_of(scene)
    if _CHOSEN_FOR.get(scene) != _view_contents(scene, plane):
        return initial_view(scene)
    is_panned = _CENTRED_MIDDLE.get(scene) and not descent_amount(scene)
    if plane is None or not _AUTO_RANGE.untouched(scene) or is_panned:
        return scene
    bounds = _shifted(scene, plane.shift)
    room = STEEPNESS.get(scene) * (bounds.right - bounds.left) / 2
    lost = not in_view(bounds, _subjects(scene, plane)).all() or _ellipse_radius(scene, plane) > room
    return initial_view(scene) if lost else scene


def _stored(scene: Scene) -> tuple[float, float, float, float]:
    """The middle of the panel's view, and half its width and height."""
    view = bounds_in(NAME, scene)
    across, up = (view.right - view.left) / 2, (view.top - view.bottom) / 2
    return view.left + across, view.bottom + up, across, up


def _about(x: float, y: float, across: float, up: float) -> Bounds:
    return Bounds(x - across, x + across, y - up, y + up)


def _shifted(scene: Scene, shift: float) -> Bounds:
    x, y, across, up = _stored(scene)
    return _about(x, mix(y, _CENTRED_MIDDLE.get(scene), shift), across, up)


def contour_step(scene: Scene) -> float:
    """The gap in radius between contours, whose square is round."""
    return math.sqrt(round_step(min(max(STEEPNESS.get(scene) * _stored(scene)[2] / 4.6, 1e-150), 1e150) ** 2))


def axes_of(scene: Scene, shift: float, area: Rect, measure: Measure) -> Axes:
    bounds, amount = _shifted(scene, shift), max(EQUAL.amount(scene), descent_amount(scene))
    bounds = bounds if drawable(bounds) else _shifted(scene, 0)
    return equalised(axes_in(area, bounds, measure, NAME), area, amount, measure, by_ratio=True)


@dataclass(frozen=True)
class PlaneNavigator:
    """A navigator that carries a pan or zoom of the axes as drawn over to the panel's view."""

    axes: Axes
    shift: float

    def drag(self, scene: Scene, by: Point) -> Scene:
        return self._moved(scene, by, 1.0)

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        x, y = self.axes.rect.centre
        return self._moved(scene, ((x - at[0]) * (1 - 1 / factor), (y - at[1]) * (1 - 1 / factor)), factor)

    def _moved(self, scene: Scene, by: Point, factor: float) -> Scene:
        x, y, across, up = _stored(scene)
        rise, centred = -by[1] / self.axes.y_scale, self.shift > 0.5
        x -= by[0] / self.axes.x_scale
        moved = scene.with_view(NAME, _about(x, y if centred else y + rise, across / factor, up / factor))
        if centred:
            moved = _CENTRED_MIDDLE.set(moved, _CENTRED_MIDDLE.get(scene) + rise)
        return moved if drawable(_shifted(moved, 0)) and drawable(_shifted(moved, self.shift)) else scene
