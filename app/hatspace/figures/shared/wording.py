"""Symbols and sentences that several figures use."""

from hatspace.drawing.marks import LABEL_SIZE, Role
from hatspace.drawing.text.markup import Measure, elide, rich, tex
from hatspace.drawing.text.numbers import MINUS, count, number
from hatspace.figures.shared.results import fit_of, is_least_squares, is_straight, rows_of
from hatspace.lesson.scene import Scene

MEAN_X, MEAN_Y = rich("*μ*_{x}"), rich("*μ*_{y}")
R_SQUARED = rich("*R*^{2}")
# Typeset, since the text font lays its hat over the top of a β.
BETA_HAT = tex(r"\hat{\beta}")
POSITIVE: Role = "fit"
NEGATIVE: Role = "accent"
"""The colours of the entries of H."""
_WIDEST_NAME = 320


def coefficient_name(index: int) -> str:
    return BETA_HAT + rich(f"_{{{index}}}")


def error_readout(sse: float, fixed_width: bool) -> str:
    return f"{rich('*E*')} = {number(sse, fixed_width)}"


def hat_entry(value: float, decimals: int = 2) -> str:
    """An entry of H as text. Entries lie between −1 and 1, so fixed decimals line up and hold still."""
    return f"{round(value + 1e-12, decimals) + 0.0:.{decimals}f}".replace("-", MINUS)


def degeneracy(scene: Scene) -> str:
    """One sentence on what is special about these points; nothing for ordinary ones."""
    fit = fit_of(scene)
    if not fit.n:
        return "No points yet: double-click in the data figure to add some."
    if not is_least_squares(scene):
        return ""
    if is_straight(scene) and not fit.unique:
        if fit.n == 1:
            return "One point has no unique line: every line through it fits perfectly."
        return rich("All *x* are equal, so there is no unique line: all lines through the mean point tie.")
    if not fit.unique:
        terms = count(len(fit.terms), "term")
        return (
            f"The rank is {fit.rank} for {terms}: the fitted values are unique, but the coefficients are not."
        )
    if not scene.model.fit_shown:
        return ""
    if fit.r_squared is None and fit.has_intercept:
        flat = "the slope is 0" if fit.line else "the fit is flat"
        return rich(f"All *y* are equal: {flat}, and {R_SQUARED} is undefined with nothing to explain.")
    if fit.perfect and fit.n == 2 and is_straight(scene):
        return "Two points fix the line: a perfect fit, with nothing left to estimate the noise from."
    if fit.perfect:
        return rich(f"Every point is on the {'line' if fit.line else 'fit'}: a perfect fit, with *E* = 0.")
    if len(fit.terms) > 2 and not fit.ridge and len(scene.data.x_columns) == 1 and _saturated(scene):
        return rich(f"As many terms as distinct *x* (rank {fit.rank}): the curve meets the mean *y* at each.")
    return ""


def _saturated(scene: Scene) -> bool:
    x = rows_of(scene.data).x
    return len(set(x[:2000].tolist())) <= fit_of(scene).rank and len(set(x.tolist())) == fit_of(scene).rank


def point_name(scene: Scene, row: int, measure: Measure) -> str:
    """A row's label in the table, cut short; nothing if it has none."""
    return elide(scene.data.label(row), _WIDEST_NAME, LABEL_SIZE, measure)
