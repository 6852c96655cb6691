"""The Edit menu: undo, and all that the mouse does to points, by key."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hatspace.controller.commands.table import ARROWS, Command
from hatspace.controller.display.display import Display
from hatspace.controller.display.picking import hit_on_row
from hatspace.controller.history import History
from hatspace.controller.lesson.presentation import Presentation
from hatspace.controller.scene.editor import SceneEditor
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.edits import remove_points

_STRIDES = {"": ("", 5.0), "Shift+": ("far", 40.0), "Alt+": ("finely", 0.6)}
"""For each modifier of a nudge, its word and the least move in layout units."""


def commands(
    editor: SceneEditor, history: History, display: Display, presentation: Presentation
) -> list[Command]:
    def after_gesture(run: Callable[[], None]) -> None:
        editor.end_gesture()
        run()

    def has_selection() -> bool:
        return bool(editor.scene.selection)

    def arrows_nudge() -> bool:
        return has_selection() and not presentation.active  # then they are the clicker's

    def remove() -> None:
        editor.edit("Remove point", lambda scene: remove_points(scene, scene.selection), glide=0)

    select = partial(_select_neighbour, editor)
    pairing = "Select a second point, as Shift+click does"
    return [
        Command(
            "edit.undo",
            "Edit",
            "Undo",
            partial(after_gesture, history.undo),
            "Undo the last change",
            keys=("Ctrl+Z",),
            enabled=history.may_undo,
            order=1,
        ),
        Command(
            "edit.redo",
            "Edit",
            "Redo",
            partial(after_gesture, history.redo),
            "Redo what was undone",
            keys=("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=history.may_redo,
            order=1,
        ),
        Command(
            "points.add",
            "Edit",
            "Add a point",
            partial(_add, editor, display),
            "Add a point in the middle; a double-click adds one anywhere",
            keys=("Ins", "+"),
            order=60,
        ),
        Command(
            "points.remove",
            "Edit",
            "Remove the selected points",
            remove,
            "A right-click also removes a point",
            keys=("Del", "Backspace"),
            enabled=has_selection,
            order=60,
        ),
        *(
            Command(f"select.{name}", "Edit", title, partial(select, by, pairs), tip, keys=(key,), order=70)
            for name, title, by, pairs, tip, key in (
                ("previous", "Select the previous point", -1, False, "The next point to the left", "["),
                ("next", "Select the next point", 1, False, "The next point to the right", "]"),
                ("pair-previous", "Pair with the previous point", -1, True, pairing, "{"),
                ("pair-next", "Pair with the next point", 1, True, pairing, "}"),
            )
        ),
        Command(
            "select.none",
            "Edit",
            "Select nothing",
            partial(editor.select, ()),
            "A click on the background does the same",
            keys=("Ctrl+Shift+A",),
            enabled=has_selection,
            order=70,
        ),
        *(
            Command(
                f"nudge.{key.lower()}.{word}".rstrip("."),
                "",
                f"Nudge {key.lower()} {word}".rstrip(),
                partial(_nudge, editor, display, direction, stride),
                "Move the selected point",
                keys=(modifier + key,),
                enabled=has_selection if modifier else arrows_nudge,
                needs_focus=True,
                arrows_title=f"Nudge {word}".rstrip(),
            )
            for modifier, (word, stride) in _STRIDES.items()
            for key, direction in ARROWS.items()
        ),
    ]


def _select_neighbour(editor: SceneEditor, direction: int, extend: bool) -> None:
    """Selects the next point along x, going round from the last to the first."""
    data, selection = editor.scene.data, editor.scene.selection
    rows, left_out = rows_of(data), data.excluded_points()
    order = np.concatenate([rows.ids, left_out.ids])[
        np.argsort(np.concatenate([rows.x, left_out.x]), kind="stable")
    ]
    if not len(order):
        return
    places = np.flatnonzero(np.isin(order, selection[-1:]))
    row = int(order[(places[0] + direction) % len(order) if len(places) else min(direction, 0)])
    kept = tuple(each for each in selection[:1] if each != row) if extend else ()
    editor.select((*kept, row))


def _nudge(editor: SceneEditor, display: Display, direction: tuple[int, int], stride: float) -> None:
    display.skip_glide()
    hits = (hit_on_row(panel.picture, editor.scene.selection[-1]) for panel in display.panels().values())
    hit = next(filter(None, hits), None)
    if hit and (move := hit.handle.move):
        by = direction[0] * stride, direction[1] * stride
        editor.edit("Nudge point", lambda scene: move(scene, hit.move(by, nudge=True)), glide=0, merge=True)


def _add(editor: SceneEditor, display: Display) -> None:
    panels = (display.key_panel, *display.panels().values())
    panel = next((each for each in panels if each and each.picture.add), None)
    if panel and (add := panel.picture.add):
        editor.edit("Add point", lambda scene: add(scene, panel.to_layout(panel.rect.centre)), glide=0)
