"""The computations that figures share, cached by the parts of the scene that they read."""

from collections.abc import Iterable
from functools import lru_cache

from hatspace.lesson.data import Data, Rows
from hatspace.lesson.fitting import fit_rows
from hatspace.lesson.scene import Scene
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit
from hatspace.maths.moments import Moments, moments
from hatspace.maths.terms import Lines


@lru_cache(maxsize=4)
def rows_of(data: Data) -> Rows:
    return data.points()


@lru_cache(maxsize=8)
def moments_of(data: Data) -> Moments:
    """The moments of y and the first predictor."""
    rows = rows_of(data)
    return moments(rows.x, rows.y, rows.weights)


@lru_cache(maxsize=4)
def _fit(
    data: Data, degree: int, intercept: bool, rbf_width: float | None, ridge: float, lines: Lines
) -> Fit:
    rows = rows_of(data)
    return fit_rows(data, rows, lines, degree=degree, intercept=intercept, rbf_width=rbf_width, ridge=ridge)


def fit_of(scene: Scene) -> Fit:
    """The scene's least-squares fit. Curves take a single predictor, so with more the model is a plane."""
    model, curved = scene.model, has_one_predictor(scene)
    rbf_width = model.rbf_width if curved and model.features == "rbf" else None
    degree = model.degree if curved and model.features == "polynomial" else 1
    return _fit(scene.data, degree, model.intercept, rbf_width, model.ridge, lines_of(scene))


_design = lru_cache(maxsize=2)(Design.of)


def design_of(scene: Scene) -> Design:
    """The design matrix of `fit_of(scene)`, with its terms named and grouped by predictor."""
    return _design(fit_of(scene))


def lines_of(scene: Scene) -> Lines:
    """What the model lets the groups differ in; "one" without groups."""
    return "one" if scene.data.group_column is None else scene.model.lines


def has_levels(scene: Scene) -> bool:
    """Whether the model has columns of 0 and 1, for groups or for a text predictor."""
    return lines_of(scene) != "one" or any(map(scene.data.is_text, scene.data.x_columns))


def is_weighted(scene: Scene) -> bool:
    return scene.data.weight_column is not None


def has_one_predictor(scene: Scene) -> bool:
    """Whether x is one column of numbers. There may be groups too."""
    columns = scene.data.x_columns
    return len(columns) == 1 and not scene.data.is_text(columns[0])


def has_two_predictors(scene: Scene) -> bool:
    """Whether the model reads two columns of numbers, and no more."""
    return len(scene.data.x_columns) == 2 and not has_levels(scene)


def is_least_squares(scene: Scene) -> bool:
    """Whether the model is `fit_of(scene)`, and not the lab's learner, which takes a single predictor."""
    return scene.model.features != "learner" or not has_one_predictor(scene)


def is_fit_over_x(scene: Scene) -> bool:
    """Whether `fit_of(scene)` is on show over one predictor, as one curve or as one for each group."""
    return has_one_predictor(scene) and is_least_squares(scene)


def is_by_level(scene: Scene) -> bool:
    """Whether x is one column of text."""
    return len(scene.data.x_columns) == 1 and not has_one_predictor(scene)


def is_curve_fit(scene: Scene) -> bool:
    """Whether `fit_of(scene)` is on show as a single line or curve over one predictor."""
    return is_fit_over_x(scene) and lines_of(scene) == "one"


def is_line(scene: Scene) -> bool:
    """Whether the model is a straight line, with or without an intercept or a penalty."""
    return is_curve_fit(scene) and scene.model.features == "polynomial" and scene.model.degree == 1


def is_straight(scene: Scene) -> bool:
    """Whether the model is y = m·x + C, with or without a penalty."""
    return is_line(scene) and scene.model.intercept


def is_plain_line(scene: Scene) -> bool:
    """Whether the fit is the least-squares line, for which Jacobi's weights and the bowl E hold."""
    return is_straight(scene) and not scene.model.ridge


def row_indices(scene: Scene, ids: Iterable[int | None]) -> list[int]:
    """The indices of these row ids among the fitted rows, leaving out any that are not there."""
    rows = rows_of(scene.data)
    return [index for row in ids if row is not None and (index := rows.index(row)) is not None]


def selected(scene: Scene) -> list[int]:
    """The indices of the selected rows among the fitted ones."""
    return row_indices(scene, scene.selection)
