"""The intervals at x₀, for any number of predictors: their settings, their numbers and their bars."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import Points, Role, Segments
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.plot.time_labels import value_text
from hatspace.drawing.text.markup import rich
from hatspace.figures.data.context import NAME, DataContext, DataDepth
from hatspace.figures.settings import Answer, Option, Slider, Span, Toggle
from hatspace.figures.shared.equations import stable_range
from hatspace.figures.shared.resampling import SECTION
from hatspace.figures.shared.results import (
    has_one_predictor,
    has_two_predictors,
    is_by_level,
    is_least_squares,
    is_weighted,
)
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import symbols_of
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.lesson.time_scale import TimeScale
from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import LEVEL
from hatspace.maths.fit import Fit

HANDLE = "x₀"
X0 = rich("*x*_{0}")
OUTSIDE = f"{X0} is outside the data: the intervals assume that the model still holds."
_CAP = 20


@dataclass(frozen=True)
class _Place(Option):
    """One predictor's x₀, kept in its column's own units. Until set, it is a round value late in the data."""

    predictor: int = 0

    def get(self, scene: Scene) -> float:
        if self.name in scene.panel(self.figure).options:
            return float(self._scale(scene).count(super().get(scene)))
        low, high = self._ends(scene)
        step = round_step((high - low) / 20)
        return float(f"{step * round((low + 0.8 * (high - low)) / step):.15g}")

    def set(self, scene: Scene, value: float) -> Scene:
        return super().set(scene, float(self._scale(scene).years(value)))

    def span(self, scene: Scene) -> Span:
        low, high = self._ends(scene)
        return Span(low - (high - low) / 2, high + (high - low) / 2)

    def _column(self, scene: Scene) -> int:
        return scene.data.x_columns[: self.predictor + 1][-1]

    def _scale(self, scene: Scene) -> TimeScale:
        return scale_of(scene.data, self._column(scene)) or TimeScale()

    def _ends(self, scene: Scene) -> tuple[float, float]:
        low, high = stable_range(scene.data, self._column(scene))
        return (low, high) if low < high else (low - (abs(low) or 1), high + (abs(high) or 1))


_LIMITS = -10 * MAX_MAGNITUDE, 10 * MAX_MAGNITUDE
PLACES = _Place(NAME, "x0", 0.0, _LIMITS), _Place(NAME, "x0-second", 0.0, _LIMITS, 1)
INTERVALS = Toggle(
    "Intervals at x₀",
    f"The {LEVEL:.0%} intervals for the mean of y and for a new point, at an x₀ that you can drag",
    Option(NAME, "intervals", False),
    key="Shift+O",
    applies=lambda scene: is_least_squares(scene) and not is_by_level(scene),
    section=SECTION,
)
ANSWER = Answer(
    "Prediction at x₀",
    "The fitted value at x₀, and its intervals",
    Option(NAME, "at-x0", True),
    applies=INTERVALS.is_on,
)
SETTINGS = (
    INTERVALS,
    Slider(
        "x₀",
        "Where the intervals are read off",
        PLACES[0],
        PLACES[0].span,
        applies=lambda scene: (
            INTERVALS.is_on(scene) and (has_one_predictor(scene) or has_two_predictors(scene))
        ),
        section=SECTION,
    ),
    Slider(
        "x₀ of the second predictor",
        "Where the intervals are read off",
        PLACES[1],
        PLACES[1].span,
        applies=lambda scene: INTERVALS.is_on(scene) and has_two_predictors(scene),
        section=SECTION,
    ),
    ANSWER,
)


class Prediction(NamedTuple):
    """The fitted value at x₀, and the half widths of the intervals for the mean and for a new point."""

    middle: float
    of_mean: float
    of_new: float

    @property
    def heights(self) -> Floats:
        """The ends of the wide interval, those of the narrow one, and the middle."""
        return self.middle + np.array([-self.of_new, self.of_new, -self.of_mean, self.of_mean, 0])


def why_no_interval(fit: Fit, what: str) -> str:
    """A sentence on why there are no bands or intervals, which it calls `what`; nothing if there are."""
    if fit.ridge:
        return f"No {what} under ridge: it is biased, so they would not hold {LEVEL:.0%}."
    if not fit.unique:
        return f"No {what}: the fit is not unique."
    return f"No {what}: no degree of freedom is left for the noise." if fit.residual_sd is None else ""


def predicted(context: DataContext, point: Floats) -> Prediction | str:
    """The prediction at one point, as the fit reads it, or a sentence on why there is none."""
    fit = context.fit
    if not context.fit_shown:
        return "The intervals wait for the fit."
    if reason := why_no_interval(fit, "intervals"):
        return reason
    values = fit.predict(point), fit.half_widths(point, False), fit.half_widths(point, True)
    found = Prediction(*(float(each[0]) for each in values))
    return found if np.isfinite(found).all() else "So far out, the curve is too large to compute."


def write_readout(
    context: DataContext, where: str, found: Prediction | str, resolution: float, zero: float | None = None
) -> None:
    """Writes the two lines of the heading. With a `zero`, heights are counted from there."""
    scene, heading, amount = context.scene, context.heading, INTERVALS.amount(context.scene)
    if isinstance(found, str):
        heading.append(amount, (where, "ink"))
        heading.append(amount, (found, "muted"))
        return
    times = scale_of(scene.data, scene.data.y_column) if zero is None else None
    step = min(resolution, found.of_mean / 10) or resolution
    new_low, new_high, low, high, middle = (
        ANSWER.text(scene, value_text(value - (zero or 0.0), times, context.editing, step))
        for value in found.heights.tolist()
    )
    fitted = symbols_of(scene.data)[1].fitted if zero is None else rich("*ŷ*′")
    weight = context.notation.rich(" of [[weight]] = 1") * is_weighted(scene)
    heading.append(amount, (f"{where}:", "ink"), (f"{fitted} = {middle}", "fit"))
    heading.append(
        amount,
        (f"{LEVEL:.0%}  mean: {low} to {high}", "fit"),
        (f"new point{weight}: {new_low} to {new_high}", "sky"),
    )


def bars_shown(context: DataContext) -> float:
    return INTERVALS.amount(context.scene) * context.fit_shown * ANSWER.amount(context.scene)


def bar_marks(page: Floats, opacity: float) -> list[Segments | Points]:
    """The two intervals as capped bars, from `Prediction.heights` on the page."""
    marks: list[Segments | Points] = []
    looks: tuple[tuple[Role, float], ...] = ("sky", 7), ("fit", 13)
    for ends, (role, width) in zip(page[:4].reshape(2, 2, 2), looks, strict=True):
        caps = ends[:, None] + np.array([(-_CAP, 0), (_CAP, 0)])
        marks += [Segments(ends[None], role, width, opacity), Segments(caps, role, 5, opacity)]
    return [*marks, Points(page[4:], "ink", 16, opacity=opacity)]


def draw_bars(context: DataContext, found: Prediction | str, to_page: Callable[[Floats], Floats]) -> None:
    """Draws and names the two intervals. `to_page` places heights at x₀."""
    if isinstance(found, str):
        return
    sketch, page, opacity = context.sketch, to_page(found.heights), bars_shown(context)
    sketch.add(*bar_marks(page, opacity), depth=DataDepth.MARKERS)
    sketch.avoid_segments(page[None, :2])
    names: tuple[tuple[str, Role, int, tuple[float, float]], ...] = (
        ("new point", "sky", 0, (0.9, 0.1)),
        ("mean", "fit", 2, (0.0, 1.0)),
    )
    for name, role, first, places in names:
        spots = [
            each for each in beside(page[first], page[first + 1], -1, places) if sketch.area.contains(each[0])
        ]
        sketch.label(
            name, spots, role, gap=_CAP + 6, backed=True, opacity=opacity, optional=True, leader=True
        )
