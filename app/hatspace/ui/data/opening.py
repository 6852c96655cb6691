"""Files and cells coming in: from the menu, a drop, the clipboard or the recent files."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication

from hatspace.lesson.format.file import SUFFIX
from hatspace.ui.storage import preferences
from hatspace.ui.tasks import TaskBar
from hatspace.ui.widgets import ask_for_file

if TYPE_CHECKING:
    from collections.abc import Callable

    from hatspace.tasks.progress import Progress
    from hatspace.ui.window import Window

FOLDER = "data/folder"
_TABLES = (
    "*.csv *.tsv *.tab *.txt *.dat *.data *.prn *.json *.jsonl *.xlsx *.xlsm *.xls *.ods"
    " *.dta *.sav *.zsav *.por *.sas7bdat *.xpt *.rda *.RData *.rdata *.rds"
)
_FILTERS = f"Tables and lessons ({_TABLES} *{SUFFIX});;Lessons (*{SUFFIX});;All files (*)"
_DRAG_EVENTS = QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop


class Opener(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._task: TaskBar | None = None
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        window.file_wanted.connect(self.open)

    def ask(self) -> None:
        if self._window.may_ask():
            ask_for_file(self._window, "Open", str(preferences().value(FOLDER, "")), _FILTERS, self._chosen)

    def paste(self) -> None:
        self._take(*_content(QGuiApplication.clipboard().mimeData()))

    def open(self, source: Path | str) -> None:
        """A lesson or a table by its path, or a table as text."""
        window = self._window
        if isinstance(source, Path) and source.suffix.lower() == SUFFIX:
            from hatspace.storage.lesson_files import read_lesson_file

            path = source
            self._start(
                path.name, lambda _: read_lesson_file(path), lambda got: window.lesson_given.emit(*got)
            )
        else:
            from hatspace.ui.data import choosing, reading

            origin = reading.Origin(source.absolute() if isinstance(source, Path) else source)
            self._start(origin.name, partial(reading.read, origin), partial(choosing.receive, window))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAG_EVENTS or not isinstance(event, QDropEvent):
            return False
        offered = event.mimeData()
        # A move would have the other program delete what it gave.
        if (offered.hasUrls() or offered.hasText()) and event.possibleActions() & Qt.DropAction.CopyAction:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                QTimer.singleShot(0, self, partial(self._take, *_content(offered)))
        else:
            event.ignore()
        return True

    def _chosen(self, path: Path) -> None:
        preferences().setValue(FOLDER, str(path.parent))
        self.open(path)

    def _take(self, files: list[Path], text: str) -> None:
        if len(files) > 1:
            self._window.warn(f"Those are {len(files):,} files; open one at a time.")
        elif files or text.strip():
            self.open(files[0] if files else text)
        else:
            self._window.warn(
                "There are no cells in that. Copy some in a spreadsheet, or save them as a file."
            )

    def _start(self, name: str, work: "Callable[[Progress], Any]", done: "Callable[[Any], object]") -> None:
        """Of two loads at once, the later one counts."""

        def run(progress: "Progress") -> Any:
            result = work(progress)
            progress(1.0)  # The last chance for a cancel to be heard.
            return result

        if self._task and self._task.running:
            self._task.cancel()
        task = self._task = TaskBar(
            self._window, f"Opening {name}", run, lambda got: task is self._task and done(got)
        )


def _content(offered: QMimeData | None) -> tuple[list[Path], str]:
    if offered is None:
        return [], ""
    files = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
    return files, offered.text()
