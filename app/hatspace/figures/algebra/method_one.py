"""Method I: the line by calculus, then in moment form and in centred form."""

import math

from hatspace.figures.algebra.board import Board
from hatspace.figures.algebra.notation import Live, Page, Part, formula, line
from hatspace.figures.kit.text import rich
from hatspace.figures.wording import degeneracy

# Beyond this ratio of μx² to the variance, the moments would need more digits than fit on a line.
_MOST_CANCELLING = 1e4


class Sums:
    """The plain sums of a set of points, each as a live number with its natural size."""

    def __init__(self, board: Board) -> None:
        sums = board.sums
        n, mean_x, mean_y = sums.n, sums.mean_x, sums.mean_y
        self.sd_x, self.sd_y = sums.sd_x, sums.sd_y
        self.x = Live(n * mean_x, n * self.sd_x)
        self.y = Live(n * mean_y, n * self.sd_y)
        self.xx = Live(sums.sxx + n * mean_x**2)
        self.xy = Live(sums.sxy + n * mean_x * mean_y, n * self.sd_x * self.sd_y)
        self.slope_scale = self.sd_y / self.sd_x if self.sd_x else 0.0


def solution(board: Board, sums: Sums) -> tuple[Part, Part]:
    """m and C, which must be unique."""
    slope, intercept = board.fit.line or (math.nan, math.nan)
    return board.answer(slope, sums.slope_scale), board.answer(intercept, sums.sd_y)


def calculus(board: Board) -> Page:
    n, sums, equation = board.sums.n, Sums(board), r"#\,C #\,m = #"
    lines = [
        line(
            "The cost: all the squared residuals",
            r"\error{E}(m, C) = \sum_{i=1}^{N} (\data{y_i} - m x_i - C)^2",
        ),
        line(
            "At its lowest, both derivatives are 0",
            r"\frac{\partial \error{E}}{\partial C} = -2 \sum (\data{y_i} - m x_i - C) = 0",
        ),
        line("", r"\frac{\partial \error{E}}{\partial m} = -2 \sum x_i (\data{y_i} - m x_i - C) = 0"),
        line(
            "The normal equations",
            r"N C + (\sum x)\, m = \sum \data{y} \qquad (\sum x)\, C + (\sum x^2)\, m = \sum x \data{y}",
        ),
        line(
            "",
            r"# \qquad #",
            formula(equation, n, sums.x._replace(use="term"), sums.y),
            formula(equation, sums.x._replace(use="factor"), sums.xx._replace(use="term"), sums.xy),
        ),
    ]
    if board.fit.unique:
        slope, intercept = solution(board, sums)
        lines += [
            line(
                "Solve them",
                r"\m = \frac{N \sum x \data{y} - \sum x \sum \data{y}}{N \sum x^2 - (\sum x)^2} = \fit{#}",
                slope,
            ),
            line(
                "",
                r"\C = \frac{\sum \data{y} - m \sum x}{N} = \fit{#} \qquad \error{E} = \error{#}",
                intercept,
                board.answer(board.fit.sse, board.sums.syy),
            ),
        ]
    return Page(lines, degeneracy(board.scene))


def moments(board: Board) -> Page:
    centred, sums = board.sums, Sums(board)
    n, sd_x, sd_y, remark = centred.n, sums.sd_x, sums.sd_y, degeneracy(board.scene)
    size_x, size_y = max(abs(centred.mean_x), sd_x), max(abs(centred.mean_y), sd_y)
    checkable = size_x**2 <= _MOST_CANCELLING * sd_x**2 and size_x * size_y <= _MOST_CANCELLING * sd_x * sd_y
    # The differences below cancel leading digits, so their terms show enough to be checked by hand.
    step = sd_x * sd_y / 1000 if checkable and sd_y else 0.0
    step_xx = sd_x**2 / 1000 if step else 0.0
    mean_x = Live(centred.mean_x, sd_x, step and min(step_xx / size_x, step / size_y))
    mean_y = Live(centred.mean_y, sd_y, step and step / size_x)
    raw_xx, raw_xy = Live(sums.xx.value / n, 0, step_xx), Live(sums.xy.value / n, sd_x * sd_y, step)
    lines = [
        line(
            "The means",
            r"μ_x = \frac{\sum x}{N} = # \qquad μ_y = \frac{\sum \data{y}}{N} = #",
            mean_x,
            mean_y,
        ),
        line(
            "Raw moments: not variances",
            r"σ_x^2 = \frac{\sum x^2}{N} = # \qquad σ_{xy} = \frac{\sum x \data{y}}{N} = #",
            raw_xx,
            raw_xy,
        ),
    ]
    if not board.fit.unique:
        return Page([*lines, line("The slope would divide by", r"σ_x^2 - μ_x^2 = 0")], remark)

    slope, intercept = solution(board, sums)
    factor_x, factor_y = mean_x._replace(use="factor"), mean_y._replace(use="factor")
    worked = formula(r"= \frac{# - # \cdot #}{# - #^2}", raw_xy, factor_x, factor_y, raw_xx, factor_x)
    sxy, sxx = board.answer(centred.sxy, n * sd_x * sd_y), Live(centred.sxx)
    lines += [
        line(
            "The moment form",
            r"\m = \frac{σ_{xy} - μ_x μ_y}{σ_x^2 - μ_x^2} # = \fit{#}",
            worked if checkable else "",
            slope,
        ),
        line("The line passes through the mean point", r"\C = μ_y - m μ_x = \fit{#}", intercept),
        line(
            "Move the origin there",
            r"S_{xy} = \sum (x - μ_x)(\data{y} - μ_y) \qquad S_{xx} = \sum (x - μ_x)^2",
        ),
        line(
            "The centred form",
            r"\m = \frac{S_{xy}}{S_{xx}} = \frac{#}{#} = \fit{#} \qquad \fit{C'} = \fit{0}",
            sxy,
            sxx,
            slope,
        ),
    ]
    if not checkable and not remark:
        remark = rich("So far from the origin the moments nearly cancel: compute with the centred form.")
    return Page(lines, remark)
