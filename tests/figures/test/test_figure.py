"""The test figure: its numbers, and what its rows, ticks and lines do."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from hatspace.drawing.marks import TICK_SIZE, Group, Label, Points, Polygons, Segments
from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.picture import Target
from hatspace.errors import InputError
from hatspace.figures.assignments import assigned, assignment_from
from hatspace.figures.scenes import showing
from hatspace.figures.shared.hypothesis import LEVEL, P_VALUE, TESTED, hypothesis_test
from hatspace.lesson.data import from_points
from hatspace.lesson.edits import set_y
from hatspace.lesson.scene import Scene
from support.hypotheses import DEGENERATE_TESTS, GROUPED, SEVERAL, TESTED_SCENES, frame_of, many_terms
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, text
from support.reference import SET_A
from support.worked_examples import value

LINE = Scene(from_points(*SET_A))
SIZES = FULL, HALF, QUARTER, (740, 600), (1920, 540)


@pytest.fixture
def opened(open_app):
    return lambda scene, size=FULL: open_app(showing(scene, ["test"]), size)


def label_named(picture, start):
    return next(each for each in marks(picture, Label) if text_of(each).startswith(start))


def text_of(label):
    return text(Group((label,)))


def row(picture, name):
    """The cells of the row that has this one, from the left."""
    y = label_named(picture, name).at[1]
    return [
        text_of(each) for each in sorted(marks(picture, Label), key=lambda each: each.at) if each.at[1] == y
    ]


def test_the_tables_of_set_a():
    picture = draw(LINE, "test")
    assert "H0: the true slope is 0\nt = 4.399   p = 0.01170 < 0.05: reject H0" in text(picture)
    assert row(picture, "slope") == ["slope", "0.8565", "0.1947", "4.40", "0.0117", "[0.3159, 1.397]"]
    assert row(picture, "tested") == ["tested", "‖h − h0‖2", "25.55", "1", "25.55", "19.35", "0.0117"]
    assert row(picture, "residual")[2:] == ["5.282", "4", "1.321"]
    assert row(picture, "total")[2:] == ["30.83", "5"]


def test_the_squares_are_named_by_the_notation():
    statistics = NOTATIONS["statistics"]
    overall, partial = (draw(scene, "test", notation=statistics) for scene in (LINE, SEVERAL))
    assert [row(overall, name)[1] for name in ("tested", "residual", "total")] == ["SSR", "SSE", "SST"]
    assert [row(partial, name)[1] for name in ("tested", "total")] == ["SSE0 − SSE", "SSE0"]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("comparison", "smaller", "larger"),
    [("one-parallel", "x", "x + g"), ("parallel-separate", "x + g", "x * g"), ("one-separate", "x", "x * g")],
)
def test_lines_are_compared_as_statsmodels_compares_them(opened, comparison, smaller, larger, weighted):
    app = opened(GROUPED.with_data(weight_column=3 if weighted else None))
    app.set(app.setting("Compare"), comparison)
    frame = frame_of(GROUPED)
    small, large = (
        smf.wls(f"y ~ {each}", frame, weights=frame.w if weighted else 1.0).fit()
        for each in (smaller, larger)
    )
    f, p, extra = large.compare_f_test(small)
    assert app.setting("Compare").get(app.scene) == comparison
    assert all(word in app.picture("test").description for word in comparison.split("-"))
    printed = [value(cell) for cell in row(app.picture("test"), "tested")[2:6]]
    assert printed == pytest.approx(
        [small.ssr - large.ssr, extra, (small.ssr - large.ssr) / extra, f], rel=3e-3
    )
    assert hypothesis_test(app.scene).p_value == pytest.approx(p)
    estimate, error = map(value, row(app.picture("test"), "g[c]")[1:3])
    assert (estimate, error) == pytest.approx((large.params["g[T.c]"], large.bse["g[T.c]"]), rel=1e-3)


def test_a_row_chooses_a_term_and_ticks_choose_several(opened):
    app = opened(SEVERAL)

    def tick(index):
        app.click(app.position_of(index, "the tested terms", "test"))
        return hypothesis_test(app.scene).dropped

    app.click(app.on_page("test", label_named(app.picture("test"), "b").at) + app.point(300, 0))
    assert "the true coefficient of b is 0" in app.text("test")
    assert [tick(1), tick(0), tick(2), tick(0), tick(1)] == [(1, 2), (0, 1, 2), (0, 1), (1,), (1,)]
    app.run("edit.undo")
    assert hypothesis_test(app.scene).dropped == (0, 1)


def test_the_levels_of_a_group_go_together(opened):
    app = opened(GROUPED.with_model(lines="separate"))
    assert hypothesis_test(app.scene).dropped == (4, 5)
    app.click(app.position_of(2, "the tested terms", "test"))
    assert hypothesis_test(app.scene).dropped == (2, 3, 4, 5)
    assert "one line, against separate lines" in app.text("test")


def test_a_name_with_a_comma_can_be_chosen_and_an_unknown_one_is_passed_over(opened):
    app = opened(SEVERAL)
    app.click(app.position_of(3, "the tested terms", "test"))
    assert TESTED.get(app.scene) == '"c, in ""m""",d'
    assert hypothesis_test(app.scene).dropped == (3, 4)
    assert hypothesis_test(TESTED.set(SEVERAL, "gone\0")).dropped == (4,)


def test_dragging_the_critical_value_chooses_the_level(opened):
    app = opened(LINE)
    start = app.position_of(0, "the critical value", "test") + app.point(0, 80)
    four, six = (
        app.on_page("test", each.at)[0]
        for each in marks(app.picture("test"), Label)
        if each.text in ("4", "6") and each.align == 0.5
    )
    app.drag(start, app.point(four + 0.3 * (six - four), start[1]))
    assert LEVEL.get(app.scene) == 0.01
    assert f"{stats.t.ppf(0.995, 4):.3f}" in app.text("test")
    assert "99% interval" in app.text("test")
    assert "≥ 0.01: do not reject" in app.text("test")


@pytest.mark.parametrize("tested", ["d", "b,d"])
def test_the_shaded_share_of_the_density_is_p(tested):
    scene = TESTED.set(SEVERAL, tested)

    def area(role):
        (shape,) = (each for each in marks(draw(scene, "test"), Polygons, role) if each.corners.shape[1] > 4)
        x, y = shape.corners.transpose(2, 0, 1)
        return np.abs((x * np.roll(y, 1, 1) - y * np.roll(x, 1, 1)).sum(axis=1)).sum()

    assert 0.05 < hypothesis_test(scene).p_value == pytest.approx(area("data") / area("slate"), abs=0.003)


def test_p_is_printed_on_its_own_side_of_the_level():
    x, y = np.array(SET_A, dtype=float)
    fit = hypothesis_test(LINE).fit
    scale = fit.t_values[1] / stats.t.ppf(0.975, 4)
    for nudge, words in ((-1e-7, "< 0.05: reject"), (1e-7, "≥ 0.05: do not")):
        shown = text(draw(Scene(from_points(x, y + (scale + nudge - 1) * fit.residuals)), "test"))
        assert words in shown
        assert (value(shown.split("p = ")[1].split()[0]) - 0.05) * nudge > 0


def test_a_verdict_that_is_held_back_takes_the_same_room_either_way():
    lines = [
        label_named(draw(LEVEL.set(P_VALUE.set(LINE, False), alpha), "test"), "t = ")
        for alpha in (0.05, 0.01)
    ]
    assert text_of(lines[0]) == "t = 4.399   p = ? ?"
    assert lines[0].text.replace("0.05", "0.01") == lines[1].text


def test_the_selected_point_is_left_out_in_the_plot():
    x, y = np.delete(SET_A, 4, axis=1)
    without = stats.linregress(x, y)
    words = f"without point 5: t = {without.slope / without.stderr:.4g}, p = {without.pvalue:.4g}"
    assert words in text(draw(replace(LINE, selection=(4,)), "test"))


def test_a_long_table_keeps_its_type_and_scrolls(opened):
    app = opened(TESTED.set(many_terms(40), "x20"), HALF)
    assert min(each.size for each in marks(app.picture("test"), Label)) >= TICK_SIZE

    def names():
        return [int(line[1:]) for line in app.text("test").splitlines() if line[0] == "x"]

    before = names()
    assert 20 in before and f"↓ {40 - before[-1]} more terms" in app.text("test")
    app.wheel(app.centre("test"), 0.9)
    assert names()[0] == before[0] + 1
    app.click(app.position_of(1, "other terms", "test") + app.point(60, 0))
    assert names()[-1] == 40
    app.run("layers.test.next_term")
    assert 21 in names()


@pytest.mark.parametrize(("scene", "words"), DEGENERATE_TESTS.values(), ids=DEGENERATE_TESTS)
def test_a_degenerate_case_is_explained(scene, words):
    assert words in " ".join(text(draw(scene, "test", FULL)).split())


@pytest.mark.parametrize("scene", TESTED_SCENES.values(), ids=TESTED_SCENES)
def test_labels_are_clear_at_every_size(scene):
    scene = replace(scene, selection=(0,))
    for size in SIZES:
        assert label_faults(draw(scene, "test", size), size) == [], size
        assert label_faults(draw(scene, "test", size, animation="null-samples", progress=0.9), size) == [], (
            size
        )


def test_a_hundred_intervals_pile_up_and_those_that_miss_are_the_samples_rejected():
    counts = []
    for progress in (0, 0.5, 1):
        picture = draw(LINE, "test", animation="null-samples", progress=progress)
        (held,), (zero,) = marks(picture, Segments, "sky"), marks(picture, Segments, "guess")
        (missed,) = (each for each in marks(picture, Segments, "accent") if each.width > 4)
        for ends, crosses in ((held.ends, True), (missed.ends, False)):
            assert ((np.prod(ends[..., 1] - zero.ends[0, 0, 1], axis=1) < 0) == crosses).all()
        counts.append(len(held.ends) + len(missed.ends))
        assert f": {len(missed.ends)} rejected" in text(picture)
        assert f"{len(missed.ends)} of {counts[-1]} interval" in text(picture)
    assert counts == [1, 6, 100]
    assert [len(each.xy) for each in marks(picture, Points, "accent")] == [len(missed.ends)] * 2


def test_terms_are_chosen_by_name_and_a_wrong_name_is_refused():
    scene = showing(SEVERAL, ["test"])
    (chosen,) = assigned([scene], [assignment_from("test.tested=d, a"), assignment_from("test.alpha=0.01")])
    assert (hypothesis_test(chosen).dropped, LEVEL.get(chosen)) == ((1, 4), 0.01)
    with pytest.raises(InputError, match=r"'e'.*intercept, a, b"):
        assigned([scene], [assignment_from("test.tested=a,e")])


@pytest.mark.parametrize("size", [HALF, QUARTER])
def test_the_columns_hold_still_during_a_drag(size):
    def titles(rise):
        moved = set_y(SEVERAL, np.array([0]), np.array([rise]))
        picture = draw(moved, "test", size, dragged=Target("point", 0, True))
        return tuple(
            each
            for each in marks(picture, Label, "muted")
            if each.at[1] == label_named(picture, "term").at[1]
        )

    assert len({titles(rise) for rise in np.linspace(-12, 12, 60)}) == 1
