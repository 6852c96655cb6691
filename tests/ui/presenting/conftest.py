import shutil
import subprocess

import pytest
from PySide6.QtGui import QGuiApplication

from support.window import wait_until


class Monitors:
    """Splits the tests' own virtual screen, as plugging in a projector would."""

    def __init__(self):
        self._names = set()

    def plug(self, name, x, width=960, height=720):
        output = "screen" if name == "eDP-1" else "none"
        self._run("--setmonitor", name, f"{width}/254x{height}/190+{x}+0", output)
        self._names.add(name)
        wait_until(lambda: any(each.geometry().getRect() == (x, 0, width, height) for each in self.screens))

    def unplug(self, name):
        before = [each.geometry() for each in self.screens]
        self._run("--delmonitor", name)
        self._names.remove(name)
        wait_until(lambda: [each.geometry() for each in self.screens] != before)

    def restore(self):
        for name in sorted(self._names):
            self.unplug(name)

    @property
    def screens(self):
        return QGuiApplication.screens()

    def _run(self, *arguments):
        subprocess.run(["xrandr", *arguments], check=True, capture_output=True)


@pytest.fixture
def monitors(xvfb):
    """A laptop, and a projector to its right."""
    if xvfb is None or not shutil.which("xrandr"):
        pytest.skip("needs Xvfb and xrandr")
    monitors = Monitors()
    monitors.plug("eDP-1", 0)
    monitors.plug("HDMI-1", 960, height=540)
    yield monitors
    monitors.restore()
