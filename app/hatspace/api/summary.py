"""A fit of named columns, as a table to read and as a record for programs."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from typing import Any

import numpy as np

from hatspace.api.array_values import ValueKind
from hatspace.api.from_arrays import Predictor, read_new_x
from hatspace.lesson.data import Data
from hatspace.lesson.time_scale import slopes_in_time_units
from hatspace.maths.arrays import Floats
from hatspace.maths.digits import (
    FEWEST_DIGITS,
    FLOAT_DIGITS,
    CentredPolynomial,
    RoundedCoefficients,
    rounded_polynomial,
    rounded_sum,
)
from hatspace.maths.fit import least_squares
from hatspace.maths.moments import SMALLEST_SQUARED

_RECORD = (
    *("n", "dropped", "rank", "terms", "coefficients", "std_errors", "residual_sd", "r_squared"),
    *("fitted", "residuals", "leverage", "t_values", "p_values", "x_names", "y_name", "notes"),
)
_SMALLEST_P = 1e-300


class Summary:
    """The result of `hatspace.fit`, which has the attributes of its `Fit` and prints as a table.

    Its own words are ASCII, which any console can print.
    """

    def __init__(
        self, data: Data, notes: Sequence[str] = (), predictors: Sequence[Predictor] = (), **model: Any
    ) -> None:
        rows = data.points()
        self.x_names, self.y_name, self.notes = data.x_names, data.y_name, notes
        self.dropped = len(data.dropped())
        self.fit = least_squares(rows.predictors, rows.y, x_names=self.x_names, **model)
        self._x, self._is_rbf = rows.predictors, model.get("rbf_width") is not None
        self._slopes = slopes_in_time_units(data, self.fit)
        self._predictors = predictors or [
            Predictor(column.name, column.name, ValueKind.DATES if column.time else ValueKind.NUMBERS)
            for column in (data.table.columns[index] for index in data.x_columns)
        ]

    def predict(self, x: Any) -> Floats:
        """The fit at M new x, shape (M,), with NaN for a row that has a missing value.

        x is read as the x of the fit were, and a DataFrame's columns are matched by name.
        """
        return self._at(self.fit.predict, x)

    def weights(self, x0: Any) -> Floats:
        return self._at(self.fit.weights, x0)

    def unit_variance(self, x0: Any) -> Floats:
        return self._at(self.fit.unit_variance, x0)

    def basis_at(self, x: Any) -> Floats:
        return self._at(self.fit.basis_at, x)

    def _at(self, evaluate: Callable[[Floats], Floats], x: Any) -> Floats:
        points = read_new_x(x, self._predictors)
        values = evaluate(points)
        values[np.isnan(points).any(axis=1)] = np.nan
        return values

    def __getattr__(self, name: str) -> Any:
        return getattr(super().__getattribute__("fit"), name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.fit)})

    def record(self) -> dict[str, Any]:
        """The fit as plain numbers, lists and None, ready for JSON."""
        values = {name: getattr(self, name) for name in _RECORD}
        return {
            key: value.tolist() if isinstance(value, np.ndarray) else value for key, value in values.items()
        }

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n".join(part)
            for part in (self._choice(), self._table(), list(map(_one_line, self._slopes)), self._quality())
            if part
        )

    def _choice(self) -> list[str]:
        used = f"{self.fit.n:,} used"
        if self.dropped:
            used += f", {self.dropped:,} left out for a missing value"
        lines = [
            f"y:    {_one_line(self.y_name)}",
            f"x:    {_one_line(', '.join(self.x_names))}",
            f"rows: {used}",
            *(f"note: {_one_line(note)}" for note in self.notes),
        ]
        return [*lines, f"ridge penalty: {self.fit.ridge:g}"] if self.fit.ridge else lines

    def _table(self) -> list[str]:
        fit = self.fit
        if not fit.n:
            return ["There are no complete rows to fit."]
        if not fit.unique:
            return [
                f"The estimates are not unique: {len(fit.terms)} terms, but the rank is {fit.rank}.",
                "The fitted values and residuals are still unique.",
            ]
        if fit.coefficients is None:
            return ["In these units the estimates are too large or too small to write down; rescale x or y."]
        written = self._written()
        columns = [["estimate", *map(_in_full, written.coefficients)]]
        if fit.std_errors is not None:
            columns.append(["std error", *(f"{value:.6g}" for value in fit.std_errors)])
        if fit.t_values is not None and fit.p_values is not None:
            columns.append(["t", *(f"{t:.3f}" if abs(t) < 1e5 else f"{t:.3e}" for t in fit.t_values)])
            columns.append(
                ["p", *(f"{p:.3g}" if p >= _SMALLEST_P else f"<{_SMALLEST_P}" for p in fit.p_values)]
            )
        names = ["term", *map(_one_line, fit.terms)]
        aligned = [[name.ljust(max(map(len, names))) for name in names]]
        aligned += [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
        lines = ["   ".join(row) for row in zip(*aligned, strict=True)]
        return [*lines, "", *self._about_centre(written.centred)] if written.centred else lines

    def _written(self) -> RoundedCoefficients:
        count = len(self.fit.terms) - self.fit.has_intercept
        if self._is_rbf or not count:
            return rounded_sum(self.fit, [1.0] * count)
        if len(self.x_names) > 1:
            return rounded_sum(self.fit, np.abs(self._x).max(axis=0).tolist())
        return rounded_polynomial(self.fit, self._x[:, 0])

    def _about_centre(self, centred: CentredPolynomial) -> list[str]:
        name, centre = _one_line(self.x_names[0]), centred.centre
        powers = ["", "*u", *(f"*u^{k}" for k in range(2, len(centred.coefficients)))]
        terms = (_in_full(value) + power for value, power in zip(centred.coefficients, powers, strict=True))
        curve = " + ".join(terms).replace("+ -", "- ")
        offset = f"{'+' if centre < 0 else '-'} {abs(centre)!r}".removesuffix(".0")
        return [
            f"These terms cancel beyond the digits of a calculator. With u = {name} {offset}, the fit is",
            curve if self.fit.has_intercept else f"{name} * ({curve})",
        ]

    def _quality(self) -> list[str]:
        fit = self.fit
        if not fit.n:
            return []
        if fit.r_squared is None:
            r_squared = "undefined: y does not vary"
        else:
            r_squared = f"{fit.r_squared:.6g}" + ("" if fit.has_intercept else " (uncentred: no intercept)")
        if fit.residual_sd is None:
            spread = "undefined, as are standard errors: no degrees of freedom are left"
        else:
            dof = f"{fit.dof:,.7g} degree{'' if fit.dof == 1 else 's'} of freedom"
            spread = f"{fit.residual_sd:.6g} on {dof}"
        lines = [
            f"R-squared:   {r_squared}",
            f"residual SD: {spread}",
            f"E (sum of squared residuals): {_squared(fit.error_length)}",
        ]
        if fit.perfect:
            lines.append("The fit is perfect, so t and p are undefined.")
        elif fit.ridge:
            lines.append("Ridge biases the estimates, so t and p do not apply.")
        return lines


def _in_full(value: Decimal) -> str:
    digits = len(value.as_tuple().digits)
    if digits <= FLOAT_DIGITS:
        return f"{float(value):.{max(digits, FEWEST_DIGITS)}g}"
    return f"{value:g}"


def _squared(length: float) -> str:
    """The square of a length to six digits, also where that is too small for a float."""
    if not 0 < length < SMALLEST_SQUARED:
        return f"{length**2:.6g}"
    return f"{Context(prec=6).power(Decimal(length), 2):g}"


def _one_line(name: str) -> str:
    """A name with spaces for its line breaks, and for codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in name)
