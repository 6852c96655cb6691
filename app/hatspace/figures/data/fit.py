"""The fitted line or curve, and its numbers in the heading."""

import numpy as np

from hatspace.figures.data.plot import Depth, Layer, Plot
from hatspace.figures.guessing import FIT, PROJECTION, SHADOW_GROWS, guess_of
from hatspace.figures.kit.easing import phase
from hatspace.figures.kit.marks import Curves, Label, Role, Segments
from hatspace.figures.kit.numbers import leading, number, signed
from hatspace.figures.kit.sketch import MARGIN, readout_y
from hatspace.figures.kit.text import rich
from hatspace.figures.wording import R_SQUARED, error_readout, line_equation
from hatspace.lesson.scene import Line

_WIDTH = 6
_WRITTEN_OUT_UP_TO = 3


def equation(plot: Plot, line: Line, hat: bool = True) -> str:
    """A line as seen from the origin that is on show."""
    prime = "′" if plot.shift else ""
    left, right = f"*{'ŷ' if hat else 'y'}*{prime}", f"*x*{prime}"
    rounding = plot.resolution[1] + 1e-7 * (abs(line.intercept) + abs(plot.origin[1])) * bool(plot.shift)
    return line_equation(line.slope, plot.shifted_intercept(line), plot.view.steady, rounding, left, right)


def write_heading(
    plot: Plot, lines: tuple[str, str], role: Role, opacity: float, second: bool = False
) -> None:
    """The fit has the heading to itself, until a guess takes the second half."""
    width = plot.view.width - 2 * MARGIN
    shared = guess_of(plot.scene) is not None
    left = MARGIN + (0.55 * width if second else 0)
    room = width * (1 if not shared else 0.45 if second else 0.53)
    for row, text in enumerate(lines):
        plot.sketch.write(Label((left, readout_y(row)), text, role, opacity=opacity), room)


def _model_in_words(plot: Plot) -> str:
    model, fit, steady = plot.scene.model, plot.fit, plot.view.steady
    if fit.line and fit.has_intercept:
        return equation(plot, Line(*fit.line))
    if model.features == "rbf":
        return f"Gaussian bumps of width {number(model.rbf_width)}"
    if fit.coefficients is None and model.degree == 1:
        return "No unique line"
    if fit.coefficients is None or model.degree > _WRITTEN_OUT_UP_TO or plot.shift or not len(fit.terms):
        return f"Polynomial of degree {model.degree}"
    powers = range(model.degree, -1 if fit.has_intercept else 0, -1)
    terms = [
        (signed if index else leading)(value, steady).rstrip("\u2007") + rich(_power(power))
        for index, (power, value) in enumerate(zip(powers, fit.coefficients[::-1].tolist(), strict=True))
    ]
    return " ".join([rich("*ŷ* ="), *terms])


def _power(power: int) -> str:
    return "" if not power else "*x*" if power == 1 else f"*x*^{{{power}}}"


def _draw(plot: Plot) -> None:
    fit, sketch, steady = plot.fit, plot.sketch, plot.view.steady
    opacity = plot.reveal * phase(plot.view.during(PROJECTION.name), *SHADOW_GROWS)
    if not opacity:
        return
    if fit.line:
        ends = plot.segment(Line(*fit.line))
        sketch.add(Segments(ends, "fit", _WIDTH, opacity), depth=Depth.LINES)
        sketch.avoid_segments(ends)
    elif plot.sums.sxx or fit.unique:
        rect = plot.axes.rect
        curve = plot.axes.to_page(plot.across, fit.predict(plot.across))
        curve[:, 1] = np.clip(curve[:, 1], rect.top - 4 * rect.height, rect.bottom + 4 * rect.height)
        sketch.add(Curves(curve[None], "fit", _WIDTH, opacity), depth=Depth.LINES)
        sketch.avoid_points(curve[::3])
    quality = (
        f"{R_SQUARED} = {number(fit.r_squared, steady)}"
        if fit.r_squared is not None
        else f"{R_SQUARED} undefined"
    )
    if not fit.has_intercept:
        quality += " (uncentred)"
    write_heading(
        plot, (_model_in_words(plot), f"{error_readout(fit.sse, steady)}   {quality}"), "fit", opacity
    )


LAYER = Layer(_draw, (FIT,), (PROJECTION,))
