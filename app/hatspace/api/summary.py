"""A fit of named columns, as a table to read and as a record for programs."""

import math
from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from typing import Any

import numpy as np

from hatspace.api.array_values import ValueKind
from hatspace.api.from_arrays import Predictor, read_new_group, read_new_x
from hatspace.api.model_notes import model_lines, model_notes
from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.fitting import fit_rows
from hatspace.lesson.time_scale import slopes_in_time_units
from hatspace.maths import diagnostics, inference
from hatspace.maths.arrays import Floats
from hatspace.maths.design import Design
from hatspace.maths.digits import (
    FEWEST_DIGITS,
    FLOAT_DIGITS,
    CentredPolynomial,
    RoundedCoefficients,
    rounded_polynomial,
    rounded_sum,
)
from hatspace.maths.estimates import Estimate, estimates
from hatspace.maths.moments import SMALLEST_SQUARED

_RECORD = (
    *("n", "dropped", "rank", "terms", "coefficients", "std_errors", "residual_sd", "r_squared"),
    *("fitted", "residuals", "leverage", "t_values", "p_values", "x_names", "y_name", "notes"),
    *("conf_int", "f_value", "f_p_value", "vif", "studentized_residuals", "cooks_distance", "press"),
    "estimable",
)
_SMALLEST_P = 1e-300


class Summary:
    """The result of `hatspace.fit`, which has the attributes of its `Fit` and prints as a table.

    Its own words are ASCII, which any console can print.
    """

    def __init__(
        self, data: Data, notes: Sequence[str] = (), predictors: Sequence[Predictor] = (), **model: Any
    ) -> None:
        """`predictors` say how new x, and then a new group, are read."""
        rows, self._data = data.points(), data
        self.x_names, self.y_name = data.x_names, data.y_name
        self.dropped = len(data.dropped())
        self.fit = fit_rows(data, rows, **model)
        self.notes = [*notes, *model_notes(data, self.fit)]
        self._x, self._is_rbf = rows.predictors, model.get("rbf_width") is not None
        self._slopes = slopes_in_time_units(data, self.fit)
        self._predictors = predictors or [
            Predictor(column.name, column.name, ValueKind.DATES if column.time else ValueKind.NUMBERS)
            for column in (data.table.columns[index] for index in data.x_columns)
        ]

    def predict(self, x: Any, group: Any = None) -> Floats:
        """The fit at M new x, shape (M,), with NaN for a row that has a missing value.

        x is read as the x of the fit were, and a DataFrame's columns are matched by name. `group` is one
        level, or one for each row. Logs of x are taken here too; after a log of y, the result is of log y.
        """
        return self._at(self.fit.predict, x, group)

    def weights(self, x0: Any, group: Any = None) -> Floats:
        return self._at(self.fit.weights, x0, group)

    def unit_variance(self, x0: Any, group: Any = None) -> Floats:
        return self._at(self.fit.unit_variance, x0, group)

    def basis_at(self, x: Any, group: Any = None) -> Floats:
        return self._at(self.fit.basis_at, x, group)

    def _at(self, evaluate: Callable[[Floats], Floats], x: Any, group: Any) -> Floats:
        count = len(self.x_names)
        points = read_new_x(x, self._predictors[:count])
        if self.fit.layout.lines != "one":
            points = np.column_stack([points, read_new_group(x, group, self._predictors[count], len(points))])
        elif group is not None and self._data.group_column is None:
            raise InputError("The fit has no groups")
        for values, (name, levels) in zip(points.T, self.fit.layout.inputs, strict=True):
            if levels is not None and not np.isin(values[~np.isnan(values)], list(levels)).all():
                raise InputError(
                    f"{name} has a level that no fitted row has; they have {', '.join(levels.values())}"
                )
        values = evaluate(points)
        values[np.isnan(points).any(axis=1)] = np.nan
        return values

    @property
    def conf_int(self) -> Floats | None:
        """The 95% interval of each coefficient, shape (terms, 2)."""
        return inference.confidence_intervals(self.fit)

    @property
    def estimable(self) -> list[dict[str, Any]]:
        """Each term whose coefficient the data determine, with its test, even if `coefficients` is None."""
        return [{"term": self.fit.terms[k], **each._asdict()} for k, each in estimates(self.fit).items()]

    @property
    def f_value(self) -> float | None:
        """The F of all terms but the intercept together."""
        return inference.overall_test(self.fit).f_value

    @property
    def f_p_value(self) -> float | None:
        return inference.overall_test(self.fit).p_value

    @property
    def vif(self) -> Floats | None:
        """The variance inflation factor of each term but the intercept."""
        return diagnostics.variance_inflation(self.fit)

    @property
    def studentized_residuals(self) -> Floats | None:
        """Each residual over its own standard error, with NaN for a point of leverage 1."""
        return _unless_undefined(diagnostics.studentized_residuals(self.fit))

    @property
    def cooks_distance(self) -> Floats | None:
        """Cook's distance of each point, with NaN for one of leverage 1."""
        return _unless_undefined(self.fit.cooks_distance)

    @property
    def press(self) -> float | None:
        """The sum of squared errors in predicting each point from the others."""
        length = diagnostics.press_length(self.fit)
        return None if length is None else length**2

    def __getattr__(self, name: str) -> Any:
        return getattr(super().__getattribute__("fit"), name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *dir(self.fit)})

    def record(self) -> dict[str, Any]:
        """The fit as plain numbers, lists and None, ready for JSON."""
        return {name: _plain(getattr(self, name)) for name in _RECORD}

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
            *map(_one_line, model_lines(self._data, self.fit)),
            f"rows: {used}",
            *(f"note: {_one_line(note)}" for note in self.notes),
        ]
        return [*lines, f"ridge penalty: {self.fit.ridge:g}"] if self.fit.ridge else lines

    def _table(self) -> list[str]:
        fit = self.fit
        if not fit.n:
            return ["There are no complete rows to fit."]
        if not fit.unique:
            found, rank = estimates(fit), f"{len(fit.terms)} terms, but the rank is {fit.rank}."
            table = [*self._rows({k: f"{each.coefficient:.6g}" for k, each in found.items()}), ""]
            return [
                *(table if found else ()),
                f"{'Some' if found else 'The'} estimates are not unique: {rank}",
                "The fitted values and residuals are still unique.",
            ]
        if fit.coefficients is None:
            return ["In these units the estimates are too large or too small to write down; rescale x or y."]
        written = self._written()
        lines = self._rows(dict(enumerate(map(_in_full, written.coefficients))))
        return [*lines, "", *self._about_centre(written.centred)] if written.centred else lines

    def _rows(self, written: dict[int, str]) -> list[str]:
        """The lines of the table, given the text of each estimable coefficient."""
        fit, found, vif = self.fit, estimates(self.fit), self.vif
        rows = [
            {"estimate": written[k], **_test_cells(found[k])} if k in found else {"estimate": "not unique"}
            for k in range(len(fit.terms))
        ]
        if fit.unique and vif is not None and len(vif) > 1:
            for row, value in zip(rows[fit.has_intercept :], vif, strict=True):
                row["VIF"] = f"{value:.4g}"
        titles = dict.fromkeys(title for row in rows for title in row)
        columns = [[title, *(row.get(title, "") for row in rows)] for title in titles]
        names = ["term", *map(_one_line, fit.terms)]
        aligned = [[name.ljust(max(map(len, names))) for name in names]]
        aligned += [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
        return ["   ".join(row).rstrip() for row in zip(*aligned, strict=True)]

    def _written(self) -> RoundedCoefficients:
        count = len(self.fit.terms) - self.fit.has_intercept
        if self._is_rbf or not count:
            return rounded_sum(self.fit, [1.0] * count)
        if len(self.x_names) > 1 or self.fit.layout.has_levels:
            sizes = np.nan_to_num(np.abs(Design.of(self.fit).matrix).max(axis=0))
            return rounded_sum(self.fit, sizes[-count:].tolist())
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
            f"E ({'weighted ' * (fit.precisions is not None)}sum of squared residuals): "
            f"{_squared(fit.error_length)}",
        ]
        return [*lines, *self._checks()]

    def _checks(self) -> list[str]:
        fit, test = self.fit, inference.overall_test(self.fit)
        press = diagnostics.press_length(fit)
        lines = [
            "PRESS (the same, leaving each point out): "
            + ("undefined: a point has leverage 1" if press is None else _squared(press))
        ]
        if test.f_value is not None and test.p_value is not None:
            smaller = "the mean alone" if fit.has_intercept else "y = 0"
            lines.append(
                f"F against {smaller}: {test.f_value:.6g} on {test.extra:,} and {test.dof:,.0f} "
                f"degrees of freedom, p {_p_value(test.p_value, '= ')}"
            )
        if (studentized := self.studentized_residuals) is not None:
            lines.append(
                f"largest |studentized residual|: {np.nanmax(np.abs(studentized)):.4g}; "
                f"largest Cook's distance: {np.fmax.reduce(fit.cooks_distance, initial=0):.4g}"
            )
        if fit.perfect:
            lines.append("The fit is perfect, so t, F and p are undefined.")
        elif fit.ridge:
            lines.append("Ridge biases the estimates, so t, F, p and intervals do not apply.")
        return lines


def _test_cells(estimate: Estimate) -> dict[str, str]:
    """The cells after an estimate, by their titles, as far as they are defined."""
    _, error, t, p, interval = estimate
    cells = {} if error is None else {"std error": f"{error:.6g}"}
    if t is not None and p is not None:
        cells |= {"t": f"{t:.3f}" if abs(t) < 1e5 else f"{t:.3e}", "p": _p_value(p)}
    if interval and error:
        cells["95% from"], cells["to"] = _ends(*interval)
    return cells


def _unless_undefined(values: Floats) -> Floats | None:
    return None if np.isnan(values).all() else values


def _plain(value: Any) -> Any:
    """An array as lists, with None for NaN."""
    if not isinstance(value, np.ndarray):
        return value
    missing = np.isnan(value)
    return (np.ma.masked_array(value, missing) if missing.any() else value).tolist()


def _p_value(p: float, equals: str = "") -> str:
    return f"{equals}{p:.3g}" if p >= _SMALLEST_P else f"<{_SMALLEST_P}"


def _ends(low: float, high: float) -> tuple[str, str]:
    """The ends of an interval to five digits, or as many as show two digits of its width."""
    size = max(abs(low), abs(high))
    digits = max(5, 3 + int(math.log10(size / (high - low)))) if high > low else FLOAT_DIGITS
    return f"{low:.{digits}g}", f"{high:.{digits}g}"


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
