"""Edits that replace a scene's data, rescale a column or type over a cell."""

from dataclasses import replace

from hatspace.figures.attached import page_on_show
from hatspace.figures.base import ColumnShift
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import plots_data, takes_text, with_initial_views, with_other_data
from hatspace.figures.shared.explanations import unexplained
from hatspace.figures.shared.linked_layers import with_original_axes
from hatspace.figures.shared.results import has_one_predictor
from hatspace.lesson import rescaling
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.edits import set_cells, swap_axes
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.lesson.scene import Line, Model, Scene


def with_new_data(scene: Scene, data: Data) -> Scene:
    """The scene on other data, with a plain fit and a figure that plots them.

    A curve or a penalty that was chosen for the last data says nothing about these.
    """
    # A slide of words or a page stays one, and holds the data for the steps that follow.
    stays = plots_data(scene) or page_on_show(scene) or any(map(takes_text, scene.shown))
    shown = scene.shown if stays else Scene.shown
    return with_original_axes(replace(with_other_data(unexplained(scene), data), model=Model(), shown=shown))


def swapped(scene: Scene) -> Scene:
    """The scene with x and y exchanged."""
    return _in_other_units(scene, swap_axes(scene.data))


def rescaled(scene: Scene, columns: tuple[int, ...], kind: str) -> Scene:
    """The scene with the log or the standard score of these columns or, if all have it, without."""
    data, back = scene.data, is_rescaled(scene.data, columns, kind)
    for column in columns:
        if back:
            data = rescaling.take_back(data, column, kind)
        elif rescaling.source_of(data, column, kind) is None:
            data = (rescaling.take_log if kind == LOG else rescaling.standardise)(data, column)
    scene = _in_other_units(scene, data)
    return with_original_axes(scene) if kind == LOG and not back else scene


def is_rescaled(data: Data, columns: tuple[int, ...], kind: str) -> bool:
    return all(rescaling.source_of(data, column, kind) is not None for column in columns)


def shifted(scene: Scene, column: int, scale: float, shift: float) -> Scene:
    """The scene with a column scaled and shifted. The guess and the truth move with the points."""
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
    for panel in scene.panels:
        after = figure_named(panel.figure).after_column_shift(scene, after, ColumnShift(column, scale, shift))
    return with_initial_views(after)


def with_cell(scene: Scene, row: int, column: int, value: float) -> Scene:
    """The scene with a value typed into a cell, and that row selected."""
    scene = replace(scene, data=set_cells(scene.data, row, {column: value}), selection=(row,))
    for panel in scene.panels:
        scene = figure_named(panel.figure).after_typed_value(scene, row)
    return scene


def _in_other_units(scene: Scene, data: Data) -> Scene:
    """The scene on the same rows in other units. Whatever is said of a row or of the fit stays."""
    callouts = tuple(callout for callout in scene.callouts if callout.follows or not callout.on_data)
    return replace(with_other_data(unexplained(scene), data), selection=scene.selection, callouts=callouts)
