from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from statsmodels.nonparametric.smoothers_lowess import lowess

from hatspace.drawing.marks import Curves, Label, Points, Polygons, Segments
from hatspace.drawing.picture import Target
from hatspace.errors import InputError
from hatspace.figures.diagnostics.figure import NAME, NAMED, PLOT
from hatspace.figures.scenes import check_panels, showing
from hatspace.figures.transition import between
from hatspace.lesson.edits import move_point, toggle_excluded
from hatspace.lesson.scene import Bounds
from support.designs import MODELS, influence, model_named, random_model, wls
from support.driver import ControllerDriver
from support.pictures import FULL, HALF, QUARTER, box, draw, label_faults, marks, scene_of, text
from support.worked_examples import AWKWARD, printed, scene_from
from support.worked_examples import MODELS as FEATURES

PLOTS = "fitted", "qq", "scale", "leverage"


def plotted(picture):
    """The x and y of each plot's points, by its name."""
    pairs = zip(picture.regions, picture.handles, strict=True)
    return {region.name: region.from_page(handle.at).T for region, handle in pairs}


@pytest.fixture
def driver():
    driver = ControllerDriver(showing(random_model("weights", 1), [NAME, "residuals"]), FULL)
    yield driver
    driver.close()


@pytest.mark.parametrize("name", MODELS)
def test_the_points_are_those_of_statsmodels(name):
    scene = model_named(name)
    result, measures, points = wls(scene), influence(scene), plotted(draw(scene, NAME, FULL))
    r = measures.resid_studentized_internal
    expected = {
        "fitted": (result.fittedvalues, result.wresid),
        "qq": (stats.norm.ppf((stats.rankdata(r) - 0.5) / len(r)), r),
        "scale": (result.fittedvalues, np.sqrt(np.abs(r))),
        "leverage": (measures.hat_matrix_diag, r),
    }
    for plot in PLOTS:
        assert points[plot] == pytest.approx(np.array(expected[plot]), abs=1e-7), plot


def test_the_trends_are_those_of_statsmodels():
    for plot in ("fitted", "scale", "leverage"):
        picture = draw(PLOT.set(model_named("duncan"), plot), NAME)
        (x, y), (curve,) = plotted(picture)[plot], marks(picture, Curves, "error")
        at, trend = picture.regions[0].from_page(curve.xy[0]).T
        assert trend == pytest.approx(np.interp(at, *lowess(y, x).T), abs=1e-6)


@pytest.mark.parametrize("name", ["duncan", "prostate", "weights 0", "no intercept 1"])
def test_a_contour_parts_the_points_by_cooks_distance(name):
    scene = PLOT.set(replace(model_named(name), selection=(5,)), "leverage")
    picture, measures = draw(scene, NAME, FULL), influence(scene)
    distances, leverages = measures.cooks_distance[0], measures.hat_matrix_diag
    assert f"Hii = {leverages[5]:.3f}   D = {distances[5]:.3f}" in text(picture)
    r, contours = measures.resid_studentized_internal, marks(picture, Curves, "slate")
    assert len(contours) == 2
    for contour in contours:
        h, height = picture.regions[0].from_page(contour.xy[0]).T
        # Every point has the same ratio of its distance to r²·h/(1 − h).
        along = height**2 * h / (1 - h) * (distances / r**2 * (1 - leverages) / leverages)[0]
        assert along == pytest.approx(along[0])
        assert f"D = {along[0]:.3g}" in text(picture).split("\n")


def test_duncans_outliers_are_named_as_in_r():
    scene, names = model_named("duncan"), {"minister", "reporter", "contractor", "conductor"}
    for plot, left_out in zip(PLOTS, ["conductor"] * 3 + ["contractor"], strict=True):
        assert names & set(text(draw(PLOT.set(scene, plot), NAME)).split()) == names - {left_out}
    assert not names & set(text(draw(NAMED.set(scene, 0), NAME)).split())


@pytest.mark.parametrize("size", [HALF, (960, 830), (1000, 915), FULL])
def test_a_name_is_nearest_to_its_own_point_or_has_a_leader(size):
    scene = model_named("duncan")
    picture, rows = draw(scene, NAME, size), {scene.data.label(row): row for row in range(45)}
    leaders = np.array([each.ends[0, 0] for each in marks(picture, Segments, "ink")]).reshape(-1, 2)
    names = [each for each in marks(picture, Label) if each.text in rows]
    assert len(names) >= 8
    for label in names:
        (xy,) = (
            h.at for h, r in zip(picture.handles, picture.regions, strict=True) if r.rect.contains(label.at)
        )
        distances = np.array([box(label).distance_to(at) for at in xy])
        is_led = (np.hypot(*(leaders - xy[rows[label.text]]).T) < 15).any()
        assert is_led or distances[rows[label.text]] < distances.min() + 3, label.text


def test_a_name_outlasts_a_glide_and_a_number_counts_the_fitted_points():
    scene = showing(model_named("duncan"), [NAME])
    assert "minister" in text(draw(between(scene, move_point(scene, 0, 60, 80), 0.5), NAME))
    unnamed = toggle_excluded(scene.with_data(label_column=None), [0])
    assert "most extreme are 5, 8, 16" in draw(unnamed, NAME).description


def test_groups_keep_their_looks_in_each_plot():
    scene = random_model("separate", 0)
    looks = [
        [(each.role, each.shape) for each in marks(draw(scene, name), Points)] for name in ("data", NAME)
    ]
    assert looks[1] == 4 * looks[0][:3] and len(set(looks[1])) == 3


@pytest.mark.parametrize("plot", range(4), ids=PLOTS)
def test_a_dragged_point_follows_the_pointer_while_axes_and_envelope_hold_still(driver, plot):
    before = driver.picture(NAME)
    row = int(np.abs(plotted(before)["qq"][1] - 1).argmin())
    start = driver.on_page(NAME, before.handles[plot].at[row])
    driver.press(start)
    for up in (15, 40):
        driver.move(start - (0, up))
        during = driver.picture(NAME)
        assert driver.on_page(NAME, during.handles[plot].at[row])[1] == pytest.approx(start[1] - up, abs=1)
        assert during.regions == before.regions and during.marks[0] is before.marks[0]
        assert np.array_equal(*(marks(each, Polygons, "sky")[0].corners for each in (before, during)))
    driver.release(start - (0, 40))
    assert driver.scene.selection == (row,) and len(driver.scene.data.edits) == 1
    assert len([each for each in marks(driver.picture(NAME), Points, "ink") if len(each.xy)]) == 4


def test_a_studentized_residual_cannot_be_dragged_past_its_limit():
    driver = ControllerDriver(PLOT.set(scene_of(([1, 2, 3, 5, 6, 8], [2, 1, 4, 4, 7, 7]), NAME), "leverage"))
    start = driver.position_of(2, figure=NAME)
    driver.drag(start, start - (0, 900))
    assert plotted(driver.picture(NAME))["leverage"][1, 2] == pytest.approx(0.98 * 2, abs=0.01)
    assert all(
        each.rect.holds(driver.picture(NAME).handles[0].at).all() for each in driver.picture(NAME).regions
    )
    driver.close()


def test_a_hover_elsewhere_lights_the_row_in_all_four():
    picture = draw(random_model("plain", 0), NAME, hover=Target("point", 3, True))
    halos = [each.xy[0].tolist() for each in marks(picture, Points) if each.opacity < 0.5]
    assert halos == [each.at[3].tolist() for each in picture.handles]
    measures = influence(random_model("plain", 0))
    r, h, d = (
        measures.resid_studentized_internal[3],
        measures.hat_matrix_diag[3],
        measures.cooks_distance[0][3],
    )
    assert f"r = {r:.2f}   Hii = {h:.3f}   D = {d:.3f}".replace("-", "−") in text(picture)
    assert measures.resid[3] == printed(picture, "e")


def test_one_plot_zooms_about_the_pointer_and_the_key_goes_on_to_the_next(driver):
    driver.run(f"layers.{NAME}.plot")
    (before,), at = driver.picture(NAME).regions, np.array([500.0, 400])
    driver.wheel(driver.on_page(NAME, at), 2)
    (after,) = driver.picture(NAME).regions
    assert after.scale[1] == pytest.approx(2 * before.scale[1])
    assert after.from_page(at)[1] == pytest.approx(before.from_page(at)[1])
    driver.run(f"layers.{NAME}.plot")
    assert driver.picture(NAME).regions[0].name == "qq" and driver.scene.panel(NAME).view == Bounds(
        0, 1, 0, 1
    )


def test_ranges_from_a_file_are_checked_or_chosen():
    scene = showing(random_model("plain", 0), [NAME])
    panel = scene.panel(NAME)
    assert showing(scene.with_panel(replace(panel, framing={})), [NAME]) == scene
    for ranges in ((0.0, 1.0), (0.0,) * 16):
        with pytest.raises(InputError, match="4 ranges"):
            check_panels(scene.with_panel(replace(panel, framing={"ranges": ranges})))


X, Y = np.random.default_rng(0).normal(size=(2, 12))
SPECIAL = {
    "no degree of freedom": scene_from([1, 2], [3, 1]),
    "perfect fit": scene_from(X, 2 * X),
    "One point has leverage 1": scene_from(X, np.arange(12) == 4, Y),
    "The rank is 2 for 3 terms": scene_from(X, 3 * X, Y),
    "is 1 or": scene_from([1, 2, 4], [3, 1, 2]),
    "Ridge is biased": scene_from(X, Y).with_model(ridge=1.0),
    "residuals of least squares": scene_from(X, Y).with_model(features="learner"),
}


@pytest.mark.parametrize("words", SPECIAL)
def test_a_special_case_is_explained(words):
    for plot in ("all", "qq", "leverage"):
        for size in (FULL, HALF, QUARTER):
            picture = draw(PLOT.set(SPECIAL[words], plot), NAME, size)
            assert words in " ".join(text(picture).split()) and not label_faults(picture, size)


def test_a_point_of_leverage_one_is_only_in_the_first_plot():
    handles = draw(SPECIAL["One point has leverage 1"], NAME).handles
    assert [4 in each.rows for each in handles] == [True, False, False, False]


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly(case):
    for model in FEATURES:
        picture = draw(replace(scene_of(AWKWARD[case]).with_model(**model), selection=(0,)), NAME, QUARTER)
        assert picture.description and not label_faults(picture, QUARTER), model


def test_a_hundred_thousand_rows_are_all_plotted():
    picture = draw(random_model("plain", 0, 100_000), NAME)
    assert [len(each.at) for each in picture.handles] == [100_000] * 4
    assert len(marks(picture, Curves, "error")) == 3 and not label_faults(picture)
