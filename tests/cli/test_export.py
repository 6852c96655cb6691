import os
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest

from hatspace.cli import main
from hatspace.figures.scenes import showing
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.output.request import FORMATS
from hatspace.storage.lesson_files import save_lesson
from support.lessons import sample_lesson
from support.readers import rgba

HATSPACE = [sys.executable, "-m", "hatspace", "export"]


@pytest.fixture(autouse=True)
def _sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_lesson(sample_lesson(), Path("l.hatspace"))
    Path("t.csv").write_text("σ,b,c\n0,6,1\n5,0,NA\n2,0,4\n7,1,1\n", "utf-8")
    Path("folder.png").mkdir()


def made():
    return sorted({path.name for path in Path().iterdir()} - {"l.hatspace", "t.csv", "folder.png"})


def test_it_needs_no_display_and_says_which_columns_it_chose():
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment |= {"QT_QPA_PLATFORM": "xcb", "QT_QPA_PLATFORMTHEME": "gtk3", "LC_ALL": "C"}
    environment["PYTHONIOENCODING"] = "ascii"
    done = subprocess.run(
        [*HATSPACE, "t.csv", "--y", "c", "-o", "a.png"], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"y: c; x: \\u03c3; 3 points; 1 left out")
    assert rgba("a.png").shape == (1080, 1920, 4)


def test_a_lesson_gives_every_step_or_the_one_asked_for():
    assert main(["export", "l.hatspace", "-o", "a.png", "--size", "320x240"]) == 0
    assert main(["export", "l.hatspace", "-o", "b.png", "--size", "320x240", "--step", "3"]) == 0
    assert made() == [*(f"a-0{k}.png" for k in range(1, 6)), "b.png"]
    assert rgba("b.png").shape == (240, 320, 4) and np.array_equal(rgba("b.png"), rgba("a-03.png"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required"),
        ("-o a.bmp", "cannot tell a format"),
        ("-o missing/a.png", "folder does not exist"),
        ("-o t.csv/a.png", "cannot write"),
        ("-o folder.png", "it is a folder"),
        (f"-o {'a' * 300}.png", "cannot write"),
        ("-o a.png --size 9000x100", "8K"),
        ("-o a.mp4 --size 7680x4320", "stops at 4K"),
        ("-o a.gif --size 3840x2162", "stops at 4K"),
        ("-o a.pptx --embed-video --size 3842x2160", "stops at 4K"),
        ("-o a.pptx --animation projection --size 2160x3842", "stops at 4K"),
        ("-o a.png --size 0x0", "too small"),
        ("-o a.png --size big", "not a size"),
        ("-o a.png --text-size nan", "text size"),
        ("-o a.png --figure pie", "no figure called 'pie'"),
        ("-o a.png --x a", "need a table"),
        ("-o a.png --animation guess", "cannot play"),
        ("-o a.mp4 --animation dance", "choose from projection"),
        ("-o a.gif --transparent", "transparent"),
        ("-o a.pdf --embed-video", "only a .pptx"),
        ("-o a.pdf --notes", "only a .pptx"),
        ("-o a.pptx --half-slide", "whole slides"),
        ("l.hatspace -o a.png --step 0", "from 1 to 5"),
        ("l.hatspace -o a.png --step 6", "from 1 to 5"),
        ("gone.hatspace -o a.png", "cannot open gone.hatspace"),
        ("nonsense -o a.png", "no file or lesson"),
        ("t.csv -o a.png --y z", "no column"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_line_and_no_file(capsys, arguments, cause):
    assert main(["export", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not made()


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.pptx"])
def test_a_write_that_fails_midway_leaves_the_older_file(name):
    Path(name).write_text("older")
    limited = ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *HATSPACE, "-o", name, "--size", "320x180"]
    # Under the limit, Python would leave cut-off bytecode behind.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(limited, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (2, f"hatspace: cannot write {name}: file too large\n")
    assert made() == [name] and Path(name).read_text() == "older"


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize(
    "arguments",
    [
        "t.svg -o t.svg",
        "t.svg -o folder.png/../t.svg",
        "t.svg -o missing/../t.svg",
        "t.svg -o here/t.svg",
        "t.csv -o soft.pdf",
        "soft.pdf -o hard.pdf",
        "l.hatspace -o page.png",
    ],
)
def test_the_source_is_never_replaced(capsys, arguments):
    Path("t.svg").write_bytes(Path("t.csv").read_bytes())
    Path("here").symlink_to(".")
    Path("soft.pdf").symlink_to("t.csv")
    Path("hard.pdf").hardlink_to("t.csv")
    Path("page-04.png").symlink_to("l.hatspace")
    before = {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}
    assert main(["export", *arguments.split()]) == 2
    assert "the file that was read" in capsys.readouterr().err
    assert {path: path.is_file() and path.read_bytes() for path in Path().iterdir()} == before


def test_it_says_what_it_removed_and_what_it_kept(capsys):
    assert main(["export", "pairs", "-o", "a.svg", "--size", "160x90"]) == 0
    Path("a-2024.svg").write_text("mine")
    assert main(["export", "l.hatspace", "-o", "a.svg", "--size", "160x90"]) == 0
    removed, kept = capsys.readouterr().out.splitlines()[-2:]
    assert removed == "removed 6 files from a-06.svg to a-11.svg, left by an earlier export"
    assert kept.startswith("kept a-2024.svg:")


def unpacked(path):
    """A file's bytes, with those of its packed parts and with wide letters made narrow."""
    parts = [path.read_bytes()]
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            parts += map(archive.read, archive.namelist())
    streams = re.findall(rb"FlateDecode[^>]*>>\s*stream\r?\n(.*?)endstream", parts[0], re.DOTALL)
    return b"".join(parts + list(map(zlib.decompress, streams))).replace(b"\0", b"")


@pytest.mark.parametrize("suffix", FORMATS)
def test_no_file_holds_notes_unused_cells_or_paths(tmp_path, suffix):
    Path("t.csv").write_text("a,b,diagnosis\n0,6,asthma\n1,0,asthma\n2,1,gout\n")
    out = ["--size", "160x90", "-o", str(path := tmp_path / f"a{suffix}")]
    for source in ([tmp_path / "l.hatspace", "--step", "1"], [tmp_path / "t.csv", "--x", "a", "--y", "b"]):
        assert main(["export", *map(str, source), *out]) == 0
        private = "Secret", "diagnosis", "asthma", "t.csv", "l.hatspace", ".hatspace-", tmp_path.name
        assert [word for word in private if word.encode() in unpacked(path)] == []


def test_a_deck_has_the_notes_when_asked():
    assert main(["export", "l.hatspace", "--step", "1", "--size", "160x90", "-o", "a.pptx", "--notes"]) == 0
    assert b"Secret: ask first." in unpacked(Path("a.pptx"))


@pytest.mark.parametrize(
    ("own", "option", "cost"),
    [("", [], "E"), ("statistics", [], "SSE"), ("statistics", ["--notation", "learning"], "RSS")],
)
def test_the_notation_is_the_one_asked_for_or_else_the_lessons(own, option, cost):
    step = Step(showing(opening_scene(), ["parameters"]), "Least [[cost]]", "[[cost]] is 11", "Say [[cost]].")
    save_lesson(Lesson((step,), notation=own), Path("n.hatspace"))
    assert main(["export", "n.hatspace", "-o", "n.pptx", "--notes", *option]) == 0
    with zipfile.ZipFile("n.pptx") as deck:
        written = "".join(deck.read(name).decode() for name in deck.namelist() if name.endswith("lide1.xml"))
    for text in (f"Least {cost}<", f">{cost} is 11", f"Say {cost}.", f"contours of {cost}."):
        assert text in written
    assert "[[" not in written
