"""Makes every picture in docs/pictures with the app itself. It needs a screen of 1600×900 or more."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from hatspace.cli import main
from hatspace.lesson.scene import opening_scene
from hatspace.render.probe import Probe
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from hatspace.ui.window import Window

PICTURES = Path(__file__).resolve().parent / "pictures"
EXPORTS = {
    "projection.gif": "--size 1120x630",
    "geometry.png": "--size 1280x720 --figure parameters --figure hat-matrix",
    "test.png": "--size 1280x720 --figure column-space --figure test",
    "diagnostics.png": "resources/examples/trees.hatspace --step 1 --size 1280x720 --no-captions "
    "--figure added-variable --figure diagnostics",
    "lab.png": "--size 1280x720 --figure trials --figure tradeoff",
    "classes.png": "--size 1280x720 --figure classes",
    "algebra.png": "--size 1280x720 --figure data --figure algebra",
}


def photograph_window() -> None:
    window = Window(opening_scene(), Probe(opengl=True).support().opengl)
    window.setGeometry(0, 0, 1600, 900)
    window.show()
    window.open_lesson(open_lesson(built_in_lessons()["lecture"]), None)
    window.controller.run("step.last")
    thumbnails_drawn = QEventLoop()
    QTimer.singleShot(8000, thumbnails_drawn.quit)
    thumbnails_drawn.exec()
    if not window.grab().save(str(PICTURES / "window.png")):
        raise OSError("window.png could not be written")
    window.close()


if __name__ == "__main__":
    application = QApplication([])
    for name, options in EXPORTS.items():
        if status := main(["export", "-o", str(PICTURES / name), *options.split()]):
            raise SystemExit(status)
    with tempfile.TemporaryDirectory() as home:
        os.environ["HATSPACE_HOME"] = home
        photograph_window()
