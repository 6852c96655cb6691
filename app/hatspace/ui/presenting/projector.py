"""The projector's window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hatspace.render.probe import OpenGLKind
from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.presenting.buttons import FloatingButtons
from hatspace.ui.slide.slide_widget import SlideWidget
from hatspace.ui.slide.surface import Surface

_SCREEN = "projector"


class Projector(QWidget):
    """A window that holds only the slide. Closing it stops the presentation."""

    def __init__(self, host: Host, actions: Actions, opengl: OpenGLKind) -> None:
        super().__init__()
        self._controller, self._actions = host.controller, actions
        self.setWindowTitle("Projector")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.slide = SlideWidget(host, _SCREEN, opengl)
        self.surface = Surface(host, self.slide)
        self.buttons = FloatingButtons(host, actions, self.surface)
        self.buttons.leave_out("controls")
        self.buttons.leave_out("overview")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.surface)
        actions.attach(self.slide)
        self.slide.setFocus()

    def remove(self) -> None:
        self._actions.detach(self.slide)
        self.slide.release()
        self.hide()
        self._controller.close_screen(_SCREEN)
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self._controller.run("present.stop")
