"""The computations that figures share, cached by the parts of the scene that they read."""

from collections.abc import Iterable
from functools import lru_cache

from hatspace.lesson.data import Data, Rows
from hatspace.lesson.scene import Scene
from hatspace.maths.fit import Fit, least_squares
from hatspace.maths.moments import Moments, moments


@lru_cache(maxsize=4)
def rows_of(data: Data) -> Rows:
    return data.points()


@lru_cache(maxsize=8)
def moments_of(data: Data) -> Moments:
    """The moments of y and the first predictor."""
    rows = rows_of(data)
    return moments(rows.x, rows.y)


@lru_cache(maxsize=4)
def _fit(data: Data, degree: int, intercept: bool, rbf_width: float | None, ridge: float) -> Fit:
    rows = rows_of(data)
    return least_squares(
        rows.predictors,
        rows.y,
        degree=degree,
        intercept=intercept,
        rbf_width=rbf_width,
        ridge=ridge,
        x_names=data.x_names,
    )


def fit_of(scene: Scene) -> Fit:
    """The scene's least-squares fit. Curves take a single predictor, so with more the model is a plane."""
    model, curved = scene.model, has_one_predictor(scene)
    rbf_width = model.rbf_width if curved and model.features == "rbf" else None
    degree = model.degree if curved and model.features == "polynomial" else 1
    return _fit(scene.data, degree, model.intercept, rbf_width, model.ridge)


def has_one_predictor(scene: Scene) -> bool:
    return len(scene.data.x_columns) == 1


def has_two_predictors(scene: Scene) -> bool:
    return len(scene.data.x_columns) == 2


def is_least_squares(scene: Scene) -> bool:
    """Whether the model is `fit_of(scene)`, and not the lab's learner, which takes a single predictor."""
    return scene.model.features != "learner" or not has_one_predictor(scene)


def is_curve_fit(scene: Scene) -> bool:
    """Whether `fit_of(scene)` is on show as a line or curve over one predictor."""
    return has_one_predictor(scene) and is_least_squares(scene)


def is_line(scene: Scene) -> bool:
    """Whether the model is a straight line, with or without an intercept or a penalty."""
    return has_one_predictor(scene) and scene.model.features == "polynomial" and scene.model.degree == 1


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
