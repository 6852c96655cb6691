"""The Qt application that fonts and painting need, with or without a screen."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication


def ensure_application() -> None:
    """Starts one that needs no display, unless the program has its own."""
    if QCoreApplication.instance() is None:
        QApplication(["hatspace", "-platform", "offscreen"])
