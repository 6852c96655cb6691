"""Saving the table of points as CSV."""

import re
from collections.abc import Callable
from pathlib import Path

from hatspace.controller.controller import Controller
from hatspace.drawing.text.numbers import count
from hatspace.storage.atomic import refuse_sources, replacing
from hatspace.tasks.progress import Progress
from hatspace.ui.data.table_rows import TableRows
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.parts.widgets import ask_for_file
from hatspace.ui.preferences import DATA_FOLDER, preferences
from hatspace.ui.tasks import TaskBars


def ask_where_to_save(
    controller: Controller, dialogs: Dialogs, tasks: TaskBars, files_read: Callable[[], tuple[Path, ...]]
) -> None:
    if not dialogs.may_open():
        return
    rows = TableRows(controller.editor.scene)

    def save(path: Path) -> None:
        ids, sources = rows.ids[:-1], files_read()

        def write(progress: Progress) -> None:
            refuse_sources([path], sources)
            # Excel takes a file for UTF-8 only if it starts with the mark.
            with (
                replacing([path]) as (draft,),
                draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream,
            ):
                stream.writelines(rows.text(ids, ",", progress))

        preferences().setValue(DATA_FOLDER, str(path.parent))
        saved = f"Saved {count(len(ids), 'row')} to {path}."
        tasks.start(f"Saving {path.name}", write, lambda _: controller.messages.tell(saved), writes=True)

    # Never the name of the file that was opened, which holds more than these columns.
    words = re.findall(r"\w+", rows.data.table.source.rsplit(".", 1)[0])
    name, folder = "-".join([*words[:6], "points"]) + ".csv", str(preferences().value(DATA_FOLDER, ""))
    ask_for_file(dialogs.parent, "Save the table", folder, "CSV (*.csv)", save, name)
