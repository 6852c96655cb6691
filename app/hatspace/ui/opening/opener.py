"""Files and cells coming in: from the menu, a drop, the clipboard or the recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QDialog

from hatspace.controller.commands.table import Command
from hatspace.controller.data.changes import describe_data
from hatspace.importing.kinds import PATTERNS, holds_pages
from hatspace.lesson.data import Data
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.scene import Model
from hatspace.lesson.table import Column, Problem
from hatspace.maths.terms import Lines
from hatspace.tasks.progress import Progress
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.files import LessonFiles
from hatspace.ui.lessons.recent import RecentFiles
from hatspace.ui.opening.pages import PageOpener
from hatspace.ui.parts.widgets import ask_for_file
from hatspace.ui.preferences import DATA_FOLDER, preferences
from hatspace.ui.tasks import TaskBar, TaskBars

if TYPE_CHECKING:
    from hatspace.storage.table_files import TableOrigin, TableReading

_TABLES = (
    "*.csv *.tsv *.tab *.txt *.dat *.data *.prn *.json *.jsonl *.xlsx *.xlsm *.xls *.ods"
    " *.dta *.sav *.zsav *.por *.sas7bdat *.xpt *.rda *.RData *.rdata *.rds"
)
_FILTERS = f"All that Hatspace reads ({_TABLES} *{SUFFIX} {PATTERNS});;Lessons (*{SUFFIX});;All files (*)"
_DRAG_EVENTS = QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop


class Opener(QObject):
    """Reads tables and lessons in the background, and knows which file each table came from."""

    def __init__(
        self, host: Host, dialogs: Dialogs, tasks: TaskBars, files: LessonFiles, recent: RecentFiles
    ) -> None:
        super().__init__(host)
        self._controller, self._messages = host.controller, host.controller.messages
        self._dialogs, self._tasks, self._files, self._recent = dialogs, tasks, files, recent
        self._task: TaskBar | None = None
        self.pages = PageOpener(host.controller, dialogs, self._start)
        # A scene holds no path, so that a lesson file gives none away. Columns of numbers outlive edits.
        self._origins: WeakKeyDictionary[Column, TableOrigin] = WeakKeyDictionary()
        dialogs.parent.setAcceptDrops(True)
        dialogs.parent.installEventFilter(self)
        files.outdated.connect(self.open)
        recent.chosen.connect(self.open)

    def commands(self) -> list[Command]:
        return [
            *self.pages.commands(),
            Command(
                "file.open",
                "File",
                "Open…",
                self._ask,
                "Open a table, a lesson, a PDF or a picture",
                keys=("Ctrl+O",),
                order=1,
            ),
            Command(
                "edit.paste",
                "Edit",
                "Paste",
                self._paste,
                "Fit cells copied from a spreadsheet, or add a copied picture as a step",
                keys=("Ctrl+V",),
                order=20,
            ),
            Command(
                "data.columns",
                "Data",
                "Choose columns…",
                partial(self._dialogs.ask, self._current_columns),
                "Other columns as y, x, groups, weights or labels",
                keys=("Ctrl+K",),
                order=1.5,
            ),
        ]

    def files_read(self) -> tuple[Path, ...]:
        """The files that no export may replace: the lesson's, its tables', and those of its pages."""
        sources = (
            *(origin.source for origin in self._origins.values()),
            self._files.path,
            *self.pages.files_read,
        )
        return tuple(source for source in sources if isinstance(source, Path))

    def open(self, source: Path | str) -> None:
        """Opens a lesson, pages or a table by its path, or a table as text."""
        if isinstance(source, Path) and source.suffix.lower() == SUFFIX:
            from hatspace.storage.lesson_files import read_lesson_file

            path = source
            self._start(path.name, lambda _: read_lesson_file(path), lambda got: self._files.open(*got))
        elif isinstance(source, Path) and holds_pages(source):
            self.pages.open([source])
        else:
            from hatspace.storage.table_files import TableOrigin, read

            origin = TableOrigin(source.absolute() if isinstance(source, Path) else source)
            self._start(origin.name, partial(read, origin), self._receive)

    def announce(self, origin: "TableOrigin", previewed: bool = False) -> None:
        """Notes where the table on show came from. What was left out shows, unless it was `previewed`."""
        from hatspace.storage.table_files import numeric_columns

        data = self._controller.editor.scene.data
        self._origins.update({data.table.columns[k]: origin for k in (0, data.y_column)})
        if isinstance(origin.source, Path):
            self._recent.add(origin.source)
        text = describe_data(data)
        self._messages.tell(text)
        if not previewed:
            more = "  Ctrl+K chooses other columns." if numeric_columns(data.table) > 2 else ""
            self._messages.explain(f"Opened {origin.name}.  {text}{more}")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAG_EVENTS or not isinstance(event, QDropEvent):
            return False
        offered = event.mimeData()
        # A move would have the other program delete what it gave.
        has_content = offered.hasUrls() or offered.hasText() or offered.hasImage()
        if has_content and event.possibleActions() & Qt.DropAction.CopyAction:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                QTimer.singleShot(0, self, partial(self._take, *_content(offered)))
        else:
            event.ignore()
        return True

    def _ask(self) -> None:
        if self._dialogs.may_open():
            folder = str(preferences().value(DATA_FOLDER, ""))
            ask_for_file(self._dialogs.parent, "Open", folder, _FILTERS, self._chosen)

    def _paste(self) -> None:
        self._take(*_content(QGuiApplication.clipboard().mimeData()))

    def _chosen(self, path: Path) -> None:
        preferences().setValue(DATA_FOLDER, str(path.parent))
        self.open(path)

    def _take(self, files: list[Path], text: str, image: QImage | None) -> None:
        if image is not None:
            self.pages.paste(image)
        elif len(files) > 1 and all(map(holds_pages, files)):
            self.pages.open(files)
        elif len(files) > 1:
            self._messages.warn(f"Those are {len(files):,} files; open one at a time.")
        elif files or text.strip():
            self.open(files[0] if files else text)
        else:
            self._messages.warn(
                "There are no cells in that. Copy some in a spreadsheet, or save them as a file."
            )

    def _start(self, name: str, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        """Reads in the background. Of two files at once, the later one counts."""

        def run(progress: Progress) -> Any:
            result = work(progress)
            progress(1.0)  # The last chance for a cancel to be heard.
            return result

        if self._task and self._task.running:
            self._task.cancel()
        task = self._task = self._tasks.start(
            f"Opening {name}", run, lambda got: task is self._task and done(got)
        )

    def _receive(self, reading: "TableReading") -> None:
        """Shows a table that has been read or, if there is something to choose, asks first."""
        from hatspace.storage.table_files import default_data, has_levels_and_numbers, numeric_columns

        origin, table = reading.origin, reading.table
        assert origin is not None
        found = default_data(reading, origin.name)
        has_choices = len(origin.sheets or ()) > 1 or (table is not None and numeric_columns(table) > 2)
        has_choices |= isinstance(found, Problem) and table is not None and has_levels_and_numbers(table)
        can_settle = has_choices or (isinstance(found, Problem) and bool(found.remedies))
        if can_settle and self._dialogs.ask(partial(self._columns_dialog, reading, None)):
            return
        # While presenting, the defaults serve: they are those of the command line, and the banner names them.
        if isinstance(found, Data):
            self._show(found, origin, previewed=False)
        else:
            self._messages.warn(
                found.text + ". Stop presenting and open it again to settle that." * can_settle
            )

    def _current_columns(self) -> QDialog:
        from hatspace.storage.table_files import TableReading

        data = self._controller.editor.scene.data
        origin = next(filter(None, map(self._origins.get, data.table.columns)), None)
        return self._columns_dialog(TableReading(origin and origin.with_sheets(), data.table), data)

    def _columns_dialog(self, reading: "TableReading", current: Data | None) -> QDialog:
        from hatspace.ui.opening.columns_dialog import ColumnsDialog

        display = self._controller.display
        dialog = ColumnsDialog(self._dialogs.parent, reading, current, display.theme.name, display.notation)
        if current and current.group_column is not None:
            dialog.lines = self._controller.editor.scene.model.lines
        dialog.chosen.connect(
            lambda data, origin, lines: self._show(data, origin, previewed=True, lines=lines)
        )
        return dialog

    def _show(
        self, data: Data, origin: "TableOrigin | None", previewed: bool, lines: Lines = Model.lines
    ) -> None:
        if self._controller.data.choose(data, lines) and origin:
            self.announce(origin, previewed)


def _content(offered: QMimeData | None) -> tuple[list[Path], str, QImage | None]:
    if offered is None:
        return [], "", None
    files = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
    text = offered.text()
    # A spreadsheet offers a picture of its cells too, and a browser the address of its picture.
    is_picture = offered.hasImage() and not files and "\n" not in text and "\t" not in text
    return files, text, QImage(offered.imageData()) if is_picture else None
