"""A figure is one folder and one line of the registry, and no other module names it."""

import ast
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import hatspace
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.status import message
from hatspace.figures.base import Animation, Figure
from hatspace.figures.registry import FIGURES, Registration, figure_named
from hatspace.figures.scenes import animations_of, settings_of, showing
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.figures.slide import Slide, compose
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.lessons import playing
from support.metrics import measure
from support.pictures import text

SOURCE = Path(hatspace.__file__).parent
LOUD = Toggle("Loud", "Writes in capitals", Option("greeting", "loud", False))
NEVER_OTHER_WORDS = "column-space", "hat-matrix", "tradeoff", "algebra", "estimator"
WAVE = Animation("wave", "Wave", 1.0)


def greet(scene, context):
    return message(context, "HELLO" if LOUD.get(scene) else "hello")


@pytest.fixture
def scene(monkeypatch):
    """A scene that shows a newly registered figure beside the data."""
    module = SimpleNamespace(FIGURE=Figure(greet, (LOUD,), (WAVE,)))
    monkeypatch.setitem(sys.modules, "hatspace.figures.greeting.figure", module)
    monkeypatch.setitem(FIGURES, "greeting", Registration("Greeting", "greeting.figure", "Says hello"))
    yield showing(opening_scene(), ["data", "greeting"])
    figure_named.cache_clear()


def test_a_new_figure_offers_its_settings_and_animations(scene):
    assert settings_of(scene)[LOUD] == "greeting"
    assert animations_of(scene)["wave"] is WAVE


def test_a_new_figure_is_saved_in_a_lesson(scene, tmp_path):
    save_lesson(Lesson((playing("wave", LOUD.set(scene, True)),)), tmp_path / "new.hatspace")
    (step,) = open_lesson(tmp_path / "new.hatspace").steps
    assert (step.scene.shown, LOUD.get(step.scene), step.clicks[0].animation) == (
        ("data", "greeting"),
        True,
        "wave",
    )


def test_a_new_figure_is_composed_into_a_slide(scene):
    panels = compose(Slide(LOUD.set(scene, True)), DrawContext(1920, 1080, measure)).panels
    assert list(panels) == ["data", "greeting"]
    assert text(panels["greeting"].picture) == "HELLO"


def test_resample_does_not_apply_to_a_new_figure(scene):
    assert not RESAMPLE.applies(scene)
    assert RESAMPLE.applies(showing(scene, ["greeting", "trials"]))


def figures_named_in(path):
    """Strings that are used as a figure's name. Some names are also colours, options or topics."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        used = []
        if isinstance(node, ast.Call):
            if ast.unparse(node.func).endswith(
                ("Option", "panel", "with_view", "with_options", "figure_named")
            ):
                used += node.args[:1]
            used += [each.value for each in node.keywords if each.arg == "shown"]
        elif isinstance(node, ast.Compare) and ".shown" in ast.unparse(node):
            used = [node]
        elif isinstance(node, ast.Constant) and node.value in NEVER_OTHER_WORDS:
            yield node.value
        yield from (each.value for part in used for each in ast.walk(part) if isinstance(each, ast.Constant))


@pytest.mark.parametrize("package", ["figures", "drawing", "controller", "ui", "output"])
def test_only_the_registry_and_its_own_folder_name_a_figure(package):
    found = {
        (str(path.relative_to(SOURCE)), name)
        for path in (SOURCE / package).rglob("*.py")
        if path != SOURCE / "figures" / "registry.py"
        for name in figures_named_in(path)
        if name in FIGURES and SOURCE / "figures" / FIGURES[name].module.split(".")[0] not in path.parents
    }
    assert not found
