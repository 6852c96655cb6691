"""The ranges that a lesson's values must lie in. Each figure checks its own panel."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple

import numpy as np

from hatspace.errors import InputError, require_choice, require_range
from hatspace.lesson.annotations import MAX_CALLOUT_LETTERS, MAX_CALLOUTS, MAX_STROKE_POINTS, MAX_STROKES
from hatspace.lesson.data import Data
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import MAX_SHOWN, Model, Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import MAX_TERMS, check_model

MAX_STEPS = 2_000
MAX_CLICKS = 500
"""Of one step."""
_MAX_CLICKS_IN_ALL = 10_000
MAX_LETTERS = 5_000
"""The most characters in a title or a caption, which are laid out for every frame."""
_FARTHEST = 100_000
"""Layout units."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts `place` before the message of an InputError that arises in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_lesson(lesson: Lesson) -> None:
    """Raises InputError, with the step's number, for the first value that is out of range."""
    require_range("the number of steps", len(lesson.steps), 0, MAX_STEPS)
    clicks = sum(len(step.clicks) for step in lesson.steps)
    require_range("the number of clicks in all steps", clicks, 0, _MAX_CLICKS_IN_ALL)
    points: dict[Data, int] = {}
    for place, step, scene, caption in places_in(lesson):
        with located(place):
            require_range("the length of the title", _letters(step.title), 0, MAX_LETTERS)
            require_range("the length of the caption", _letters(caption), 0, MAX_LETTERS)
            _check_scene(scene, points)


def places_in(lesson: Lesson) -> Iterator[tuple[str, Step, Scene, str]]:
    """Each step and each click: its place in words, its step, its scene and its caption."""
    for number, step in enumerate(lesson.steps, 1):
        for click, (scene, caption) in enumerate(zip(step.scenes, step.captions, strict=True)):
            yield f"step {number}" + f", click {click}" * (click > 0), step, scene, caption


def _letters(words: str) -> int:
    """Their length without the backslashes that the migration puts before brackets, which are not shown."""
    return len(words) - words.count("\\[[")


def _check_scene(scene: Scene, points: dict[Data, int]) -> None:
    """`points` has the count for each `Data` that has been checked."""
    require_range("the number of figures shown", len(scene.shown), 1, MAX_SHOWN)
    _check_distinct("a figure is shown", scene.shown)
    _check_distinct("a panel is given", [panel.figure for panel in scene.panels])
    _check_distinct("a row is selected", scene.selection)
    if scene.data not in points:
        _check_data(scene.data)
        points[scene.data] = len(scene.data.points())
    _check_indices("a selected row", scene.selection, scene.data.next_id)
    _check_model(scene.model, points[scene.data], len(scene.data.x_columns))
    check_levels(scene.data, scene.model)
    scene.experiment.check()
    _check_annotations(scene)


def _check_data(data: Data) -> None:
    columns = len(data.table.columns)
    require_range("the number of x columns", len(data.x_columns), 1, MAX_TERMS)
    _check_indices("a column index", (*data.model_columns, data.label_column or 0), columns)
    _check_indices("the column of an edit", (column for _, column, _ in data.edits), columns)
    # Each added row has an edit. An id past that would cost memory for rows that do not exist.
    _check_indices("the row of an edit", (row for row, _, _ in data.edits), data.table.rows + len(data.edits))
    _check_distinct("a cell is edited", [cell[:2] for cell in data.edits])
    for _, _, value in data.edits:
        require_range("an edited value", value, -MAX_MAGNITUDE, MAX_MAGNITUDE)
    _check_indices("a removed row", data.removed, data.next_id)
    _check_indices("an excluded row", data.excluded, data.next_id)
    for index in (data.y_column, data.weight_column):
        if index is not None and data.is_text(index):
            raise InputError("y and the weights must be columns of numbers")
    for index, column in enumerate(data.table.columns):
        if column.levels and not np.isin(_known(data.values(index)), range(len(column.levels))).all():
            raise InputError(f"the values of {column.name!r:.40} must count its levels, from 0")


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _check_model(model: Model, rows: int, inputs: int) -> None:
    require_choice("kind of features", model.features, ("polynomial", "rbf", "learner"))
    require_range("the degree", model.degree, 0, MAX_TERMS)
    require_range("rbf_width", model.rbf_width, 1e-6, 1e6)
    require_range("the ridge penalty", model.ridge, 0, MAX_MAGNITUDE)
    require_range("truth_noise", model.truth_noise, 0, MAX_MAGNITUDE)
    require_range("fit_shown", model.fit_shown, 0, 1)
    require_range("guess_shown", model.guess_shown, 0, 1)
    for line in filter(None, (model.guess, model.truth)):
        for value in astuple(line):
            require_range("a line's slope or intercept", value, -(MAX_MAGNITUDE**2), MAX_MAGNITUDE**2)
    degree = model.degree if inputs == 1 and model.features == "polynomial" else 1
    check_model(rows, inputs, degree=degree, intercept=model.intercept, rbf_width=None, ridge=model.ridge)


def _check_annotations(scene: Scene) -> None:
    require_range("the number of strokes of ink", len(scene.ink), 0, MAX_STROKES)
    require_range("the number of callouts", len(scene.callouts), 0, MAX_CALLOUTS)
    for stroke in scene.ink:
        require_range("the number of points of a stroke", len(stroke.points), 1, MAX_STROKE_POINTS)
        require_range("the overhang of a stroke", stroke.overhang, 0, _FARTHEST)
        if len(stroke.ends) == 1:
            raise InputError("a stroke with ends must have two")
    for callout in scene.callouts:
        require_range("the length of a callout", len(callout.text), 1, MAX_CALLOUT_LETTERS)
        require_range("how far a callout is shown", callout.shown, 0, 1)
        require_range("the place of a callout", max(map(abs, callout.at)), 0, MAX_MAGNITUDE**2)
        require_range("the offset of a callout", max(map(abs, callout.offset)), 0, _FARTHEST)


def _check_indices(name: str, indices: Iterable[int], count: int) -> None:
    for index in indices:
        if not 0 <= index < count:
            raise InputError(f"{name} is {index!s:.30}, but must be at least 0 and below {count:,}")


def _check_distinct(what: str, items: Sequence[object]) -> None:
    if len(set(items)) < len(items):
        raise InputError(f"{what} twice")
