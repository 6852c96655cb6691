import os
import subprocess
import sys

import pytest
from pptx import Presentation

import hatspace
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output.process import export_in_subprocess
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.tasks import process
from support.lessons import NO_FONT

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
        export_in_subprocess(
            ExportRequest((Slide(opening_scene()),), tmp_path / "a.mp4", ExportOptions(size=(320, 180))),
            progress,
        )
    assert not list(tmp_path.iterdir()) and not capfd.readouterr().err


def test_a_script_can_give_a_deck_notes_and_is_told_of_a_missing_font(tmp_path):
    path = hatspace.export([0, 1], [0, 1], tmp_path / "a.pptx", notes="Ask first", size=(160, 90))
    with pytest.raises(hatspace.InputError, match="no font for"):
        hatspace.export([0, 1], [0, 1], path, caption=NO_FONT)
    assert Presentation(path).slides[0].notes_slide.notes_text_frame.text == "Ask first"


def test_the_draft_of_a_killed_child_is_removed(tmp_path, monkeypatch):
    def start(*arguments):
        children.append(start_child(*arguments))
        return children[0]

    children, start_child = [], process._start_child
    monkeypatch.setattr(process, "_start_child", start)
    with pytest.raises(hatspace.InputError, match="stopped unexpectedly"):
        export_in_subprocess(
            ExportRequest((Slide(opening_scene()),), tmp_path / "a.mp4"), lambda _: children[0].kill()
        )
    assert not list(tmp_path.iterdir())


PARENT = """
import pathlib, sys
from hatspace.lesson.scene import opening_scene
from hatspace.output.process import export_in_subprocess
from hatspace.output.request import ExportRequest
from hatspace.figures.slide import Slide
def hold(fraction):
    print("begun", flush=True)
    sys.stdin.read()
export_in_subprocess(ExportRequest((Slide(opening_scene()),), pathlib.Path(sys.argv[1])), hold)
"""


def test_the_child_of_a_killed_parent_tidies_up_and_ends(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT, tmp_path / "a.mp4"], **pipes) as parent:
        assert parent.stdout.readline().strip() == b"begun" and list(tmp_path.iterdir())
        parent.kill()
        assert parent.stderr.read() == b""  # The child shares this pipe, which so closes only when it ends.
    assert not list(tmp_path.iterdir())
