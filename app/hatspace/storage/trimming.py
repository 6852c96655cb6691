"""Cuts a lesson down to what its steps show, so that a saved file gives nothing else away."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from hatspace.figures.clicks import as_shown, with_scene
from hatspace.figures.registry import PAGE
from hatspace.figures.scenes import refit_views, takes_text, uses_points, without_views
from hatspace.lesson.annotations import Callout
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.derivation import LOG
from hatspace.lesson.differences import is_another_table
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.rescaling import source_of
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Problem, Table
from hatspace.maths.arrays import Flags, Ints

_NO_POINTS = from_points([], [])
_PLACEHOLDER = 0.0
"""The value that keeps the id of an added row that a step does not show, since it exists by its edits."""


class Usage:
    """Which cells of one table some scenes draw, fit or label their points with."""

    def __init__(self, table: Table, scenes_data: Collection[Data]) -> None:
        self.table, self.scenes_data = table, scenes_data
        self.rows: Flags = np.zeros(max(data.next_id for data in scenes_data), bool)
        """Whether each row is used, by id, added rows included."""
        self.cells: dict[int, Flags] = {}
        """Likewise, for the index of each column in use."""
        self._has_unused_edits = False
        for data in scenes_data:
            ids = _shown_rows(data)
            edited = [row for row, _, value in data.edits if value != _PLACEHOLDER]
            self._has_unused_edits |= not np.isin(edited, ids).all()
            self.rows[ids] = True
            for index in _columns_in_use(data):
                self.cells.setdefault(index, np.zeros_like(self.rows))[ids] = True

    @property
    def has_unused_columns(self) -> bool:
        return len(self.cells) < len(self.table.columns)

    @property
    def has_unused_rows(self) -> bool:
        """Whether a row is unused altogether, in one of the columns that are used, or as it was edited."""
        return (
            not self.rows.all()
            or self._has_unused_edits
            or any(
                _filled(self.table.columns[index], np.flatnonzero(~used[: self.table.rows]))
                for index, used in self.cells.items()
            )
        )


def usages_in(lesson: Lesson, extras: Extras) -> list[Usage]:
    """The usage of each table that would be saved."""
    return _usages(_stored(lesson, extras.hidden).all_data())


def extras_in(lesson: Lesson, needed: Collection[Data] = ()) -> Extras:
    """What a lesson holds beyond its steps' needs, so that saving it again loses nothing."""
    hidden = frozenset(
        data.table.columns[0]
        for data, stored in zip(
            lesson.all_data(), _stored(lesson, frozenset(), needed).all_data(), strict=True
        )
        if data != stored and data.next_id
    )
    usages = _usages(_stored(lesson, hidden, needed).all_data())
    return Extras(
        frozenset(column for each in usages if each.has_unused_columns for column in each.table.columns),
        frozenset(each.table.columns[0] for each in usages if each.has_unused_rows),
        hidden,
    )


def trimmed(lesson: Lesson, extras: Extras, needed: Collection[Data] = ()) -> Lesson:
    """A lesson that shows the same pictures, with only what they need, and `extras`.

    The `needed` points count as shown, even where no figure shows them.
    """
    lesson = _stored(lesson, extras.hidden, needed)
    cuts = {usage.table: _TrimmedTable(usage, extras) for usage in _usages(lesson.all_data())}

    def trimmed_scene(scene: Scene) -> Scene:
        cut = cuts[scene.data.table]
        scene = _without_hidden_words(replace(scene, callouts=cut.repinned(scene.callouts)))
        return replace(scene, data=cut.data[scene.data], selection=tuple(cut.renumbered(scene.selection)))

    return replace(lesson, steps=tuple(x.with_scenes(map(trimmed_scene, x.scenes)) for x in lesson.steps))


def _stored(lesson: Lesson, hidden: frozenset[Column], needed: Collection[Data] = ()) -> Lesson:
    """The lesson with each scene holding the points that it has on show, or none if no scene shows those."""
    opened = list(map(_opened, lesson.steps, lesson.scenes()))
    shown = {*needed, *(scene.data for step in opened for scene in step.scenes if uses_points(scene))}
    steps, hands_on = [], False
    for own, step in zip(lesson.steps[::-1], opened[::-1], strict=True):
        if own.scene.data.table.columns[0] in hidden or not any(
            x.data.next_id for x in own.scenes + step.scenes
        ):
            steps.append(own)
        else:
            # A click is the difference between two scenes, so the points that it changes are needed too.
            seen = {x.data for x in step.scenes if x.data in shown or (hands_on and x is step.scenes[-1])}
            scenes = (
                _without_points(x) if all(is_another_table(x.data, data) for data in seen) else x
                for x in step.scenes
            )
            steps.append(step.with_scenes(scenes))
        hands_on = step.keep_points and bool(steps[-1].scene.data.next_id)
    return replace(lesson, steps=tuple(steps[::-1]))


def _opened(step: Step, scene: Scene) -> Step:
    """The step on the points that it keeps, with views that hold them: on reopening nothing would refit."""
    if scene is step.scene or not any(map(uses_points, step.scenes)):
        return with_scene(step, scene)
    return as_shown(step, refit_views(scene))


def _without_hidden_words(scene: Scene) -> Scene:
    """The scene without the words, the page, the ink and the callouts of figures that it does not show."""
    shown = {"", *scene.shown}
    own = {x.figure for x in scene.panels if x.figure == PAGE.figure or takes_text(x.figure)}
    return replace(
        scene,
        panels=tuple(panel for panel in scene.panels if panel.figure not in own - shown),
        ink=tuple(x for x in scene.ink if {x.figure, *(end.figure for end in x.ends)} <= shown),
        callouts=tuple(callout for callout in scene.callouts if callout.figure in shown),
    )


def _without_points(scene: Scene) -> Scene:
    """The scene with no data, and no views of hidden figures, since those give the range of the data."""
    unshown = {panel.figure for panel in scene.panels} - set(scene.shown)
    return without_views(replace(scene.in_other_units(), data=_NO_POINTS), unshown)


class _TrimmedTable:
    """A table without what is unused, and the data that referred to it."""

    def __init__(self, usage: Usage, extras: Extras) -> None:
        table = usage.table
        self._usage, self._all_rows = usage, table.columns[0] in extras.rows
        self._kept = np.ones_like(usage.rows) if self._all_rows else usage.rows
        self._ids = np.cumsum(self._kept) - 1
        indices = [
            k for k, column in enumerate(table.columns) if k in usage.cells or column in extras.columns
        ]
        self._indices = {old: new for new, old in enumerate(indices)}
        rows = np.flatnonzero(self._kept[: table.rows])
        columns = tuple(
            self._column(index, rows, table.columns[index] in extras.columns) for index in indices
        )
        if columns != table.columns:
            # The reader's notes may quote what is left out.
            file_rows = None if table.file_rows is None else table.file_rows[rows]
            table = Table(columns, table.source, file_rows, mixture=table.mixture)
        self._table = table
        self.data = {data: self._data(data) for data in usage.scenes_data}

    def renumbered(self, rows: Iterable[int]) -> list[int]:
        """The new ids of those of these rows that are kept."""
        return [int(self._ids[row]) for row in rows if row < len(self._kept) and self._kept[row]]

    def repinned(self, callouts: Iterable[Callout]) -> tuple[Callout, ...]:
        """The callouts with the new ids of their rows. One goes with a row that is not kept."""
        return tuple(
            replace(callout, row=row)
            for callout in callouts
            for row in ([None] if callout.row is None else self.renumbered([callout.row]))
        )

    def _column(self, index: int, rows: Ints, extra: bool) -> Column:
        column = self._usage.table.columns[index]
        used = np.ones(len(rows), bool) if extra or self._all_rows else self._usage.cells[index][rows]
        if len(rows) == len(column.values) and not _filled(column, rows[~used]):
            return column
        texts = column.texts
        if texts is not None:
            texts = [texts[row] if kept else "" for row, kept in zip(rows.tolist(), used, strict=True)]
        # A problem quotes a cell, which may be one that is left out.
        problem = column.problem and Problem(
            f'"{column.name}" has cells in doubt; open its own file to settle them'
        )
        values = np.where(used, column.values[rows], np.nan)
        edited = {cell[2] for data in self._usage.scenes_data for cell in data.edits if cell[1] == index}
        levels = tuple(name if k in edited or k in values else "" for k, name in enumerate(column.levels))
        return replace(column, values=values, texts=texts, problem=problem, levels=levels)

    def _data(self, data: Data) -> Data:
        indices, ids = self._indices, self._ids
        edits = [cell for cell in data.edits if cell[1] in indices]
        removed = set(data.removed)
        if edits and not self._all_rows:
            is_shown = np.zeros_like(self._kept)
            is_shown[_shown_rows(data)] = True
            edits = [cell for cell in edits if is_shown[cell[0]]]
        edited = {row for row, _, _ in edits}
        for row in range(data.table.rows, data.next_id):
            if self._kept[row] and row not in edited:
                edits.append((row, data.y_column, _PLACEHOLDER))
                removed.add(row)
        return Data(
            self._table,
            tuple(indices[index] for index in data.x_columns),
            indices[data.y_column],
            None if data.label_column is None else indices[data.label_column],
            tuple(sorted((int(ids[row]), indices[column], value) for row, column, value in edits)),
            frozenset(self.renumbered(removed)),
            frozenset(self.renumbered(data.excluded)),
            None if data.group_column is None else indices[data.group_column],
            None if data.weight_column is None else indices[data.weight_column],
        )


def _usages(scenes_data: Iterable[Data]) -> list[Usage]:
    by_table: dict[Table, dict[Data, None]] = {}
    for data in scenes_data:
        by_table.setdefault(data.table, {})[data] = None
    return [Usage(table, each) for table, each in by_table.items()]


def _shown_rows(data: Data) -> Ints:
    """The ids of the points, excluded ones too."""
    return np.concatenate([data.points().ids, data.excluded_points().ids])


def _columns_in_use(data: Data) -> set[int]:
    """The indices of the chosen columns, the labels, and the source of a log.

    That source tells nothing more, and lets the log be taken back.
    """
    chosen = set(data.model_columns)
    others = {data.label_column, *(source_of(data, column, LOG) for column in chosen)}
    return chosen | {index for index in others if index is not None}


def _filled(column: Column, rows: Ints) -> bool:
    """Whether any of these cells holds something."""
    texts = column.texts
    return not np.isnan(column.values[rows]).all() or (texts is not None and any(texts[row] for row in rows))
