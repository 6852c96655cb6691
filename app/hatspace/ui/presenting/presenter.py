"""Presenting: arranges the windows for the screens that there are, and again whenever those change."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QToolBar, QWidget
from shiboken6 import isValid

from hatspace.ui.lessons.editing import improvisations_note
from hatspace.ui.presenting import screens
from hatspace.ui.presenting.awake import keep_awake
from hatspace.ui.presenting.buttons import FloatingButtons
from hatspace.ui.presenting.console import Console
from hatspace.ui.presenting.surface import Projector

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_TICK_MS = 2000
_SLEPT = 10.0
"""Seconds between two ticks that mean that the machine was asleep."""
_SETTLE_MS = 150
_KEYS = "PgDn goes on.  B blanks.  K takes a snapshot.  Z points.  F7 swaps the screens.  Esc stops."
_MOVES = 3
"""How often a desktop is asked again to put the main window on the laptop."""


class Presenter(QObject):
    changed = Signal()
    ticked = Signal()
    _may_sleep = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.active = self.blanked = False
        self.began = self._last_tick = 0.0
        self.projector: Projector | None = None
        self.console: Console | None = None
        self.buttons: FloatingButtons | None = None
        """Over the main window's board, while that is what the class sees."""
        self._swaps = self._moves_left = 0
        self._worked_on = ""
        self._put_away: list[QWidget] = []
        self._geometry = QByteArray()
        self._panel_was_hidden = False
        self._let_sleep: Callable[[], None] = lambda: None
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._tick)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._arrange)
        self._may_sleep.connect(self._warn_of_sleep, Qt.ConnectionType.QueuedConnection)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._watch)
        application.screenRemoved.connect(self._screens_changed)
        application.applicationStateChanged.connect(self._repaint)
        for screen in application.screens():
            self._watch(screen)
        window.dialog_guards.append(self._allows_dialog)
        window.surface.blank.pressed.connect(self.unblank)
        window.closing.connect(self._end)

    @property
    def arranged(self) -> bool:
        """Whether the windows have been placed for the screens as they are now."""
        return not self._settling.isActive()

    def start(self) -> None:
        """Never a toggle: some clickers send F5 and Esc by turns, and may be out of step."""
        if not self.active:
            window = self._window
            self.active, self._geometry = True, window.saveGeometry()
            window.lessons.set_presenting(True)
            self._worked_on = window.screen().name()
            self._panel_was_hidden = window.side_panel.isHidden()
            self.began = self._last_tick = time.time()
            self._let_sleep = keep_awake(self._may_sleep.emit)
            self._moves_left = _MOVES
            self._clock.start()
            window.windowHandle().screenChanged.connect(self._guard_notes)
            window.tell(_KEYS)
            self.changed.emit()
            self._arrange()

    def stop(self) -> None:
        if self.active:
            window = self._window
            self._end()
            self._face_class(False)
            window.side_panel.setHidden(self._panel_was_hidden)
            if note := improvisations_note(window.lessons.lecture):
                window.tell(note)
            elif window.status.text() == _KEYS:
                window.tell("")
            window.showNormal()
            window.restoreGeometry(self._geometry)
            self.changed.emit()
            window.activateWindow()

    def swap(self) -> None:
        self._swaps += 1
        self._screens_changed()

    def toggle_blank(self) -> None:
        self.blanked = not self.blanked
        self._show_blank()

    def unblank(self) -> bool:
        """Whether it was blank."""
        was, self.blanked = self.blanked, False
        if was:
            self._show_blank()
        return was

    def _end(self) -> None:
        if self.active:
            self.active = self.blanked = False
            self._window.lessons.set_presenting(False)
            self._window.windowHandle().screenChanged.disconnect(self._guard_notes)
            self._let_sleep()
            self._clock.stop()
            self._settling.stop()
            self._remove_projector()
            self._show_blank()

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screens_changed)
        self._screens_changed()

    def _screens_changed(self) -> None:
        """All that is private goes at once. The windows move when the screens have stopped changing."""
        if self.active:
            self._hide_console()
            self._face_class(True)
            self._moves_left = _MOVES
            self._settling.start()

    def _arrange(self) -> None:
        window, pairs = self._window, screens.pairs(self._worked_on)
        if pairs:
            laptop, hall = pairs[self._swaps % len(pairs)]
            if self.projector is None:
                self.projector = Projector(window)
                self.projector.closed.connect(self.stop)
                self.projector.surface.blank.pressed.connect(self.unblank)
            screens.fill(self.projector, hall)
            screens.fill(window, laptop)
            window.surface.keep_shape(hall.size())
            self._guard_notes()
        else:
            self._remove_projector()
            self._face_class(True)
            screens.fill(window, window.screen())
        self._show_blank()
        window.activateWindow()
        window.board.setFocus()

    def _guard_notes(self) -> None:
        """A desktop may be slow to move the main window, or put it on the projector after all."""
        window, pairs = self._window, screens.pairs(self._worked_on)
        if self.projector is None or not pairs or not self.arranged:
            return
        laptop = pairs[self._swaps % len(pairs)][0]
        private = window.windowHandle().screen() == laptop
        if self.console is None:
            self.console = Console(window)
            window.column.addWidget(self.console)
        self.console.show_on(laptop.size()) if private else self.console.hide()
        self._face_class(not private)
        if not private and self._moves_left:
            self._moves_left -= 1
            self._settling.start()

    def _hide_console(self) -> None:
        if self.console:
            self.console.hide()

    def _remove_projector(self) -> None:
        self._hide_console()
        self._window.surface.keep_shape(None)
        if projector := self.projector:
            self.projector = None
            projector.remove()

    def _face_class(self, facing: bool) -> None:
        """Strips the main window to its figures, or gives it back the rest."""
        window = self._window
        if facing and not self.buttons:
            parts = [window.menuBar(), window.statusBar(), window.side_panel]
            parts += [
                *window.findChildren(QToolBar),
                *window.findChildren(QDockWidget),
                *window.findChildren(QDialog),
            ]
            self._put_away = [part for part in parts if not part.isHidden()]
            for part in self._put_away:
                part.hide()
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.buttons = FloatingButtons(window.surface, window.commands)
        elif not facing and self.buttons:
            self.buttons.remove()
            for part in filter(isValid, self._put_away):
                part.show()
            self.buttons, self._put_away = None, []
        window.banner.set_public(facing)

    def _show_blank(self) -> None:
        self._window.surface.blank.setVisible(self.blanked and self.projector is None)
        if self.projector:
            self.projector.surface.blank.setVisible(self.blanked)
        self.changed.emit()
        self._window.commands.refresh()

    def _allows_dialog(self) -> bool:
        if self.buttons:
            self._window.banner.announce("Esc stops presenting; then try again.")
        elif self.projector:
            self._window.activateWindow()
        return self.buttons is None

    def _tick(self) -> None:
        # The wall clock, since the monotonic one stands still in sleep.
        last, self._last_tick = self._last_tick, time.time()
        if self._last_tick - last > _SLEPT:
            self._screens_changed()
            self._repaint()
        self.ticked.emit()

    def _repaint(self) -> None:
        self._window.surface.repaint_afresh()
        if self.projector:
            self.projector.surface.repaint_afresh()

    def _warn_of_sleep(self) -> None:
        self._window.tell("This desktop would not turn its screen saver off.")
