"""The bar in the corner of a slide while a tool is in hand: the tools, the colours, and the way out."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout, QWidget

from hatspace.controller.display.display import MAIN
from hatspace.drawing.annotations.ink import ROLES
from hatspace.drawing.marks import Role
from hatspace.drawing.theme import Theme
from hatspace.render.qt.colours import qcolour
from hatspace.ui.host import Host
from hatspace.ui.parts.icons import icon
from hatspace.ui.parts.widgets import tool_tip

_COLOURS = {f"ink.{colour}": role for colour, role in ROLES.items()}
_ICONS = {
    "ink.stop": "close",
    "edit.undo": "undo",
    "ink.pen": "pen",
    "ink.highlighter": "highlighter",
    "ink.eraser": "eraser",
    "callouts.write": "callout",
    **dict.fromkeys(_COLOURS, ""),
    "ink.clear": "delete",
}
_ALWAYS = "ink.stop", "edit.undo"
_STYLE = """
ToolPalette { background: rgba(27, 36, 48, 235); border: 1px solid #556072; border-radius: 10px }
QToolButton { border: none; border-radius: 7px; background: transparent }
QToolButton:hover { background: rgba(255, 255, 255, 36) }
QToolButton:checked, QToolButton:pressed { background: rgba(255, 255, 255, 90) }
"""
_TOUCHING = QEvent.Type.MouseButtonPress, QEvent.Type.TabletPress, QEvent.Type.TouchBegin
_LARGEST, _MARGIN = 46, 3


class ToolPalette(QFrame):
    """Shows on the lecturer's screen and, while it is the one drawn on, on the projector.

    It folds up once the slide is touched, so as to hide little of it.
    While a tool is in hand it takes Esc for its window, so that the key does not stop the presentation.
    """

    def __init__(self, host: Host, slide: QWidget, screen_name: str) -> None:
        super().__init__(slide.parentWidget())
        self._controller, self._slide, self._screen_name = host.controller, slide, screen_name
        self.setAccessibleName("Pen and callouts")
        self.setStyleSheet(_STYLE)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        column = QVBoxLayout(self)
        column.setContentsMargins(*[_MARGIN] * 4)
        column.setSpacing(0)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        self.buttons = {command_id: self._button(command_id) for command_id in _ICONS}
        self.unfold = QToolButton()
        self.unfold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.unfold.setAccessibleName("Tools and colours")
        self.unfold.setToolTip("Tools and colours")
        self.unfold.clicked.connect(lambda: self._fold(False))
        for button in (*self.buttons.values(), self.unfold):
            column.addWidget(button)
        self._tool = ""
        self._colour_buttons()
        slide.installEventFilter(self)
        host.theme_changed.connect(self._colour_buttons)
        host.tools_changed.connect(self._follow_tool)
        host.controls_changed.connect(self._follow_commands)
        self._follow_tool()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._slide and kind in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        elif watched is self._slide and kind in _TOUCHING:
            self._fold(True)
        elif (
            isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._controller.tools.tool
        ):
            event.accept()
            if kind == QEvent.Type.KeyPress:
                self._controller.run("ink.stop")
            return True
        return False

    def _button(self, command_id: str) -> QToolButton:
        command, button = self._controller.commands.commands[command_id], QToolButton()
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setCheckable(command.checked is not None)
        button.setAccessibleName(command.title)
        button.setToolTip(
            tool_tip(command.title, "Esc" if command_id == "ink.stop" else "".join(command.keys[:1]))
        )
        if _ICONS[command_id]:
            button.setIcon(icon(_ICONS[command_id], "#FFFFFF"))
        button.clicked.connect(partial(self._controller.run, command_id))
        return button

    def _colour_buttons(self) -> None:
        for command_id, role in _COLOURS.items():
            self.buttons[command_id].setIcon(_swatch(self._controller.display.theme, role))

    def _follow_tool(self) -> None:
        tools, window = self._controller.tools, self.window()
        window.installEventFilter(self) if tools.tool else window.removeEventFilter(self)
        self.setVisible(bool(tools.tool) and self._screen_name in (MAIN, tools.screen))
        if tools.tool:
            colour = self._controller.display.theme.colours[ROLES[tools.colour]]
            self.unfold.setIcon(
                icon(tools.tool, colour if tools.draws and tools.colour != "black" else "#FFFFFF")
            )
        if tools.tool != self._tool:
            self._tool = tools.tool
            self._fold(False)
        self._follow_commands()
        self._place()

    def _fold(self, folded: bool) -> None:
        for command_id, button in self.buttons.items():
            button.setVisible(not folded or command_id in _ALWAYS)
        self.unfold.setVisible(folded)

    def _follow_commands(self) -> None:
        if self.isHidden():
            return
        for command_id, button in self.buttons.items():
            command = self._controller.commands.commands[command_id]
            button.setEnabled(command.enabled is None or command.enabled())
            is_idle_colour = command_id in _COLOURS and not self._controller.tools.draws
            button.setChecked(bool(command.checked and command.checked()) and not is_idle_colour)

    def _place(self) -> None:
        slide = self._slide.geometry()
        side = max(14, min(_LARGEST, min(slide.height() - 12, slide.width() // 3) // len(self.buttons)))
        for button in (*self.buttons.values(), self.unfold):
            button.setFixedSize(side, side)
            button.setIconSize(QSize(side, side) * 0.62)
        self.adjustSize()
        self.move(slide.right() - self.width() - 4, slide.top() + 4)


def _swatch(theme: Theme, role: Role) -> QIcon:
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.white, 7))
        painter.setBrush(qcolour(theme, role))
        painter.drawEllipse(10, 10, 76, 76)
    return QIcon(picture)
