"""The steps as a row of thumbnails: click to go there, drag to reorder."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from hatspace.controller.lesson import editing
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import wrap
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import Scene
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import measure, paint_label
from hatspace.ui.host import Host
from hatspace.ui.lessons.reorderable_list import ReorderableList
from hatspace.ui.lessons.step_title import title_line
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.parts.icons import icon
from hatspace.ui.parts.widgets import set_accessible_text

_PICTURE, _CELL = QSize(144, 81), QSize(158, 112)
_WORDS = 13
_EMPTY = "Set up a scene, then choose Add step."
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class StepStrip(ReorderableList):
    """The list of steps, one thumbnail for each."""

    def __init__(self, host: Host, thumbnails: Thumbnails) -> None:
        super().__init__(host.controller, "step.delete")
        self._thumbnails = thumbnails
        self._scenes: list[Scene] = []
        set_accessible_text(self, "Steps", "Click a step to go there; drag it to reorder")
        self.setFlow(self.Flow.LeftToRight)
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.setFixedHeight(_CELL.height() + self.horizontalScrollBar().sizeHint().height())
        self.setItemDelegate(_Cells(self))
        host.lesson_changed.connect(self._follow)
        host.theme_changed.connect(self.viewport().update)
        thumbnails.ready.connect(self.viewport().update)

    def _follow(self) -> None:
        lesson = self._lesson.edited
        self._scenes = lesson.scenes()
        while self.count() > len(lesson.steps):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(lesson.steps) - self.count()))
        words = self._controller.display.notation.words
        for index, step in enumerate(lesson.steps):
            self.item(index).setText(f"{index + 1}  {words(step.title)}")  # for screen readers
        self.setCurrentRow(self._lesson.state.index)
        self.viewport().update()

    def showEvent(self, event: object) -> None:
        self.scrollTo(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    # Painting

    def paint_cell(self, painter: QPainter, cell: QRect, index: int) -> None:
        state, theme = self._lesson.state, self._controller.display.theme
        step_id = state.ids[index]
        step, current = state.steps[step_id], step_id is state.current
        box = QRectF(cell.topLeft() + QPoint(7, 6), _PICTURE)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(box, qcolour(theme, "paper"))
        if image := self._thumbnails.get(
            step_id, Slide(self._scenes[index]), _PICTURE * self.devicePixelRatioF()
        ):
            painter.drawImage(box, image)
        painter.setPen(QPen(qcolour(theme, "data"), 3) if current else QPen(qcolour(theme, "muted", 0.4), 1))
        painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3)
        if step.clicks:
            corner = QRect(int(box.left()) + 3, int(box.bottom()) - 17, 14, 14)
            painter.fillRect(
                corner.adjusted(-1, -1, 6 + 7 * len(str(len(step.clicks))), 1), qcolour(theme, "paper")
            )
            icon("play", theme.colours["muted"]).paint(painter, corner)
            beside = corner.right() + 2, corner.center().y() + 1
            paint_label(painter, Label(beside, str(len(step.clicks)), "muted", 12), theme)
        if step_id in state.improvised:
            at = box.right() - 10, box.bottom() - 12
            paint_label(painter, Label(at, "changed", "error", 11, align=1, backed=True), theme)
        notation = self._controller.display.notation
        title = title_line(step, notation)
        lines = wrap(f"{index + 1}  {title}", box.width() - 10, _WORDS, measure)
        painter.setClipRect(cell.adjusted(0, 0, -5, 0), Qt.ClipOperation.IntersectClip)
        words = lines[0] + "…" * (len(lines) > 1)
        paint_label(painter, Label((box.left(), box.bottom() + 14), words, size=_WORDS), theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = self._controller.display.theme
        with QPainter(self.viewport()) as painter:
            if not self.count():
                painter.setPen(qcolour(theme, "muted"))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, _EMPTY)
            elif self._gap is not None:
                x = self._gap * _CELL.width() - self.horizontalOffset()
                painter.fillRect(max(0, x - 2), 2, 4, _PICTURE.height() + 8, qcolour(theme, "accent"))

    # Mouse and keys

    def _go(self, row: int) -> bool:
        self._lesson.go_to_index(row)
        return row >= 0

    def _drag_to(self, position: QPoint) -> int:
        x, bar = position.x(), self.horizontalScrollBar()
        bar.setValue(bar.value() + x - min(max(x, 30), self.width() - 30))
        return min(self.count(), max(0, round((x + self.horizontalOffset()) / _CELL.width())))

    def _move_to(self, row: int) -> None:
        editing.move_step(self._lesson, row)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - (event.angleDelta().x() or event.angleDelta().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _STEPS:
            self._lesson.go_to_index(self._lesson.state.index + _STEPS[Qt.Key(key)])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._lesson.go_to_index(0 if key == Qt.Key.Key_Home else self.count() - 1)
        else:
            super().keyPressEvent(event)


class _Cells(QStyledItemDelegate):
    """Has the strip paint each of its items."""

    def __init__(self, strip: StepStrip) -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return _CELL

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        self._strip.paint_cell(painter, option.rect, index.row())
        painter.restore()
