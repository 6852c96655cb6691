"""The Qt application that fonts and painting need, with or without a screen."""

import sys

from PySide6.QtCore import QCoreApplication, QLoggingCategory
from PySide6.QtWidgets import QApplication


def ensure_application() -> None:
    """Starts a QApplication with no display, unless there is one already. It cannot show windows."""
    if QCoreApplication.instance() is None:
        # Qt's remarks on the locale and the system's fonts do not bear on a page in the bundled font.
        QLoggingCategory.setFilterRules("*.warning=false\nqt.text.font.db=false")
        # On Windows, Qt's offscreen platform sees none of the system's fonts.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        # A desktop's own theme, such as GTK's, would end the process for want of a display.
        QApplication(["hatspace", "-platform", platform, "-platformtheme", platform])
