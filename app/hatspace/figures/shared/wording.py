"""Symbols and sentences that several figures use."""

from hatspace.drawing.marks import LABEL_SIZE, Role
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import Measure, elide, held_back, rich
from hatspace.drawing.text.numbers import MINUS, count, number
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    EXPLAINED,
)
from hatspace.figures.shared.results import fit_of, is_curve_fit, is_least_squares, is_straight, rows_of
from hatspace.lesson.scene import Scene
from hatspace.maths.fit import Fit

NO_POINTS = "No points yet: double-click in the data figure to add some."
R_SQUARED = rich("*R*^{2}")
POSITIVE: Role = "fit"
NEGATIVE: Role = "accent"
"""The colours of the entries of H."""
_WIDEST_NAME = 320


def coefficient_name(notation: Notation, index: int) -> str:
    return notation.rich(f"[[fitted_coefficient]]_{{{index}}}")


def error_readout(notation: Notation, sse: float, fixed_width: bool, shown: float) -> str:
    return f"{notation.rich('[[cost]]')} = {held_back(number(sse, fixed_width), shown)}"


def root_weight(notation: Notation) -> str:
    """√w, the factor that makes a weighted fit a projection."""
    return notation.rich("√[[weight]]")


def gram_name(fit: Fit) -> str:
    return rich("**X**^{T}**X**" if fit.precisions is None else "**X**^{T}**WX**")


def hat_entry(value: float, decimals: int = 2) -> str:
    """An entry of H as text. Entries lie between −1 and 1, so fixed decimals line up and hold still."""
    return f"{round(value + 1e-12, decimals) + 0.0:.{decimals}f}".replace("-", MINUS)


def states_results(scene: Scene) -> bool:
    """Whether a sentence may tell how good the fit is, or what its slope is."""
    answers = COEFFICIENTS, COST, EXPLAINED
    return bool(scene.model.fit_shown) and all(answer.amount(scene) for answer in answers)


def degeneracy(scene: Scene, notation: Notation) -> str:
    """One sentence on what is special about these points; nothing for ordinary ones."""
    fit = fit_of(scene)
    if not fit.n:
        return NO_POINTS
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
    if not states_results(scene):
        return ""
    if fit.r_squared is None and fit.has_intercept:
        flat = "the slope is 0" if fit.line else "the fit is flat"
        return rich(f"All *y* are equal: {flat}, and {R_SQUARED} is undefined with nothing to explain.")
    if fit.perfect and fit.n == 2 and is_straight(scene):
        return "Two points fix the line: a perfect fit, with nothing left to estimate the noise from."
    if fit.perfect:
        curve = "line" if fit.line else "fit"
        return notation.rich(f"Every point is on the {curve}: a perfect fit, with [[cost]] = 0.")
    if len(fit.terms) > 2 and not fit.ridge and is_curve_fit(scene) and _saturated(scene):
        return rich(f"As many terms as distinct *x* (rank {fit.rank}): the curve meets the mean *y* at each.")
    return ""


def _saturated(scene: Scene) -> bool:
    x = rows_of(scene.data).x
    return len(set(x[:2000].tolist())) <= fit_of(scene).rank and len(set(x.tolist())) == fit_of(scene).rank


def point_name(scene: Scene, row: int, measure: Measure) -> str:
    """A row's label in the table, cut short; nothing if it has none."""
    return elide(scene.data.label(row), _WIDEST_NAME, LABEL_SIZE, measure)
