"""The export dialog: a preview beside the settings, and then the question of where to save."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QMessageBox,
    QSlider,
    QWidget,
)

from hatspace.drawing.notation import Notation
from hatspace.errors import InputError
from hatspace.figures.clicks import ready_for
from hatspace.figures.scenes import animations_of
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson
from hatspace.output.numbered import leftovers_of, listed
from hatspace.output.pages import with_options
from hatspace.output.request import IMAGES, ExportOptions, ExportRequest
from hatspace.storage.atomic import refuse_sources
from hatspace.ui.export.form import FORMAT_NAMES, ExportForm
from hatspace.ui.parts.widgets import (
    ScrollingColumn,
    answer_buttons,
    ask_for_file,
    capitalised,
    plain_label,
    set_accessible_text,
    set_up_dialog,
)
from hatspace.ui.preferences import EXPORT_FOLDER, preferences
from hatspace.ui.previews import PagePreview

_POSITIONS = 100
_Button = QMessageBox.StandardButton


class ExportDialog(QDialog):
    """Asks what to export and how, and then where to save it."""

    requested = Signal(object, str)
    """With the ExportRequest and its subject, once a file has been chosen."""

    def __init__(
        self,
        parent: QWidget,
        subjects: Mapping[str, tuple[Slide, ...]],
        title: str,
        theme: str,
        notation: Notation,
        sources: tuple[Path, ...] = (),
        lesson: Lesson | None = None,
    ) -> None:
        """`subjects` holds the slides of the moment, the lesson, its clicks and the snapshots."""
        super().__init__(parent)
        set_up_dialog(self, "Export")
        self._sources, self._notation, self._lesson = sources, notation, lesson
        (moment,) = subjects["moment"]
        self._subjects, self._title = {**subjects, "animation": (replace(moment, progress=None),)}, title
        names = {"moment": "This moment", "animation": "An animation"}
        for subject, name in (("lesson", "The whole lesson"), ("snapshots", "The snapshots")):
            if subjects.get(subject):
                names[subject] = f"{name} ({len(subjects[subject])})"
        self.form, self.preview = (
            ExportForm(names, moment.scene, theme, notation, moment.animation),
            PagePreview(needs_fonts=True),
        )
        self.form.step_numbers.setEnabled(any(each.number for slides in subjects.values() for each in slides))
        self.position = QSlider(Qt.Orientation.Horizontal)
        set_accessible_text(self.position, "Position of the preview", "Look through what will be exported")
        self.summary = plain_label()
        buttons, self.export_button = answer_buttons(self, "Export…", "Choose where to save", self._ask_where)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.preview, 0, 0)
        grid.addWidget(ScrollingColumn(self.form), 0, 1, 2, 1)
        grid.addWidget(self.position, 1, 0)
        grid.addWidget(self.summary, 2, 0)
        grid.addWidget(buttons, 2, 1)
        grid.setColumnStretch(0, 1)
        self.resize(1280, 600)
        self.form.subject.setFocus()
        self.form.subject.currentIndexChanged.connect(self._reset_position)
        self.form.clicks.toggled.connect(self._reset_position)
        self.form.changed.connect(self._follow)
        self.position.valueChanged.connect(self._follow)
        self._reset_position()

    def done(self, result: int) -> None:
        self.form.remember()
        self.preview.stop()
        super().done(result)

    @property
    def _subject(self) -> str:
        return str(self.form.subject.currentData())

    @property
    def _slides(self) -> tuple[Slide, ...]:
        each_click = self._subject == "lesson" and self.form.clicks.isChecked()
        return self._subjects["clicks" if each_click else self._subject]

    def _request(self, path: Path) -> ExportRequest:
        options, subject = self.form.options(), self._subject
        if subject == "animation" and not options.animation:
            raise InputError("these figures have no animation")
        numbered = subject in ("lesson", "snapshots")
        lesson = self._lesson if subject == "lesson" and path.suffix.lower() == ".html" else None
        return ExportRequest(self._slides, path, options, numbered, self._title, self._sources, lesson)

    def _reset_position(self) -> None:
        plays = self._subject == "animation"
        self.position.setMaximum(_POSITIONS if plays else len(self._slides) - 1)
        self.position.setPageStep(_POSITIONS // 10 if plays else 1)
        self.position.setValue(_POSITIONS // 2 if plays else 0)
        self.position.setVisible(self.position.maximum() > 0)
        self._follow()

    def _follow(self) -> None:
        options = self.form.options()
        self.preview.show_page(*self._previewed(options))
        try:
            self.summary.setText(self._described(self._request(Path("any" + self.form.suffix))))
            self.export_button.setEnabled(True)
        except InputError as error:
            self.summary.setText(f"Cannot export: {error}.")
            self.export_button.setEnabled(False)

    def _previewed(self, options: ExportOptions) -> tuple[Slide, ExportOptions]:
        slides = self._slides
        slide = slides[min(self.position.value(), len(slides) - 1)]
        if options.animation:
            scene = with_options(slide, options).scene
            scene = ready_for(animations_of(scene)[options.animation], scene)
            moment = self.position.value() / _POSITIONS
            slide = replace(slide, scene=scene, animation=options.animation, progress=moment)
        if self.form.suffix == ".pptx" and not options.captions:
            return replace(slide, caption=""), replace(options, captions=True)
        return slide, options

    def _described(self, request: ExportRequest) -> str:
        width, height = request.options.size
        size = f"At most {width // 2}" if request.options.half_slide else width
        text = f"{size} × {height} pixels."
        if self.form.suffix == ".html":
            text = "Two files: the page and its runtime." if request.options.shared_runtime else "One file."
            text += "  It works offline in a browser."
        if request.numbered:
            text = f"Showing {self.position.value() + 1} of {len(request.slides)}.  {text}"
            text += "  One numbered file for each." if self.form.suffix in IMAGES else ""
        return text + ("  With your private notes." if request.options.notes else "")

    def _ask_where(self) -> None:
        suffix, folder = self.form.suffix, Path(str(preferences().value(EXPORT_FOLDER, "")))
        words = {"moment": self._subjects["moment"][0].title, "lesson": self._title}.get(self._subject)
        name = (
            "-".join(re.findall(r"\w+", self._notation.words(words or self.form.options().animation)))[:60]
            or self._subject
        )
        kinds = f"{FORMAT_NAMES[suffix]} (*{suffix})"
        ask_for_file(self, "Export", str(folder), kinds, self._save_as, name + suffix)

    def _save_as(self, chosen: Path) -> None:
        suffix = self.form.suffix
        path = chosen if chosen.suffix.lower() == suffix else chosen.with_name(chosen.name + suffix)
        request = self._request(path)
        preferences().setValue(EXPORT_FOLDER, str(path.parent))
        try:
            refuse_sources(request.paths, request.sources)
        except InputError as error:
            self._message(f"{capitalised(str(error))}.", _Button.Ok).open()
            return
        # The file dialog asked only about the name that was typed.
        others = [path for path in request.paths if path != chosen and path.exists()]
        stale = leftovers_of(request).stale
        if not others and not stale:
            self._finish(request)
            return
        parts = [f"replace {listed(others)}"] if others else []
        parts += [f"remove {listed(stale)}, left by an earlier export"] if stale else []
        question = self._message(f"{capitalised(', and '.join(parts))}?", _Button.Yes | _Button.No)
        question.setDefaultButton(_Button.No)
        question.accepted.connect(lambda: self._finish(request))
        question.open()

    def _message(self, text: str, buttons: QMessageBox.StandardButton) -> QMessageBox:
        box = set_up_dialog(QMessageBox(QMessageBox.Icon.Warning, "Export", "", buttons, self), "Export")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        return box

    def _finish(self, request: ExportRequest) -> None:
        self.requested.emit(request, self._subject)
        self.accept()
