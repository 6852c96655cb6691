"""Starts the application and runs a window."""

import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from logging.handlers import RotatingFileHandler

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from hatspace.errors import InputError
from hatspace.lesson.scene import Scene
from hatspace.render.probe import DisplaySupport
from hatspace.ui.preferences import home
from hatspace.ui.window import Window


def start_application(support: DisplaySupport) -> None:
    if not support.display:
        cause = f" ({support.reason})" if support.reason else ""
        raise InputError(f"no display can be opened{cause}; `hatspace export -o slide.png` works without one")
    if QCoreApplication.instance() is None:
        if not support.opengl:
            # Otherwise Qt on X11 may still ask the broken driver for a visual.
            os.environ["QT_XCB_GL_INTEGRATION"] = "none"
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
        QApplication(["hatspace"])
        QApplication.setApplicationDisplayName("Hatspace")
        QApplication.setDesktopFileName("hatspace")


def run_window(scene: Scene, support: DisplaySupport, prepare: Callable[[Window], None]) -> None:
    """Runs a window until it is closed. `prepare` is called once it is up."""
    start_application(support)
    _keep_a_log()
    window = Window(scene, support.opengl)
    previous_hook, previous_interrupt = sys.excepthook, signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = lambda _, error, __: window.controller.messages.report(error)
    try:
        window.setGeometry(window.screen().availableGeometry())
        window.showMaximized()
        prepare(window)
        with steady_frames():
            QApplication.exec()
    finally:
        sys.excepthook = previous_hook
        signal.signal(signal.SIGINT, previous_interrupt)


@contextlib.contextmanager
def steady_frames() -> Iterator[None]:
    """Keeps two kinds of stall out of drags.

    A full garbage collection would look through every imported module, and BLAS threads would spin after
    each product on the cores that painting needs.
    """
    gc.freeze()
    try:
        with threadpool_limits(1, "blas"):
            yield
    finally:
        gc.unfreeze()


def _keep_a_log() -> None:
    logger = logging.getLogger("hatspace")
    # A read-only home, as on a lecture-hall PC, only means that errors go to the terminal.
    with contextlib.suppress(OSError):
        if not logger.handlers:
            home().mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(
                home() / "errors.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8"
            )
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            logger.addHandler(handler)
