"""The clicks of the step on show, as a list beside the strip: click to go there, drag to reorder."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QSizePolicy

from hatspace.drawing.text.numbers import count
from hatspace.figures.clicks import changes_of, further_lines
from hatspace.render.qt.colours import qcolour
from hatspace.ui.host import Host
from hatspace.ui.parts.widgets import set_accessible_text, tool_tip

_ROW = QSize(10, 21)
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_DELETING = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class ClickList(QListWidget):
    """The step's start, then each click, then how many further lines the clicker reveals."""

    menu_wanted = Signal(QPoint)

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._controller, self._lesson = host.controller, host.controller.lesson
        self._clicks = 0
        self._pressed: QPoint | None = None
        self._gap: int | None = None
        """Where the click that is being dragged would go: above this row."""
        set_accessible_text(self, "Clicks", "What each press of the clicker does. Drag a click to reorder")
        self.setUniformItemSizes(True)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        host.lesson_changed.connect(self._follow)
        host.theme_changed.connect(self._follow)

    def showEvent(self, event: object) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        state, scrolled = self._lesson.now(), self.verticalScrollBar().value()
        self.clear()
        self.setEnabled(state.step is not None)
        if state.step is None:
            return
        step = state.shown_step
        self._clicks = len(step.clicks)
        self._add("Start", "The step as it is on arrival")
        for number, change in enumerate(changes_of(step), 1):
            name = self._controller.clicks.name_of(change)
            self._add(f"{number}  {name}", name)
        if lines := sum(1 for _ in further_lines(step.scenes[-1])):
            item = self._add(f"then {count(lines, 'line')}", "The clicker reveals them one by one")
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.setCurrentRow(self._lesson.editor.clicks_made)

    def _add(self, text: str, tip: str) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        item.setToolTip(tool_tip(tip))
        item.setSizeHint(_ROW)
        return item

    def _go(self, row: int) -> None:
        if 0 <= row <= self._clicks:
            self._lesson.go(self._lesson.state.current, row)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            y = self.visualItemRect(self.item(self._gap - 1)).bottom()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 1, self.width(), 3, qcolour(self._controller.display.theme, "accent"))

    # Mouse and keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        row = self.indexAt(position).row()
        self._go(row)
        is_held = 0 < row <= self._clicks and event.button() == Qt.MouseButton.LeftButton
        self._pressed = position if is_held else None
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y = round(event.position().y())
        if self._pressed is None:
            return
        if self._gap is not None or abs(y - self._pressed.y()) > QApplication.startDragDistance():
            top = self.visualItemRect(self.item(0)).top()
            self._gap = min(self._clicks + 1, max(1, round((y - top) / _ROW.height())))
            self.scrollToItem(self.item(self._gap - 1))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed = self._gap, None, None
        if gap is not None:
            self._controller.clicks.move(gap - (gap > self._lesson.editor.clicks_made))
            self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() in _DELETING)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, made = Qt.Key(event.key()), self._lesson.editor.clicks_made
        if key in _MOVES and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._controller.clicks.move(made + _MOVES[key])
        elif key in _MOVES:
            self._go(made + _MOVES[key])
        elif key in _DELETING:
            self._controller.run("click.remove")
        elif key == Qt.Key.Key_Space:
            self._controller.run("play.toggle")
        else:
            event.ignore()
