"""The style of the controls, which matches the figures' theme."""

from functools import cache
from importlib import resources
from pathlib import Path

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from hatspace.drawing.theme import Theme
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import load_fonts

_CHROME = {"light": ("#F4F6F9", "#FFFFFF", "#C5CCD6"), "dark": ("#1B212A", "#2A323E", "#556072")}
"""Behind the controls, inside them, and their outline."""
_FLAT = """
QToolBar { background: palette(window); border: none; spacing: 1px; padding: 3px 6px }
QToolBar::separator { background: palette(mid); width: 1px; margin: 6px 4px }
QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px }
QToolButton::menu-indicator { image: none }
QPushButton, QComboBox, QSpinBox, QLineEdit, QPlainTextEdit, QTextBrowser, QListWidget {
    background: palette(base); border: 1px solid palette(mid); border-radius: 5px }
QPushButton { padding: 3px 10px }
SidePanel QPushButton { padding: 3px 4px }
QComboBox, QLineEdit, QSpinBox { padding: 2px 6px }
QSpinBox { padding: 0 6px }
QTableView QLineEdit { padding: 0; border-radius: 0 }
QToolButton:hover, QPushButton:hover { background: rgba(128, 140, 160, 40) }
QToolButton:checked, QToolButton:pressed, QPushButton:checked, QPushButton:pressed {
    background: rgba(0, 114, 178, 56) }
QDialogButtonBox QPushButton { padding: 5px 20px; icon-size: 0px }
QPushButton:default:enabled { background: palette(highlight); border-color: transparent; color: white }
QToolButton:focus, QPushButton:focus, QComboBox:focus, QSpinBox:focus, QLineEdit:focus,
QPlainTextEdit:focus { border-color: palette(link) }
QComboBox { selection-background-color: palette(highlight); selection-color: white }
QComboBoxPrivateContainer { background: palette(base); border: none }
QComboBox QAbstractItemView { background: palette(base); border: 1px solid #7D899B }
QComboBox::drop-down { border: none; width: 22px }
QSpinBox::up-button, QSpinBox::down-button { border: none; width: 18px }
QComboBox::down-arrow, QSpinBox::down-arrow { image: url("@/arrow-down.svg"); width: 12px; height: 12px }
QSpinBox::up-arrow { image: url("@/arrow-up.svg"); width: 12px; height: 12px }
QCheckBox::indicator, QListWidget::indicator {
    width: 14px; height: 14px; border: 1px solid #7D899B; border-radius: 4px; background: palette(base) }
QCheckBox::indicator:checked, QListWidget::indicator:checked {
    background: #0072B2; border-color: #0072B2; image: url("@/tick.svg") }
QCheckBox::indicator:disabled { border-color: palette(mid) }
QCheckBox::indicator:checked:disabled { background: palette(mid) }
QCheckBox:focus { color: palette(link) }
QSlider { min-height: 18px }
QSlider::groove:horizontal { height: 4px; border-radius: 2px; background: palette(mid) }
QSlider::sub-page:horizontal:enabled { border-radius: 2px; background: palette(link) }
QSlider::handle:horizontal { width: 12px; margin: -6px 0; border: 2px solid #7D899B; border-radius: 8px;
    background: white }
QSlider::handle:horizontal:focus, QSlider::handle:horizontal:hover { border-color: palette(link) }
QScrollBar { background: transparent }
QScrollBar:vertical { width: 10px }
QScrollBar:horizontal { height: 10px }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px }
QScrollBar::handle:vertical { min-height: 32px }
QScrollBar::handle:horizontal { min-width: 32px }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
QScrollBar::add-page, QScrollBar::sub-page { background: none }
QFileDialog QToolButton { background: #D5DAE2 }
QToolButton#heading { background: none; font-weight: bold; padding: 3px 0 }
StepStrip { background: transparent; border: none }
"""
_SMALL = "QWidget { font-size: 12px } QCheckBox { spacing: 4px } QComboBox { padding: 2px 0 2px 4px }"


@cache
def _sheet() -> str:
    return _FLAT.replace("@", Path(str(resources.files("hatspace.resources") / "tick.svg")).parent.as_posix())


def apply_stylesheet(controls: QWidget, small: bool = False) -> None:
    """Styles one part of the window.

    Never the whole: a style sheet over the figures would slow their painting.
    """
    controls.setStyleSheet(_sheet() + _SMALL * small)


def apply_theme(theme: Theme) -> None:
    """Sets the application's font and palette."""
    if QApplication.font().families() != load_fonts():
        QApplication.setStyle("Fusion")
        font = QFont(load_fonts())
        font.setPixelSize(14)
        font.setWeight(QFont.Weight.Medium)
        QApplication.setFont(font)
    window, button, outline = map(QColor, _CHROME[theme.name])
    palette = QPalette(button, window)
    role = QPalette.ColorRole
    for each in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(each, qcolour(theme, "ink"))
        palette.setColor(QPalette.ColorGroup.Disabled, each, qcolour(theme, "muted", 0.55))
    for each, colour in {
        role.Base: button,
        role.Mid: outline,
        role.ToolTipBase: button,
        role.AlternateBase: window,
        role.PlaceholderText: qcolour(theme, "muted"),
        role.Highlight: QColor("#0072B2"),
        role.Accent: QColor("#0072B2"),
        role.HighlightedText: QColor("white"),
        role.Link: qcolour(theme, "data"),
    }.items():
        palette.setColor(each, colour)
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # A widget with a style sheet keeps the old palette until it is given its sheet again.
    for widget in QApplication.allWidgets():
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)
