"""Drives a real window with mouse and key events, as a lecturer would."""

import time

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import LessonFile
from hatspace.ui.window import Window
from support.driver import Driver
from support.lessons import short_lesson
from support.pictures import pixels

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.002)
        QApplication.processEvents()


def activate(top):
    """With no window manager an early request is lost, and Qt calls a dialog active when its parent is."""
    wait_until(top.windowHandle().isExposed)

    def has_the_keys():
        # A question that opens meanwhile takes the keys, and keeps them until it is answered.
        if QApplication.activeWindow() is not top and QApplication.activeModalWidget() in (None, top):
            top.activateWindow()
            return False
        return True

    wait_until(has_the_keys)


def modal(kind):
    """The open dialog of this kind, once it is on screen and laid out."""
    wait_until(lambda: isinstance(QApplication.activeModalWidget(), kind))
    dialog = QApplication.activeModalWidget()
    wait_until(lambda: dialog.windowHandle().isExposed())
    wait_until(lambda: all(each.height() for each in dialog.findChildren(QPushButton) if each.isVisible()))
    return dialog


class WindowDriver(Driver):
    """Positions are in the slide's coordinates. `slide` may be pointed at the projector's."""

    def __init__(self, scene=None, opengl="gpu", size=(1280, 760)):
        super().__init__()
        self.window = Window(scene or opening_scene(), opengl)
        self.controller, self.slide = self.window.controller, self.window.slide
        self._size = size
        # Messages stay, however slow the machine.
        self.window.banner.findChild(QTimer).blockSignals(True)
        self.window.setGeometry(0, 0, *size)
        self.window.show()
        self.activate()
        self.settle()

    def activate(self):
        activate(self.slide.window())
        self.slide.setFocus()

    def wait_for_full_screen(self):
        window = self.window
        wait_until(lambda: window.presenter.arranged and window.geometry() == window.screen().geometry())
        self._catch_up_with_screen()

    def wait_for_own_size(self):
        wait_until(lambda: self.window.size().toTuple() == self._size)
        self._catch_up_with_screen()

    def _catch_up_with_screen(self):
        QApplication.sync()  # Whatever the X server still has to say about the window arrives now.
        self.activate()
        self.settle()

    def return_from_dialog(self):
        """Gives the keys back to the figures, unless the window has closed or another dialog has opened."""
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.activate()
            self.settle()

    def close(self):
        self.window.quit_guard.close_answered(about_tasks=True)
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        super().close()

    @property
    def at_rest(self):
        return self.window.host.idle and self.slide.complete

    def settle(self):
        """Jumps to the end of any glide, and waits for background work and painting."""
        QApplication.processEvents()
        self.controller.display.skip_glide()
        wait_until(lambda: self.editor.playback.playing or self.controller.display.swaying or self.at_rest)
        QApplication.processEvents()

    # Looking

    @property
    def panels(self):
        return self.slide.panels

    def point(self, x, y):
        return QPointF(x, y).toPoint()

    def widget(self, figure):
        return self.slide.widget_of(self.panels[figure])

    def rect(self, figure):
        rect = self.panels[figure].rect
        return QRect(rect.left, rect.top, rect.width, rect.height)

    def screenshot(self):
        """What the screen really shows of the window."""
        QApplication.processEvents()
        top = self.slide.window()
        return top.screen().grabWindow(top.winId()).toImage()

    def pixels(self, figure=None):
        """Of the slide, or of one figure on it."""
        rect = self.rect(figure) if figure else self.slide.rect()
        corner = self.slide.mapTo(self.slide.window(), rect.topLeft())
        whole = pixels(self.screenshot())
        return whole[corner.y() : corner.y() + rect.height(), corner.x() : corner.x() + rect.width()]

    # Acting

    def _mouse(self, send, position, *arguments):
        top = self.slide.window()
        send(top.windowHandle(), *arguments, self.slide.mapTo(top, position))
        QApplication.processEvents()

    def move(self, position, modifiers=PLAIN):
        if modifiers == PLAIN:
            self._mouse(QTest.mouseMove, position)
        else:
            self._mouse(
                lambda *a: QTest.mouseEvent(QTest.MouseAction.MouseMove, *a), position, Qt.NoButton, modifiers
            )

    def press(self, position, button=LEFT, modifiers=PLAIN):
        self.move(position)
        self._mouse(QTest.mousePress, position, button, modifiers)

    def release(self, position, button=LEFT, modifiers=PLAIN):
        self._mouse(QTest.mouseRelease, position, button, modifiers)
        self.settle()

    def click(self, position, button=LEFT, modifiers=PLAIN):
        self.press(position, button, modifiers)
        self.release(position, button, modifiers)

    def double_click(self, position):
        self._mouse(QTest.mouseDClick, position, LEFT, PLAIN)
        self.settle()

    def drag(self, start, end, modifiers=PLAIN, steps=3):
        self.press(start, LEFT, modifiers)
        for t in np.linspace(0, 1, steps + 1)[1:].tolist():
            self.move(start + (end - start) * t, modifiers)
        self.release(end, LEFT, modifiers)

    def wheel(self, position, notches):
        here, there = QPointF(position), QPointF(self.slide.mapToGlobal(position))
        turn = QPoint(0, round(120 * notches))
        QApplication.sendEvent(
            self.slide, QWheelEvent(here, there, QPoint(), turn, Qt.NoButton, PLAIN, Qt.NoScrollPhase, False)
        )

    def key(self, *keys):
        """Each as Qt spells it, such as "Ctrl+Z", sent to whatever has the focus."""
        for key in keys:
            combination = QKeySequence(key)[0]
            top = QApplication.activeWindow() or self.slide.window()
            QTest.keyClick(top.windowHandle(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def action(self, title):
        """A menu entry, found as a lecturer finds it."""
        (found,) = (each.id for each in self.commands if each.title == title)
        return self.window.menu_actions[found]

    def command(self, title):
        """Chooses a menu entry."""
        self.window.menu_actions.refresh()
        action = self.action(title)
        assert action.isEnabled(), f"{title} is disabled"
        action.trigger()
        self.settle()

    def open_lesson(self, lesson=None, path=None):
        """With a `path`, as if read from there; that file need not exist."""
        self.window.open_lesson(lesson or short_lesson(), path and LessonFile(path, ""))
        self.settle()
        return self.lesson

    def open_file(self, path):
        """Opens a lesson as a recent file does, for a window that has nothing to ask first."""
        before = self.lesson.generation
        self.window.opener.open(path)
        wait_until(lambda: self.lesson.generation > before)
        self.settle()
        return self.lesson
