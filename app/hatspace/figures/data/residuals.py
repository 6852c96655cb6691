"""Residuals and their squares, from the fit and from the guess."""

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.marks import Points, Polygons, Role, Segments
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.text.numbers import count
from hatspace.figures.data.context import NAME, DataContext, DataDepth, Layer, PlotContext
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.groups import usual_weight
from hatspace.figures.shared.guessing import ERROR_DROPS, GUESS, PROJECTION, guess_of
from hatspace.figures.shared.linked_layers import fitted_values_are_lit, residuals_are_lit, y_is_dragged
from hatspace.figures.shared.results import is_by_level, is_fit_over_x
from hatspace.maths.arrays import Floats

RESIDUALS = Toggle(
    "Residuals",
    "The vertical error of each point",
    Option(NAME, "residuals", False),
    key="R",
    applies=lambda scene: is_fit_over_x(scene) or is_by_level(scene),
)
SQUARES = Toggle(
    "Squares",
    "Each residual's square; their areas add up to [[cost]]",
    Option(NAME, "squares", False),
    key="S",
    applies=is_fit_over_x,
)

MOST_RESIDUALS = 3000
_MOST_SQUARES, _AVOIDED_UP_TO = 300, 12
# Side by side, the fit's residual and the guess's can both be seen.
_ASIDE = 6


def sampled_rows(context: DataContext, most: int, what: str) -> slice:
    """A slice of at most so many rows. A note says that `what` is sampled, if that is named."""
    n = len(context.rows)
    stride = -(-n // most)
    if stride > 1 and what:
        context.sketch.note(f"{what} are drawn for {-(-n // stride):,} of {count(n, 'point')}.", "muted")
    return slice(None, None, max(1, stride))


def _draw(plot: PlotContext) -> None:
    playing = plot.during(PROJECTION.name)
    needed = playing is not None or residuals_are_lit(plot) or y_is_dragged(plot)
    upright = 1.0 if needed else RESIDUALS.amount(plot.scene)
    if fitted_values_are_lit(plot) and plot.fit_shown:
        _fitted_values(plot)
    squares = SQUARES.amount(plot.scene)
    if not (upright or squares) or not len(plot.rows):
        return
    lines: list[tuple[Floats, Role, float, float]] = []
    if guess := guess_of(plot.scene):
        errors = plot.rows.y - (guess.slope * plot.rows.x + guess.intercept)
        lines.append((errors, "guess", GUESS.amount(plot.scene), guess.slope))
    if plot.fit_shown:
        slope = plot.fit.line[0] if plot.fit.line else 1.0
        lines.append((plot.residuals * phase(playing, *ERROR_DROPS), "error", plot.fit_shown, slope))
    if squares and lines:
        part = sampled_rows(plot, _MOST_SQUARES, "Squares")
        widths: Floats | float = 1.0
        if plot.rows.weights is not None:
            widths = plot.rows.weights[part] / usual_weight(plot.scene.data)
            plot.sketch.note(
                plot.notation.rich("Each square is widened by its weight, to show [[weight]]*e*^{2}."),
                "error",
            )
        for errors, role, opacity, slope in lines:
            drops = -errors[part] * plot.axes.y_scale
            _squares(
                plot,
                plot.xy[part],
                drops,
                widths * (-drops if slope >= 0 else drops),
                role,
                squares * opacity,
            )
    if upright and lines:
        part = sampled_rows(plot, MOST_RESIDUALS, "Residuals")
        for errors, role, opacity, _ in lines:
            aside = _ASIDE * plot.fit_shown if role == "guess" else 0
            xy = plot.xy[part] + (aside, 0)
            ends = segments(xy, xy)
            ends[:, 1, 1] -= errors[part] * plot.axes.y_scale
            draw_residuals(plot, ends, role, upright * opacity)


def residual_look(context: DataContext, role: Role, among: int) -> tuple[float, float]:
    """The width and the opacity of a residual, which is thinner and fainter the more there are."""
    crowding = min(1.0, 40 / max(among, 1))
    width, strength = max(1.0, 4 * crowding**0.45), max(0.4, crowding**0.2)
    return (2.5 * width, 1.0) if role == "error" and residuals_are_lit(context) else (width, strength)


def draw_residuals(context: DataContext, ends: Floats, role: Role, opacity: float) -> None:
    width, strength = residual_look(context, role, len(ends))
    context.sketch.add(Segments(ends, role, width, opacity * strength), depth=DataDepth.RESIDUALS)
    if len(ends) <= _AVOIDED_UP_TO:
        context.sketch.avoid_segments(ends)


def _fitted_values(plot: PlotContext) -> None:
    """Draws the entries of h, as a marker on the fit for each point."""
    part = sampled_rows(plot, MOST_RESIDUALS, "Fitted values")
    xy = plot.axes.to_page(plot.rows.x[part], plot.fit.fitted[part])
    plot.sketch.add(
        Points(xy, "fit", 1.3 * point_size(len(xy)), "diamond", plot.fit_shown), depth=DataDepth.MARKERS
    )


def _squares(
    plot: PlotContext, xy: Floats, drops: Floats, sideways: Floats, role: Role, opacity: float
) -> None:
    """Draws each residual's square: square on the page, and on the side that the line does not cross."""
    corners = np.repeat(xy[:, None], 4, axis=1)
    corners[:, 1:3, 1] += drops[:, None]
    corners[:, 2:, 0] += sideways[:, None]
    crowding = min(1.0, 12 / len(xy))
    plot.sketch.add(Polygons(corners, role, opacity * 0.2 * crowding**0.45), depth=DataDepth.AREAS)
    for first, second in (([0, 3], [1, 2]), ([0, 1], [3, 2])):
        sides = segments(corners[:, first].reshape(-1, 2), corners[:, second].reshape(-1, 2))
        if len(xy) <= _AVOIDED_UP_TO:
            plot.sketch.avoid_points(np.concatenate([sides[:, 0], sides[:, 1], sides.mean(axis=1)]), FAINT)
        plot.sketch.add(
            Segments(sides, role, max(1.0, 2 * crowding**0.3), 0.8 * opacity * crowding**0.2),
            depth=DataDepth.AREAS,
        )


LAYER = Layer(_draw, (RESIDUALS, SQUARES))
