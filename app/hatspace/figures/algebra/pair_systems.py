"""Method II for two points, and Jacobi's link from all the pairs to the fit."""

from hatspace.drawing.formula.notation import AlgebraPage, Formula, Live, Part, column, formula, line, matrix
from hatspace.drawing.text.markup import rich
from hatspace.figures.algebra.context import WORKING, AlgebraContext
from hatspace.figures.algebra.method_one import solution
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    PAIR,
)
from hatspace.figures.shared.wording import degeneracy


def _coordinate(value: float, spread: float, difference: float) -> Live:
    """A coordinate with, at rest, the digits that give the pair's `difference` to three or four."""
    return Live(value, spread, spread / 1000, resting=(abs(difference) or spread) / 5000)


class _Pair:
    """The two points selected last; the first and last points stand in for any that are missing."""

    def __init__(self, context: AlgebraContext) -> None:
        chosen, rows, sums = context.selected[-2:], context.rows, context.sums
        i, j = sorted(list(dict.fromkeys([*chosen, 0, len(rows) - 1]))[:2])
        self.i, self.j, self.name = str(i + 1), str(j + 1), f"{i + 1},{j + 1}"
        run, rise = float(rows.x[i] - rows.x[j]), float(rows.y[i] - rows.y[j])
        self.x = [_coordinate(float(rows.x[k]), sums.sd_x, run) for k in (i, j)]
        self.y = [_coordinate(float(rows.y[k]), sums.sd_y, rise) for k in (i, j)]
        self.weight = context.held(PAIR, Live(run**2, sums.sd_x**2))
        self.line: tuple[Part, Part] | None = None
        self.remark = "" if len(chosen) == 2 else "Select two points to choose the pair."
        if len(rows) == 2:
            self.remark = "There is only this pair, so its line is the fit."
        if run:
            slope = rise / run
            intercept = self.y[0].value - slope * self.x[0].value
            m, c = (context.held(PAIR, each) for each in context.line(slope, intercept))
            # Of a perfect fit, this line is the fit.
            hidden = context.unless_hidden(COEFFICIENTS, m), context.unless_hidden(COEFFICIENTS, c)
            self.line = hidden if context.fit.perfect else (m, c)
        elif rise:
            lacking = " or ".join(context.notation.in_order("[[slope]]", "[[intercept]]"))
            self.remark = rich(f"Equal *x*: this pair's line is vertical, with no {lacking}, and weight 0.")
        else:
            self.remark = "These two points coincide, so they give no line."


def two_points(context: AlgebraContext) -> AlgebraPage:
    n = len(context.rows)
    if n < 2:
        return AlgebraPage(remark=degeneracy(context.scene, context.notation))
    pair, in_order = _Pair(context), context.notation.in_order
    i, j, unknowns = pair.i, pair.j, column(*in_order("[[slope]]", "[[intercept]]"))
    x_i, x_j, y_i, y_j = (formula("#_{#}", letter, index) for letter in "xy" for index in (i, j))
    one = formula("1")
    heights = formula(r"\data{#}", column(y_i, y_j))
    lines = [
        line(
            "Two points give two equations",
            r"# + # = \data{#} \qquad # + # = \data{#}",
            *in_order(formula("[[slope]] #", x_i), formula("[[intercept]]")),
            y_i,
            *in_order(formula("[[slope]] #", x_j), formula("[[intercept]]")),
            y_j,
        ),
        line(
            "As a 2 × 2 system",
            r"# # = # \qquad # # = \data{#}",
            matrix([in_order(x_i, one), in_order(x_j, one)]),
            unknowns,
            heights,
            matrix([in_order(formula("#", x), one) for x in pair.x]),
            unknowns,
            column(*pair.y),
        ),
    ]
    determinant = in_order(x_i, x_j)
    if pair.line:
        inverse = matrix([[1, "-1"], [formula("-#", x_j), x_i]])
        if context.notation.intercept_first:
            inverse = matrix([[x_j, formula("-#", x_i)], ["-1", 1]])
        solved = r"# = \frac{1}{# - #} # # = #"
        lines.append(
            line(
                "Invert the matrix",
                solved,
                unknowns,
                *determinant,
                inverse,
                heights,
                column(*in_order(*pair.line)),
            )
        )
    else:
        lines.append(line("The matrix has no inverse: its determinant is", "# - # = 0", *determinant))
    lines.append(
        line(
            "Every pair has a system of its own",
            r"\frac{[[count]]([[count]] - 1)}{2} = #\;\text{#}",
            context.count(WORKING, n * (n - 1) // 2),
            "pairs" if n > 2 else "pair",
        )
    )
    return AlgebraPage(lines, pair.remark)


def _of_pair(context: AlgebraContext, index: str) -> list[Formula]:
    """The symbols of a pair's slope and intercept. The index goes above one that has a subscript already."""
    symbols = map(context.notation.latex, ("[[slope]]", "[[intercept]]"))
    return [formula("#^{(#)}" if "_" in each else "#_{#}", each, index) for each in symbols]


def jacobi(context: AlgebraContext) -> AlgebraPage:
    if not context.fit.unique:
        return AlgebraPage(remark=degeneracy(context.scene, context.notation))
    pair, centred = _Pair(context), context.sums
    n, name = centred.n, pair.name
    (m_ij, c_ij), (m, c) = _of_pair(context, "ij"), _of_pair(context, name)
    example = formula(r"# = # \qquad # = # \qquad", m, pair.line[0], c, pair.line[1]) if pair.line else ""
    slope, intercept = solution(context)
    lines = [
        line(
            "Each pair has a line and a weight",
            r"# = \frac{\data{y_i} - \data{y_j}}{x_i - x_j} \qquad # = \data{y_i} - # x_i"
            r" \qquad [[weight]]_{ij} = (x_i - x_j)^2",
            m_ij,
            c_ij,
            m_ij,
        ),
        line(f"For points {pair.i} and {pair.j}", "# [[weight]]_{#} = #", example, name, pair.weight),
        line(
            "Add over all the pairs",
            r"\sum_{i<j} [[weight]]_{ij} = [[count]] S_{xx} = #",
            context.held(WORKING, Live(n * centred.sxx)),
        ),
        line(
            "",
            r"\sum_{i<j} [[weight]]_{ij} # = \sum_{i<j} (x_i - x_j)(\data{y_i} - \data{y_j})"
            r" = [[count]] S_{xy} = #",
            m_ij,
            context.result(WORKING, n * centred.sxy, n * n * centred.sd_x * centred.sd_y),
        ),
        line(
            "The weighted means are the fit",
            r"\frac{\sum [[weight]]_{ij} #}{\sum [[weight]]_{ij}} = \frac{S_{xy}}{S_{xx}} = \m"
            r" = \fit{#}",
            m_ij,
            slope,
        ),
        line(
            "",
            r"\frac{\sum [[weight]]_{ij} #}{\sum [[weight]]_{ij}}"
            r" = [[mean_y]] - [[slope]] [[mean_x]] = \C = \fit{#}",
            c_ij,
            intercept,
        ),
    ]
    return AlgebraPage(lines, degeneracy(context.scene, context.notation) if pair.line else pair.remark)
