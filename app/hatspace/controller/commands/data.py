"""The Data menu: other units, excluded points and generated points."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.data import edits
from hatspace.controller.data.changes import DataChanges
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import SceneEditor
from hatspace.lesson.derivation import LOG, STANDARD
from hatspace.lesson.edits import remove_all_points, toggle_excluded

_RESCALINGS = {
    LOG: ("log", "Log of {}", "Fit the natural log of {}; choose it again to go back"),
    STANDARD: (
        "standardise",
        "Standardise {}",
        "Give {} mean 0 and standard deviation 1; choose it again to go back",
    ),
}


def commands(editor: SceneEditor, changes: DataChanges, messages: Messages) -> list[Command]:
    def rescaling(kind: str, axis: str) -> Command:
        name, title, tip = (text.format(axis) for text in _RESCALINGS[kind])

        def columns() -> tuple[int, ...]:
            data = editor.scene.data
            numbers = tuple(each for each in data.x_columns if not data.is_text(each))
            return (numbers or data.x_columns) if axis == "x" else (data.y_column,)

        return Command(
            f"data.{name}-{axis}",
            "Data",
            title,
            partial(changes.change_units, title, lambda scene: edits.rescaled(scene, columns(), kind)),
            tip,
            checked=lambda: edits.is_rescaled(editor.scene.data, columns(), kind),
            order=20,
        )

    def selection_is_excluded() -> bool:
        scene = editor.scene
        return bool(scene.selection) and scene.data.excluded.issuperset(scene.selection)

    def exclude() -> None:
        title = "Include points" if selection_is_excluded() else "Exclude points"
        editor.edit(title, lambda scene: toggle_excluded(scene, scene.selection), glide=0)

    def include_all() -> None:
        editor.edit("Include points", lambda scene: scene.with_data(excluded=frozenset()), glide=0)

    def remove_all() -> None:
        editor.edit("Remove all points", remove_all_points, glide=0)
        messages.tell("Double-click to add a point. Undo brings the old ones back.")

    return [
        Command(
            "data.swap",
            "Data",
            "Swap x and y",
            partial(changes.change_units, "Swap x and y", edits.swapped),
            "Predict x from y",
            keys=("Ctrl+Shift+X",),
            order=10,
        ),
        *(rescaling(kind, axis) for kind in _RESCALINGS for axis in "xy"),
        Command(
            "data.exclude",
            "Data",
            "Exclude the selected points",
            exclude,
            "Keep them in sight but out of the fit; choose it again to include them",
            keys=("Ctrl+I",),
            checked=selection_is_excluded,
            enabled=lambda: bool(editor.scene.selection),
            order=30,
        ),
        Command(
            "data.include-all",
            "Data",
            "Include all points",
            include_all,
            "Fit the excluded points again",
            enabled=lambda: bool(editor.scene.data.excluded),
            order=30,
        ),
        Command(
            "data.remove-all",
            "Data",
            "Remove all points",
            remove_all,
            "Start from an empty plot",
            enabled=lambda: editor.scene.data.next_id > 0,
            order=30,
        ),
        Command(
            "data.generate-again",
            "Data",
            "Generate again",
            changes.generate_again,
            "The same recipe with the next seed",
            keys=("Ctrl+Shift+D",),
            order=40.5,
        ),
    ]
