"""Shows the controller's `Jumping` in the main window, which on two screens is the laptop's."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hatspace.ui.host import Host
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.presenting.jump_keys import JumpKeys, TypedNumber
from hatspace.ui.presenting.overview import Overview


class JumpWidgets(QObject):
    """The overview and the typed number, over `centre`, with their keys."""

    def __init__(self, host: Host, thumbnails: Thumbnails, centre: QWidget, slide: QWidget) -> None:
        super().__init__(centre)
        self._jumping, self._slide = host.controller.jumping, slide
        self.overview = Overview(host, thumbnails, centre)
        self.typed = TypedNumber(host.controller, centre)
        self.keys = JumpKeys(self._jumping, self)

    def follow(self) -> None:
        if not self._jumping.overview and self.overview.isAncestorOf(self.overview.window().focusWidget()):
            self._slide.setFocus()
        self.overview.follow()
        self.typed.follow()
        self.keys.follow()
