"""Opening and pasting, and the Data menu."""

from functools import partial
from typing import TYPE_CHECKING

from hatspace.lesson.derivation import LOG, STANDARD
from hatspace.ui.commands import Command
from hatspace.ui.data.actions import Actions
from hatspace.ui.data.opening import Opener

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_RESCALINGS = {
    LOG: ("Log of {}", "Fit the natural log of {}; choose it again to go back"),
    STANDARD: ("Standardise {}", "Give {} mean 0 and standard deviation 1; choose it again to go back"),
}


def install(window: "Window") -> list[Command]:
    opener, actions, stage = Opener(window), Actions(window), window.stage
    data = partial(Command, "Data")
    return [
        Command(
            "File", "Open…", opener.ask, "Open a table or a lesson", keys=("Ctrl+O",), icon="open", group=1
        ),
        Command(
            "File",
            "Save the table as CSV…",
            actions.save_table,
            "The points with ŷ, e and leverage",
            group=60,
        ),
        Command(
            "Edit",
            "Paste cells",
            opener.paste,
            "Fit cells copied from a spreadsheet",
            keys=("Ctrl+V",),
            group=20,
        ),
        data(
            "Table",
            actions.toggle_table,
            "See and type the values",
            keys=("Ctrl+T",),
            checked=actions.table_is_shown,
            icon="table",
            group=1,
        ),
        data(
            "Choose columns…",
            actions.choose_columns,
            "Other columns as y, x or labels",
            keys=("Ctrl+K",),
            group=1,
        ),
        data("Swap x and y", actions.swap, "Predict x from y", keys=("Ctrl+Shift+X",), group=10),
        *(
            data(
                f"Shift or scale {axis}…",
                partial(actions.ask_shift, axis),
                "See what other units do to the fit",
                group=10,
            )
            for axis in "xy"
        ),
        *(
            data(
                title.format(axis),
                partial(actions.rescale, axis, kind),
                tip.format(axis),
                checked=partial(actions.is_rescaled, axis, kind),
                group=20,
            )
            for kind, (title, tip) in _RESCALINGS.items()
            for axis in "xy"
        ),
        data(
            "Exclude the selected points",
            actions.exclude,
            "Keep them in sight but out of the fit; choose it again to include them",
            keys=("Ctrl+I",),
            checked=actions.selection_is_excluded,
            enabled=lambda: bool(stage.scene.selection),
            group=30,
        ),
        data(
            "Include all points",
            actions.include_all,
            "Fit the excluded points again",
            enabled=lambda: bool(stage.scene.data.excluded),
            group=30,
        ),
        data(
            "Remove all points",
            actions.remove_all,
            "Start from an empty plot",
            enabled=lambda: stage.scene.data.next_id > 0,
            group=30,
        ),
        data(
            "Generate points…",
            actions.ask_recipe,
            "Seeded data from a true line, with noise and outliers",
            keys=("Ctrl+Shift+N",),
            group=40,
        ),
        data(
            "Generate again",
            actions.generate_again,
            "The same recipe with the next seed",
            keys=("Ctrl+Shift+D",),
            group=40,
        ),
    ]
