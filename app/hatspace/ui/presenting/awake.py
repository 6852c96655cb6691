"""Keeps the screen saver off."""

import ctypes
import threading
from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from hatspace.tasks.progress import Progress
from hatspace.tasks.task import Task

_RESET_SECONDS = 20


def keep_awake(refused: Callable[[], None]) -> Callable[[], None]:
    """Keeps the screen on until the function that is returned is called.

    It asks on a thread, since a desktop may be slow to answer.
    """
    over, on_x11 = threading.Event(), QGuiApplication.platformName() == "xcb"

    def hold(progress: Progress) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if mode.active:
                over.wait()
            elif not (on_x11 and _keep_x11_awake(over)) and not over.is_set():
                refused()

    Task(hold, Task.result)  # This raises any failure on the thread, which prints it.
    return over.set


def _keep_x11_awake(over: threading.Event) -> bool:
    """Resets the X server's own screen saver, for a bare window manager that has no service to ask."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    while not over.is_set():
        # No connection is held, since Xlib ends the process if one breaks.
        if not (display := ctypes.c_void_p(x11.XOpenDisplay(None))):
            return False
        x11.XResetScreenSaver(display)
        x11.XCloseDisplay(display)
        over.wait(_RESET_SECONDS)
    return True
