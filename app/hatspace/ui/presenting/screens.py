"""Which screen is the lecturer's and which the class's, and putting a window on one."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_BUILT_IN = re.compile(r"eDP|LVDS|DSI|Built-in|Color LCD", re.IGNORECASE)
_GWL_STYLE, _WS_BORDER = -16, 0x0080_0000


def pairs(worked_on: str = "") -> list[tuple[QScreen, QScreen]]:
    """Each choice of (laptop, projector), the likeliest first. Screens that overlap mirror each other.

    `worked_on` names the screen that the lecturer had the window on, which says more than which is primary.
    """
    screens = sorted(
        QGuiApplication.screens(),
        key=lambda each: (not _BUILT_IN.match(each.name()), each.name() != worked_on),
    )
    found = []
    for index, first in enumerate(screens):
        for second in screens[index + 1 :]:
            if not first.geometry().intersects(second.geometry()):
                found += [(first, second), (second, first)]
    # Notes on a screen that has a mirror would show there too.
    return [pair for pair in found if not _is_mirrored(pair[0])]


def _is_mirrored(screen: QScreen) -> bool:
    return any(
        other != screen and other.geometry().intersects(screen.geometry())
        for other in QGuiApplication.screens()
    )


def fill(window: QWidget, screen: QScreen) -> None:
    """Makes a window fill a screen.

    It sets the screen and the geometry: Wayland heeds only the first, and X11 only the second.
    """
    if window.isVisible() and window.isFullScreen() and window.geometry() == screen.geometry():
        return
    if window.isVisible() and (window.isFullScreen() or window.screen() != screen):
        window.showNormal()
    window.setScreen(screen)
    if window.isMaximized():
        # It stays maximised, or it would first go back to its earlier place, perhaps on the projector.
        window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
    else:
        window.setGeometry(screen.geometry())
        window.showFullScreen()
    _keep_composited(window)


def _keep_composited(window: QWidget) -> None:
    """Gives a full-screen window a border on Windows.

    A borderless OpenGL window gets the whole display there, and menus then never show.
    """
    if sys.platform == "win32":
        import ctypes

        user, handle = ctypes.windll.user32, ctypes.c_void_p(int(window.winId()))
        user.SetWindowLongW(handle, _GWL_STYLE, user.GetWindowLongW(handle, _GWL_STYLE) | _WS_BORDER)
