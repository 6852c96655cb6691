"""The term on show: the choice of it, and what is left of it and of y."""

from functools import lru_cache

import numpy as np

from hatspace.drawing.text.markup import rich
from hatspace.figures.settings import NameChoice, Option
from hatspace.figures.shared.results import design_of, fit_of, is_least_squares
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.added_variable import AddedVariable, added_variable

NAME = "added-variable"


def terms_of(scene: Scene) -> tuple[str, ...]:
    """The names of the model's terms, but for the intercept."""
    fit = fit_of(scene)
    return fit.terms[fit.has_intercept :]


PREDICTOR = NameChoice(
    "Predictor",
    "The term whose coefficient is shown as a slope",
    Option(NAME, "predictor", ""),
    names=terms_of,
    key="Shift+N",
    applies=lambda scene: is_least_squares(scene) and bool(terms_of(scene)),
    then=lambda scene: scene.with_view(NAME, None),
)

_added = lru_cache(maxsize=2)(added_variable)


def term_index(scene: Scene) -> int:
    """The chosen term's place among all the model's terms."""
    return fit_of(scene).has_intercept + terms_of(scene).index(PREDICTOR.get(scene))


def column_of(scene: Scene) -> int | None:
    """The table's column that the chosen term is, if it is one as it stands."""
    data, name = scene.data, PREDICTOR.get(scene)
    return data.x_columns[data.x_names.index(name)] if name in data.x_names else None


def why_no_term(scene: Scene) -> str:
    """The sentence that stands in for the plot; nothing if `added_of` can be asked."""
    if not is_least_squares(scene):
        return "Only a linear model has coefficients: choose a line or a curve."
    if not (fit_of(scene).n and terms_of(scene)):
        return "The model has no predictor, so there is no slope to show."
    if fit_of(scene).layout.degree > 1 and not np.abs(design_of(scene).matrix).max() <= MAX_MAGNITUDE:
        return rich("The powers of *x* are too large to draw: rescale *x* or lower the degree.")
    return ""


def added_of(scene: Scene) -> AddedVariable:
    return _added(fit_of(scene), design_of(scene), term_index(scene))
