"""What a change of units did to the fit and what it left alone, as a caption that the class can read."""

from typing import TYPE_CHECKING

import numpy as np

from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.text import END, SUP
from hatspace.figures.results import fit_of, is_least_squares
from hatspace.lesson.scene import Scene
from hatspace.maths.fit import Fit

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_SAME = 1e-9
_SUPERSCRIPTS = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def compared(before: Scene, after: Scene) -> str:
    """Nothing while the fit is hidden, since it would give the answer away."""
    if not after.model.fit_shown or not is_least_squares(after):
        return ""
    old, new = fit_of(before), fit_of(after)
    if not old.n or old.n != new.n:
        return ""
    changed, kept = [], []
    was = _numbers(old)
    for name, (value, size) in _numbers(new).items():
        if name not in was:
            continue
        if abs(value - was[name][0]) <= _SAME * min(size, was[name][1]):
            kept.append(name)
        else:
            first, second = _apart(was[name][0], value)
            changed.append(f"{name} {first} → {second}")
    for name, earlier, later in (
        ("the residuals", old.residuals, new.residuals),
        ("the leverages", old.leverage, new.leverage),
    ):
        (kept if np.abs(later - earlier).max() <= _SAME * np.abs(earlier).max() else changed).append(name)
    parts = (("Changed", changed), ("Unchanged", kept))
    return "  ".join(f"{title}: {', '.join(names)}." for title, names in parts if names)


def _numbers(fit: Fit) -> dict[str, tuple[float, float]]:
    """Each with the size against which rounding is judged."""
    found = {}
    if fit.line:
        found["slope"] = fit.line[0], abs(fit.line[0])
        if fit.has_intercept:
            found["intercept"] = fit.line[1], max(abs(fit.line[1]), (fit.sst / fit.n) ** 0.5)
    found["E"] = fit.sse, fit.sse
    if fit.r_squared is not None:
        found["R²"] = fit.r_squared, 1.0
    return found


def _apart(first: float, second: float) -> tuple[str, str]:
    """With enough digits to tell them apart, and powers of ten as plain text."""

    def written(value: float) -> str:
        digits, _, power = number(value, resolution=abs(first - second)).partition(SUP)
        return digits + power.removesuffix(END).translate(_SUPERSCRIPTS)

    return written(first), written(second)


class PassingCaption:
    """Stands in for the step's caption until the data or the model change again."""

    def __init__(self, window: "Window") -> None:
        self._window, self._text, self._about = window, "", window.stage.scene
        window.stage.changed.connect(self._follow)

    def say(self, text: str) -> None:
        stage = self._window.stage
        if text:
            self._text, self._about, stage.caption = text, stage.scene, text
            stage.refresh()

    def _follow(self) -> None:
        stage, about = self._window.stage, self._about
        if self._text and (stage.scene.data, stage.scene.model) != (about.data, about.model):
            if stage.caption == self._text:
                step = self._window.lessons.lecture.step
                stage.caption = step.caption if step else ""
                stage.refresh()
            self._text = ""
