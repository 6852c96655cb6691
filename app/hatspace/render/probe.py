"""Finds out whether there is a display and OpenGL, in a child process: Qt aborts where either is broken."""

import sys
from dataclasses import dataclass
from typing import Literal

from hatspace.tasks.process import CapturedProcess

_TIMEOUT_SECONDS = 20
_SOFTWARE = "llvmpipe", "softpipe", "swiftshader", "software", "basic render"
"""Parts of the names of renderers that work on the processor."""
_GL_RENDERER = 0x1F01

OpenGLKind = Literal["", "gpu", "software"]
"""What draws OpenGL's pictures; "" if nothing does."""


@dataclass(frozen=True)
class DisplaySupport:
    """Whether a window can open, and whether it can use OpenGL."""

    display: bool
    opengl: OpenGLKind
    reason: str
    """What the child complained of."""


class Probe:
    """A test of the display. It starts at once, and runs while the caller imports what it needs."""

    def __init__(self, opengl: bool) -> None:
        self._child = CapturedProcess(sys.executable, "-P", "-m", __name__, *(["opengl"] if opengl else []))

    def support(self) -> DisplaySupport:
        """Waits for the answer."""
        ended = self._child.wait(_TIMEOUT_SECONDS)
        found, lines = ended.stdout.split(), ended.stderr.strip().splitlines() or [""]
        reason = lines[-1] if lines[0].startswith("Traceback") else lines[0]
        kind: OpenGLKind = "software" if "software" in found else "gpu" if "gpu" in found else ""
        return DisplaySupport("display" in found, kind, reason)


def _try_display_and_opengl(opengl: bool) -> None:
    import os

    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext

    def complain(kind: QtMsgType, _: object, message: str) -> None:
        print(message, file=sys.stderr, flush=True)
        if kind == QtMsgType.QtFatalMsg:
            os._exit(1)  # an abort would bring up the system's crash reporter

    qInstallMessageHandler(complain)
    application = QGuiApplication(["hatspace"])
    print("display", flush=True)
    if opengl and application.platformName() not in ("offscreen", "minimal"):
        context, surface = QOpenGLContext(), QOffscreenSurface()
        surface.create()
        if context.create() and context.makeCurrent(surface) and context.format().majorVersion() >= 2:
            from hatspace.render.gl.fills import fill_program
            from hatspace.render.gl.shaders import linked_program
            from hatspace.render.gl.solid_shaders import solid_programs

            linked_program()
            fill_program()
            solid_programs()  # The window can do without them, but not if the driver aborts on them.
            renderer = str(context.functions().glGetString(_GL_RENDERER)).lower()
            print("software" if any(name in renderer for name in _SOFTWARE) else "gpu", flush=True)
    os._exit(0)


if __name__ == "__main__":
    _try_display_and_opengl("opengl" in sys.argv)
