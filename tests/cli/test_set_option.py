"""`--set` on the command line, and `set` in Python."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import hatspace
from hatspace.cli import main
from hatspace.figures.assignments import options_of
from hatspace.figures.registry import FIGURES
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import save_lesson
from hatspace.ui import launch
from support.readers import rgba
from support.reference import SET_A

SMALL = "--size", "320x240"
STEPS = Step(opening_scene(), "One"), Step(opening_scene().with_model(fit_shown=0.0), "Two")


@pytest.fixture(autouse=True)
def _lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_lesson(Lesson(STEPS), Path("l.hatspace"))


def test_every_step_comes_out_as_if_it_had_been_saved_so():
    steps = (replace(step, scene=step.scene.with_options("data", pairs=False)) for step in STEPS)
    save_lesson(Lesson(tuple(steps)), Path("bare.hatspace"))
    assert main(["export", "l.hatspace", "-o", "plain.png", *SMALL]) == 0
    assert main(["export", "l.hatspace", "-o", "set.png", *SMALL, "--set", "data.pairs=false"]) == 0
    assert main(["export", "bare.hatspace", "-o", "saved.png", *SMALL]) == 0
    for page in ("01", "02"):
        assert np.array_equal(rgba(f"set-{page}.png"), rgba(f"saved-{page}.png"))
        assert not np.array_equal(rgba(f"set-{page}.png"), rgba(f"plain-{page}.png"))


def test_it_holds_through_every_click():
    first = opening_scene().with_options("data", pairs=False)
    clicks = Click(first.with_options("data", pairs=True)), Click(first.with_options("data", squares=True))
    save_lesson(Lesson((Step(first, clicks=clicks),)), Path("c.hatspace"))
    assert main(["export", "c.hatspace", "--clicks", "-o", "c.png", *SMALL, "--set", "data.pairs=no"]) == 0
    arrival, pairs, squares = map(rgba, sorted(Path().glob("c-*.png")))
    assert np.array_equal(arrival, pairs) and not np.array_equal(pairs, squares)


def test_a_mistake_is_one_line_and_writes_nothing(capsys):
    assert main(["export", "l.hatspace", "-o", "a.pdf", "--set", "data.degree=99"]) == 2
    assert capsys.readouterr().err == "hatspace: data.degree must be a whole number from 0 to 15, not '99'\n"
    assert not Path("a.pdf").exists()


def test_it_says_when_no_page_shows_the_figure(capsys):
    arguments = ["export", "-o", "a.png", *SMALL, "--set", "residuals.against=fitted"]
    assert main(arguments) == 0 and "no page shows 'residuals'" in capsys.readouterr().out
    assert main([*arguments, "--figure", "residuals"]) == 0 and "no page" not in capsys.readouterr().out


@pytest.mark.parametrize("command", [["export"], []])
def test_help_lists_every_option(command, capsys):
    with pytest.raises(SystemExit):
        main([*command, "--help"])
    words = set(capsys.readouterr().out.replace(",", " ").split())
    assert words >= {f"{figure}.{option}" for figure in FIGURES for option in options_of(figure)}


def test_without_help_no_other_figure_is_imported():
    script = "import sys; from hatspace.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "export", "-o", "a.png", *SMALL, "--set", "data.pairs=no"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "hatspace.figures.data.figure" in modules and "hatspace.figures.classes.figure" not in modules


def test_the_window_opens_a_changed_lesson_apart_from_its_file(open_window, monkeypatch):
    windows, before = [], Path("l.hatspace").read_bytes()

    def open_and_return(scene, support, prepare):
        windows.append(open_window(scene, support.opengl).window)
        monkeypatch.setattr(windows[0], "open_lesson", lambda *opened: windows.append(opened))
        prepare(windows[0])

    monkeypatch.setattr(launch, "run_window", open_and_return)
    assert main(["l.hatspace", "--no-gl", "--set", "data.degree=2"]) == 0
    lesson, file = windows[1]
    assert [step.scene.model.degree for step in lesson.steps] == [2, 2]
    assert file is None and Path("l.hatspace").read_bytes() == before


def test_python_takes_a_dict_or_the_same_texts():
    def picture(**keywords):
        return rgba(hatspace.export(*SET_A, "a.png", size=(320, 240), figures="data", **keywords))

    typed = picture(set=["data.pairs=off", "data.ridge=2"])
    assert np.array_equal(picture(set={"data.pairs": np.False_, "data.ridge": np.float64(2)}), typed)
    assert not np.array_equal(picture(), typed)


def test_show_takes_it_too(monkeypatch):
    scenes = []
    monkeypatch.setattr(launch, "run_window", lambda scene, *_: scenes.append(scene))
    hatspace.show(*SET_A, figures="trials", set={"trials.noise": 0.5})
    assert scenes[0].experiment.noise == 0.5


@pytest.mark.parametrize("wrong", [3, {"data.pairs": None}, {"data": {"pairs": False}}, {"trials.n": True}])
def test_python_refuses_a_mistake(wrong):
    with pytest.raises(hatspace.InputError):
        hatspace.export(*SET_A, "a.png", set=wrong)
