"""Repeats the difference between two scenes on a third."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from hatspace.figures.scenes import without_views
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Panel, Scene

T = TypeVar("T")


def with_changes(scene: Scene, before: Scene, after: Scene) -> Scene | None:
    """`scene`, changed wherever `after` differs from `before`; None if it lacks the points that changed."""
    if scene == before:
        return after
    data = _changed_data(scene.data, before.data, after.data)
    if data is None:
        return after if _is_another_table(before.data, after.data) else None
    if not scene.data.has_columns_of(before.data):
        # Views, drawn lines and selected rows mean nothing on other columns.
        before, after = (without_views(each.in_other_units()) for each in (before, after))
    for figure in sorted({panel.figure for panel in (*before.panels, *after.panels)}):
        own, old, new = (each.panel(figure) for each in (scene, before, after))
        if old != new:
            options = _changed_items(own.options, old.options, new.options)
            framing = _changed_items(own.framing, old.framing, new.framing)
            scene = scene.with_panel(Panel(figure, options, _changed(own.view, old.view, new.view), framing))
    return replace(
        scene,
        data=data,
        model=_changed_fields(scene.model, before.model, after.model),
        experiment=_changed_fields(scene.experiment, before.experiment, after.experiment),
        shown=_changed(scene.shown, before.shown, after.shown),
        selection=data.existing(_changed(scene.selection, before.selection, after.selection)),
    )


def with_own_views(wanted: Scene, left: Scene, now: Scene) -> Scene:
    """`wanted` with the lecturer's later panning and orbiting, unless the change itself moved that view."""
    for panel in wanted.panels:
        shown, changed = now.panel(panel.figure), left.panel(panel.figure)
        if shown.view and panel.view and replace(shown, view=panel.view) == changed:
            wanted = wanted.with_view(panel.figure, shown.view)
    return wanted


def _is_another_table(old: Data, new: Data) -> bool:
    """Whether no column of the old points lives on in the new."""
    arrays = {id(column.values) for column in old.table.columns}
    return not any(id(column.values) in arrays for column in new.table.columns)


def _changed(own: T, old: T, new: T) -> T:
    return own if old == new else new


def _changed_items(own: dict[Any, T], old: dict[Any, T], new: dict[Any, T]) -> dict[Any, T]:
    remaining = {key: value for key, value in own.items() if key in new or key not in old}
    return remaining | {key: value for key, value in new.items() if key not in old or value != old[key]}


def _changed_fields(own: Any, old: Any, new: Any) -> Any:
    names = (field.name for field in fields(own))
    return replace(own, **{name: _changed(*(getattr(x, name) for x in (own, old, new))) for name in names})


def _changed_data(own: Data, old: Data, new: Data) -> Data | None:
    """`own` with the change from `old` to `new`; None if that cannot be made to it."""
    if own == old or old == new:
        return _changed(own, old, new)
    if not all(each.table is own.table and each.has_columns_of(own) for each in (old, new)):
        return None
    touched = {cell[0] for cell in set(old.edits) ^ set(new.edits)}
    touched |= (old.removed ^ new.removed) | (old.excluded ^ new.excluded)
    if own.next_id != old.next_id and max(touched, default=-1) >= min(own.next_id, old.next_id):
        return None
    cells = _changed_items(*({cell[:2]: cell[2] for cell in each.edits} for each in (own, old, new)))
    return replace(
        own,
        label_column=_changed(own.label_column, old.label_column, new.label_column),
        group_column=_changed(own.group_column, old.group_column, new.group_column),
        weight_column=_changed(own.weight_column, old.weight_column, new.weight_column),
        edits=tuple((row, column, value) for (row, column), value in sorted(cells.items())),
        removed=own.removed - (old.removed - new.removed) | (new.removed - old.removed),
        excluded=own.excluded - (old.excluded - new.excluded) | (new.excluded - old.excluded),
    )
