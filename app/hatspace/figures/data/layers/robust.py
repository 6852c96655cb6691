"""Theil-Sen and least absolute errors, to hold against least squares when there is an outlier."""

from functools import lru_cache

from hatspace.drawing.marks import Role
from hatspace.drawing.pair_lines.geometry import SAMPLED_ABOVE, points_drawn
from hatspace.figures.data.context import NAME, Layer, PlotContext
from hatspace.figures.data.fit import equation
from hatspace.figures.data.influence import SECTION
from hatspace.figures.settings import Answer, Option, Toggle
from hatspace.figures.shared.results import is_straight, is_weighted, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Line
from hatspace.maths.robust import ALL_PAIRS_UP_TO, SAMPLED_PAIRS, RobustLine, least_absolute, theil_sen

THEIL_SEN = Toggle(
    "Theil-Sen line",
    "The median of the pairwise lines",
    Option(NAME, "theil-sen", False),
    applies=is_straight,
    section=SECTION,
)
LEAST_ABSOLUTE = Toggle(
    "Least absolute errors",
    "The line that makes the sum of |residuals| least",
    Option(NAME, "least-absolute", False),
    applies=is_straight,
    section=SECTION,
)
ROBUST = Answer(
    "Robust lines",
    "Where Theil-Sen and least absolute errors put the line",
    Option(NAME, "robust", True),
    applies=lambda scene: THEIL_SEN.is_on(scene) or LEAST_ABSOLUTE.is_on(scene),
)


@lru_cache(maxsize=2)
def _theil_sen(data: Data) -> RobustLine | None:
    rows = rows_of(data)
    return theil_sen(rows.x, rows.y)


@lru_cache(maxsize=2)
def _least_absolute(data: Data) -> RobustLine | None:
    rows = rows_of(data)
    sample = points_drawn(len(rows))
    return least_absolute(rows.x[sample], rows.y[sample])


def _draw(plot: PlotContext) -> None:
    if not plot.fit_shown:
        return
    n, data = len(plot.rows), plot.scene.data
    if amount := THEIL_SEN.amount(plot.scene):
        sample = f"of {SAMPLED_PAIRS:,} sampled pairs" if n > ALL_PAIRS_UP_TO else ""
        _show(plot, _theil_sen(data), "Theil-Sen", sample, "slate", 26, amount)
    if amount := LEAST_ABSOLUTE.amount(plot.scene):
        sample = f"of {SAMPLED_ABOVE:,} sampled points" if n > SAMPLED_ABOVE else ""
        _show(plot, _least_absolute(data), "Least absolute", sample, "accent", 10, amount)


def _show(
    plot: PlotContext,
    found: RobustLine | None,
    name: str,
    sample: str,
    role: Role,
    dash: float,
    amount: float,
) -> None:
    if found is None:
        plot.heading.append(amount, (f"{name}: no unique line", role))
        return
    line, shown = Line(found.slope, found.intercept), ROBUST.amount(plot.scene)
    plot.other_lines = max(plot.other_lines, amount)
    plot.stroke(plot.segment(line), role, 5, amount * plot.fit_shown * shown, dash, name)
    aside = sample or ("" if found.unique else "one of several")
    aside = ", ".join(filter(None, ["unweighted" * is_weighted(plot.scene), aside]))
    text = equation(plot, line, shown=shown)
    plot.heading.append(amount, (f"{name}:  {text}{f'  ({aside})' if aside else ''}", role))


LAYER = Layer(_draw, (THEIL_SEN, LEAST_ABSOLUTE, ROBUST), readouts=(THEIL_SEN, LEAST_ABSOLUTE))
