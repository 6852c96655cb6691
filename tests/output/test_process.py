import os
import subprocess
import sys

import pytest

import hatspace
from hatspace.lesson.scene import opening_scene
from hatspace.output.process import export_apart
from hatspace.output.request import Exhibit, Options, Request

SCRIPT = """
import sys, hatspace, pandas
cars = pandas.DataFrame({"speed": [0, 1, 2], "dist": [6, 0, 0]})
print(hatspace.export(cars.speed, cars.dist, "a.svg", title="Cars", figures="data", size=(640, 480)))
assert not any(name.startswith("PySide6") for name in sys.modules)
"""


def test_a_script_exports_with_no_display_and_no_qt_of_its_own(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"a.svg", b"")
    assert "dist against speed, with a fitted line of slope −3" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_script_gets_the_cause_of_a_refusal(tmp_path):
    with pytest.raises(hatspace.InputError, match="no figure called 'pie'"):
        hatspace.export([0, 1], [0, 1], tmp_path / "a.png", figures=["pie"])
    with pytest.raises(hatspace.InputError, match="degree"):
        hatspace.export([0, 1], [0, 1], tmp_path / "a.png", degree=-1)
    assert not list(tmp_path.iterdir())


def test_a_cancel_stops_the_process_and_leaves_no_file(tmp_path, capfd):
    def progress(fraction):
        assert list(tmp_path.iterdir())
        if fraction > 0.05:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export_apart(
            Request((Exhibit(opening_scene()),), tmp_path / "a.mp4", Options(size=(320, 180))), progress
        )
    assert not list(tmp_path.iterdir()) and not capfd.readouterr().err
