"""The column-space figure drives the points: dragging the tip of y, and hovering e and h."""

import numpy as np
import pytest
import statsmodels.api as sm

from hatspace.drawing.marks import Arrow, Points, Segments
from hatspace.figures.column_space.handles import MOST_MOVED
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene
from support.pictures import marks, scene_of, solids
from support.worked_examples import scene_from

SPACE = "column-space"
_CHANCE = np.random.default_rng(3)
_X, _Z = _CHANCE.normal(size=(2, 40))
_Y = 1 + _X + _Z + _CHANCE.normal(size=40)
SCENES = {
    "opening": opening_scene(),
    "three points": scene_of(([0, 1, 3], [1, 3, 2])),
    "centred": scene_of((_X + 70, _Y + 68)),
    "cubic": scene_of((_X, _Y)).with_model(degree=3),
    "no intercept": scene_of((_X, _Y)).with_model(intercept=False),
    "two predictors": showing(scene_from(_X, _Z, _Y), ["data", SPACE]),
}
each_scene = pytest.mark.parametrize("name", SCENES)


def solved(app):
    """The fitted values and the residuals, by statsmodels."""
    rows, model = app.rows, app.scene.model
    columns = np.hstack([rows.predictors**power for power in range(1, model.degree + 1)])
    fit = sm.OLS(rows.y, sm.add_constant(columns) if model.intercept else columns).fit()
    return fit.fittedvalues, fit.resid


def tip(app):
    return app.position_of(0, "y", SPACE)


def way_of_e(app):
    step = tip(app) - app.position_of(0, "e", SPACE)
    return step / np.hypot(*step)


def across(way):
    return np.array([-way[1], way[0]])


@each_scene
def test_along_e_the_residuals_grow_and_the_fit_stands_still(open_app, name):
    app = open_app(SCENES[name])
    (fitted, residuals), start, way = solved(app), tip(app), way_of_e(app)
    app.press(start)
    app.move(start + 20 * way)
    app.settle()
    assert tip(app) == pytest.approx(start + 20 * way, abs=0.5)
    # It keeps to e, wherever the hand goes next.
    app.release(start + 25 * way + 80 * across(way))
    new_fitted, new_residuals = solved(app)
    factor = new_residuals @ residuals / (residuals @ residuals)
    assert new_fitted == pytest.approx(fitted, abs=1e-9)
    assert factor > 1.02 and new_residuals == pytest.approx(factor * residuals, abs=1e-9)


@each_scene
def test_across_the_plane_the_fit_moves_and_the_residuals_stay(open_app, name):
    app = open_app(SCENES[name])
    (fitted, residuals), before, start, way = solved(app), app.scene.data, tip(app), way_of_e(app)
    app.press(start)
    app.move(start + 20 * across(way))
    app.release(start + 30 * across(way) + 40 * way)
    new_fitted, new_residuals = solved(app)
    assert new_residuals == pytest.approx(residuals, abs=1e-9)
    assert np.abs(new_fitted - fitted).max() > 0.01
    app.run("edit.undo")
    assert app.scene.data == before


def test_the_tip_stays_under_the_pointer_across_the_plane(app):
    start = tip(app)
    app.press(start)
    for end in (start + np.array([-40, 0]), start + np.array([-60, 25])):
        app.move(end)
        app.settle()
        assert tip(app) == pytest.approx(end, abs=0.5)


def test_y_stops_at_the_plane_and_can_leave_it_again(app):
    (fitted, residuals), way, foot = solved(app), way_of_e(app), app.position_of(0, "e", SPACE)
    app.drag(tip(app), foot - 60 * way)
    assert app.rows.y == pytest.approx(fitted) and app.fit.perfect
    app.drag(tip(app), tip(app) + 60 * way)
    assert solved(app)[0] == pytest.approx(fitted) and app.fit.sse > 0.1
    assert np.corrcoef(solved(app)[1], residuals)[0, 1] == pytest.approx(1)


def test_y_can_leave_a_plane_that_it_never_left(open_app):
    app = open_app(scene_of(([0, 1, 2, 5], [1, 3, 5, 11])))
    app.drag(tip(app), tip(app) + np.array([0, -60]))
    assert solved(app)[0] == pytest.approx([1, 3, 5, 11]) and app.fit.sse > 0.1


def test_a_y_that_passes_through_the_floor_stays_below_it(open_app):
    app = open_app(scene_of(([-1, 0, 2], [1, 4, 3])))
    app.run("layers.column-space.upright")

    def directions():
        """Which way y stands from the floor, and which way round the two columns lie."""
        y = max(solids(app.picture(SPACE), Arrow, "data"), key=lambda each: each.width)
        columns = solids(app.picture(SPACE), Arrow, "slate")
        world = app.picture(SPACE).navigator.to_world
        return np.sign((world @ y.tip)[2]), np.sign(np.cross(*(world @ each.tip for each in columns))[2])

    up, turning = directions()
    app.drag(app.position_of(1), app.at(0, 0.3))
    assert app.fit.residuals[1] < -0.5 and (up, directions()) == (1, (-1, turning))
    assert app.panels[SPACE].rect.inset(12).contains(tip(app))


def test_excluded_points_and_x_stay_where_they_are(open_app):
    app = open_app(opening_scene().with_data(excluded=frozenset({2})))
    before = app.scene.data
    app.drag(tip(app), tip(app) + 30 * way_of_e(app))
    after = app.scene.data
    assert after.value(2, 1) == before.value(2, 1) and after.value(3, 1) != before.value(3, 1)
    assert np.array_equal(after.values(0), before.values(0))


def test_too_many_points_are_refused_by_name(open_app):
    x, noise = np.random.default_rng(0).normal(size=(2, MOST_MOVED + 1))
    app = open_app(scene_of((x, x + noise), SPACE))
    before = app.scene.data
    app.drag(tip(app), tip(app) + 30 * way_of_e(app))
    assert app.scene.data == before and "at most 10,000" in app.messages["warning"][0]


def middle_of(app, name):
    handle = next(each for each in app.picture(SPACE).handles if each.name == name)
    return app.on_page(SPACE, (handle.at[0] + handle.until[0]) / 2)


def test_hovering_e_lights_the_residuals_and_hovering_h_the_fitted_values(open_app):
    app = open_app(opening_scene().with_options("data", residuals=False))
    fitted, _ = solved(app)
    on_line = app.picture().navigator.to_page(app.rows.x, fitted)
    assert not marks(app.picture(), Segments, "error") and not marks(app.picture(), Points, "fit")
    app.hover(middle_of(app, "e"))
    app.settle()
    (lit,) = marks(app.picture(), Segments, "error")
    assert lit.width >= 8 and lit.ends[:, 1] == pytest.approx(on_line)
    app.hover(middle_of(app, "h"))
    app.settle()
    (lit,) = marks(app.picture(), Points, "fit")
    assert lit.xy == pytest.approx(on_line) and not marks(app.picture(), Segments, "error")


def test_a_hidden_fit_cannot_be_found_by_hovering(open_app):
    app = open_app(opening_scene().with_model(fit_shown=0.0))
    assert [each.name for each in app.picture(SPACE).handles] == ["y"]


def test_a_drag_that_starts_on_e_orbits(app):
    before = app.scene
    app.drag(middle_of(app, "e"), middle_of(app, "e") + np.array([50, 0]))
    assert app.scene.data == before.data and app.scene.panel(SPACE).view != before.panel(SPACE).view
