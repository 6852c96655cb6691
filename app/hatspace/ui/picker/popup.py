"""The picker: a card for each figure, and a button for each arrangement."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from hatspace.controller.commands.table import ARROWS
from hatspace.figures.registry import ARRANGEMENTS, FIGURES
from hatspace.lesson.scene import MAX_SHOWN
from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import plain_label, push_button
from hatspace.ui.picker.card import FigureCard

_KEYS = "Enter shows a figure alone.  Space adds or removes it.  Esc closes."
_NARROWEST, _WIDEST, _MOST_COLUMNS = 156, 240, 6
_ARRANGEMENT_WIDTH = 186
_MARGIN, _GAP, _SCROLL_BAR = 8, 2, 12


class FigurePicker(QFrame):
    """Drops down as a menu does. It stays open while figures are added and removed."""

    def __init__(self, host: Host, actions: Actions, thumbnails: Thumbnails, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self._controller, self._actions, self._window = host.controller, actions, window
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Figures")
        self.setObjectName("picker")
        self.setStyleSheet("#picker { border: 1px solid #7D899B }")
        room = min(window.width(), window.screen().availableSize().width()) - 2 * _MARGIN - _SCROLL_BAR - 2
        columns = max(1, min(_MOST_COLUMNS, room // (_NARROWEST + _GAP)))
        width = min(_WIDEST, room // columns - _GAP)
        self.cards = {name: FigureCard(host.controller, thumbnails, name, width) for name in FIGURES}
        for name, card in self.cards.items():
            card.clicked.connect(partial(self._choose, f"figures.only.{name}"))
            card.toggle_wanted.connect(partial(self._toggle, name))
        self.arrangements = {names: self._arrangement(title, names) for title, names in ARRANGEMENTS.items()}
        self._stops = [*self.cards.values(), *self.arrangements.values()]
        self.on_show = plain_label(wrap=False)
        self._lay_out(columns, max(1, columns * width // _ARRANGEMENT_WIDTH))
        for stop in self._stops:
            stop.installEventFilter(self)
        host.controls_changed.connect(self._follow)
        host.closing.connect(self.close)
        self._follow()

    def drop_down(self) -> None:
        """Shows it under the window's menu bar, or as near to that as the screen allows."""
        corner = self._window.mapToGlobal(QPoint(0, self.fontMetrics().height() + 8))
        screen, inside = self._window.screen().availableGeometry(), self._contents.sizeHint()
        width = inside.width() + 2 * _MARGIN + _SCROLL_BAR
        lines = 2 * (self.fontMetrics().lineSpacing() + 10)
        box = QRect(0, 0, width, inside.height() + 2 * _MARGIN + lines)
        box.setSize(box.size().boundedTo(screen.size()))
        box.moveTo(
            max(screen.left(), min(corner.x(), screen.right() + 1 - box.width())),
            max(screen.top(), min(corner.y(), screen.bottom() + 1 - box.height())),
        )
        self.setGeometry(box)
        self.show()
        self._focus(self.cards[self._controller.editor.scene.shown[0]])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = QKeySequence(event.key()).toString()
        if key in ARROWS and isinstance(watched, QWidget):
            self._focus(_neighbour(watched, self._stops, ARROWS[key]))
        elif key in ("Home", "End"):
            self._focus(self._stops[0 if key == "Home" else -1])
        elif key in ("Return", "Enter") and isinstance(watched, QPushButton):
            watched.click()
        else:
            return False
        return True

    def _arrangement(self, title: str, names: tuple[str, ...]) -> QPushButton:
        command = self._controller.commands.commands[f"figures.arrange.{'+'.join(names)}"]
        button = push_button(title, command.tip, partial(self._choose, command.id))
        action = self._actions[command.id]
        button.setText("".join(f"{key[-1]}  " for key in command.keys) + button.text())
        button.setToolTip(action.toolTip())
        button.setCheckable(True)
        button.setStyleSheet(f"text-align: left; font-size: {self.cards[names[0]].font().pixelSize()}px")
        self.addAction(action)
        action.triggered.connect(self.close)
        return button

    def _lay_out(self, columns: int, arrangement_columns: int) -> None:
        self._contents, cards, arrangements = QWidget(), QGridLayout(), QGridLayout()
        cards.setSpacing(_GAP)
        arrangements.setSpacing(4)
        for index, card in enumerate(self.cards.values()):
            cards.addWidget(card, *divmod(index, columns))
        for index, button in enumerate(self.arrangements.values()):
            arrangements.addWidget(button, *divmod(index, arrangement_columns))
        inside = QVBoxLayout(self._contents)
        inside.setContentsMargins(0, 0, 0, 0)
        inside.addLayout(cards)
        inside.addWidget(plain_label("Arrangements, also on Ctrl and their number", wrap=False))
        inside.addLayout(arrangements)
        inside.addStretch()
        self._scroller = QScrollArea()
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidgetResizable(True)
        self._scroller.setWidget(self._contents)
        apply_stylesheet(self._scroller)
        keys = plain_label(_KEYS, wrap=False)
        keys.setForegroundRole(keys.palette().ColorRole.PlaceholderText)
        column = QVBoxLayout(self)
        column.setContentsMargins(*[_MARGIN] * 4)
        column.addWidget(self.on_show)
        column.addWidget(self._scroller, 1)
        column.addWidget(keys)

    def _focus(self, stop: QWidget) -> None:
        stop.setFocus()
        self._scroller.ensureWidgetVisible(stop, 0, 0)

    def _choose(self, command_id: str) -> None:
        self.close()
        self._controller.run(command_id)

    def _toggle(self, name: str) -> None:
        self.cards[name].setFocus()
        self._controller.run(f"figures.show.{name}")
        self._follow()

    def _follow(self) -> None:
        shown = self._controller.editor.scene.shown
        titles = ",  ".join(f"{place} {FIGURES[name].title}" for place, name in enumerate(shown, 1))
        full = f"  {MAX_SHOWN} is the most: remove one to add another." * (len(shown) == MAX_SHOWN)
        self.on_show.setText(self._controller.display.notation.plain(f"On show:  {titles}.{full}"))
        for card in self.cards.values():
            card.follow()
        for names, button in self.arrangements.items():
            button.setChecked(names == shown)


def _neighbour(start: QWidget, stops: Sequence[QWidget], direction: tuple[int, int]) -> QWidget:
    """The next in reading order for left and right, and the nearest in the next row for up and down."""
    across, down = direction
    if across:
        return stops[max(0, min(stops.index(start) + across, len(stops) - 1))]
    beyond = [each for each in stops if (each.y() - start.y()) * down > 0]
    return min(beyond, key=lambda each: (each.y() * down, abs(each.x() - start.x())), default=start)
