"""Live pictures inside dialogs, painted on a thread so that the controls never wait."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from hatspace.drawing.notation import Notation
from hatspace.figures.registry import preview_scene
from hatspace.figures.slide import Slide
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Model
from hatspace.maths.terms import Lines
from hatspace.output.pages import checkpoint, page_of
from hatspace.output.request import ExportOptions
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.parts.widgets import capitalised
from hatspace.ui.tasks import to_window_thread

_SCATTER_TEXT_SIZE = 1.5
_SQUARE = 10
_CHEQUERS = {"light": ("#FFFFFF", "#E4E7EC"), "dark": ("#20262F", "#313945")}


class PagePreview(QWidget):
    """Shows the page that was last asked for, as soon as it has been drawn."""

    def __init__(self, needs_fonts: bool = False) -> None:
        """With `needs_fonts`, it says which font is missing in place of showing a page without it."""
        super().__init__()
        self._needs_fonts = needs_fonts
        self.setMinimumSize(160, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Preview")
        self.image, self.problem = QImage(), ""
        self._wanted: tuple[Slide, ExportOptions] | None = None
        self._queue = TaskQueue(to_window_thread)
        # Changes that come together, as when the dialog opens, are drawn once.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._start)

    @property
    def idle(self) -> bool:
        return not self._timer.isActive() and not self._queue.busy

    def show_page(self, slide: Slide, options: ExportOptions) -> None:
        self._wanted = slide, options
        self._queue.cancel()
        self._timer.start()

    def show_text(self, text: str) -> None:
        """Shows a sentence in place of a page."""
        self._timer.stop()
        self._queue.cancel()
        self._wanted, self.problem = None, text
        self.update()

    def stop(self) -> None:
        """Ends the drawing for good, before the dialog goes."""
        self._timer.stop()
        self._wanted = None
        self._queue.close(finish=False)

    def _show(self, task: Task[QImage]) -> None:
        if self._wanted and not task.cancelled:
            self.image = QImage() if task.error else task.result()
            self.problem = capitalised(str(task.error or ""))
            self.update()

    def _start(self) -> None:
        """Draws the page at the preview's size. Type grows with the page, so the picture is the same."""
        assert self._wanted
        slide, options = self._wanted
        room = QSizeF(self.width() * (2 if options.half_slide else 1), self.height())
        fitted = QSizeF(*options.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        size = (fitted * self.devicePixelRatioF()).toSize()
        small = replace(options, size=(max(2, size.width()), max(2, size.height())))
        strict = self._needs_fonts
        self._queue.run(
            lambda progress: page_of(slide, small, checkpoint(progress, 0.0), strict).image(), self._show
        )

    def resizeEvent(self, event: object) -> None:
        if self._wanted:
            self.show_page(*self._wanted)

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            if self.image.isNull() or not self._wanted:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, self.problem or "Drawing…")
                return
            page = QRectF(QPointF(), QSizeF(self.image.size()) / self.devicePixelRatioF())
            page.moveCenter(QRectF(self.rect()).center())
            page = QRectF(page.toRect())
            painter.fillRect(page, _chequers(self._wanted[1].theme))
            painter.drawImage(page, self.image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(page.adjusted(0, 0, -1, -1))


def _chequers(theme: str) -> QBrush:
    """What shows through a transparent page."""
    plain, shaded = map(QColor, _CHEQUERS[theme])
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(plain)
    tile.setPixelColor(0, 0, shaded)
    tile.setPixelColor(1, 1, shaded)
    return QBrush(tile.scaled(2 * _SQUARE, 2 * _SQUARE))


class Scatter(PagePreview):
    """A preview of a data set: the data figure itself, in large type."""

    def __init__(self, theme: str, notation: Notation) -> None:
        super().__init__()
        self.setMinimumSize(240, 120)
        self._options = ExportOptions(theme=theme, notation=notation.name, text_size=_SCATTER_TEXT_SIZE)
        self._data: Data | None = None
        self._lines = Model.lines

    def show_points(self, data: Data | None, lines: Lines = Model.lines) -> None:
        self._data, self._lines = data, lines
        if data is None:
            self.show_text("No points to show yet")
            return
        scene = preview_scene(data).with_model(lines=lines)
        size = self.width(), self.height()
        self.show_page(Slide(scene), replace(self._options, size=size))

    def resizeEvent(self, event: object) -> None:
        self.show_points(self._data, self._lines)
