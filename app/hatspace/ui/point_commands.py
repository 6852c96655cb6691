"""Undo, and all that the mouse does to points, by key."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from hatspace.controller.picking import hit_on_row
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.edits import remove_points
from hatspace.ui.commands import Command
from hatspace.ui.stage import Stage

if TYPE_CHECKING:
    from hatspace.ui.window import Window

DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_STRIDES = {"": ("", 5.0), "Shift+": (" far", 40.0), "Alt+": (" finely", 0.6)}
"""The modifier, its word, and the least move in layout units."""


def _select_neighbour(stage: Stage, direction: int, extend: bool) -> None:
    """Goes along x, and round from the last point to the first."""
    data, selection = stage.scene.data, stage.scene.selection
    rows, left_out = rows_of(data), data.excluded_points()
    order = np.concatenate([rows.ids, left_out.ids])[
        np.argsort(np.concatenate([rows.x, left_out.x]), kind="stable")
    ]
    if not len(order):
        return
    places = np.flatnonzero(np.isin(order, selection[-1:]))
    row = int(order[(places[0] + direction) % len(order) if len(places) else min(direction, 0)])
    kept = tuple(each for each in selection[:1] if each != row) if extend else ()
    stage.look(lambda scene: replace(scene, selection=(*kept, row)))


def _nudge(window: "Window", direction: tuple[int, int], stride: float) -> None:
    stage = window.stage
    stage.skip_glide()
    grips = (hit_on_row(shown.picture, stage.scene.selection[-1]) for shown in window.board.shown.values())
    grip = next(filter(None, grips), None)
    if grip and (move := grip.handle.move):
        by = direction[0] * stride, direction[1] * stride
        stage.edit("Nudge point", lambda scene: move(scene, grip.move(by, nudge=True)), glide=0, merge=True)


def _add(window: "Window") -> None:
    for shown in (window.gestures.current, *window.board.shown.values()):
        if shown and (add := shown.picture.add):
            middle = shown.to_layout(shown.rect.toRectF().center())
            window.stage.edit("Add point", lambda scene: add(scene, middle), glide=0)  # noqa: B023
            return


def install(window: "Window") -> list[Command]:
    stage = window.stage

    def has_selection() -> bool:
        return bool(stage.scene.selection)

    def arrows_nudge() -> bool:
        """While presenting they are the clicker's."""
        return has_selection() and not window.presenter.active

    def remove() -> None:
        stage.edit("Remove point", lambda scene: remove_points(scene, scene.selection), glide=0)

    def select_none() -> None:
        stage.look(lambda scene: replace(scene, selection=()))

    select = partial(_select_neighbour, stage)
    return [
        Command(
            "Edit",
            "Undo",
            stage.undo,
            "Undo the last change",
            keys=("Ctrl+Z",),
            enabled=stage.history.may_undo,
            icon="undo",
            group=1,
        ),
        Command(
            "Edit",
            "Redo",
            stage.redo,
            "Redo what was undone",
            keys=("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=stage.history.may_redo,
            icon="redo",
            group=1,
        ),
        Command(
            "Edit",
            "Add a point",
            partial(_add, window),
            "Add a point in the middle; a double-click adds one anywhere",
            keys=("Ins", "+"),
            group=60,
        ),
        Command(
            "Edit",
            "Remove the selected points",
            remove,
            "A right-click also removes a point",
            keys=("Del", "Backspace"),
            enabled=has_selection,
            group=60,
        ),
        Command(
            "Edit",
            "Select the previous point",
            partial(select, -1, False),
            "The next point to the left",
            keys=("[",),
            group=70,
        ),
        Command(
            "Edit",
            "Select the next point",
            partial(select, 1, False),
            "The next point to the right",
            keys=("]",),
            group=70,
        ),
        Command(
            "Edit",
            "Pair with the previous point",
            partial(select, -1, True),
            "Select a second point, as Shift+click does",
            keys=("{",),
            group=70,
        ),
        Command(
            "Edit",
            "Pair with the next point",
            partial(select, 1, True),
            "Select a second point, as Shift+click does",
            keys=("}",),
            group=70,
        ),
        Command(
            "Edit",
            "Select nothing",
            select_none,
            "A click on the background does the same",
            keys=("Ctrl+Shift+A",),
            enabled=has_selection,
            group=70,
        ),
        *(
            Command(
                "",
                f"Nudge {name.lower()}{word}",
                partial(_nudge, window, direction, stride),
                "Move the selected point",
                keys=(modifier + name,),
                enabled=has_selection if modifier else arrows_nudge,
                on_board=True,
            )
            for modifier, (word, stride) in _STRIDES.items()
            for name, direction in DIRECTIONS.items()
        ),
    ]
