"""The manual's commands and examples run as they are written, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import hatspace
from hatspace.cli import main
from hatspace.controller.controller import Controller
from hatspace.drawing import picture
from hatspace.lesson.format.file import loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.render.qt.text import measure
from hatspace.storage.lesson_files import save_lesson
from hatspace.tasks.schedulers import InlineScheduler
from hatspace.ui import launch
from support.pictures import HALF, text
from support.reference import SET_A

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CARS = pd.DataFrame({"speed": SET_A[0], "dist": SET_A[1]})


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [body for kind, body in found if re.fullmatch(language, kind)]


COMMANDS = sorted(
    {
        shlex.join(shlex.split(line.removeprefix("$ "), comments=True))
        for page in PAGES
        for block in blocks(page, "|sh|console")
        for line in block.splitlines()
        if line.removeprefix("$ ").startswith("hatspace ") and " [" not in line  # brackets mark a synopsis
    }
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CARS.to_csv("cars.csv", index=False)
    CARS.set_axis(["hours", "score"], axis=1).to_excel("marks.xlsx", sheet_name="Spring", index=False)
    CARS.set_axis(["length", "mass"], axis=1).assign(wild=[0, 1] * 3).to_csv("fish.csv", index=False)
    Path("prices.csv").write_text("area;price\n1,250;3,500\n2,000;-999\n2,750;6,125\n4,000;7,250\n")
    save_lesson(Lesson((Step(opening_scene(), "A step"),)), tmp_path / "week3.hatspace")
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_runs(command, folder, open_window, monkeypatch, capsys):
    windows = []

    def open_and_return(scene, support, prepare):
        windows.append(open_window(scene, support.opengl))
        prepare(windows[0].window)
        windows[0].settle()

    monkeypatch.setattr(launch, "run_window", open_and_return)
    assert main(shlex.split(command)[1:]) == 0
    printed = capsys.readouterr()
    assert not printed.err
    assert printed.out or windows[0].slide.panels


@pytest.mark.parametrize("page", ["command-line-and-python.md", "export.md"])
def test_the_python_examples_run(page, folder, monkeypatch):
    shown = []
    monkeypatch.setattr(hatspace, "show", lambda *arguments: shown.append(arguments))
    before = set(folder.iterdir())
    for block in blocks(ROOT / "docs" / page, "python"):
        exec(block, {"cars": CARS, "x": np.array(SET_A[0]), "y": np.array(SET_A[1])})
    assert set(folder.iterdir()) > before


def test_the_example_of_a_new_figure_draws():
    names = {}
    source, _ = blocks(ROOT / "docs/architecture.md", "python")
    exec(source, names)
    new = names["FIGURE"]
    assert "E = 11" in text(new.draw(new.initial_view(opening_scene()), picture.DrawContext(*HALF, measure)))


def test_the_example_of_a_new_command_runs():
    names, controller = {}, Controller(opening_scene(), measure, InlineScheduler())
    _, source = blocks(ROOT / "docs/architecture.md", "python")
    exec(source, names)
    controller.commands.add(names["commands"](controller.editor))
    controller.run("fit.hide")
    assert controller.editor.scene.model.fit_shown == 0
    controller.run("edit.undo")
    assert controller.editor.scene.model.fit_shown == 1


def test_the_example_of_a_lesson_file_opens():
    (source,) = blocks(ROOT / "docs/lesson-format.md", "json")
    assert loads(source).steps


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
