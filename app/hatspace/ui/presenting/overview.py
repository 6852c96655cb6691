"""The overview: every step as a thumbnail with its number and title. It holds nothing private."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QScroller,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import BOLD, END, elide, unstyled, wrap
from hatspace.figures.slide import Slide
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import measure, paint_label
from hatspace.ui.host import Host
from hatspace.ui.lessons.step_title import title_line
from hatspace.ui.lessons.thumbnails import Thumbnails, paint_thumbnail
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import plain_label, push_button, set_accessible_text

_HINT = "Click a step, or use the arrows and Enter.  With a clicker, the blank button chooses."
_PIXELS = QSize(416, 234)
"""Of every thumbnail, whatever the window's size, so that none is drawn twice."""
_NARROWEST, _WIDEST, _MOST_COLUMNS = 200, 480, 8
_GAP, _WORDS, _LINE = 10, 15, 19
_Index = QModelIndex | QPersistentModelIndex


def cell_size(count: int, room: QSize) -> QSize:
    """The largest cells at which all steps are in sight or, failing that, the smallest that can be read."""
    most = max(1, min(_MOST_COLUMNS, room.width() // _NARROWEST))
    for columns in range(min(most, -(-room.width() // _WIDEST)), most + 1):
        width = room.width() // max(1, columns)
        size = QSize(width, (width - 2 * _GAP) * 9 // 16 + 2 * _GAP + 2 * _LINE + 4)
        if -(-count // max(1, columns)) * size.height() <= room.height():
            break
    return size


class _Cells(QStyledItemDelegate):
    """Paints each step. Only those in sight are asked for, so only their thumbnails are drawn."""

    def __init__(self, host: Host, thumbnails: Thumbnails, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._thumbnails = host.controller, thumbnails
        self.size = QSize(_NARROWEST, _NARROWEST)
        self._state = LessonState()
        self._slides: dict[StepId, Slide] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self.size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        state, theme = self._controller.lesson.state, self._controller.display.theme
        row, cell, notation = index.row(), option.rect, self._controller.display.notation
        if row >= len(state.ids):
            return
        step_id, width = state.ids[row], cell.width() - 2 * _GAP
        box = QRect(cell.left() + _GAP, cell.top() + _GAP, width, width * 9 // 16)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marked = row == self._controller.jumping.marked
        if marked or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QPen(qcolour(theme, "data"), 3) if marked else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(qcolour(theme, "data", 0.14))
            painter.drawRoundedRect(QRectF(cell).adjusted(2, 2, -2, -2), 8, 8)
        pixels = _PIXELS * painter.device().devicePixelRatioF()
        image = self._thumbnails.get(("overview", step_id), self._slide(state, step_id), pixels)
        paint_thumbnail(painter, box, image or self._thumbnails.last(step_id), theme)

        number, y = f"{BOLD}{row + 1}{END}", box.bottom() + 4 + _LINE / 2 + 2
        paint_label(painter, Label((box.left(), y), number, "data", _WORDS + 2), theme)
        indent = measure(number, _WORDS + 2)[0] + 8
        title = title_line(state.steps[step_id], notation)
        lines = wrap(title, width - indent, _WORDS, measure)
        for k, line in enumerate(lines[:2]):
            line = elide(line + "…" * (k == 1 and len(lines) > 2), width - indent, _WORDS, measure)
            paint_label(painter, Label((box.left() + indent, y + k * _LINE), line, size=_WORDS), theme)
        if step_id is state.current:
            tag = QRect(box.right() - 71, box.bottom() - 21, 72, 22)
            painter.fillRect(tag, qcolour(theme, "data"))
            paint_label(painter, Label(QRectF(tag).center().toTuple(), "On show", "paper", 14, 0.5), theme)
        painter.restore()

    def _slide(self, state: LessonState, step_id: StepId) -> Slide:
        """The step as it opens, so that a class that sees the overview sees no answer."""
        if state is not self._state:
            self._state, self._slides = state, {}
        if step_id not in self._slides:
            self._slides[step_id] = Slide(state.scene_at(step_id))
        return self._slides[step_id]


class Overview(QWidget):
    """Covers its parent while the controller's overview is open. Its keys come through `JumpKeys`."""

    def __init__(self, host: Host, thumbnails: Thumbnails, parent: QWidget) -> None:
        super().__init__(parent)
        self._jumping, self._lesson, self._parent = host.controller.jumping, host.controller.lesson, parent
        self._display = host.controller.display
        self.setAutoFillBackground(True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.list = steps = set_accessible_text(QListWidget(), "All steps", "Click a step to go there")
        self._cells = _Cells(host, thumbnails, steps)
        steps.setItemDelegate(self._cells)
        steps.setFlow(QListWidget.Flow.LeftToRight)
        steps.setWrapping(True)
        steps.setResizeMode(QListWidget.ResizeMode.Adjust)
        steps.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        steps.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        steps.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        QScroller.grabGesture(steps.viewport(), QScroller.ScrollerGestureType.LeftMouseButtonGesture)
        steps.clicked.connect(lambda index: self._jumping.go(index.row()))
        thumbnails.ready.connect(steps.viewport().update)
        self.close_button = push_button("Close", "Back to the step on show (Esc)", self._jumping.close)
        self.close_button.setMinimumSize(96, 36)
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(plain_label(_HINT), 1)
        foot.addWidget(self.close_button)
        column.addWidget(steps, 1)
        column.addLayout(foot)
        apply_stylesheet(steps)
        apply_stylesheet(self.close_button)
        parent.installEventFilter(self)
        self.hide()

    def follow(self) -> None:
        if not self._jumping.overview:
            self.hide()
            return
        names = [
            f"{number}  {unstyled(title_line(step, self._display.notation))}"
            for number, step in enumerate(self._lesson.state.steps.values(), 1)
        ]
        if names != [self.list.item(row).text() for row in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(names)  # for screen readers
        opening = self.isHidden()
        self.show()
        self.raise_()
        self._fit()
        self.list.setCurrentRow(self._jumping.marked)
        hints = QListWidget.ScrollHint
        self.list.scrollTo(
            self.list.currentIndex(), hints.PositionAtCenter if opening else hints.EnsureVisible
        )
        self.list.viewport().update()
        if opening:
            self.window().activateWindow()
            self.list.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._fit()
        return False

    def _fit(self) -> None:
        self.setGeometry(self._parent.rect())
        room = self.list.viewport().size() - QSize(2, 0)
        size = cell_size(self.list.count(), room)
        if size != self._cells.size:
            self._cells.size = size
            self.list.doItemsLayout()
        self._jumping.set_columns(max(1, room.width() // size.width()))
