"""Every printed equation is read back, worked out exactly, and held against the curve that it stands for."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from hatspace.drawing.marks import Curves, Label, Segments
from hatspace.drawing.picture import Target
from hatspace.figures.algebra.topics import page_of
from hatspace.figures.scenes import showing
from hatspace.figures.shared.equations import centre_for
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.data import from_points
from hatspace.lesson.edits import move_point, set_cells, swap_axes
from hatspace.lesson.rescaling import shift_and_scale, standardise, take_log
from hatspace.lesson.scene import Line, Scene
from support.arithmetic import NUMBER, as_typed, numbers_in, typed_lines, work_out
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, text
from support.reference import SET_A
from support.worked_examples import scene_from

SEEDS = range(24)
MOMENTS = {}, {"dragged": Target("point", 0, True)}


def cloud(seed, predictors=1):
    """Columns of any size, of which some lie far from 0. The last is y."""
    random = np.random.default_rng(seed)
    columns = list(random.uniform(0, 1, (predictors, 12)))
    columns.append(sum(random.normal() * each + each**2 for each in columns) + random.normal(0, 0.2, 12))
    sizes = 10 ** random.choice([-9, -3, -1, 0, 0, 1, 2, 7], predictors + 1).astype(float)
    offsets = random.choice([0, 0, -0.5, 3, -20, 180, 1e4, -3e6, 1e8], predictors + 1)
    return [size * (each + offset) for each, size, offset in zip(columns, sizes, offsets, strict=True)]


def printed_at(picture, right_side, x):
    definitions = [line[4:] for line in typed_lines(picture) if line.startswith("u = ")]
    return float(work_out(right_side, x=x, u=work_out(definitions[0], x=x) if definitions else 0))


def right_side(picture, role, start=""):
    (line,) = (each for each in typed_lines(picture, role) if re.match(f"{start} *[yŷ]′? = ", each))
    return re.split(r"   |  \(", line.split(" = ", 1)[1])[0]


def pixels_off(picture, role, x, start="", origin=(0.0, 0.0)):
    """The furthest that the equation lies above or below the widest stroke of its colour."""
    axes, written = picture.navigator, right_side(picture, role, start)
    strokes = marks(picture, Segments, role) + marks(picture, Curves, role)
    stroke = max(strokes, key=lambda mark: mark.width)
    across, down = (stroke.ends if isinstance(stroke, Segments) else stroke.xy)[0].T
    places = axes.to_page(
        x, [origin[1] + printed_at(picture, written, each - origin[0]) for each in x.tolist()]
    )
    if len(across) == 2:
        drawn = down[0] + (places[:, 0] - across[0]) * (down[1] - down[0]) / (across[1] - across[0])
    else:
        drawn = np.interp(places[:, 0], across, down)
    return np.abs(places[:, 1] - drawn).max()


def exact_fit(*columns):
    """The intercept and slopes, from the normal equations in rational arithmetic."""
    *design, y = [[Fraction(1)] * len(columns[0]), *([Fraction(v) for v in each] for each in columns)]
    rows = [[sum(map(Fraction.__mul__, a, b)) for b in (*design, y)] for a in design]
    for k in range(len(rows)):
        pivot = rows[k] = [each / rows[k][k] for each in rows[k]]
        rows = [
            row if row is pivot else [a - row[k] * b for a, b in zip(row, pivot, strict=True)] for row in rows
        ]
    return [row[-1] for row in rows]


def share_off(printed, columns, centres=None):
    """The furthest that printed coefficients miss the exact fit, as a share of the range of y."""
    *xs, y = columns
    exact, centres = exact_fit(*columns), centres or [0] * len(xs)
    misses = (
        printed[0]
        - exact[0]
        + sum(
            p * (Fraction(v) - c) - e * Fraction(v)
            for p, e, v, c in zip(printed[1:], exact[1:], row, centres, strict=True)
        )
        for row in zip(*xs, strict=True)
    )
    return float(max(map(abs, misses))) / np.ptp(y)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fit_is_printed_to_within_a_pixel(seed):
    x, y = cloud(seed)
    models = [{"degree": degree} for degree in range(4)]
    models += (
        {"ridge": 2.0},
        {"ridge": 0.5, "degree": 3},
        {"intercept": False},
        {"intercept": False, "degree": 2},
    )
    for model in models:
        scene = showing(Scene(from_points(x, y)).with_model(**model), ["data"])
        for moment in MOMENTS:
            picture = draw(scene, "data", (HALF, FULL, QUARTER)[seed % 3], **moment)
            if picture.navigator.rect.holds(picture.navigator.to_page(x, fitted(scene))).all():
                assert pixels_off(picture, "fit", x) < 1, (model, text(picture))


def fitted(scene):
    return fit_of(scene).fitted


@pytest.mark.parametrize("seed", SEEDS)
def test_every_other_line_is_printed_to_within_a_pixel(seed):
    x, y = cloud(seed)
    slope = 0.1234567 * np.ptp(y) / np.ptp(x)
    line = Line(slope, y.mean() - slope * x.mean())
    plain = Scene(from_points(x, y), selection=(int(x.argmin()), int(x.argmax())))
    plain = plain.with_options("data", mean=False)
    cases = (
        (plain.with_model(guess=line, guess_shown=1.0), "guess", ""),
        (plain.with_model(truth=line), "ink", "Truth:"),
        (plain.with_options("data", **{"theil-sen": True}), "slate", "Theil-Sen:"),
        (plain.with_options("data", **{"least-absolute": True}), "accent", "Least absolute:"),
        (plain, "data", "This pair:"),
    )
    for moment in MOMENTS:
        for scene, role, start in cases:
            assert pixels_off(draw(scene, "data", FULL, **moment), role, x, start) < 1, role
        for shift in (0.4, 1.0):
            picture = draw(cases[0][0].with_options("data", origin=shift), "data", **moment)
            assert pixels_off(picture, "guess", x, origin=(shift * x.mean(), shift * y.mean())) < 1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_coefficients_of_a_plane_give_it_to_within_a_pixel(seed):
    columns = cloud(seed, 2 + seed % 3)
    for moment in MOMENTS:
        picture = draw(scene_from(*columns), "data", **moment)
        shown = typed_lines(picture, "fit")
        printed = numbers_in(shown[0]) or [Fraction(each) for each in shown if re.fullmatch(NUMBER, each)]
        places = "".join(each for each in typed_lines(picture) if each.startswith("intercept at"))
        centres = [0] * (len(columns) - 1)
        for letter, index, value in re.findall(rf"([xc])(\d) = ({NUMBER})", places):
            centres[int(index) - (letter == "x")] = Fraction(value)
        assert len(printed) == len(columns)
        assert share_off(printed, columns, centres) < 1 / 800


@pytest.mark.parametrize("seed", SEEDS)
def test_m_and_c_give_the_line_in_the_algebra_and_over_the_bowl(seed):
    columns = cloud(seed)
    scene = Scene(from_points(*columns))
    for fixed_width, moment in enumerate(MOMENTS):
        for topic, places in (("calculus", (-2, -3)), ("jacobi", (-1, -2)), ("matrices", (-1, -2))):
            lines = page_of(scene.with_options("algebra", topic=topic)).lines
            shown = [as_typed(each.text(fixed_width)) for line in lines for each in line.formula.numbers]
            assert share_off([Fraction(shown[k]) for k in places], columns) < 1 / 900, topic
        for near in (False, True):
            picture = draw(scene.with_options("parameters", near=near), "parameters", **moment)
            slope, height, _ = numbers_in(
                next(each for each in typed_lines(picture) if each.startswith("m ="))
            )
            titles = [each for each in typed_lines(picture) if each.startswith("height C")]
            pivot = work_out(re.match("height C (.*)m", titles[0])[1]) if titles else 0
            assert share_off([height, slope], columns, [pivot]) < 1 / 900


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("seed", range(12))
def test_an_equation_keeps_its_form_and_width_during_a_drag(seed, degree):
    x, y = cloud(seed)
    scene = showing(Scene(from_points(x, y)).with_model(degree=degree), ["data"])
    row, forms, widths = int(x.argmin()), set(), []
    for share in np.linspace(0, 1, 15):
        moved = move_point(scene, row, x.min() + (share - 0.1) * np.ptp(x), y.max() - share * np.ptp(y))
        picture = draw(moved, "data", FULL, **MOMENTS[1])
        label = marks(picture, Label, "fit")[0]
        widths.append(box(label).width)
        forms.add((tuple(re.findall(r"e-?\d+|\(.*?\)|u", as_typed(label.text))), picture.navigator.rect))
    assert len(forms) == 1
    assert np.ptp(widths) < 2


@pytest.mark.parametrize(
    ("slope", "intercept", "written"),
    [
        (0.5, 1.5, "0.5x + 1.5"),
        (0, 2, "2"),
        (0, -2, "-2"),
        (1, 0, "x"),
        (-1, 1, "-x + 1"),
        (11, -1, "11x - 1"),
        (1.00001, 0, "1.000x"),
        (0, 0, "0"),
        (179 / 209, 125 / 209, "0.8565x + 0.5981"),
    ],
)
def test_an_ordinary_line_at_rest_is_written_as_by_hand(slope, intercept, written):
    scene = Scene(from_points(*SET_A)).with_model(guess=Line(slope, intercept), guess_shown=1.0)
    assert right_side(draw(scene, "data"), "guess") == written


@pytest.mark.parametrize(
    ("ends", "powers", "centre"),
    [
        ((58, 72), 1, 0),
        ((58, 72), 3, 60),
        ((1947, 1962), 1, 1950),
        ((-2021, -2010), 2, -2010),
        ((0, 9), 3, 0),
    ],
)
def test_a_centre_is_round_and_only_for_far_data(ends, powers, centre):
    assert centre_for(ends, powers) == centre


def test_a_parabola_over_years_is_written_about_a_year():
    x = np.arange(1990.0, 2001)
    scene = Scene(from_points(x, 0.25 * (x - 1990) ** 2 - 2 * (x - 1990) + 7)).with_model(degree=2)
    assert right_side(draw(scene, "data"), "fit") == "0.25(x - 1990)^2 - 2(x - 1990) + 7"


def test_a_centre_is_printed_with_all_its_digits():
    x = 1_700_000_000 + np.array([0.0006, 0.0007, 0.0008, 0.0009])
    assert "1700000000.0006" in text(draw(Scene(from_points(x, [1, 3, 2, 5])), "data"))


def test_points_that_were_all_typed_over_get_a_centre_of_their_own():
    data = from_points(*SET_A)
    for row, x in enumerate(SET_A[0]):
        data = set_cells(data, row, {0: 5000 + x})
    assert right_side(draw(Scene(data), "data"), "fit") == "0.8565(x - 5000) + 0.5981"


@pytest.mark.parametrize("size", [HALF, QUARTER, (740, 600)])
@pytest.mark.parametrize("seed", range(8))
def test_long_equations_stay_inside_and_apart(seed, size):
    x, y = cloud(seed)
    scene, line = Scene(from_points(x, y)), Line(np.ptp(y) / np.ptp(x) / 7, y.mean())
    for each in (scene.with_model(degree=3), scene.with_model(guess=line, guess_shown=1.0, truth=line)):
        assert not label_faults(draw(each, "data", size), size)


def logged(data, *columns):
    for column in columns:
        data = take_log(data, column)
    return data


A = from_points(*SET_A, "dose", "effect")


@pytest.mark.parametrize(
    ("data", "left", "variable"),
    [
        (logged(A, 1), "ln ŷ", "x"),
        (logged(A, 0), "ŷ", " ln x"),
        (standardise(standardise(A, 0), 1), "ẑy", "zx"),
        (standardise(logged(A, 1), 2), "ẑ(ln y)", "x"),
        (shift_and_scale(A, 0, -2, 3), "ŷ", "(-2x + 3)"),
        (shift_and_scale(A, 1, 1, -0.5), "ŷ - 0.5", "x"),
        (shift_and_scale(standardise(A, 0), 2, 1, 3), "ŷ", "(zx + 3)"),
        (standardise(shift_and_scale(A, 0, 1, 3), 2), "ŷ", "z(x + 3)"),
        (logged(shift_and_scale(A, 1, 1, 3), 2), "ln(ŷ + 3)", "x"),
        (swap_axes(logged(A, 1)), "ŷ", " ln x"),
        (swap_axes(logged(from_points(*SET_A), 1)), r"\hat{x}", " ln y"),
        (replace(logged(A, 1), y_column=1), "ŷ", "x"),
    ],
)
def test_the_equation_names_what_is_fitted(data, left, variable):
    rows = data.points()
    heading = typed_lines(draw(Scene(data), "data"), "fit")[0]
    found = re.match(f"{re.escape(left)} = ({NUMBER}){re.escape(variable)}($| [+-])", heading)
    assert found, heading
    assert float(found[1]) == pytest.approx(np.polyfit(rows.x, rows.y, 1)[0], rel=1e-3)


def test_a_power_law_can_be_worked_out_in_the_first_units():
    x = np.array([1.0, 2, 5, 9, 30])
    scene = Scene(logged(from_points(x, 3 * x**1.5), 0, 1)).with_model(degree=2)
    left, right = typed_lines(draw(scene, "data"), "fit")[0].split(" = ")
    assert left == "ln ŷ"
    assert np.exp(float(work_out(right, x=4.0))) == pytest.approx(24, rel=1e-3)
    assert "e = ln y − ln ŷ" in text(draw(scene, "residuals"))
    assert "y stands for ln y" in text(draw(scene.with_model(degree=1), "algebra", FULL))


def test_the_fit_and_the_guess_share_half_a_slide_in_legible_type():
    x = np.arange(1990.0, 2001)
    scene = Scene(from_points(x, 14 + np.sin(x) / 7)).with_model(guess=Line(0.01, -6), guess_shown=1.0)
    picture = draw(scene, "data")
    assert "u = x - 1990" in typed_lines(picture)
    assert min(marks(picture, Label, role)[0].size for role in ("fit", "guess")) >= 32
