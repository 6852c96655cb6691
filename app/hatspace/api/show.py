"""The window for `hatspace.show`, inside a program that goes on afterwards."""

import signal
import sys
import threading
from typing import TYPE_CHECKING

from hatspace.errors import InputError
from hatspace.figures.assignments import assigned, assignment_from
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import Scene
from hatspace.render.probe import Probe
from hatspace.tables.choose import describe_choice

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_SIGNAL_POLL_MS = 200
_live: set["Window"] = set()
"""Windows beside a prompt, which nothing else refers to."""


def show(scene: Scene, figures: tuple[str, ...], settings: tuple[str, ...]) -> None:
    if threading.current_thread() is not threading.main_thread():
        raise InputError("a window can be opened only from the main thread")
    (scene,) = assigned([showing(scene, figures or scene.shown)], [*map(assignment_from, settings)])
    probe = Probe(opengl=True)
    try:
        from hatspace.ui import launch
    finally:
        support = probe.support()
    if _prompt_runs_qt():
        launch.start_application(support)
        window = launch.Window(scene, support.opengl)
        _live.add(window)
        window.destroyed.connect(lambda: _live.discard(window))
        _introduce(window)
        window.show()
    else:
        launch.run_window(scene, support, _until_closed)


def _prompt_runs_qt() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return str(getattr(shell, "active_eventloop", "")).startswith("qt")


def _introduce(window: "Window") -> None:
    window.host.closing.connect(window.deleteLater)
    window.controller.messages.tell(describe_choice(window.controller.editor.scene.data) + ".")


def _until_closed(window: "Window") -> None:
    from PySide6.QtCore import QCoreApplication, QTimer

    _introduce(window)
    # The program may have other windows open, and it must outlive a Ctrl+C.
    window.host.closing.connect(lambda: QCoreApplication.exit())
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    # Python hears of a signal only while it runs.
    waking = QTimer(window, interval=_SIGNAL_POLL_MS)
    waking.timeout.connect(lambda: None)
    waking.start()
