"""Start-up, idle CPU and the memory of a lecture, each as a whole process. Linux only."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from harness import Result
from screen import application

GREEN = "#009E73"
BARE = f"""
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget
import pyqtgraph, pyqtgraph.opengl
application, window, view = QApplication([]), QWidget(), pyqtgraph.opengl.GLViewWidget()
view.setBackgroundColor("{GREEN}")
row = QHBoxLayout(window)
for panel in (pyqtgraph.PlotWidget(), view):
    panel.setFixedWidth(940)
    row.addWidget(panel)
window.setGeometry(0, 0, 1920, 1080)
window.show()
application.exec()
"""
LECTURE = """
import pathlib, re, time
from support.window import wait_until
from screen import central_place, drag_times, lectern
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
with lectern(None) as app:
    lesson = open_lesson(built_in_lessons()["lecture"])
    app.window.open_lesson(lesson, None)
    thumbnails_drawn = time.monotonic() + 5
    wait_until(lambda: time.monotonic() > thumbnails_drawn)
    app.key("F5")
    for _ in range(6 * len(lesson.steps)):
        app.key("PgDown")
        if "data" in app.slide.panels and len(app.rows):
            drag_times(app, central_place(app), 4)
    app.key("Esc")
    helpers = " ".join(each.read_text() for each in pathlib.Path("/proc/self/task").glob("*/children"))
    for process, field in (("self", "VmHWM"), *((each, "RssAnon") for each in helpers.split())):
        print(int(re.search(field + r":\\s*(\\d+)", open(f"/proc/{process}/status").read())[1]) / 1024)
"""


def shows_green():
    """Down a column of the screen that crosses h in the OpenGL panel."""
    from PySide6.QtWidgets import QApplication

    from support.pictures import near, pixels

    return near(
        pixels(QApplication.primaryScreen().grabWindow(0, 1250, 0, 1, 1080).toImage()), GREEN, 4
    ).any()


def launch(arguments, then=lambda process: None):
    while shows_green():
        time.sleep(0.01)
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments]) as process:
        while not shows_green():
            assert process.poll() is None
            time.sleep(0.005)
        elapsed = (time.perf_counter() - start) * 1000
        found = then(process)
        process.kill()
    return elapsed if found is None else found


def idle_percent(process, seconds=5):
    def ticks():
        return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))

    time.sleep(2)
    before = ticks()
    time.sleep(seconds)
    return 100 * (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds


def resident_megabytes(process):
    time.sleep(1)
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def measure():
    application()
    ours, bare = zip(*[(launch(["-m", "hatspace"]), launch(["-c", BARE])) for _ in range(7)], strict=True)
    yield Result("Launch to the first picture", median(ours), median(bare), "bare window", at_most=1.3)
    yield Result("CPU use when idle", launch(["-m", "hatspace"], idle_percent), at_most=0, unit="%")
    paths = os.pathsep.join(map(str, Path(__file__).resolve().parents[:2]))
    printed = subprocess.check_output([sys.executable, "-c", LECTURE], env=os.environ | {"PYTHONPATH": paths})
    peak, *helpers = map(float, printed.split())
    yield Result("Peak memory through the `lecture` lesson", peak + sum(helpers), at_most=400, unit="MB")
    yield Result("Of which the thumbnail process", sum(helpers), unit="MB")
    yield Result("Memory of the bare window", launch(["-c", BARE], resident_megabytes), unit="MB")
