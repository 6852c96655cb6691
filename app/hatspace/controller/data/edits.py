"""What becomes of a scene when its data are replaced, rescaled or typed over."""

from dataclasses import replace

from hatspace.figures.column_space.vectors import CENTRED
from hatspace.figures.scenes import with_initial_views, with_other_data, without_views
from hatspace.figures.shared.results import has_one_predictor, moments_of
from hatspace.lesson import rescaling
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.edits import set_cells, shift_and_scale, swap_axes
from hatspace.lesson.scene import Bounds, Line, Model, Scene

_DATA = "data"
_FARTHEST_VIEW = 4
"""How many times wider than the points a view may be, to show both where they were and where they went."""


def with_new_data(scene: Scene, data: Data) -> Scene:
    """A plain fit: a curve or a penalty chosen for the last data says nothing about these."""
    shown = scene.shown if _DATA in scene.shown else Scene.shown
    return replace(with_other_data(scene, data), model=Model(), shown=shown)


def swapped(scene: Scene) -> Scene:
    return _in_other_units(scene, swap_axes(scene.data))


def rescaled(scene: Scene, columns: tuple[int, ...], kind: str) -> Scene:
    """Takes the log or the standard score of these columns or, if all have it, takes it back."""
    data, back = scene.data, is_rescaled(scene.data, columns, kind)
    for column in columns:
        if back:
            data = rescaling.take_back(data, column, kind)
        elif rescaling.source_of(data, column, kind) is None:
            data = (rescaling.take_log if kind == LOG else rescaling.standardise)(data, column)
    return _in_other_units(scene, data)


def is_rescaled(data: Data, columns: tuple[int, ...], kind: str) -> bool:
    return all(rescaling.source_of(data, column, kind) is not None for column in columns)


def shifted(scene: Scene, column: int, scale: float, shift: float) -> Scene:
    """The guess and the truth go with the points, and the view keeps the place that they left."""
    data = shift_and_scale(scene.data, column, scale, shift)
    if data is scene.data:
        return scene
    after, model, is_y = _in_other_units(scene, data), scene.model, column == scene.data.y_column
    if not has_one_predictor(scene):
        return after

    def moved(line: Line | None) -> Line | None:
        if line and is_y:
            return Line(scale * line.slope, scale * line.intercept + shift)
        return line and Line(line.slope / scale, line.intercept - line.slope * shift / scale)

    noise = model.truth_noise * (abs(scale) if is_y else 1)
    model = replace(model, guess=moved(model.guess), truth=moved(model.truth), truth_noise=noise)
    after = replace(after, model=model)
    if CENTRED.name in scene.panel(CENTRED.figure).options and not _is_far(scene, column, scale, shift):
        after = CENTRED.set(after, CENTRED.get(scene))
    after = with_initial_views(after)
    old, new = scene.panel(_DATA).view, after.panel(_DATA).view
    if isinstance(old, Bounds) and isinstance(new, Bounds):
        across = _spanning((old.left, old.right), (new.left, new.right))
        after = after.with_view(
            _DATA, Bounds(*across, *_spanning((old.bottom, old.top), (new.bottom, new.top)))
        )
    return after


def with_cell(scene: Scene, row: int, column: int, value: float) -> Scene:
    """A point that is typed out of sight brings the view along."""
    data = set_cells(scene.data, row, {column: value})
    scene, view = replace(scene, data=data, selection=(row,)), scene.panel(_DATA).view
    x, y = data.value(row, data.x_columns[0]), data.value(row, data.y_column)
    x = x if has_one_predictor(scene) else y
    if isinstance(view, Bounds) and (x < view.left or x > view.right or y < view.bottom or y > view.top):
        return without_views(scene, [_DATA])
    return scene


def _in_other_units(scene: Scene, data: Data) -> Scene:
    return replace(with_other_data(scene, data), selection=scene.selection)


def _is_far(scene: Scene, column: int, scale: float, shift: float) -> bool:
    """Whether y moves so far that its raw vector would dwarf e. Short of that, the class sees it slide."""
    return (
        column == scene.data.y_column
        and abs(shift) > _FARTHEST_VIEW * abs(scale) * moments_of(scene.data).sd_y
    )


def _spanning(old: tuple[float, float], new: tuple[float, float]) -> tuple[float, float]:
    low, high = min(old[0], new[0]), max(old[1], new[1])
    return (low, high) if high - low <= _FARTHEST_VIEW * (new[1] - new[0]) else new
