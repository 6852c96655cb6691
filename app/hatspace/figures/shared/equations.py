"""Equations that give their curves to within a pixel: written about a round centre, or with more digits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import FIGURE_SPACE, MINUS, exact_number, fixed_format, number, rounded
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.results import rows_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import COLUMN_NAMES, NAMED_IN_WORDS, Symbol, named, symbols_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Line, Scene
from hatspace.lesson.time_scale import unedited_range
from hatspace.maths.arrays import Floats
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit

Range = tuple[float, float]

WRITTEN_OUT_UP_TO = 3
"""The highest degree whose equation is shown."""

_TOLERANCE = 0.7
"""How far an equation may be from its curve, in pixels."""
_PIXELS = 900
"""The most pixels that a figure has for the range of y."""
# How many times the terms may outweigh their sum before a centre is shorter than more digits. A column that
# was shifted is there to show its intercept, as are the coefficients of a plane.
_MOST_CANCELLING, _MOST_CANCELLING_FOR_INTERCEPT = 30, 1e5
_LONGEST_INLINE = 8
_NOISE = 1e-8
"""The size in pixels below which a term is only rounding."""


@dataclass(frozen=True)
class Precision:
    """How closely a sum of coefficients times terms must be written.

    While it is `fixed_width`, the digits depend on nothing else, so they hold still during a drag.
    """

    pixel: float
    """The height of a pixel, in the units of y."""
    reaches: Sequence[float]
    """The largest size of each term."""
    fixed_width: bool = False

    def resolutions(self, values: Sequence[float]) -> list[float]:
        """The resolution of each value, for `number`. At rest all are 0 if four digits will do."""
        allowed = _TOLERANCE * self.pixel
        errors = (
            abs(rounded(value) - value) * reach for value, reach in zip(values, self.reaches, strict=True)
        )
        if not self.fixed_width and sum(errors) <= allowed:
            return [0.0] * len(values)
        return self.finest

    @property
    def finest(self) -> list[float]:
        """Resolutions that will do for any values. Rounding moves a number by up to five of them."""
        share = _TOLERANCE * self.pixel / (5 * max(1, len(self.reaches)))
        return [share / reach if 0 < reach < math.inf else 0.0 for reach in self.reaches]

    def texts(self, values: Sequence[float], sizes: Sequence[float]) -> list[str]:
        """The values as text. Fixed-width ones keep room for `sizes`, the most that a term adds to y."""
        values = [
            0.0 if 0 < reach < _NOISE * self.pixel / (abs(value) or 1) else value
            for value, reach in zip(values, self.reaches, strict=True)
        ]
        steps = self.resolutions(values)
        if not self.fixed_width:
            return [number(value, False, step) for value, step in zip(values, steps, strict=True)]
        return [
            fixed_format(value, size / (reach or 1), step)
            for value, size, reach, step in zip(values, sizes, self.reaches, steps, strict=True)
        ]


def range_of(values: Floats) -> Range:
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)


def stable_range(data: Data, column: int, seen: Range | None = None) -> Range:
    """The range of a column that no drag changes: without the edits, or else the range that is `seen`."""
    ends = unedited_range(data, column)
    if ends and ends[0] < ends[1] and not (seen and data.edits and (ends[1] < seen[0] or seen[1] < ends[0])):
        return ends
    return seen or range_of(data.values(column)[rows_of(data).ids])


def pixel_of(data: Data) -> float:
    """The height of a pixel in the units of y, for a figure that has no axis of y."""
    low, high = range_of(rows_of(data).y)
    first, last = stable_range(data, data.y_column)
    # The points' own range counts only once it has shrunk to a half, so that a drag seldom changes this.
    return (min(last - first, 2 * (high - low)) / 2 or high - low or abs(high) or 1.0) / (_PIXELS / 2)


def centre_for(ends: Range, powers: int, most_cancelling: float = _MOST_CANCELLING) -> float:
    """The roundest value at the start of a range that is too far from 0 for these powers; otherwise 0."""
    low, high = ends
    span = high - low
    if not span or not powers or max(-low, high) / span <= most_cancelling ** (1 / powers):
        return 0.0
    near, sign = min(abs(low), abs(high)), math.copysign(1, high + low)
    for power in range(math.ceil(math.log10(near)), math.floor(math.log10(span)) - 2, -1):
        centre = float(f"{math.ceil((near - span / 4) / 10.0**power)}e{power}")
        if centre <= near + span / 2:
            near = centre
            break
    return sign * float(f"{near:.15g}")  # as it is printed


def _less(text: str, centre: float) -> str:
    return f"{text} {MINUS if centre > 0 else '+'} {exact_number(abs(centre))}"


def sum_of(terms: Sequence[tuple[str, str]], fixed_width: bool, shown: float = 1.0) -> str:
    """A sum of numbers, each times a symbol or nothing. At rest, 1x is x and a term of 0 is left out.

    Until the numbers are `shown`, every term has a blank, and no sign gives one away.
    """
    parts: list[str] = []
    brief = not fixed_width and shown == 1
    for text, symbol in terms:
        digits, negative = text.removeprefix(MINUS), text.startswith(MINUS)
        if brief and digits == "0":
            continue
        pad = ""
        if symbol and brief and digits == "1":
            digits, symbol = "", symbol.lstrip(" ·")
        elif symbol:
            digits, pad = digits.rstrip(FIGURE_SPACE), FIGURE_SPACE * digits.count(FIGURE_SPACE)
        if parts:
            parts.append(f"{MINUS if negative and shown else '+'} {pad}{held_back(digits, shown)}{symbol}")
        else:
            sign = MINUS if negative else FIGURE_SPACE * fixed_width
            parts.append(f"{pad}{held_back(sign + digits, shown)}{symbol}")
    return " ".join(parts) or "0"


class Variable:
    """What the equations over one predictor are written in: x, x − 2010, or u for a long difference."""

    def __init__(self, scene: Scene, context: DrawContext, seen: Range, cramped: float = 0.0) -> None:
        """`cramped`, from 0 to 1, is the opacity of a second equation that shares a short line."""
        data, model = scene.data, scene.model
        # Beside any other model, the equations are those of lines, such as the truth.
        written = model.features == "polynomial" and 0 < model.degree <= WRITTEN_OUT_UP_TO
        degree, intercept = (model.degree, model.intercept) if written else (1, True)
        self.notation = context.notation
        self.x, self.y = symbols_of(data)
        x, self.left = self.x, self.y
        """What stands on the left of an equation: y, or its column's name."""
        if COLUMN_NAMES.amount(scene) >= 0.5:
            width = context.width * (0.45 if GUESS.amount(scene) else 0.95)
            x, self.left = named((x, self.y), data, degree, width, context.measure)
            self.left = self.y if cramped else self.left
        self.ends = stable_range(data, data.x_columns[0], seen)
        shifted = self.x.kind == "linear"
        most = _MOST_CANCELLING_FOR_INTERCEPT if shifted else _MOST_CANCELLING
        self.centre = centre_for(self.ends, degree - (not intercept), most)
        self.symbol = x
        self.legend = [(text, 1.0) for text in time_meanings(data, (x.text, self.left.text))]
        """The lines that a reader needs to use the equations, each with how far it is open; mostly none."""
        if self.centre:
            difference = _less(x.text, self.centre)
            long = shifted or degree * len(exact_number(abs(self.centre))) > _LONGEST_INLINE
            self.symbol = Symbol(difference, "", "linear" if x is self.x else NAMED_IN_WORDS)
            if written and (long or cramped):
                self.symbol = Symbol(rich("*u*"), "")
                self.legend.append((f"{self.symbol.text} = {difference}", 1.0 if long else cramped))


def time_meanings(data: Data, names: Sequence[str]) -> list[str]:
    """The unit and origin of each chosen column that holds times. `names` are of the predictors, then y."""
    scales = (scale_of(data, column) for column in (*data.x_columns, data.y_column))
    return [f"{name} in {scale.meaning}" for name, scale in zip(names, scales, strict=True) if scale]


class Equations:
    """Writes the curves of a picture that shows the ranges `across` and `up`, with a `pixel` of y."""

    def __init__(
        self,
        data: Data,
        variable: Variable,
        across: Range,
        up: Range,
        pixel: float,
        origin: tuple[float, float] | None = None,
    ) -> None:
        """With an `origin`, equations are in x′ and y′, which are counted from there."""
        self._data, self._variable, self._across, self._up, self._pixel = data, variable, across, up, pixel
        self._primed = origin is not None
        self._origin = origin or (variable.centre, 0.0)

    @cached_property
    def _ends(self) -> Range:
        return range_of(rows_of(self._data).x)

    def line(self, line: Line, fixed_width: bool, hat: bool = True, shown: float = 1.0) -> str:
        x, y = self._origin
        height = line.slope * x + line.intercept - y
        rounding = (1e-14 if self._primed else 1e-15) * (abs(line.intercept) + abs(y))
        height = 0.0 if abs(height) < min(rounding, self._pixel / 10) else height
        text = self._written([height, line.slope], fixed_width, shown, hat)
        through_origin = self._primed and line.slope and abs(height) < _NOISE * self._pixel
        if not through_origin or fixed_width or shown < 1:
            return text
        # With the origin at the mean, an intercept of 0 is the point being made.
        if not self._variable.notation.intercept_first:
            return text + " + 0"
        left, right = text.split(" = ")
        return f"{left} = 0 {MINUS if right.startswith(MINUS) else '+'} {right.removeprefix(MINUS)}"

    def slope(self, slope: float, fixed_width: bool) -> str:
        """The slope of a line through the mean point, as text."""
        low, high = self._across if fixed_width else self._ends
        return Precision(self._pixel, [high - low], fixed_width).texts([slope], [self._up[1] - self._up[0]])[
            0
        ]

    def polynomial(self, fit: Fit, fixed_width: bool, shown: float = 1.0) -> str:
        """The equation of a polynomial fit, which must have coefficients."""
        assert fit.coefficients is not None
        values, centre = fit.coefficients.tolist(), self._origin[0]
        if not centre:
            return self._written(values, fixed_width, shown, lowest=int(not fit.has_intercept))
        # From points of the curve, since the coefficients about 0 have lost the digits that are needed.
        (low, high), count = self._variable.ends, len(values) + (not fit.has_intercept)
        x, span = np.linspace(low, high, count), high - low
        scaled = np.linalg.solve(np.vander((x - centre) / span, increasing=True), fit.predict(x))
        return self._written((scaled / span ** np.arange(count)).tolist(), fixed_width, shown)

    def _written(
        self, values: list[float], fixed_width: bool, shown: float, hat: bool = True, lowest: int = 0
    ) -> str:
        """The equation whose coefficients, of the powers from `lowest` up, are `values`."""
        (low, high), (x, y) = self._ends, self._origin
        (left, right), (bottom, top) = self._across, self._up
        if fixed_width:
            # A dragged point may go anywhere in the view, and a mean anywhere between the points.
            low, high = min(low, left), max(high, right)
            x, y = (low, bottom) if self._primed and low <= x <= high else (x, y)
        reach, powers = max(high - x, x - low), range(lowest, lowest + len(values))
        # The terms of a curve that stays in view can be this many times the view's height.
        gain = (4 * max(1.0, reach / ((high - low) or reach or 1))) ** powers[-1] / 2
        size = gain * (top - bottom) + (abs(top + bottom - 2 * y) / 2 if lowest else 0)
        sizes = [size + (0 if power else abs(top + bottom - 2 * y) / 2) for power in powers]
        reaches = [math.prod([reach] * power) for power in powers]  # Unlike **, this may overflow to inf.
        texts = Precision(self._pixel, reaches, fixed_width).texts(values, sizes)
        symbol, fitted = self._variable.symbol, self._variable.left
        if self._primed:
            symbol, fitted = Symbol(rich("*x*′"), ""), Symbol(rich("*y*′"), rich("*ŷ*′"))
        names = [["", symbol.factor][k] if k < 2 else symbol.base + rich(f"^{{{k}}}") for k in powers]
        terms = list(zip(texts, names, strict=True))[:: 1 if self._variable.notation.intercept_first else -1]
        return f"{fitted.fitted if hat else fitted.text} = {sum_of(terms, fixed_width, shown)}"


def plane_centres(data: Data, intercept: bool) -> list[float]:
    """For each of several predictors, the value at which the first coefficient is the plane's height."""
    return [
        centre_for(stable_range(data, column), int(intercept), _MOST_CANCELLING_FOR_INTERCEPT)
        for column in data.x_columns
    ]


def plane_legend(data: Data, intercept: bool, names: Sequence[str]) -> list[str]:
    """The lines that a reader needs to use `plane_coefficients`. `names` are of the predictors, then y."""
    centres = zip(names, plane_centres(data, intercept), strict=False)
    places = ", ".join(f"{name} = {exact_number(centre)}" for name, centre in centres if centre)
    return [f"intercept at {places}"] * bool(places) + time_meanings(data, names)


def plane_coefficients(data: Data, fit: Fit, up: Range, pixel: float, fixed_width: bool) -> list[str]:
    """The coefficients of a fit to several predictors as text, for a plot of the range `up` of y."""
    assert fit.coefficients is not None
    values, centres = fit.coefficients.tolist(), plane_centres(data, fit.has_intercept)
    if fit.layout.has_levels:
        centres = [0.0] * (len(values) - fit.has_intercept)
    ends = [range_of(column) for column in Design.of(fit).matrix.T[fit.has_intercept :]]
    reaches = [max(high - centre, centre - low) for (low, high), centre in zip(ends, centres, strict=True)]
    gains = [reach / ((high - low) or reach or 1) for reach, (low, high) in zip(reaches, ends, strict=True)]
    height, level = up[1] - up[0], max(-up[0], up[1])
    sizes = [height * gain if fit.has_intercept else level for gain in gains]
    if fit.has_intercept:
        values[0] = float(fit.predict([centres])[0]) if any(centres) else values[0]
        reaches, sizes = [1.0, *reaches], [level + max(sizes, default=0.0), *sizes]
    return Precision(pixel, reaches, fixed_width).texts(values, sizes)


def named_plane(data: Data, context: DrawContext, intercept: bool, texts: Sequence[str], shown: float) -> str:
    """The equation of a plane in the columns' names, from the texts of `plane_coefficients`."""
    letters = [Symbol(rich(f"*x*_{{{k}}}"), "") for k in range(1, len(data.x_columns) + 1)]
    *predictors, y = named(
        (*letters, symbols_of(data)[1]), data, len(letters), context.width, context.measure
    )
    factors = [
        f"·({_less(each.text, centre)})" if centre else each.factor
        for each, centre in zip(predictors, plane_centres(data, intercept), strict=True)
    ]
    terms = list(zip(texts, [""] * intercept + factors, strict=True))
    return f"{y.fitted} = {sum_of(terms, context.editing, shown)}"
