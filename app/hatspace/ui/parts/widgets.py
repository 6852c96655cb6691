"""Small parts that the window's controls and dialogs share."""

from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFrame,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from hatspace.ui.parts.appearance import apply_stylesheet

W = TypeVar("W", bound=QWidget)
D = TypeVar("D", bound=QDialog)

_ONE_LINE_TIP = 64
_WINDOW_FRAME = QSize(16, 40)
"""Allowed for a border and a title bar, whose size is known only once a window is up."""


def key_name(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def tool_tip(tip: str, key: str = "") -> str:
    """A tip as escaped HTML. Qt would otherwise guess whether it is HTML."""
    style = " style='white-space: pre'" * (len(tip) <= _ONE_LINE_TIP)  # Qt would wrap even three words.
    return f"<p{style}>{escape(tip)}{f'&nbsp; <b>{escape(key_name(key))}</b>' if key else ''}</p>"


def capitalised(message: str) -> str:
    """The message with a capital, unless it opens with a file's name or the like."""
    return message[:1].upper() + message[1:] if message.split(" ")[0].isalpha() else message


def set_accessible_text(widget: W, name: str, tip: str, key: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tool_tip(tip, key))
    return widget


def side_control(widget: W, name: str, tip: str, key: str = "") -> W:
    """The widget with its accessible text, reached by Tab. A click on it leaves the keys with the figures."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return set_accessible_text(widget, name, tip, key)


def push_button(title: str, tip: str, run: Callable[[], object]) -> QPushButton:
    button = side_control(QPushButton(title.replace("&", "&&")), title, tip)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: run())
    return button


def plain_label(text: str = "", wrap: bool = True) -> QLabel:
    """A label that takes no text for markup. A long word in it never widens its window."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def combo(name: str, tip: str, choices: Iterable[tuple[object, str]] = ()) -> QComboBox:
    """A drop-down list. A long name in it never widens its window."""
    box = set_accessible_text(QComboBox(minimumContentsLength=8), name, tip)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, title in choices:
        box.addItem(title, value)
    return box


def room_on_screen(widget: QWidget) -> QSize:
    """The largest size of a dialog that is wholly on the widget's screen."""
    return widget.screen().availableSize() - _WINDOW_FRAME


class ScrollingColumn(QScrollArea):
    """Controls at their natural width, which scroll where the screen is too low for them."""

    def __init__(self, controls: QWidget) -> None:
        super().__init__()
        self._controls = controls
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setWidget(controls)

    def sizeHint(self) -> QSize:
        wanted = self._controls.sizeHint().expandedTo(self._controls.minimumSize())
        return wanted.boundedTo(self._controls.maximumSize()) + QSize(
            self.verticalScrollBar().sizeHint().width(), 0
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class _ScreenFitter(QObject):
    """Shrinks a dialog to its screen as it is shown. Qt then places it there."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and not event.spontaneous():
            watched.resize(watched.size().boundedTo(room_on_screen(watched)))
        return False


def set_up_dialog(dialog: D, title: str) -> D:
    """The dialog, titled, styled, no larger than the screen, and deleted when it closes.

    Its layout must allow 660 × 440: a screen of 1024 × 768 at 150%, less a task bar.
    """
    dialog.installEventFilter(_ScreenFitter(dialog))
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    apply_stylesheet(dialog)
    return dialog


def answer_buttons(
    dialog: QDialog, title: str, tip: str, finish: Callable[[], None]
) -> tuple[QDialogButtonBox, QPushButton]:
    """A box of OK and Cancel, and its OK button."""
    buttons = QDialogButtonBox(dialog)
    ok_button = set_accessible_text(
        buttons.addButton(title, buttons.ButtonRole.AcceptRole), title, tip, "Return"
    )
    ok_button.setDefault(True)
    cancel = buttons.addButton("Cancel", buttons.ButtonRole.RejectRole)
    set_accessible_text(cancel, "Cancel", "Leave things as they are", "Esc").setAutoDefault(False)
    buttons.accepted.connect(finish)
    buttons.rejected.connect(dialog.reject)
    return buttons, ok_button


def ask_for_file(
    parent: QWidget, title: str, folder: str, kinds: str, chosen: Callable[[Path], object], save_as: str = ""
) -> None:
    """Asks for a file to open or, with a name to suggest in `save_as`, for one to write."""
    chooser = set_up_dialog(QFileDialog(parent, title, folder, kinds), title)
    if save_as:
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(Path(save_as).suffix)
        chooser.selectFile(save_as)
    else:
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setOption(QFileDialog.Option.HideNameFilterDetails)
    chooser.resize(820, 520)
    chooser.accepted.connect(lambda: chosen(Path(chooser.selectedFiles()[0])))
    chooser.open()
