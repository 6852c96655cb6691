"""The built-in lessons, to choose from by their pictures."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPen
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Lesson
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from hatspace.ui.host import Host
from hatspace.ui.lessons.files import LessonFiles
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.parts.widgets import answer_buttons, room_on_screen, set_accessible_text, set_up_dialog

_COLUMNS, _ROWS = 4, 2
_GAP, _BORDERS = 10, 48
_WIDTHS = 230, 360
_LINES_OF_WORDS = 5
_Index = QModelIndex | QPersistentModelIndex


class _Cards(QStyledItemDelegate):
    """Paints each lesson as a picture over its title and summary."""

    def __init__(self, gallery: "Gallery", width: int) -> None:
        super().__init__(gallery)
        self._lessons, self._thumbnails = gallery.lessons, gallery.thumbnails
        self._picture = QSize(width - 2 * _GAP, (width - 2 * _GAP) * 9 // 16)
        self._line = gallery.fontMetrics().lineSpacing()
        self.size = QSize(width, self._picture.height() + 3 * _GAP + _LINES_OF_WORDS * self._line)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self.size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        lesson, palette = self._lessons[index.row()], option.palette
        inside = option.rect.adjusted(_GAP, _GAP, -_GAP, 0)
        frame = QRect(inside.topLeft(), self._picture)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = option.state & QStyle.StateFlag.State_Selected
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QPen(palette.highlight(), 2) if chosen else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(palette.alternateBase())
            painter.drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 8, 8)
        pixels = self._picture * painter.device().devicePixelRatioF()
        if image := self._thumbnails.get(index.row(), Slide(lesson.steps[-1].scene), pixels):
            painter.drawImage(frame, image)
        painter.setPen(palette.mid().color())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame)

        words = inside.adjusted(0, frame.height() + _GAP, 0, 0)
        painter.setPen(palette.placeholderText().color())
        about = f"{lesson.summary} {len(lesson.steps)}\u00a0steps."
        painter.drawText(words.adjusted(0, self._line + 4, 0, 0), Qt.TextFlag.TextWordWrap, about)
        bold = QFont(option.font)
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(palette.text().color())
        painter.drawText(words, Qt.TextFlag.TextSingleLine, lesson.title)
        painter.restore()


class Gallery(QDialog):
    """The dialog of built-in lessons. Each one's picture is its last step, drawn in the background."""

    def __init__(self, window: QWidget, host: Host, files: LessonFiles) -> None:
        super().__init__(window)
        set_up_dialog(self, "Built-in lessons")
        self._messages, self._files = host.controller.messages, files
        self.lessons: list[Lesson] = [open_lesson(file) for file in built_in_lessons().values()]
        self.thumbnails = Thumbnails(host)
        self.thumbnails.setParent(self)

        room = min(window.width() - 32, room_on_screen(self).width()) - _BORDERS
        columns = max(1, min(_COLUMNS, room // _WIDTHS[0]))
        cards = _Cards(self, min(max(room // columns, _WIDTHS[0]), _WIDTHS[1]))
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        set_accessible_text(self.list, "Built-in lessons", "Double-click a lesson to open it")
        self.list.setItemDelegate(cards)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        for lesson in self.lessons:
            item = QListWidgetItem(lesson.title, self.list)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, lesson.summary)
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        self.thumbnails.ready.connect(self.list.viewport().update)

        buttons, _ = answer_buttons(self, "Open", "Open the chosen lesson", self.accept)
        column = QVBoxLayout(self)
        column.addWidget(self.list)
        column.addWidget(buttons)
        self.resize(columns * cards.size.width() + _BORDERS, _ROWS * cards.size.height() + 80)
        self.list.setFocus()
        self.finished.connect(self.thumbnails.close)
        self.accepted.connect(self._open_chosen)

    def _open_chosen(self) -> None:
        self._messages.tell("PgDn goes on, PgUp goes back and F5 presents.  Every step can be dragged.")
        self._files.open(self.lessons[self.list.currentRow()], None)
