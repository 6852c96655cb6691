"""What a change of units did to the fit and what it left alone, as a caption that the class can read."""

import numpy as np

from hatspace.drawing.text.markup import END, SUP
from hatspace.drawing.text.numbers import number
from hatspace.figures.shared.results import fit_of, is_least_squares, moments_of
from hatspace.figures.shared.time_units import in_time_units, scale_of
from hatspace.figures.shared.wording import states_results
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.rescaling import source_of
from hatspace.lesson.scene import Scene
from hatspace.maths.fit import Fit

_SAME = 1e-9
_COST, _RESIDUALS = "[[cost]]", "the residuals"
_SUPERSCRIPTS = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def compared(before: Scene, after: Scene) -> str:
    """What changed and what did not, in words. Nothing while the fit or its numbers are held back."""
    if not states_results(after) or not is_least_squares(after):
        return ""
    barred, reason = _incomparable(before, after)
    before, after = in_time_units(before), in_time_units(after)
    old, new = fit_of(before), fit_of(after)
    if not old.n or old.n != new.n:
        return ""
    changed, kept = [], []
    was, stretch = _numbers(old), _stretch(before.data, after.data)
    for name, (value, size) in _numbers(new).items():
        if name not in was or name in barred:
            continue
        if abs(value - was[name][0]) <= _SAME * min(size, was[name][1]):
            kept.append(name)
        elif name == _COST and abs(stretch - 1) > _SAME:
            # In other units of y, a smaller E is no better fit.
            if abs(value - stretch * was[name][0]) <= 1e-6 * size:
                changed.append(f"[[cost]] × {_plain(stretch)} (its unit only)")
        elif name == "R²" and (before.data.y_column != after.data.y_column and not new.has_intercept):
            reason = "The uncentred R² is a share of another total, so it cannot be compared."
        elif name == "R²" and _swapped(before.data, after.data):
            reason = "The fit now predicts the other variable, so [[cost]] and R² cannot be compared."
        else:
            step = abs(value - was[name][0])
            changed.append(f"{name} {_plain(was[name][0], step)} → {_plain(value, step)}")
    for name, earlier, later in (
        (_RESIDUALS, old.residuals, new.residuals),
        ("the leverages", old.leverage, new.leverage),
    ):
        if name not in barred:
            same = np.abs(later - earlier).max() <= _SAME * np.abs(earlier).max()
            (kept if same else changed).append(name)
    parts = (("Changed", changed), ("Unchanged", kept))
    return "  ".join(
        filter(None, [reason, *(f"{title}: {', '.join(names)}." for title, names in parts if names)])
    )


def _swapped(before: Data, after: Data) -> bool:
    return after.y_column == before.x_columns[0]


def _incomparable(before: Scene, after: Scene) -> tuple[set[str], str]:
    """The quantities that measure something else after the change, and a sentence that says so."""
    old, new = before.data, after.data
    line = {"slope", "intercept"}
    if _swapped(old, new):
        reason = "The fit now predicts the other variable, so [[cost]] cannot be compared."
        return {*line, _COST, _RESIDUALS}, reason
    pairs = list(zip((*old.x_columns, old.y_column), (*new.x_columns, new.y_column), strict=True))
    logs = [
        source_of(new, second, LOG) == first or source_of(old, first, LOG) == second
        for first, second in pairs
    ]
    if logs[-1]:
        return {*line, _COST, "R²", _RESIDUALS}, "[[cost]] and R² of y and of its log cannot be compared."
    # Only as a time is a column counted from its own origin, in its own unit.
    times = (bool(scale_of(old, first)) != bool(scale_of(new, second)) for first, second in pairs)
    return line if any(logs) or any(times) else set(), ""


def _stretch(before: Data, after: Data) -> float:
    """The square of the factor by which y was multiplied."""
    old, new = moments_of(before).syy, moments_of(after).syy
    return new / old if old else 1.0


def _numbers(fit: Fit) -> dict[str, tuple[float, float]]:
    """The fit's quantities by name, each with the size against which rounding is judged."""
    found = {}
    if fit.line:
        found["slope"] = fit.line[0], abs(fit.line[0])
        if fit.has_intercept:
            found["intercept"] = fit.line[1], max(abs(fit.line[1]), (fit.sst / fit.n) ** 0.5)
    found[_COST] = fit.sse, fit.sse
    if fit.r_squared is not None:
        found["R²"] = fit.r_squared, 1.0
    return found


def _plain(value: float, resolution: float = 0.0) -> str:
    """A number with its power of ten as plain text."""
    digits, _, power = number(value, resolution=resolution).partition(SUP)
    return digits + power.removesuffix(END).translate(_SUPERSCRIPTS)
