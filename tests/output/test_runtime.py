"""The trimmed runtime of a web page has all that the figures need, and gives the desktop's numbers."""

import ast
import io
import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import showing, uses_points
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.output.html import runtime
from hatspace.output.web_payload import payload_of
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.designs import random_model
from support.lessons import text_scene
from support.runtime import call_in_runtime, walk

APP = Path(runtime.__file__).parents[3]
WALK = Path(walk.__file__).read_text(encoding="utf-8")


def own_files():
    with tarfile.open(fileobj=io.BytesIO(runtime.runtime_files()["hatspace.tar.gz"])) as archive:
        return {each.name: archive.extractfile(each).read() for each in archive}


def each_figure(scene, only_of_points=True):
    scenes = (showing(scene.with_experiment(trials=20), [name]) for name in FIGURES)
    return Lesson(tuple(Step(each) for each in scenes if uses_points(each) or not only_of_points))


def many_points(n):
    x, noise = np.random.default_rng(1).normal(size=(2, n))
    # The lines through so many pairs would take most of the test's time.
    return Scene(from_points(x, x + noise)).with_options("data", pairs=False)


def assert_walks_alike(folder, lessons, changes):
    calls = [["walk", json.dumps(payload_of(lesson)), changes] for lesson in lessons]
    for (_, *arguments), result in zip(calls, call_in_runtime(folder, WALK, calls), strict=True):
        there, here = json.loads(result), json.loads(walk.walk(*arguments))
        assert there["errors"] == []
        assert there["said"] == here["said"]
        assert all(len(each) > 1 for each in there["said"])


def test_every_click_of_every_built_in_lesson_says_what_it_says_on_the_desktop(tmp_path):
    assert_walks_alike(tmp_path, map(open_lesson, built_in_lessons().values()), 0)


def test_every_figure_does_so_with_other_settings_and_models(tmp_path):
    words = text_scene("# Title\n\n- **one** &amp; $\\hat\\beta$\n- [two](https://example.org/é) `code`")
    lessons = (
        each_figure(opening_scene(), only_of_points=False),
        each_figure(random_model("separate", 0)),
        Lesson((Step(words, r"Why $\frac{a}{b}$"),)),
    )
    assert_walks_alike(tmp_path, lessons, 2)


def test_every_figure_does_so_with_many_points(tmp_path):
    assert_walks_alike(tmp_path, [each_figure(many_points(6000))], 0)


def test_seeded_samples_are_those_of_the_desktop(tmp_path):
    (there,) = call_in_runtime(tmp_path, WALK, [["samples"]])
    assert json.loads(there) == json.loads(walk.samples())


def test_every_import_of_our_modules_is_there_but_those_that_only_the_desktop_reaches(tmp_path):
    names = set()
    for file in own_files().keys() - {"hatspace/__init__.py"}:
        names.add(file.rpartition(".")[0].replace("/", ".").removesuffix(".__init__"))
        for node in ast.walk(ast.parse((APP / file.removesuffix("c")).read_bytes())):
            if isinstance(node, ast.Import):
                names.update(each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    # numpy imports this in the middle of `unique` and `median`.
    (lacking,) = call_in_runtime(tmp_path, WALK, [["unimportable", json.dumps([*sorted(names), "numpy.ma"])]])
    # `resource` limits child processes, of which a page has none.
    of_the_desktop = {"pydantic_core", "resource", "scipy", "sklearn", "ziafont", "ziamath"}
    assert set(json.loads(lacking).values()) == of_the_desktop


def test_the_runtime_leaves_three_of_fifteen_megabytes_for_the_lesson_and_is_the_same_each_time():
    files = runtime.runtime_files()
    assert sum(map(len, files.values())) * 4 / 3 + len(runtime.licences()) < 12e6
    assert runtime.runtime_files() == files


def test_a_module_that_has_changed_since_the_install_goes_as_its_new_source(tmp_path, monkeypatch):
    shutil.copytree(APP / "hatspace", tmp_path / "hatspace", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(runtime, "PACKAGE", tmp_path / "hatspace")
    (tmp_path / "hatspace/errors.py").write_text("changed = True")
    files = own_files()
    assert files["hatspace/errors.py"] == b"changed = True"
    assert "hatspace/errors.pyc" not in files
    assert any(name.endswith(".pyc") for name in files)


def test_the_licences_are_there_in_full():
    text = " ".join(runtime.licences().split())
    for words in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "NumPy Developers",
        "numpy/linalg/lapack_lite/LICENSE.txt",
        "Emscripten authors",
        "markdown-it-py: LICENSE",
        "mdurl: LICENSE",
        "latex2mathml: Copyright",
        "STIX Fonts Project Authors",
    ):
        assert words in text


def test_without_the_runtime_the_error_names_the_cause_and_the_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "BUILT", tmp_path)
    (tmp_path / "failure.txt").write_text("fetching Pyodide with npm failed")
    with pytest.raises(
        InputError, match=r"\(fetching Pyodide with npm failed\)\. With a network, run .* pip"
    ):
        runtime.runtime_files()
