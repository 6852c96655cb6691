"""The program as a whole process, on machines with something missing."""

import os
import subprocess
import sys

import pytest

# Runs the real command, and reports what the window shows once it is at rest.
WATCHED = """
import sys
import math
from PySide6.QtCore import QTimer
from hatspace.cli import main
from hatspace.ui.window import Window

def report(window):
    if not window.slide.panels or not window.slide.complete:
        return QTimer.singleShot(20, lambda: report(window))
    widget = window.slide.widget_of(window.slide.panels["column-space"])
    image = window.slide.grab(widget.geometry()).toImage()
    colours = {image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}
    green = any(math.dist(each.to_bytes(4)[1:], (0x00, 0x9E, 0x73)) < 12 for each in colours)
    print(type(widget).__name__, green)
    print(window.controller.editor.scene.data.y_name, window.slide.size() == window.screen().size())
    window.close()

show = Window.showMaximized
Window.showMaximized = lambda window: (show(window), QTimer.singleShot(0, lambda: report(window)))
sys.exit(main(sys.argv[1:]))
"""


def run(*arguments, script=("-c", WATCHED), **changes):
    environment = {key: value for key, value in (os.environ | changes).items() if value is not None}
    command = [sys.executable, *script, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=100)


def test_it_opens_a_table_with_opengl(tmp_path):
    (tmp_path / "growth.csv").write_text("week,height\n1,2\n2,5\n3,5\n4,9\n")
    done = run(tmp_path / "growth.csv")
    assert (done.returncode, done.stdout.split(), done.stderr) == (
        0,
        ["SoftwareGLPanel", "True", "height", "False"],
        "",
    )


def test_no_gl_draws_the_same_figure_with_qpainter_and_present_fills_the_screen():
    assert run("--no-gl", "--present").stdout.split() == ["FlatPanel", "True", "y", "True"]


@pytest.mark.skipif(sys.platform != "linux", reason="breaks Mesa by its own variables")
def test_a_broken_driver_is_survived():
    done = run(LIBGL_DRIVERS_PATH="/nowhere", __GLX_VENDOR_LIBRARY_NAME="none", GALLIUM_DRIVER="none")
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["FlatPanel", "True"])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_points_to_export():
    done = run(script=("-m", "hatspace"), DISPLAY=None, QT_QPA_PLATFORM=None)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "no display" in done.stderr
    assert "hatspace export" in done.stderr


def test_a_missing_file_is_named(tmp_path):
    done = run(tmp_path / "absent.csv", script=("-m", "hatspace"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "absent.csv" in done.stderr
