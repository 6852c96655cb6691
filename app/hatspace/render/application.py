"""The Qt application that fonts and painting need, with or without a screen."""

from PySide6.QtCore import QCoreApplication, QLoggingCategory
from PySide6.QtWidgets import QApplication


def ensure_application() -> None:
    """Starts one that needs no display, unless the program has its own. It can never show a window."""
    if QCoreApplication.instance() is None:
        # Qt's remarks on the locale and the system's fonts do not bear on a page in the bundled font.
        QLoggingCategory.setFilterRules("*.warning=false")
        # A desktop's own theme, such as GTK's, would end the process for want of a display.
        QApplication(["hatspace", "-platform", "offscreen", "-platformtheme", "offscreen"])
