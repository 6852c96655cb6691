"""Method I: the line by calculus, then in moment form and in centred form."""

import math

from hatspace.drawing.formula.notation import AlgebraPage, Live, Part, formula, line
from hatspace.figures.algebra.context import WORKING, AlgebraContext
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    MEANS,
)
from hatspace.figures.shared.wording import degeneracy

# Beyond these ratios of μx² to the variance, the numbers would need more digits than fit on a line.
_MOST_FOR_MOMENTS, _MOST_FOR_SUMS = 1e4, 1e8
_STEP = 1e-4
"""The resolution of a difference of rounded numbers, as a fraction of its size."""


class RawMoments:
    """The means and raw moments of the points, with the digits that the differences between them need.

    So far from the origin that those are too many, they are not `checkable`, and have fewer.
    """

    def __init__(self, context: AlgebraContext, most_cancelling: float) -> None:
        sums = context.sums
        sd_x, sd_y, covariance = sums.sd_x, sums.sd_y, sums.sxy / sums.n
        size_x, size_y = max(abs(sums.mean_x), sd_x), max(abs(sums.mean_y), sd_y)
        self.checkable = size_x**2 <= most_cancelling * sd_x**2 and (
            size_x * size_y <= most_cancelling * sd_x * sd_y or not sd_y
        )
        # In a drag the covariance may pass through 0, so only at rest does a small one get more digits.
        both = sd_x * sd_y
        wanted = self.checkable and both > 0
        xx, xy, small = (_STEP * wanted * size for size in (sd_x**2, both, max(abs(covariance), both / 1000)))
        for_x = [min(xx / size_x, step / size_y) if wanted else 10 * _STEP * sd_x for step in (xy, small)]
        for_y = [step / size_x if wanted else 10 * _STEP * sd_y for step in (xy, small)]
        self.x = Live(sums.mean_x, sd_x, for_x[0], resting=for_x[1])
        self.y = Live(sums.mean_y, sd_y, for_y[0], resting=for_y[1])
        self.xx = Live(sums.sxx / sums.n + sums.mean_x**2, 0, xx)
        self.xy = Live(covariance + sums.mean_x * sums.mean_y, both, xy, resting=small)

    @property
    def remark(self) -> str:
        far = "So far from the origin the moments nearly cancel: compute with the centred form."
        return "" if self.checkable else far


def _times(n: int, mean: Live, checkable: bool) -> Live:
    if not checkable:
        return Live(n * mean.value, n * mean.scale)
    return Live(
        n * mean.value, n * mean.scale, n * mean.resolution, resting=mean.resting and n * mean.resting
    )


def solution(context: AlgebraContext) -> tuple[Part, Part]:
    """The fit's m and C, which must be unique."""
    slope, intercept = context.line(*(context.fit.line or (math.nan, math.nan)))
    return context.unless_hidden(COEFFICIENTS, slope), context.unless_hidden(COEFFICIENTS, intercept)


def calculus(context: AlgebraContext) -> AlgebraPage:
    n, sums = context.sums.n, RawMoments(context, _MOST_FOR_SUMS)
    equation = r"#\,[[intercept]] #\,[[slope]] = #"
    x, y, xx, xy = (
        context.held(WORKING, _times(n, mean, sums.checkable)) for mean in (sums.x, sums.y, sums.xx, sums.xy)
    )
    residual = formula(r"\data{y_i} - # - #", *context.notation.in_order("[[slope]] x_i", "[[intercept]]"))
    lines = [
        line(
            "The cost: all the squared residuals",
            r"\error{[[cost]]}([[parameters]]) = \sum_{i=1}^{[[count]]} (#)^2",
            residual,
        ),
        line(
            "At its lowest, both derivatives are 0",
            r"\frac{\partial \error{[[cost]]}}{\partial [[intercept]]} = -2 \sum (#) = 0",
            residual,
        ),
        line("", r"\frac{\partial \error{[[cost]]}}{\partial [[slope]]} = -2 \sum x_i (#) = 0", residual),
        line(
            "The normal equations",
            r"[[count]] [[intercept]] + (\sum x)\, [[slope]] = \sum \data{y}"
            r" \qquad (\sum x)\, [[intercept]] + (\sum x^2)\, [[slope]] = \sum x \data{y}",
        ),
        line(
            "",
            r"# \qquad #",
            formula(equation, n, x._replace(use="term"), y),
            formula(equation, x, xx._replace(use="term"), xy),
        ),
    ]
    if context.fit.unique:
        slope, intercept = solution(context)
        lines += [
            line(
                "Solve them",
                r"\m = \frac{[[count]] \sum x \data{y} - \sum x \sum \data{y}}"
                r"{[[count]] \sum x^2 - (\sum x)^2} = \fit{#}",
                slope,
            ),
            line(
                "",
                r"\C = \frac{\sum \data{y} - [[slope]] \sum x}{[[count]]} = \fit{#}"
                r" \qquad \error{[[cost]]} = \error{#}",
                intercept,
                context.result(COST, context.fit.sse, context.sums.syy),
            ),
        ]
    return AlgebraPage(lines, degeneracy(context.scene, context.notation) or sums.remark)


def moments(context: AlgebraContext) -> AlgebraPage:
    centred, sums = context.sums, RawMoments(context, _MOST_FOR_MOMENTS)
    remark = degeneracy(context.scene, context.notation)
    mean_x, mean_y = (context.held(MEANS, mean) for mean in (sums.x, sums.y))
    raw_xx, raw_xy = (context.held(WORKING, moment) for moment in (sums.xx, sums.xy))
    lines = [
        line(
            "The means",
            r"[[mean_x]] = \frac{\sum x}{[[count]]} = #"
            r" \qquad [[mean_y]] = \frac{\sum \data{y}}{[[count]]} = #",
            mean_x,
            mean_y,
        ),
        line(
            "Raw moments: not variances",
            r"[[moment_xx]] = \frac{\sum x^2}{[[count]]} = #"
            r" \qquad [[moment_xy]] = \frac{\sum x \data{y}}{[[count]]} = #",
            raw_xx,
            raw_xy,
        ),
    ]
    if not context.fit.unique:
        return AlgebraPage(
            [*lines, line("The slope would divide by", r"[[moment_xx]] - [[mean_x]]^2 = 0")], remark
        )

    slope, intercept = solution(context)
    worked = formula(r"= \frac{# - # \cdot #}{# - #^2}", raw_xy, mean_x, mean_y, raw_xx, mean_x)
    sxy = context.result(WORKING, centred.sxy, centred.n * raw_xy.scale)
    sxx = context.held(WORKING, Live(centred.sxx))
    lines += [
        line(
            "The moment form",
            r"\m = \frac{[[moment_xy]] - [[mean_x]] [[mean_y]]}{[[moment_xx]] - [[mean_x]]^2} #"
            r" = \fit{#}",
            worked if sums.checkable else "",
            slope,
        ),
        line(
            "The line passes through the mean point",
            r"\C = [[mean_y]] - [[slope]] [[mean_x]] = \fit{#}",
            intercept,
        ),
        line(
            "Move the origin there",
            r"S_{xy} = \sum (x - [[mean_x]])(\data{y} - [[mean_y]])"
            r" \qquad S_{xx} = \sum (x - [[mean_x]])^2",
        ),
        line(
            "The centred form",
            r"\m = \frac{S_{xy}}{S_{xx}} = \frac{#}{#} = \fit{#} \qquad \fit{[[intercept]]'} = \fit{#}",
            sxy,
            sxx,
            slope,
            context.count(COEFFICIENTS, 0),
        ),
    ]
    return AlgebraPage(lines, remark or sums.remark)
