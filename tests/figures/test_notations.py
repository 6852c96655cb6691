"""No symbol of `geometry` is left in another notation, and the formulas still say the same."""

import re
from dataclasses import replace
from importlib import resources

import numpy as np
import pytest

from hatspace.drawing.marks import Label
from hatspace.drawing.notation import GEOMETRY, NOTATIONS
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.latex import outlines_of
from hatspace.drawing.text.markup import split_formulas, unstyled
from hatspace.figures.algebra.latex_export import latex_of
from hatspace.figures.algebra.topics import TOPICS, page_of
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import refit_views, showing
from hatspace.figures.settings import Choice
from hatspace.figures.shared.variables import COLUMN_NAMES
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.scene import Line, Scene
from hatspace.lesson.table import Column, Table
from hatspace.storage.lesson_files import built_in_lessons, open_lesson
from support.metrics import measure
from support.pictures import FULL, HALF, draw, label_faults, marks, scene_of, text
from support.random_scenes import random_moment
from support.reference import DEGENERATE, SET_A, SET_B

STATISTICS, LEARNING = NOTATIONS["statistics"], NOTATIONS["learning"]
each_other_notation = pytest.mark.parametrize("notation", [STATISTICS, LEARNING], ids=lambda each: each.name)
_SEEDS = {"data": 120, "column-space": 60, "parameters": 60, "hat-matrix": 30, "classes": 3}
_ALONE = r"(?<![^\W\d_])(?<![\\'’])(?<![Pp]ress )(?<!Ctrl\+)(?<!Shift\+)(?<!mathbb\{{)(?:{})(?![^\W\d_]|[-…])"
_OF_GEOMETRY = {
    # In statistics h is an entry of the hat matrix, and so has indices. H0 is the null hypothesis.
    "statistics": _ALONE.format(r"[mCEN]|h(?![_ᵢi\d])|Hh|H(?:ii|ᵢᵢ|_|[1-9])|RSS"),
    "learning": _ALONE.format("[mCEh]|Hh|SSE") + r"|β|\\beta",
}


def left_over(texts, notation):
    pattern = rf"{_OF_GEOMETRY[notation.name]}|μ|\\mu|\[\[[a-z_]+\]\]"
    return [each for each in texts if re.search(pattern, each)]


def written(picture):
    return [*text(picture).split("\n"), picture.description]


@each_other_notation
@pytest.mark.parametrize("figure", [name for name in FIGURES if name != "algebra"])
def test_no_picture_has_a_symbol_of_geometry(figure, notation):
    moments = [random_moment(figure, seed) for seed in range(_SEEDS.get(figure, 8))]
    if figure_named(figure).uses_points(moments[0][0]):
        moments += [(scene_of(each, figure), DrawContext(*HALF, measure)) for each in DEGENERATE.values()]
    for scene, context in moments:
        picture = figure_named(figure).draw(scene, replace(context, notation=notation))
        assert not left_over(written(picture), notation)


@each_other_notation
@pytest.mark.parametrize("topic", TOPICS)
def test_no_derivation_has_one(topic, notation):
    scenes = [scene_of(points, "algebra") for points in (SET_A, *DEGENERATE.values())]
    scenes += [scenes[0].with_model(**each) for each in ({"degree": 2}, {"ridge": 1.0}, {"intercept": False})]
    for scene in scenes:
        scene = scene.with_options("algebra", topic=topic).with_experiment(trials=10)
        source, picture = latex_of(scene, None, notation), draw(scene, "algebra", FULL, notation=notation)
        assert source.isascii() and not left_over([*source.split("\n"), picture.description], notation)


@each_other_notation
def test_no_setting_has_one(notation):
    texts = [part for each in FIGURES.values() for part in (each.title, each.summary)]
    for figure in map(figure_named, FIGURES):
        texts += [each.title for each in figure.animations]
        for setting in figure.settings:
            texts += (
                setting.title,
                setting.tip,
                *(setting.choices.values() if isinstance(setting, Choice) else ()),
            )
    assert not left_over(map(notation.plain, texts), notation)


@each_other_notation
def test_no_built_in_lesson_has_one(notation):
    examples = (resources.files("hatspace.resources") / "examples").iterdir()
    for lesson in map(open_lesson, (*built_in_lessons().values(), *examples)):
        texts = [text for step in lesson.steps for text in (step.title, step.caption, step.notes)]
        texts += [click.caption or "" for step in lesson.steps for click in step.clicks]
        texts = [lesson.title, lesson.summary, *map(notation.words, texts)]
        assert not left_over(texts, notation)
        assert all(outlines_of(formula) for each in texts for formula in split_formulas(each)[1::2])


def test_the_sweep_notices_each_symbol_of_geometry():
    for name in ("slope", "intercept", "mean_x", "projection", "cost", "leverage", "count"):
        assert left_over([GEOMETRY.plain(f"the [[{name}]] = 2")], STATISTICS), name


@pytest.mark.parametrize("topic", TOPICS)
def test_an_expectation_is_never_a_plain_e(topic):
    assert not re.search(
        r"(?<!mathbb\{)E\}?\[", latex_of(scene_of(SET_A, "algebra").with_options("algebra", topic=topic))
    )


def numbers(scene, topic, notation):
    page = page_of(scene.with_options("algebra", topic=topic), DrawContext(*FULL, measure, notation=notation))
    return [[each.value for each in line.formula.numbers] for line in page.lines]


@each_other_notation
@pytest.mark.parametrize("degree", [1, 2])
def test_the_matrices_have_the_column_of_ones_first(degree, notation):
    x, y = map(np.array, SET_A)
    design = np.vander(x, degree + 1, increasing=True)
    lines = numbers(scene_of(SET_A, "algebra").with_model(degree=degree), "matrices", notation)
    assert lines[0][: degree * len(x)] == pytest.approx(design[:, 1:].ravel())
    assert lines[1] == pytest.approx((design.T @ design).ravel())
    assert lines[2] == pytest.approx([*np.linalg.inv(design.T @ design).ravel(), *design.T @ y])
    assert lines[-1] == pytest.approx(np.linalg.lstsq(design, y)[0])


def test_two_points_are_solved_for_the_intercept_first():
    source = latex_of(scene_of(SET_B, "algebra").with_options("algebra", topic="pair"), None, STATISTICS)
    source = re.sub(r"\\(begin|end)\{bmatrix\}|[ {}]", "", source)
    assert r"b_0+b_1x_1=y_1" in source and r"1&x_1\\1&x_3b_0\\b_1=y_1\\y_3" in source
    assert r"b_0\\b_1=\frac1x_3-x_1x_3&-x_1\\-1&1y_1\\y_3=6\\-3" in source


@pytest.mark.parametrize(
    ("notation", "names"), [(STATISTICS, ["SST", "SSR", "SSE"]), (LEARNING, ["TSS", "ESS", "RSS"])]
)
def test_the_centred_squares_have_their_names(notation, names):
    scene = refit_views(scene_of(SET_B, "column-space").with_options("column-space", centred=True))
    lines = text(draw(scene, "column-space", notation=notation)).split("\n")
    assert [lines[lines.index(name) + 1] for name in names] == ["24", "18", "6"]


@pytest.mark.parametrize(
    ("options", "model", "equation"),
    [({}, {}, "ŷ = 5 − 3x"), ({"origin": True}, {}, "ŷ′ = 0 − 3x′"), ({}, {"degree": 2}, "ŷ = 6 − 9x + 3x2")],
)
def test_terms_run_from_the_intercept_up(options, model, equation):
    scene = scene_of(SET_B, "data").with_options("data", **options).with_model(**model)
    assert equation in text(draw(scene, "data", notation=STATISTICS)).split("\n")


def with_names(x_name, y_name, x=SET_B[0]):
    return COLUMN_NAMES.set(showing(Scene(from_points(x, SET_B[1], x_name, y_name)), ["data"]), True)


@pytest.mark.parametrize(
    ("scene", "equation"),
    [
        (with_names("education", "prestige"), "fitted prestige = 5 − 3·education"),
        (
            with_names("education", "prestige").with_model(degree=2),
            "fitted prestige = 6 − 9·education + 3·education2",
        ),
        (with_names("age", "mass").with_model(guess=Line(2, 1), guess_shown=1.0), "y = 1 + 2·age"),
        (with_names("dose (mg)", "y"), "ŷ = 5 − 3·(dose (mg))"),
        (with_names("year", "level", [2010, 2011, 2012]), "fitted level = 5 − 3·(year − 2010)"),
        (with_names("*a* $b$", "[[cost]]"), "fitted [[cost]] = 5 − 3·(*a* $b$)"),
    ],
)
def test_an_equation_in_the_columns_names(scene, equation):
    assert equation in text(draw(scene, "data", notation=STATISTICS)).split("\n")


def test_a_plane_in_the_columns_names():
    a, b = np.array([0.0, 1, 0, 2]), np.array([0.0, 0, 1, 3])
    table = Table((Column("girth", a), Column("height", b), Column("volume", 1 + 2 * a - 3 * b)))
    scene = COLUMN_NAMES.set(Scene(Data(table, (0, 1), 2)), True)
    assert "volume = 1 + 2·girth − 3·height" in text(draw(scene, "data"))


@pytest.mark.parametrize(("degree", "guess"), [(1, 0.0), (1, 1.0), (3, 0.0)])
def test_long_names_fit_in_legible_type(degree, guess):
    data = from_points(*SET_A, "Years of full-time education " * 9, "Median household income " * 9)
    scene = Scene(data).with_model(degree=degree, guess=Line(1, 1), guess_shown=guess)
    picture = draw(COLUMN_NAMES.set(scene, True), "data")
    equations = [
        each for each in marks(picture, Label) if re.match("(fitted Median h.*…|ŷ|y) = ", unstyled(each.text))
    ]
    assert len(equations) == 1 + guess and not label_faults(picture)
    usual = draw(scene, "data")
    assert min(each.size for each in equations) >= min(28, *(each.size for each in marks(usual, Label)))
    assert ("(Years of full" in equations[0].text) == (degree == 1 and not guess)
