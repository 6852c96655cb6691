import os
import tempfile
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from hypothesis import settings

from support.folders import WITHOUT_QT

# Before Qt reads them: tests leave the user's own settings and recovery files alone.
_HOME = tempfile.TemporaryDirectory(prefix="hatspace-tests-")
os.environ["HATSPACE_HOME"] = _HOME.name
os.environ.pop("WAYLAND_DISPLAY", None)

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _application(request):
    """Starts Qt on the virtual screen, unless every chosen test is in a folder that needs none.

    It comes before the first test of any folder, so that nothing can start an application without a screen.
    """
    if any(set(item.path.parents).isdisjoint(WITHOUT_QT) for item in request.session.items):
        from PySide6.QtCore import QCoreApplication, Qt

        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
        request.getfixturevalue("qapp")
    yield
    _HOME.cleanup()


@pytest.fixture
def clock(monkeypatch):
    """What tells a quick repeat or a double tap. It stands still until a test adds to its `seconds`."""
    still = SimpleNamespace(seconds=0.0, monotonic=lambda: still.seconds, perf_counter=time.perf_counter)
    monkeypatch.setattr("hatspace.ui.host.time", still)
    return still


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch, clock):
    """Opens real windows, with preferences of their own, and closes them after the test."""
    from support.window import WindowDriver

    monkeypatch.setenv("HATSPACE_HOME", str(tmp_path / "home"))
    drivers = []

    def open_one(*arguments, **options):
        drivers.append(WindowDriver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def awake(monkeypatch):
    """Stands in for the desktop, whose own screen saver the tests leave alone."""
    held = threading.Event()

    @contextmanager
    def presenting(**_):
        held.set()
        yield SimpleNamespace(active=True)
        held.clear()

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    return held


@pytest.fixture
def app(open_window):
    return open_window()


@pytest.fixture
def open_app():
    """Starts controllers with no window, and fails the test if one has logged an error."""
    from support.driver import ControllerDriver

    drivers = []

    def open_one(*arguments, **options):
        drivers.append(ControllerDriver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()
