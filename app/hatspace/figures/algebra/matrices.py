"""Method II for N points, and the variance of its answer."""

import math

import numpy as np

from hatspace.drawing.formula.notation import AlgebraPage, Formula, Live, column, formula, line, matrix
from hatspace.drawing.text.markup import rich
from hatspace.figures.algebra.context import (
    STANDARD_ERRORS,
    WORKING,
    AlgebraContext,
    WrittenIndices,
    elided,
    table,
)
from hatspace.figures.algebra.design_matrix import matrices_of
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    RESIDUAL_SD,
)
from hatspace.figures.shared.results import is_straight
from hatspace.figures.shared.wording import degeneracy

MOST_COLUMNS = 3
POINT_COLUMNS = 4
"""How many points are written as columns. They ignore the selection, so the page holds still."""
_MOST_ERRORS = 4
_MOST_LOST = 7


def _terms(context: AlgebraContext) -> WrittenIndices:
    return elided(len(context.fit.terms), MOST_COLUMNS)


def _system(context: AlgebraContext) -> Formula:
    design, sums, y = matrices_of(context.scene, context.notation), context.sums, context.y
    rows, terms, x = context.shown_rows(), _terms(context), design.x
    ones = design.order.index(0) if context.fit.has_intercept and context.fit.precisions is None else None
    whole = {ones}
    if context.fit.layout.has_levels and context.fit.precisions is None:
        whole |= {j for j in terms if j is not None and np.isin(x[:, j], (0, 1)).all()}
    sizes = np.sqrt(design.gram.diagonal() / sums.n).tolist()
    step = sums.sd_x / 100 if context.fit.line else 0.0
    return formula(
        r"\X = # \qquad \b = # \qquad \y = \data{#}",
        table(
            rows,
            terms,
            lambda i, j: int(x[i, j]) if j in whole else Live(float(x[i, j]), sizes[j], step),
            context.highlighted,
        ),
        table(terms, [0], lambda j, _: design.name(j, fitted=False)),
        table(rows, [0], lambda i, _: Live(float(y[i]), sums.sd_y, sums.sd_y / 100), context.highlighted),
    )


def _digits_lost(context: AlgebraContext) -> int:
    """How many leading digits cancel in the inverse of XᵀX and in its product with Xᵀy; one is let pass."""
    design, sums = matrices_of(context.scene, context.notation), context.sums
    inflation = float((design.gram.diagonal() * (design.root**2).sum(axis=1)).max(initial=1.0))
    ratio = inflation * (math.hypot(1, sums.mean_y / sums.sd_y) if sums.sd_y else 1)
    return int(math.log10(ratio)) if 30 < ratio < math.inf else 0


def pseudo_inverse(context: AlgebraContext) -> AlgebraPage:
    design, fit, terms = matrices_of(context.scene, context.notation), context.fit, _terms(context)
    straight, gram, y = is_straight(context.scene) and fit.precisions is None, design.gram, context.y
    lengths, y_length = np.sqrt(gram.diagonal()).tolist(), math.sqrt(y @ y)
    cross = (y @ design.x).tolist()
    lost = _digits_lost(context) if fit.unique else 0
    step = 10.0 ** -(4 + lost) if 0 < lost <= _MOST_LOST else 0.0

    def entry(value: float, size: float) -> Live:
        return context.held(WORKING, Live(float(value), size, step * size))

    in_order = context.notation.in_order
    sums = matrix(in_order(in_order(r"\sum x^2", r"\sum x"), in_order(r"\sum x", "[[count]]")))
    right_side = formula(
        r"\X\T\y # = #",
        formula("= #", column(*in_order(r"\sum x \data{y}", r"\sum \data{y}"))) if straight else "",
        table(terms, [0], lambda j, _: entry(cross[j], lengths[j] * y_length)),
    )
    lines = [
        line(rich("One equation for each point: **X**[[coefficients]] ≈ **y**"), "#", _system(context)),
        line(
            rich("Multiply both sides by **X**^{T}"),
            r"\XtX # = #",
            formula("= #", sums) if straight else "",
            table(terms, terms, lambda j, k: entry(gram[j, k], lengths[j] * lengths[k])),
        ),
    ]
    if not fit.unique:
        lines.append(
            line("It has no inverse", r"\rank \X = # < # \qquad #", fit.rank, design.terms, right_side)
        )
        return AlgebraPage(lines, degeneracy(context.scene, context.notation))

    root = design.root
    inverse = root @ root.T
    spreads = np.sqrt(inverse.diagonal()).tolist()
    points = elided(fit.n, POINT_COLUMNS)
    solved = np.full(design.terms, np.inf) if fit.coefficients is None else fit.coefficients[design.order]
    scales = [spread * context.sums.length_y / math.sqrt(fit.n) for spread in spreads]
    estimates = context.coefficients(solved.tolist(), scales, np.abs(design.x).max(axis=0).tolist())
    # Only a pseudo-inverse that is all there can be multiplied out.
    whole = step * (fit.n <= POINT_COLUMNS)

    def weight(j: int, i: int) -> Live:
        value = float(root[j] @ fit.q[i])
        return context.held(WORKING, Live(value, spreads[j] / math.sqrt(fit.n), whole * spreads[j], "small"))

    lines += [
        line(
            "Its inverse, and the right-hand side",
            r"(\XtX)^{-1} = # \qquad #",
            table(terms, terms, lambda j, k: entry(inverse[j, k], spreads[j] * spreads[k])),
            right_side,
        ),
        line(
            "The pseudo-inverse",
            r"\X^+ = (\XtX)^{-1} \X\T = #",
            table(
                terms,
                points,
                weight,
                highlighted_columns=context.highlighted,
            ),
        ),
        line(
            "The same line as by calculus" if straight else "The least-squares coefficients",
            r"\bhat = \X^+ \y = \fit{#} = \fit{#}",
            table(terms, [0], lambda j, _: design.name(j)),
            table(terms, [0], lambda j, _: context.unless_hidden(COEFFICIENTS, estimates[j])),
        ),
    ]
    far = "These products cancel in more digits than are shown: shift the data towards the origin."
    return AlgebraPage(
        lines, degeneracy(context.scene, context.notation) or (far if lost > _MOST_LOST else "")
    )


def variance(context: AlgebraContext) -> AlgebraPage:
    design, fit, terms = matrices_of(context.scene, context.notation), context.fit, _terms(context)
    remark = degeneracy(context.scene, context.notation)
    if not fit.unique:
        return AlgebraPage(remark=remark)
    lines = [
        line(
            "Suppose a true model, with independent noise",
            r"\y = \X\b + \eps \qquad \E[\eps] = \mathbf{0} \qquad \E[\eps\eps\T] = σ^2 \I_[[count]]",
        ),
        line("The estimate is unbiased", r"\bhat = \X^+ \y = \b + \X^+ \eps \qquad \E[\bhat] = \b"),
        line(
            "Subtract the mean, then square",
            r"\Var(\bhat) = \E[(\bhat - \b)(\bhat - \b)\T]"
            r" = \X^+ σ^2 \I_[[count]]\, (\X^+)\T = σ^2 (\XtX)^{-1}",
        ),
    ]
    if fit.residual_sd is None:
        return AlgebraPage(
            lines, rich("With as many terms as points, no residual is left to estimate *σ*^{2} from.")
        )

    noise, total = fit.residual_sd**2, fit.sst / fit.n
    covariance = np.full((design.terms,) * 2, np.inf) if fit.covariance is None else fit.covariance
    covariance = covariance[np.ix_(design.order, design.order)]
    spreads = np.linalg.norm(design.root, axis=1).tolist()
    errors = [
        formula(
            r"\se(\fit{#}) = #",
            design.name(j),
            context.result(STANDARD_ERRORS, spread * noise**0.5, spread * total**0.5),
        )
        for j, spread in enumerate(spreads)
        if j in elided(design.terms, _MOST_ERRORS)
    ]
    lines += [
        line(
            rich("Estimate *σ*^{2} from the residuals"),
            r"s^2 = \frac{#}{[[count]] - p} = \frac{\error{#}}{# - #} = #",
            formula(r"\error{[[cost]]}" if context.notation.names_squares else r"\|\e\|^2"),
            context.result(COST, fit.sse, fit.sst),
            fit.n,
            design.terms,
            context.result(RESIDUAL_SD, noise, total),
        ),
        line(
            "The estimated variance",
            r"s^2 (\XtX)^{-1} = #",
            table(
                terms,
                terms,
                lambda j, k: context.result(
                    STANDARD_ERRORS, covariance[j, k], total * spreads[j] * spreads[k]
                ),
            ),
        ),
        line("Standard errors: roots of its diagonal", r" \qquad ".join("#" * len(errors)), *errors),
    ]
    return AlgebraPage(lines, remark)
