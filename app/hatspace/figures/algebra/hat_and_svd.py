"""The hat matrix, and the singular value decomposition that gives it."""

import math
from functools import partial

from hatspace.drawing.formula.notation import AlgebraLine, AlgebraPage, Live, formula, line
from hatspace.drawing.text.markup import rich
from hatspace.figures.algebra.context import WORKING, AlgebraContext, elided, table
from hatspace.figures.algebra.design_matrix import matrices_of
from hatspace.figures.algebra.matrices import MOST_COLUMNS, POINT_COLUMNS
from hatspace.figures.shared.answers import (
    FITTED,
    HAT_ENTRIES,
    LEVERAGES,
    TRACE,
)
from hatspace.figures.shared.results import is_plain_line
from hatspace.figures.shared.wording import degeneracy

_MOST_ROWS = 5


def _entry(context: AlgebraContext, i: int, j: int) -> Live:
    fit = context.fit
    scale = 1.0 if fit.precisions is None else math.sqrt(fit.precisions[j] / fit.precisions[i])
    entry = Live(scale * float(fit.q[i] * fit.shrink @ fit.q[j]), 1 / fit.n, use="small")
    return context.held(LEVERAGES if i == j else HAT_ENTRIES, entry)


def _definition(is_weighted: bool, is_invertible: bool) -> AlgebraLine:
    if is_weighted:
        return line(
            rich("**H** puts the hat on **y**, and depends on *x* and the weights"),
            r"\h = \X\bhat = \H\y \qquad \H = \X # \X\T\W",
            formula(r"(\X\T\W\X)^{-1}" if is_invertible else r"(\X\T\W\X)^+"),
        )
    return line(
        rich("**H** puts the hat on **y**, and depends on *x* alone"),
        r"\h = \X\bhat = \H\y \qquad \H = \X\X^+ #",
        formula(r"= \X (\XtX)^{-1} \X\T") if is_invertible else "",
    )


def hat(context: AlgebraContext) -> AlgebraPage:
    fit, sums, i = context.fit, context.sums, context.point
    points, name = context.shown_rows(_MOST_ROWS), str(i + 1)
    is_weighted = fit.precisions is not None
    symmetry = formula(r"\H\T\W = \W\H" if is_weighted else r"\H\T = \H")
    if fit.ridge and fit.rank > fit.has_intercept:
        first = line(rich("Ridge is still linear in **y**"), r"\h = \X\bhat = \H\y")
        facts = [
            line(
                "But it is no projection: it shrinks",
                r"# \qquad \H^2 \ne \H \qquad \trace \H = #",
                symmetry,
                context.held(TRACE, Live(float(fit.shrink.sum()), 1)),
            )
        ]
    else:
        first = _definition(is_weighted, fit.rank == len(fit.terms))
        facts = [
            line(
                "It is a projection",
                r"# \qquad \H^2 = \H \qquad \trace \H = \rank \X = #",
                symmetry,
                context.count(TRACE, fit.rank),
            )
        ]
    leverage = formula(r"= \frac{1}{[[count]]} + \frac{(x_{#} - [[mean_x]])^2}{S_{xx}}", name)
    lines = [
        first,
        line(
            "",
            r"\H = #",
            table(
                points, elided(fit.n, POINT_COLUMNS), lambda j, k: _entry(context, j, k), context.highlighted
            ),
        ),
        line(
            rich(f"Row {name} mixes all the *y* into one fitted value"),
            r"\fit{\hat{y}_{#}} = \sum\nolimits_j [[hat_entry]]_{#,j}\, \data{y_j} = \fit{#}"
            r" \qquad \error{e_{#}} = \error{#}",
            name,
            name,
            context.result(FITTED, fit.fitted[i], sums.sd_y, sums.sd_y / 100),
            name,
            context.result(FITTED, fit.residuals[i], sums.sd_y),
        ),
        line(
            f"The leverage of point {name}",
            "[[hat_entry]]_{#,#} # = #",
            name,
            name,
            leverage if is_plain_line(context.scene) and fit.unique and not is_weighted else "",
            _entry(context, i, i),
        ),
        *facts,
    ]
    return AlgebraPage(lines, degeneracy(context.scene, context.notation))


def singular_values(context: AlgebraContext) -> AlgebraPage:
    fit, design, i = context.fit, matrices_of(context.scene, context.notation), context.point
    if not fit.rank:
        return AlgebraPage(
            remark=rich("**X** is all zeros, so it has no singular directions, and **H** = 0.")
        )
    if design.singular is None:
        return AlgebraPage(
            remark=rich("The columns of **X** differ too much in size to decompose: centre and scale *x*.")
        )
    (w, d, vt), worked = design.singular, partial(context.held, WORKING)
    kept, terms, name = elided(fit.rank, MOST_COLUMNS), elided(design.terms, MOST_COLUMNS), str(i + 1)
    lines = [
        line("The thin decomposition", r"\X = \U\S\V\T \qquad \U\T\U = \V\T\V = \I"),
        line(
            rich("The columns of **U** span the same space as **X**"),
            r"\U = # \qquad \S = #",
            table(
                context.shown_rows(_MOST_ROWS),
                kept,
                lambda j, k: worked(Live(float(fit.q[j] @ w[:, k]), fit.n**-0.5, use="small")),
                context.highlighted,
            ),
            table(kept, kept, lambda j, k: worked(Live(float(d[j]))) if j == k else 0),
        ),
        line(
            rich("Those of **V** are eigenvectors of **X**^{T}**X**"),
            r"\V = # \qquad \XtX = \V\S^2\V\T",
            table(terms, kept, lambda j, k: worked(Live(float(vt[k, j]), 1))),
        ),
        line(
            rich("In the hat matrix, **Σ** and **V** cancel"),
            r"# = \X\X^+ = \U\S\V\T\, \V\S^{-1}\U\T = \U\U\T",
            formula(r"\H" if fit.precisions is None else r"\W^{1/2}\H\W^{-1/2}"),
        ),
        line(
            rich("A leverage is a squared row of **U**"),
            r"[[hat_entry]]_{#,#} = \sum\nolimits_k U_{#,k}^2 = #",
            name,
            name,
            name,
            _entry(context, i, i),
        ),
    ]
    return AlgebraPage(lines, degeneracy(context.scene, context.notation))
