"""Dresses the controls to match the figures' theme."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from hatspace.render.text import load_fonts
from hatspace.render.theme import Theme

_CHROME = {"light": ("#F4F6F9", "#FFFFFF"), "dark": ("#1B212A", "#323B49")}


def dress_application(theme: Theme) -> None:
    if QApplication.font().families() != load_fonts():
        QApplication.setStyle("Fusion")
        font = QFont(load_fonts())
        font.setPixelSize(14)
        font.setWeight(QFont.Weight.Medium)
        QApplication.setFont(font)
    window, button = map(QColor, _CHROME[theme.name])
    palette = QPalette(button, window)
    role = QPalette.ColorRole
    for each in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(each, theme.colour("ink"))
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.colour("muted", 0.55))
    for each, colour in {
        role.Base: button,
        role.ToolTipBase: button,
        role.AlternateBase: window,
        role.PlaceholderText: theme.colour("muted"),
        role.Highlight: QColor("#0072B2"),
        role.Accent: QColor("#0072B2"),
        role.HighlightedText: QColor("white"),
        role.Link: theme.colour("data"),
    }.items():
        palette.setColor(each, colour)
    QApplication.setPalette(palette)
    # A widget with a style sheet keeps the old palette until it is given its sheet again.
    for widget in QApplication.allWidgets():
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)
