"""The controls of the export dialog, and the memory of how they were left."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QWidget,
)

from hatspace.drawing.notation import Notation
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import animations_of, showing
from hatspace.lesson.scene import MAX_SHOWN, Scene
from hatspace.output.request import (
    FORMATS,
    MAX_SIDE,
    MAX_VIDEO,
    MIN_SIDE,
    TEXT_SIZES,
    THEMES,
    VIDEOS,
    ExportOptions,
    within_video_limit,
)
from hatspace.ui.parts.widgets import combo, set_accessible_text
from hatspace.ui.preferences import preferences

FORMAT_NAMES = {
    ".png": "PNG picture",
    ".svg": "SVG vector picture",
    ".pdf": "PDF vector pages",
    ".pptx": "PowerPoint deck",
    ".mp4": "MP4 video",
    ".gif": "Looping GIF",
    ".html": "Web page that still drags",
}
_STILLS = tuple(suffix for suffix in FORMATS if suffix not in VIDEOS)
_FORMATS_FOR = {"moment": _STILLS, "animation": (*VIDEOS, ".pptx"), "lesson": FORMATS, "snapshots": _STILLS}
_SIZES = {
    "16:9, HD": (1920, 1080),
    "16:9, 4K": (3840, 2160),
    "16:9, 8K": (7680, 4320),
    "4:3": (1440, 1080),
    "4:3, large": (2880, 2160),
}
_CUSTOM = "Custom"


class ExportForm(QWidget):
    """The settings of an export, as controls."""

    changed = Signal()

    def __init__(
        self, subjects: Mapping[str, str], scene: Scene, theme: str, notation: Notation, animation: str
    ) -> None:
        """`subjects` names what can be exported: moment, animation, lesson, snapshots."""
        super().__init__()
        self._scene, self._notation, self._animation = scene, notation, animation
        self._preferences = preferences()
        self._preferences.beginGroup("export")
        self.subject = combo("What", "What to export", subjects.items())
        self.animation = combo("Animation", "Those of the chosen figures")
        self.format = combo("Format", "The kind of file")
        self.as_shown = _box("Those that each step shows", "Untick it to choose the same figures for all")
        self.as_shown.setChecked(True)
        self.figures = {
            name: _box(notation.plain(entry.title), f"From one to {MAX_SHOWN} figures share the page")
            for name, entry in FIGURES.items()
        }
        self.preset = combo("Size", "The shape of the page", ((name, name) for name in (*_SIZES, _CUSTOM)))
        self.across, self.down = (
            set_accessible_text(QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE), side, f"{side} in pixels")
            for side in ("Width", "Height")
        )
        self.theme = combo("Theme", "Light or dark pages", ((name, name.capitalize()) for name in THEMES))
        low, high = (round(100 * limit) for limit in TEXT_SIZES)
        self.text_size = QSpinBox(minimum=low, maximum=high, singleStep=10, suffix="%")
        set_accessible_text(self.text_size, "Text size", "Text grows only while the figure still fits")
        self.captions = _box("Title and caption", "The step's words, above and below the figures")
        self.clicks = _box("A page for each click", "Otherwise a step is shown as its last click leaves it")
        self.step_numbers = _box("Step numbers", "In the lower right corner of each slide")
        self.transparent = _box("Transparent background", "For a slide with a colour of its own")
        self.half_slide = _box("Half a slide: cropped, in larger type", "To stand beside your own text")
        self.embed_video = _box("Embed animations as video", "In a PowerPoint deck of the whole lesson")
        # Never remembered: the next deck may be for the students.
        self.notes = _box("Private notes", "Whoever is given the deck or the web page can read them")
        self.shared_runtime = _box("Share one runtime in the folder", "For a course site with several pages")
        self._kept: dict[str, tuple[Any, Any]] = {
            "subject": (self.subject, "moment"),
            "width": (self.across, ExportOptions.size[0]),
            "height": (self.down, ExportOptions.size[1]),
            "theme": (self.theme, theme),
            "text_size": (self.text_size, 100),
            "captions": (self.captions, True),
            "clicks": (self.clicks, False),
            "transparent": (self.transparent, False),
            "half_slide": (self.half_slide, False),
            "embed_video": (self.embed_video, False),
            "shared_runtime": (self.shared_runtime, False),
        }
        self._lay_out()
        self._recall()
        self._offer_formats()
        self._connect()

    @property
    def suffix(self) -> str:
        return str(self.format.currentData())

    def options(self) -> ExportOptions:
        chosen = self.subject.currentData()
        plays = chosen == "animation"
        return ExportOptions(
            size=ExportOptions.size if self.suffix == ".html" else (self.across.value(), self.down.value()),
            theme=self.theme.currentData(),
            notation=self._notation.name,
            transparent=_is_on(self.transparent),
            captions=self.captions.isChecked(),
            half_slide=_is_on(self.half_slide),
            text_size=self.text_size.value() / 100,
            figures=() if _is_on(self.as_shown) else self._chosen_figures(),
            animation=(self.animation.currentData() or "") if plays else "",
            embed_video=_is_on(self.embed_video),
            step_numbers=_is_on(self.step_numbers),
            notes=_is_on(self.notes),
            shared_runtime=_is_on(self.shared_runtime),
        )

    def choose_subject(self, subject: str) -> None:
        _select(self.subject, subject)

    def remember(self) -> None:
        for key, (control, _) in self._kept.items():
            self._preferences.setValue(key, _value(control))
        self._preferences.setValue(f"format_for_{self.subject.currentData()}", self.suffix)
        self._preferences.setValue("figures", " ".join(self._chosen_figures()))
        self._preferences.setValue("figures_among", " ".join(self._scene.shown))
        self._preferences.sync()

    def _recall(self) -> None:
        for key, (control, default) in self._kept.items():
            value: Any = self._preferences.value(key, default, type(default))
            if isinstance(control, QComboBox):
                _select(control, value)
            else:
                (control.setChecked if isinstance(control, QCheckBox) else control.setValue)(value)
        # A choice of figures holds only while the window shows the same ones.
        names: list[str] = []
        if self._preferences.value("figures_among") == " ".join(self._scene.shown):
            names = [name for name in str(self._preferences.value("figures")).split() if name in FIGURES]
        for name in names[:MAX_SHOWN] or self._scene.shown:
            self.figures[name].setChecked(True)

    def _lay_out(self) -> None:
        grid, sides = QGridLayout(), QHBoxLayout()
        grid.setVerticalSpacing(2)
        grid.addWidget(self.as_shown, 0, 0, 1, 2)
        for index, box in enumerate(self.figures.values()):
            grid.addWidget(box, 1 + index // 2, index % 2)
        for widget in (self.preset, self.across, QLabel("×"), self.down):
            sides.addWidget(widget, int(widget is self.preset))
        self._sides = sides
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addRow("&What", self.subject)
        rows.addRow("&Animation", self.animation)
        rows.addRow("&Format", self.format)
        rows.addRow("Figures", grid)
        rows.addRow("Size", sides)
        rows.addRow("", self.half_slide)
        rows.addRow("&Theme", self.theme)
        rows.addRow("Te&xt size", self.text_size)
        for box in (
            self.clicks,
            self.captions,
            self.step_numbers,
            self.transparent,
            self.embed_video,
            self.notes,
            self.shared_runtime,
        ):
            rows.addRow("", box)

    def _connect(self) -> None:
        self.subject.currentIndexChanged.connect(self._offer_formats)
        self.preset.activated.connect(self._take_preset)
        for choice in (self.animation, self.format, self.theme):
            choice.currentIndexChanged.connect(self._follow)
        for number in (self.across, self.down, self.text_size):
            number.valueChanged.connect(self._follow)
        for box in self.findChildren(QCheckBox):
            box.toggled.connect(self._follow)

    def _offer_formats(self) -> None:
        subject = self.subject.currentData()
        suffix = self._preferences.value(
            f"format_for_{subject}", ".pptx" if subject in ("lesson", "snapshots") else ""
        )
        _refill(self.format, {each: FORMAT_NAMES[each] for each in _FORMATS_FOR[subject]}, suffix)
        self._follow()

    def _take_preset(self) -> None:
        if size := _SIZES.get(self.preset.currentData()):
            self.across.setValue(size[0])
            self.down.setValue(size[1])
        else:
            self.across.setFocus()
            self.across.selectAll()

    def _follow(self) -> None:
        """Offers only what applies, so that no combination is refused later."""
        subject, figures = self.subject.currentData(), self._chosen_figures()
        several = subject in ("lesson", "snapshots")
        self.as_shown.setVisible(several)
        self.as_shown.setEnabled(several)
        for box in self.figures.values():
            free = len(figures) > 1 if box.isChecked() else len(figures) < MAX_SHOWN
            box.setEnabled(free and not _is_on(self.as_shown))
        self._rows.setRowVisible(self.animation, subject == "animation")
        if subject == "animation":
            offered = animations_of(showing(self._scene, figures))
            titles = {name: self._notation.plain(animation.title) for name, animation in offered.items()}
            _refill(self.animation, titles, self.animation.currentData() or self._animation)
        self.clicks.setEnabled(subject == "lesson")
        self.clicks.setText(f"A {'still' if self.suffix == '.html' else 'page'} for each click")
        self.transparent.setEnabled(self.suffix not in (*VIDEOS, ".html"))
        self.half_slide.setEnabled(self.suffix not in (".pptx", ".html"))
        self.embed_video.setEnabled(self.suffix == ".pptx" and subject == "lesson")
        self.notes.setEnabled(self.suffix in (".pptx", ".html") and subject == "lesson")
        self.shared_runtime.setEnabled(self.suffix == ".html")
        self._rows.setRowVisible(self.shared_runtime, self.suffix == ".html")
        self._rows.setRowVisible(self.embed_video, self.suffix != ".html")
        self._rows.setRowVisible(self._sides, self.suffix != ".html")
        self._offer_sizes(self.options().has_video(self.suffix))
        self.changed.emit()

    def _offer_sizes(self, for_video: bool) -> None:
        size = self.across.value(), self.down.value()
        if for_video and max(size) > max(MAX_VIDEO):
            size = within_video_limit(size)
        for side, length in zip((self.across, self.down), size, strict=True):
            with QSignalBlocker(side):
                if side.maximum() != (most := max(MAX_VIDEO) if for_video else MAX_SIDE):
                    side.setMaximum(most)
                    side.setValue(length)
        sizes = {
            name: each for name, each in _SIZES.items() if not for_video or each == within_video_limit(each)
        }
        chosen = next((name for name, each in sizes.items() if each == size), _CUSTOM)
        _refill(self.preset, {name: name for name in (*sizes, _CUSTOM)}, chosen)

    def _chosen_figures(self) -> tuple[str, ...]:
        """The ticked figures, in the window's order."""
        names: Iterable[str] = dict.fromkeys((*self._scene.shown, *FIGURES))
        return tuple(name for name in names if self.figures[name].isChecked())


def _box(title: str, tip: str) -> QCheckBox:
    return set_accessible_text(QCheckBox(title), title, tip)


def _refill(choice: QComboBox, titles: Mapping[str, str], wanted: object) -> None:
    with QSignalBlocker(choice):
        choice.clear()
        for value, title in titles.items():
            choice.addItem(title, value)
        _select(choice, wanted)


def _select(choice: QComboBox, value: object) -> None:
    choice.setCurrentIndex(max(0, choice.findData(value)))


def _is_on(box: QCheckBox) -> bool:
    return box.isEnabled() and box.isChecked()


def _value(control: QComboBox | QCheckBox | QSpinBox) -> object:
    if isinstance(control, QComboBox):
        return control.currentData()
    return control.isChecked() if isinstance(control, QCheckBox) else control.value()
