"""Presenting: arranges the windows for the screens that there are, and again whenever those change."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QMainWindow, QToolBar, QVBoxLayout, QWidget
from shiboken6 import isValid

from hatspace.controller.commands.table import Command
from hatspace.ui.actions import Actions
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.presenting import screens
from hatspace.ui.presenting.awake import keep_awake
from hatspace.ui.presenting.buttons import FloatingButtons
from hatspace.ui.presenting.console import Console
from hatspace.ui.presenting.projector import Projector
from hatspace.ui.slide.banner import Banner
from hatspace.ui.slide.surface import Surface

if TYPE_CHECKING:
    from hatspace.ui.presenting.jump_widgets import JumpWidgets

_TICK_MS = 2000
_SLEEP_SECONDS = 10.0
"""Seconds between two ticks that mean that the machine was asleep."""
_ARRANGE_DELAY_MS = 150
_MOVES = 3
"""How often a desktop is asked again to put the main window on the laptop."""


class WindowParts(NamedTuple):
    """The main window, and those of its parts that presenting rearranges."""

    window: QMainWindow
    column: QVBoxLayout
    """The layout that takes the console."""
    surface: Surface
    side_panel: QWidget
    banner: Banner


class Presenter(QObject):
    """Follows the controller's presentation with the windows: full screen, the projector and the console."""

    _may_sleep = Signal()

    def __init__(
        self, host: Host, actions: Actions, dialogs: Dialogs, thumbnails: Thumbnails, parts: WindowParts
    ) -> None:
        super().__init__(parts.window)
        self._host, self._actions, self._thumbnails = host, actions, thumbnails
        self._presentation, self._messages = host.controller.presentation, host.controller.messages
        self._window, self._column, self._surface, self._side_panel, self._banner = parts
        self.jump_widgets: JumpWidgets | None = None
        self._active = False
        self._began = self._last_tick = 0.0
        self.projector: Projector | None = None
        self.console: Console | None = None
        self.buttons: FloatingButtons | None = None
        """Over the main window's slide, while that is what the class sees."""
        self._swaps = self._moves_left = 0
        self._worked_on = ""
        self._hidden_parts: list[QWidget] = []
        self._geometry = QByteArray()
        self._panel_was_hidden = False
        self._let_sleep: Callable[[], None] = lambda: None
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._tick)
        self._arrange_timer = QTimer(self, singleShot=True, interval=_ARRANGE_DELAY_MS)
        self._arrange_timer.timeout.connect(self._arrange)
        self._may_sleep.connect(self._warn_of_sleep, Qt.ConnectionType.QueuedConnection)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._watch)
        application.screenRemoved.connect(self._screens_changed)
        application.applicationStateChanged.connect(self._repaint)
        for screen in application.screens():
            self._watch(screen)
        dialogs.add_guard(self._allows_dialog)
        host.presentation_changed.connect(self._follow)
        host.jumping_changed.connect(self._follow_jumping)
        host.closing.connect(self._end)

    @property
    def arranged(self) -> bool:
        """Whether the windows have been placed for the screens as they are now."""
        return not self._arrange_timer.isActive()

    def commands(self) -> list[Command]:
        return [
            Command(
                "present.swap",
                "Present",
                "Swap screens",
                self._swap,
                "Exchange what the laptop and the projector show",
                keys=("F7",),
                enabled=lambda: self._active and bool(screens.pairs()),
                order=1,
            )
        ]

    def _follow(self) -> None:
        if self._presentation.active != self._active:
            self._stop() if self._active else self._start()
        self._show_blank()

    def _follow_jumping(self) -> None:
        if self.jump_widgets is None and self._host.controller.jumping.listening:
            from hatspace.ui.presenting.jump_widgets import JumpWidgets

            centre = self._window.centralWidget()
            assert centre
            self.jump_widgets = JumpWidgets(self._host, self._thumbnails, centre, self._surface.slide)
        if self.jump_widgets:
            self.jump_widgets.follow()

    def _start(self) -> None:
        window = self._window
        self._active, self._geometry = True, window.saveGeometry()
        self._worked_on = window.screen().name()
        self._panel_was_hidden = self._side_panel.isHidden()
        self._began = self._last_tick = time.time()
        self._let_sleep = keep_awake(self._may_sleep.emit)
        self._moves_left = _MOVES
        self._clock.start()
        window.windowHandle().screenChanged.connect(self._update_console)
        self._arrange()

    def _stop(self) -> None:
        self._end()
        self._set_public(False)
        self._side_panel.setHidden(self._panel_was_hidden)
        self._window.showNormal()
        self._window.restoreGeometry(self._geometry)
        self._window.activateWindow()
        self._actions.refresh()

    def _swap(self) -> None:
        self._swaps += 1
        self._screens_changed()

    def _end(self) -> None:
        if self._active:
            self._active = False
            self._window.windowHandle().screenChanged.disconnect(self._update_console)
            self._let_sleep()
            self._clock.stop()
            self._arrange_timer.stop()
            self._remove_projector()

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screens_changed)
        self._screens_changed()

    def _screens_changed(self) -> None:
        """Hides all that is private at once, and moves the windows when the screens have stopped changing."""
        if self._active:
            self._hide_console()
            self._set_public(True)
            self._moves_left = _MOVES
            self._arrange_timer.start()

    def _arrange(self) -> None:
        window, pairs = self._window, screens.pairs(self._worked_on)
        if pairs:
            laptop, hall = pairs[self._swaps % len(pairs)]
            if self.projector is None:
                self.projector = Projector(self._host, self._actions, self._surface.slide.opengl)
            screens.fill(self.projector, hall)
            screens.fill(window, laptop)
            self._surface.keep_shape(hall.size())
            self._update_console()
        else:
            self._remove_projector()
            self._set_public(True)
            screens.fill(window, window.screen())
        self._show_blank()
        self._actions.refresh()
        window.activateWindow()
        self._surface.slide.setFocus()

    def _update_console(self) -> None:
        """Shows the console only while the main window is on the laptop: a desktop may be slow to move it."""
        window, pairs = self._window, screens.pairs(self._worked_on)
        if self.projector is None or not pairs or not self.arranged:
            return
        laptop = pairs[self._swaps % len(pairs)][0]
        private = window.windowHandle().screen() == laptop
        if self.console is None:
            self.console = Console(self._host, self._actions, self._thumbnails)
            self._column.addWidget(self.console)
            self.console.lower()  # under the overview
        self.console.show_on(laptop.size(), self._began) if private else self.console.hide()
        self._set_public(not private)
        if not private and self._moves_left:
            self._moves_left -= 1
            self._arrange_timer.start()

    def _hide_console(self) -> None:
        if self.console:
            self.console.hide()

    def _remove_projector(self) -> None:
        self._hide_console()
        self._surface.keep_shape(None)
        if projector := self.projector:
            self.projector = None
            projector.remove()

    def _set_public(self, public: bool) -> None:
        """Strips the main window to its figures, or gives it back the rest."""
        window = self._window
        if public and not self.buttons:
            parts = [window.menuBar(), window.statusBar(), self._side_panel]
            parts += [
                *window.findChildren(QToolBar),
                *window.findChildren(QDockWidget),
                *window.findChildren(QDialog),
            ]
            self._hidden_parts = [part for part in parts if not part.isHidden()]
            for part in self._hidden_parts:
                part.hide()
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.buttons = FloatingButtons(self._host, self._actions, self._surface)
        elif not public and self.buttons:
            self.buttons.remove()
            for part in filter(isValid, self._hidden_parts):
                part.show()
            self.buttons, self._hidden_parts = None, []
        self._banner.set_public(public)

    def _show_blank(self) -> None:
        self._surface.blank.setVisible(self._presentation.blanked and self.projector is None)
        if self.projector:
            self.projector.surface.blank.setVisible(self._presentation.blanked)

    def _allows_dialog(self) -> bool:
        if self.buttons:
            self._messages.announce("Esc stops presenting; then try again.")
        elif self.projector:
            self._window.activateWindow()
        return self.buttons is None

    def _tick(self) -> None:
        # The wall clock, since the monotonic one stands still in sleep.
        last, self._last_tick = self._last_tick, time.time()
        if self._last_tick - last > _SLEEP_SECONDS:
            self._screens_changed()
            self._repaint()
        if self.console:
            self.console.tell_time()

    def _repaint(self) -> None:
        self._surface.slide.repaint_afresh()
        if self.projector:
            self.projector.surface.slide.repaint_afresh()

    def _warn_of_sleep(self) -> None:
        self._messages.tell("This desktop would not turn its screen saver off.")
