"""The fitted line or curve, and its numbers in the heading."""

from hatspace.drawing.easing import phase
from hatspace.drawing.marks import LABEL_SIZE, Role
from hatspace.drawing.regions import Anchor
from hatspace.drawing.text.markup import elide, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import DataContext, Layer, PlotContext
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    EXPLAINED,
)
from hatspace.figures.shared.equations import WRITTEN_OUT_UP_TO
from hatspace.figures.shared.explanations import explained
from hatspace.figures.shared.guessing import FIT, PROJECTION, SHADOW_GROWS, guess_of
from hatspace.figures.shared.lines import fits_drawn, stage_of
from hatspace.figures.shared.results import is_least_squares, lines_of
from hatspace.figures.shared.wording import R_SQUARED, error_readout
from hatspace.lesson.scene import Line
from hatspace.maths.basis import RBF_CENTRES

_WIDTH = 6


def equation(
    plot: PlotContext, line: Line, hat: bool = True, animated: bool = False, shown: float = 1.0
) -> str:
    """A line's equation, about the origin that is on show. `animated` says that an animation may move it."""
    fixed_width = plot.fixed_width if animated or 0 < plot.shift < 1 else plot.editing
    return plot.equations.line(line, fixed_width, hat, shown)


def write_heading(
    plot: PlotContext, lines: tuple[str, str], role: Role, opacity: float, second: bool = False
) -> None:
    """Writes the two lines of the fit or, as `second`, of the guess. Together they share the width."""
    width = plot.heading.width
    shared = guess_of(plot.scene) is not None
    start = 0.55 * width * min(1.0, 4 * plot.fit_shown) if second else 0
    room = 0.53 * width if shared and not second else None
    for row, text in enumerate(lines):
        plot.heading.write(row, text, role, opacity, indent=start, room=room)


def _groups_in_words(plot: PlotContext) -> str:
    layout = plot.fit.layout
    name = elide(layout.inputs[-1].name, 0.4 * plot.width, LABEL_SIZE, plot.measure)
    curves = "curves" if layout.rbf_width else f"curves of degree {layout.degree}"
    return f"{layout.lines.capitalize()} {'lines' if plot.is_linear else curves}, by {name}"


def _model_in_words(plot: PlotContext) -> str:
    model, fit, fixed_width = plot.scene.model, plot.fit, plot.editing
    shown = COEFFICIENTS.amount(plot.scene)
    if lines_of(plot.scene) != "one":
        return _groups_in_words(plot)
    if fit.line and fit.has_intercept:
        return equation(plot, Line(*fit.line), shown=shown)
    if model.features == "rbf":
        return f"{RBF_CENTRES} Gaussian bumps of width {number(model.rbf_width, fixed_width)}"
    if fit.coefficients is None and model.degree == 1:
        return "No unique line"
    if not fit.terms:
        return f"No terms: {plot.variable.y.fitted} = 0"
    if fit.coefficients is None or model.degree > WRITTEN_OUT_UP_TO:
        return f"Polynomial of degree {model.degree}"
    return plot.equations.polynomial(fit, fixed_width, shown)


def quality_text(context: DataContext) -> str:
    """E and R² as text, and the penalty if there is one."""
    fit, fixed_width = context.fit, context.editing
    error = error_readout(context.notation, fit.sse, fixed_width, COST.amount(context.scene))
    error = "weighted " * (fit.precisions is not None) + error
    text = f"{explained(context.scene, error, 'sum of squared residuals')}   {R_SQUARED} "
    share = EXPLAINED.text(context.scene, number(fit.r_squared, fixed_width))
    text += share if fit.r_squared is None else f"= {share}"
    if not fit.has_intercept:
        text += " (uncentred)"
    return text + (f"   ridge {rich('*λ*')} = {number(fit.ridge, fixed_width)}" if fit.ridge else "")


def fit_opacity(context: DataContext) -> float:
    """The opacity of the fit. While the projection plays, it appears as h grows."""
    return context.fit_shown * phase(context.during(PROJECTION.name), *SHADOW_GROWS)


def _draw(plot: PlotContext) -> None:
    opacity = fit_opacity(plot)
    if not opacity:
        return
    if (stage := stage_of(plot.scene)) < 1:
        trace = plot.trace(fits_drawn(plot.scene)[0][0])
        plot.stroke(trace, "fit", _WIDTH, opacity * (1 - stage))
        plot.sketch.anchors += [Anchor("fit", path, opacity, over_x=True) for path in trace]
    write_heading(plot, (_model_in_words(plot), quality_text(plot)), "fit", opacity)


LAYER = Layer(
    _draw, (FIT, *(each.where(is_least_squares) for each in (COEFFICIENTS, COST, EXPLAINED))), (PROJECTION,)
)
