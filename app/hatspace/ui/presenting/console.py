"""Under the live scene on the laptop: the notes, the next step and a clock."""

import time

from PySide6.QtCore import QLocale, QRect, QSize, Qt, QTime
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from hatspace.controller.display.display import Display
from hatspace.controller.lesson import clicker
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import reads_from_right, with_formulas, wrap
from hatspace.figures.slide import Slide
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import measure, paint_label
from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.lessons.thumbnails import Thumbnails, paint_thumbnail
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import plain_label
from hatspace.ui.presenting.buttons import Buttons

_NOTE_SIZES = 26, 22, 19, 16
_MARGIN = 12


class Notes(QScrollArea):
    """The step's notes with their formulas typeset, in the largest size that needs no scrolling."""

    def __init__(self, display: Display) -> None:
        super().__init__()
        self.text, self._page = "", _NoteLines(display)
        self.setAccessibleName("Notes")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setWidget(self._page)
        apply_stylesheet(self)

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleDescription(text)
            self.verticalScrollBar().setValue(0)
            self.resizeEvent(None)

    def resizeEvent(self, event: object) -> None:
        room = self.width() - 2 * _MARGIN - self.verticalScrollBar().sizeHint().width()
        for size in _NOTE_SIZES:
            labels, y = [], float(_MARGIN)
            for paragraph in self.text.splitlines():
                for line in wrap(with_formulas(paragraph), room, size, measure):
                    _, above, below = measure(line, size)
                    align = int(reads_from_right(line))
                    labels.append(Label((_MARGIN + align * room, y + above), line, size=size, align=align))
                    y += above + below + 0.2 * size
            if y <= self.height():
                break
        self._page.labels = labels
        self._page.resize(self.width(), max(self.height(), round(y)))
        self._page.update()


class _NoteLines(QWidget):
    """The lines of the notes, inside their scroll area."""

    def __init__(self, display: Display) -> None:
        super().__init__()
        self._display = display
        self.labels: list[Label] = []

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), qcolour(self._display.theme, "paper"))
            for label in self.labels:
                if event.rect().top() - 100 < label.at[1] < event.rect().bottom() + 100:
                    paint_label(painter, label, self._display.theme)


class NextStep(QWidget):
    """The thumbnail of the next step."""

    def __init__(self, display: Display, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._thumbnails, self._display = thumbnails, display
        self.slide: Slide | None = None
        self.setAccessibleName("Next step")
        thumbnails.ready.connect(self.update)

    def show_slide(self, slide: Slide | None, key: object) -> None:
        if slide != self.slide:
            self.slide, self._key = slide, ("next", key)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.slide:
            box = QRect(
                self.rect().topLeft(), QSize(16, 9).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            image = self._thumbnails.get(self._key, self.slide, box.size() * self.devicePixelRatioF())
            with QPainter(self) as painter:
                paint_thumbnail(painter, box, image, self._display.theme)


def _label(name: str, size: int) -> QLabel:
    label = plain_label(wrap=False)
    label.setAccessibleName(name)
    font = label.font()
    font.setPixelSize(size)
    label.setFont(font)
    return label


class Console(QWidget):
    """What only the lecturer sees during a presentation on two screens."""

    def __init__(self, host: Host, actions: Actions, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._lesson, self._presentation = host.controller.lesson, host.controller.presentation
        self._display = host.controller.display
        self._began, display = time.time(), host.controller.display
        self.notes, self.preview = Notes(display), NextStep(display, thumbnails)
        self.clock, self.position, self.coming = (
            _label("Clock", 30),
            _label("Step", 20),
            _label("Next press", 16),
        )
        self.coming.setWordWrap(True)
        self.coming.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.coming.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._heading = _label("Heading", 14)
        self.buttons = Buttons(host, actions)
        self.buttons.leave_out("controls")
        ahead, state = QVBoxLayout(), QVBoxLayout()
        ahead.addWidget(self._heading)
        ahead.addWidget(self.preview, 1)
        state.setSpacing(2)
        state.addWidget(self.clock)
        state.addWidget(self.position)
        state.addWidget(self.coming, 1)
        state.addWidget(self.buttons)
        row = QHBoxLayout(self)
        row.setSpacing(16)
        row.addWidget(self.notes, 1)
        row.addLayout(ahead)
        row.addLayout(state)
        for changed in (host.controls_changed, host.presentation_changed):
            changed.connect(self._follow)
        self.hide()

    def show_on(self, screen: QSize, began: float) -> None:
        """Shows it in a size for this screen. `began` is the time at which the presentation did."""
        self._began = began
        height = max(210, screen.height() // 4)
        self.setFixedHeight(height)
        self.buttons.fit_screen(screen.width())
        self.preview.setFixedWidth(min((height - 48) * 16 // 9, screen.width() // 5))
        self.show()
        self._follow()

    def _follow(self) -> None:
        if self.isHidden():
            return
        state = self._lesson.now()
        step, next_id = state.step, state.neighbour(1)
        self.notes.set_text(self._display.notation.words(step.notes) if step else "")
        after = state.steps[next_id] if next_id else None
        slide = Slide(state.scene_at(next_id), after.title, after.caption) if next_id and after else None
        self.preview.show_slide(slide, next_id)
        self._heading.setText("Next step" if next_id else "This is the last step" if step else "")
        position = f"Step {state.index + 1} of {len(state.steps)}" if step else "No lesson"
        self.position.setText(position + ", changed" * self._lesson.improvising)
        coming = self._display.notation.plain(clicker.coming(self._lesson))
        self.coming.setText(
            "The projector is blank" if self._presentation.blanked else coming and f"Next {coming}"
        )
        self.tell_time()

    def tell_time(self) -> None:
        now = QLocale.system().toString(QTime.currentTime(), QLocale.FormatType.ShortFormat)
        if QLocale.system().language() == QLocale.Language.C:
            now = QTime.currentTime().toString("HH:mm")  # its short format has seconds
        self.clock.setText(f"{now}  ·  {int(time.time() - self._began) // 60} min")
