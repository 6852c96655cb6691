"""PDFs and pictures coming in: as new steps, or in the place of an older PDF's pages."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QInputDialog, QMessageBox

from hatspace.controller.commands.table import Command
from hatspace.controller.controller import Controller
from hatspace.controller.lesson import page_editing
from hatspace.controller.lesson.page_steps import has_pdf, pdfs_in
from hatspace.errors import InputError
from hatspace.figures.attached import page_on_show
from hatspace.importing.kinds import PATTERNS
from hatspace.lesson.pages import Page, Pdf
from hatspace.tasks.progress import Progress
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.parts.widgets import ask_for_file, set_up_dialog
from hatspace.ui.preferences import PAGES_FOLDER, preferences

Start = Callable[[str, Callable[[Progress], Any], Callable[[Any], object]], None]
"""Starts reading in the background, given a name, the work, and what to do with its result."""

_QUICK_PNG = 85


class PageOpener:
    """Reads PDFs and pictures in the background, and asks which PDF a newer one is to replace."""

    def __init__(self, controller: Controller, dialogs: Dialogs, start: Start) -> None:
        self._lesson, self._messages = controller.lesson, controller.messages
        self._dialogs, self._start = dialogs, start
        self.files_read: set[Path] = set()

    def commands(self) -> list[Command]:
        return [
            Command(
                "pages.add",
                "Lesson",
                "Add a PDF or a picture…",
                partial(
                    self._ask, "Add a PDF or a picture", f"PDFs and pictures ({PATTERNS})", self._open_one
                ),
                "Add a step for each page, after the current step. Dropping the file does the same",
                order=26,
            ),
            Command(
                "pages.replace",
                "Lesson",
                "Replace the PDF…",
                self._ask_which,
                "Take the pages of a newer PDF, and keep your own steps in their places",
                enabled=lambda: has_pdf(self._lesson.state),
                order=26,
            ),
        ]

    def open(self, paths: Sequence[Path]) -> None:
        self._read(paths, partial(self._receive, paths))

    def paste(self, image: QImage) -> None:
        def read(progress: Progress) -> list[Page]:
            from hatspace.importing.reader import read_pages

            buffer = QBuffer()
            image.save(buffer, "PNG", _QUICK_PNG)  # type: ignore[call-overload]
            return read_pages([bytes(buffer.data().data())], progress)

        self._start("the picture", read, partial(self.add, []))

    def add(self, paths: Sequence[Path], pages: list[Page]) -> None:
        """Adds pages that have been read from these files."""
        self.files_read.update(path.absolute() for path in paths)
        self._change(partial(page_editing.add_pages, self._lesson, pages))

    def _open_one(self, path: Path) -> None:
        self.open([path])

    def _read(self, paths: Sequence[Path], done: Callable[[list[Page]], object]) -> None:
        from hatspace.importing.reader import read_pages

        self._start(
            paths[0].name if len(paths) == 1 else f"{len(paths)} files", partial(read_pages, paths), done
        )

    def _receive(self, paths: Sequence[Path], pages: list[Page]) -> None:
        name = pages[0].pdf.name.casefold() if len(paths) == 1 and pages[0].pdf else None
        older = next((each for each in self._pdfs() if each.name.casefold() == name), None)
        if older:
            self._dialogs.ask(partial(self._offer, older, paths, pages))
        else:
            self.add(paths, pages)

    def _offer(self, older: Pdf, paths: Sequence[Path], pages: list[Page]) -> QDialog:
        box = QMessageBox(
            QMessageBox.Icon.Question, "", "", QMessageBox.StandardButton.Cancel, self._dialogs.parent
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(
            f"The lesson already has pages of {older.name}. Replace them with those of this file?\n\n"
            "Your own steps stay in their places."
        )
        replace = box.addButton("Replace", QMessageBox.ButtonRole.AcceptRole)
        replace.clicked.connect(lambda: self._replace(older, paths[0], pages))
        box.addButton("Add as well", QMessageBox.ButtonRole.AcceptRole).clicked.connect(
            lambda: self.add(paths, pages)
        )
        box.setDefaultButton(replace)
        return set_up_dialog(box, "A newer PDF")

    def _pdfs(self) -> list[Pdf]:
        """The lesson's PDFs, with the one on show first."""
        page = page_on_show(self._lesson.editor.scene)
        return sorted(pdfs_in(self._lesson.state), key=lambda each: not page or each != page.pdf)

    def _ask_which(self) -> None:
        pdfs = self._pdfs()

        def ask_for_newer(older: Pdf) -> None:
            def chosen(path: Path) -> None:
                self._read([path], partial(self._replace, older, path))

            self._ask(f"Replace {older.name} with", "PDFs (*.pdf)", chosen)

        def dialog() -> QDialog:
            titles = {
                f"{pdf.name}, from step {page_editing.first_step_of(self._lesson, pdf)}": pdf for pdf in pdfs
            }
            box = QInputDialog(self._dialogs.parent)
            box.setLabelText("Replace the pages of")
            box.setComboBoxItems(list(titles))
            box.textValueSelected.connect(lambda title: ask_for_newer(titles[title]))
            return set_up_dialog(box, "Replace the PDF")

        if len(pdfs) == 1:
            ask_for_newer(pdfs[0])
        else:
            self._dialogs.ask(dialog)

    def _ask(self, title: str, kinds: str, then: Callable[[Path], object]) -> None:
        def chosen(path: Path) -> None:
            preferences().setValue(PAGES_FOLDER, str(path.parent))
            then(path)

        if self._dialogs.may_open():
            folder = str(preferences().value(PAGES_FOLDER, ""))
            ask_for_file(self._dialogs.parent, title, folder, f"{kinds};;All files (*)", chosen)

    def _replace(self, older: Pdf, path: Path, pages: list[Page]) -> None:
        self.files_read.add(path.absolute())
        self._change(partial(page_editing.replace_pdf, self._lesson, older, pages))

    def _change(self, change: Callable[[], str]) -> None:
        try:
            report = change()
        except InputError as error:
            self._messages.report(error)
        else:
            self._messages.tell(report)
            self._messages.explain(report)
