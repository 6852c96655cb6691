"""Drives the dialogs and controls of a window with mouse, key and drop events."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QFileDialog, QLineEdit, QMessageBox

from hatspace.ui.tasks import TaskBar
from support.jobs import HUNG
from support.window import LEFT, PLAIN, activate, modal, wait_until


def finish(app):
    """Waits for loading, copying, saving and exporting."""
    QApplication.processEvents()
    wait_until(lambda: not any(task.running for task in app.window.findChildren(TaskBar)), HUNG)
    app.settle()


def dialogs(app):
    return [each for each in app.window.findChildren(QDialog) if each.isVisible()]


def dialog(app):
    (found,) = dialogs(app)
    activate(found)
    wait_until(lambda: getattr(found, "idle", True))
    return found


def confirm(app):
    """Presses Enter in the dialog."""
    dialog(app)
    app.key("Return")
    assert not dialogs(app)
    app.activate()
    finish(app)


def choose_file(app, path):
    dialog(app).findChild(QLineEdit, "fileNameEdit").setText(str(path))
    confirm(app)


def type_text(text):
    for letter in text:
        top = QApplication.activeWindow().windowHandle()
        key = Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown
        QTest.sendKeyEvent(QTest.KeyAction.Click, top, key, letter, PLAIN)


def click(widget, position=None, modifiers=PLAIN):
    """By default in the middle, or on the box of a check box."""
    wait_until(lambda: widget.isVisible() and not widget.size().isEmpty())
    usual = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
    QTest.mouseClick(widget, LEFT, modifiers, position or usual)
    QApplication.processEvents()


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.key("Ctrl+V")
    finish(app)


def drop(app, *paths, text=None):
    """Returns the action that the other program is told of."""
    offered = QMimeData()
    if text is None:
        offered.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    else:
        offered.setText(text)
    rest = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        offered,
        LEFT,
        Qt.KeyboardModifier.ShiftModifier,
    )
    position = app.slide.mapTo(app.window, QPointF(200, 200))
    for event in (QDragEnterEvent(position, *rest), QDropEvent(position, *rest)):
        QApplication.sendEvent(app.window.windowHandle(), event)
        assert event.isAccepted()
    finish(app)
    return event.dropAction()


def forbid_dialogs(app):
    """As presenting on one screen does."""
    app.window.dialogs.add_guard(lambda: False)


def answer(app, button):
    box = modal(QMessageBox)
    QTest.mouseClick(box.button(button), LEFT)
    app.return_from_dialog()


def name_file(app, path):
    dialog = modal(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()
    app.return_from_dialog()
