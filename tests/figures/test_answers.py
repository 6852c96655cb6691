"""Answers that are held back: each has a switch, none leaks, and revealing one moves no other."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.drawing.marks import Curves, Image, Label, Points, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import BLANK, unstyled
from hatspace.figures.algebra.latex_export import latex_of
from hatspace.figures.algebra.topics import TOPICS
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import ALL_ANSWERS, settings_of, showing
from hatspace.figures.settings import Answer
from hatspace.figures.shared.answers import COEFFICIENTS, COST
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.resampling import TRUTH
from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from support.metrics import measure
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, text
from support.worked_examples import scene_from

X, Y = [-4, -3, -1, 2, 3, 4, 6], [1.3, -1.1, 0.2, 4.7, 1.9, 4.1, 5.3]
LINE = Scene(from_points(X, Y)).with_experiment(trials=20)
ONE, TWO = replace(LINE, selection=(3,)), replace(LINE, selection=(0, 3))
PLANE = scene_from(X, np.square(X), Y)
ANSWERS = {
    each.store: each for name in FIGURES for each in figure_named(name).settings if isinstance(each, Answer)
}
CASES = {
    "line": ("data", LINE),
    "cubic": ("data", LINE.with_model(degree=3)),
    "origin": ("data", LINE.with_options("data", origin=True)),
    "guess": ("data", GUESS.set(LINE, True)),
    "pair": ("data", TWO),
    "leverage": ("data", ONE.with_options("data", leverage=True)),
    "mean leverage": ("data", LINE.with_options("data", leverage=True)),
    "ghost": ("data", ONE.with_options("data", ghost=True)),
    "robust": ("data", LINE.with_options("data", **{"theil-sen": True, "least-absolute": True})),
    "principal": ("data", LINE.with_options("data", principal=True)),
    "truth": ("data", TRUTH.set(LINE, True)),
    "learner": ("data", LINE.with_model(features="learner")),
    "plane": ("data", PLANE),
    "bumps": ("data", LINE.with_model(features="rbf").with_options("data", bumps=True)),
    "descent": ("parameters", GUESS.set(LINE, True).with_options("parameters", descent=True)),
    "intervals": ("data", LINE.with_options("data", intervals=True)),
    "groups": ("data", Scene(data_from(X, Y, group=list("aababba")))),
    "levels": ("data", Scene(data_from(list("aababba"), Y))),
    "logs": ("data", Scene(data_from(X, np.exp(Y), log="y")).with_options("data", original=True)),
    "three predictors": ("data", scene_from(X, np.square(X), np.sin(X), Y)),
    "triangle": ("column-space", LINE.with_options("column-space", angle=True, centred=True)),
    "parts": ("column-space", PLANE),
    "guess vector": ("column-space", GUESS.set(LINE, True)),
    "upright": ("column-space", Scene(from_points([1, 2, 4], [1.5, 4.2, 3.7]))),
    "bowl": ("parameters", GUESS.set(LINE, True)),
    "eigenvectors": ("parameters", LINE.with_options("parameters", eigenvectors=True)),
    "refits": ("parameters", TRUTH.set(LINE, True)),
    "H": ("hat-matrix", ONE),
    "large H": ("hat-matrix", replace(scene_from(np.arange(40.0), np.sin(np.arange(40))), selection=(3,))),
    "residuals": ("residuals", ONE),
    "t test": ("test", ONE),
    "F test": ("test", PLANE.with_options("test", tested="intercept," + PLANE.data.x_names[0])),
    "cone": ("column-space", LINE.with_options("column-space", cone="always")),
    "diagnostics": ("diagnostics", ONE),
    "influence": ("diagnostics", ONE.with_options("diagnostics", plot="leverage")),
    "added variable": ("added-variable", replace(PLANE, selection=(3,))),
    **{name: (name, LINE) for name in ("trials", "decomposition", "tradeoff", "dimension", "estimator")},
    "validation": ("validation", ONE.with_options("validation", **{"one-se": True})),
    "PRESS": ("validation", LINE.with_options("validation", **{"leave-one-out": True})),
    "side by side": ("trials", LINE.with_options("trials", compare="range")),
    "selection": ("dimension", LINE.with_options("dimension", drop=True)),
    "classes": ("classes", LINE.with_options("classes", bayes=True, each=25)),
    **{f"algebra: {topic}": ("algebra", LINE.with_options("algebra", topic=topic)) for topic in TOPICS},
}
GIVEN = r"corr\(.*|ESL [\d.]+|(?m:^y = .*)|0\.9980"
"""Numbers that are part of the question. The last is f(x₀)."""
cases = pytest.mark.parametrize(("figure", "scene"), CASES.values(), ids=CASES)


def seen(picture):
    """All that can be seen or read of a picture."""
    shapes = [(type(mark), mark.role) for mark in marks(picture) if hasattr(mark, "role")]
    return text(picture), picture.description, shapes


def numbers(words):
    """The numbers that have three digits or more, as results have."""
    return {each for each in re.findall(r"\d*\.\d+", words) if len(each.replace(".", "").strip("0")) > 2}


def all_held(scene, *figures):
    return ALL_ANSWERS.set(showing(scene, figures), False)


@cases
def test_whatever_can_be_held_back_has_a_switch_on_show(figure, scene):
    scene = showing(scene, [figure])
    offered = {each.store for each in settings_of(scene) if isinstance(each, Answer) and each.applies(scene)}
    shown = seen(draw(scene, figure, FULL))
    acting = {store for store in ANSWERS if seen(draw(store.set(scene, False), figure, FULL)) != shown}
    assert acting and acting <= offered


@pytest.mark.parametrize("figure", sorted({figure for figure, _ in CASES.values()}))
def test_every_switch_does_something(figure):
    def beside_h(scene):
        scene = showing(scene, [figure, "hat-matrix"])
        return seen(figure_named(figure).draw(scene, DrawContext(*FULL, measure)))

    idle = [each for each in figure_named(figure).settings if isinstance(each, Answer)]
    for scene in (scene for name, scene in CASES.values() if name == figure):
        shown = beside_h(scene)
        idle = [each for each in idle if beside_h(each.set(scene, False)) == shown]
    assert not idle


@cases
def test_no_result_is_left_in_a_label_or_the_description(figure, scene):
    held = draw(all_held(scene, figure), figure, FULL)
    assert "?" in text(held)
    assert not numbers(re.sub(GIVEN, "", f"{text(held)} {held.description}"))


@cases
def test_each_answer_appears_in_the_place_of_its_blank(figure, scene):
    for size in (HALF, QUARTER):
        held = draw(all_held(scene, figure), figure, size)
        assert label_faults(held, size) == []
        if scene.panel("data").options.get("ghost"):
            continue  # Labels make way for a line that appears.
        after = [box(label) for label in marks(draw(scene, figure, size), Label)]
        for label in marks(held, Label):
            # The mark on a bar or a heat map stands for no label.
            if "?" in unstyled(label.text) and label.text != BLANK:
                room = box(label).inset(-3)
                assert any(room.contains(each[:2]) and room.contains(each[2:]) for each in after), label


def test_an_equation_has_a_blank_for_each_term_whatever_its_sign_or_size():
    for y in ([0, -1, -2], [3, 3, 3], [-5, -3, -1]):
        scene = COEFFICIENTS.set(Scene(from_points([0, 1, 2], y)), False)
        assert "ŷ = ?x + ?" in text(draw(scene, "data"))


def test_a_perfect_fit_is_not_announced_while_its_error_is_held_back():
    scene = Scene(from_points([0, 1, 2], [1, 3, 5]))
    for figure, words in (("data", "perfect"), ("residuals", "perfect"), ("column-space", "e = 0")):
        assert words in text(draw(scene, figure))
        assert words not in text(draw(COST.set(scene, False), figure))


def test_neighbours_share_one_switch():
    scene = showing(LINE, ["data", "column-space", "parameters", "algebra"])
    titles = [each.title for each in settings_of(scene) if isinstance(each, Answer)]
    assert len(titles) == len(set(titles))
    error = f"{np.polyfit(X, Y, 1, full=True)[1][0]:.4g}"
    for figure in scene.shown:
        assert error in text(draw(scene, figure))
        assert error not in text(draw(COST.set(scene, False), figure))


def test_the_bottom_of_the_bowl_is_held_back_with_the_coefficients():
    assert marks(draw(LINE, "parameters"), Points, "fit")
    picture = draw(COEFFICIENTS.set(LINE, False), "parameters")
    assert not marks(picture, Points, "fit") and "fit" not in text(picture).splitlines()


def test_the_best_setting_waits_for_the_curve_that_it_lies_on():
    def tradeoff(**options):
        return draw(LINE.with_options("trials", **options), "tradeoff")

    assert "best: degree" in text(tradeoff()) and "least at degree" in tradeoff().description
    held = tradeoff(**{"test-error": False})
    assert "best" not in text(held) and held.description.endswith("least at ?.")
    assert {mark.role for mark in marks(held, Curves | Points | Segments)}.isdisjoint({"error", "ink"})


def test_a_boundary_takes_its_regions_with_it():
    scene = LINE.with_options("classes", each=25, bayes=True)
    shown, held = draw(scene, "classes"), draw(all_held(scene, "classes"), "classes")
    assert marks(shown, Image) and not marks(held, Image)
    for role in ("fit", "guess", "ink"):
        assert marks(shown, Curves, role) and not marks(held, Curves, role)


def test_the_manual_names_every_answer():
    manual = (Path(__file__).parents[2] / "docs/answers.md").read_text("utf-8")
    assert [store.name for store in ANSWERS if f"`{store.name}`" not in manual] == []


def test_copied_latex_has_question_marks():
    latex = latex_of(COEFFICIENTS.set(showing(LINE, ["algebra"]), False))
    assert latex.count("?") == 2 and f"{np.polyfit(X, Y, 1)[0]:.4f}" not in latex
