"""Repeats the difference between two scenes on a third."""

from dataclasses import replace

from hatspace.figures.scenes import without_views
from hatspace.lesson.data import Data
from hatspace.lesson.differences import (
    changed,
    changed_data,
    changed_fields,
    changed_items,
    changed_members,
    data_after_click,
    is_another_table,
)
from hatspace.lesson.scene import Panel, Scene


def with_changes(scene: Scene, before: Scene, after: Scene) -> Scene | None:
    """`scene`, changed wherever `after` differs from `before`; None if it lacks the points that changed."""
    if scene == before:
        return after
    data = changed_data(scene.data, before.data, after.data)
    if data is None:
        return after if is_another_table(before.data, after.data) else None
    return _with_data_and_changes(scene, data, before, after)


def with_possible_changes(scene: Scene, before: Scene, after: Scene) -> Scene:
    """Like `with_changes`, but where the points differ it does as much to them as it can."""
    return with_changes(scene, before, after) or _with_data_and_changes(
        scene, data_after_click(scene.data, before.data, after.data), before, after
    )


def _with_data_and_changes(scene: Scene, data: Data, before: Scene, after: Scene) -> Scene:
    if _names(scene.data) != _names(before.data) or is_another_table(scene.data, before.data):
        # Views, drawn lines and selected rows mean nothing on other columns.
        before, after = (without_views(each.in_other_units()) for each in (before, after))
        if _names(data) != _names(scene.data):
            scene = without_views(scene.in_other_units())
    for figure in sorted({panel.figure for panel in (*before.panels, *after.panels)}):
        own, old, new = (each.panel(figure) for each in (scene, before, after))
        if old != new:
            options = changed_items(own.options, old.options, new.options)
            framing = changed_items(own.framing, old.framing, new.framing)
            scene = scene.with_panel(Panel(figure, options, changed(own.view, old.view, new.view), framing))
    return changed_fields(
        scene,
        before,
        after,
        data=data,
        panels=scene.panels,
        ink=changed_members(scene.ink, before.ink, after.ink),
        callouts=changed_members(scene.callouts, before.callouts, after.callouts),
        model=changed_fields(scene.model, before.model, after.model),
        experiment=changed_fields(scene.experiment, before.experiment, after.experiment),
        selection=data.existing(changed(scene.selection, before.selection, after.selection)),
    )


def _names(data: Data) -> tuple[str, ...]:
    return *data.x_names, data.y_name


def with_own_views(wanted: Scene, left: Scene, now: Scene) -> Scene:
    """`wanted` with the lecturer's later panning and orbiting, unless the change itself moved that view."""
    for panel in wanted.panels:
        shown, changed = now.panel(panel.figure), left.panel(panel.figure)
        if shown.view and panel.view and replace(shown, view=panel.view) == changed:
            wanted = wanted.with_view(panel.figure, shown.view)
    return wanted
