"""The clicks of the step on show, as a list beside the strip: click to go there, drag to reorder."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidgetItem, QSizePolicy

from hatspace.drawing.text.numbers import count
from hatspace.figures.clicks import changes_of, further_lines
from hatspace.render.qt.colours import qcolour
from hatspace.ui.host import Host
from hatspace.ui.lessons.reorderable_list import ReorderableList
from hatspace.ui.parts.widgets import set_accessible_text, tool_tip

_ROW = QSize(10, 21)
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class ClickList(ReorderableList):
    """The step's start, then each click, then how many further lines the clicker reveals."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.controller, "click.remove")
        self._clicks = 0
        set_accessible_text(self, "Clicks", "What each press of the clicker does. Drag a click to reorder")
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            y = self.visualItemRect(self.item(self._gap - 1)).bottom()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 1, self.width(), 3, qcolour(self._controller.display.theme, "accent"))

    # Mouse and keys

    def _go(self, row: int) -> bool:
        if 0 <= row <= self._clicks:
            self._lesson.go(self._lesson.state.current, row)
        return 0 < row <= self._clicks

    def _drag_to(self, position: QPoint) -> int:
        top = self.visualItemRect(self.item(0)).top()
        gap = min(self._clicks + 1, max(1, round((position.y() - top) / _ROW.height())))
        self.scrollToItem(self.item(gap - 1))
        return gap

    def _move_to(self, row: int) -> None:
        self._controller.clicks.move(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, made = Qt.Key(event.key()), self._lesson.editor.clicks_made
        if key not in _MOVES:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._move_to(made + _MOVES[key])
        else:
            self._go(made + _MOVES[key])
