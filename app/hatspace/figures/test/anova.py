"""The ANOVA table, whose rows are the squared sides of the test's triangle, in their colours."""

from hatspace.drawing.marks import Role
from hatspace.drawing.plot.number_table import TableColumn
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import FIGURE_SPACE, number
from hatspace.figures.shared.hypothesis import P_VALUE, SQUARES, STATISTIC
from hatspace.figures.shared.hypothesis_words import square_names
from hatspace.figures.test.cells import table_p
from hatspace.figures.test.context import HypothesisContext

ROLES: tuple[Role, ...] = "fit", "error", "data"


def anova_columns(context: HypothesisContext) -> list[TableColumn]:
    test, dof = context.test, round(context.test.dof)
    squares = [test.gain_length**2, context.fit.sse, test.total_length**2]
    counts = [test.extra, dof, test.extra + dof]

    def cell(value: float) -> str:
        return context.held(SQUARES, number(value, context.editing).rstrip(FIGURE_SPACE))

    means = [cell(square / each) if each else "" for square, each in zip(squares[:2], counts, strict=False)]
    total, gain, error = square_names(test, context.notation)
    columns = [
        TableColumn("source", ["tested", "residual", "total"], spare=2, align=0),
        TableColumn("", [gain, error, total], align=0),
        TableColumn("SS", [*map(cell, squares)], "0.08888"),
        TableColumn("df", [f"{each:,}" for each in counts]),
        TableColumn("MS", means, "0.08888"),
    ]
    if test.f_value is not None and test.p_value is not None:
        columns += [
            TableColumn(
                rich("*F*"),
                [context.held(STATISTIC, number(test.f_value, context.editing).rstrip(FIGURE_SPACE))],
                "0.08888",
                1,
            ),
            TableColumn(rich("*p*"), [context.held(P_VALUE, table_p(test.p_value))], table_p(0), 3),
        ]
    return columns
