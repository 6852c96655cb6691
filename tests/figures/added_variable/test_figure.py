from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Segments
from hatspace.errors import InputError
from hatspace.figures.added_variable.figure import NAME, PREDICTOR, TAKE_OUT
from hatspace.figures.assignments import assigned, assignment_from
from hatspace.figures.scenes import showing
from hatspace.figures.shared.results import design_of
from support.designs import MODELS, model_named, random_model, wls
from support.driver import ControllerDriver
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, scene_of, text
from support.worked_examples import AWKWARD, printed, scene_from
from support.worked_examples import MODELS as FEATURES


def plotted(picture):
    return picture.regions[0].from_page(picture.handles[0].at).T


def slope_drawn(picture, anchor):
    (path,) = (each.path for each in picture.anchors if each.name == anchor)
    run, rise = np.diff(picture.regions[0].from_page(path), axis=0)[0]
    return rise / run


def at(scene, progress, size=HALF):
    return draw(scene, NAME, size, animation=TAKE_OUT.name, progress=progress)


@pytest.mark.parametrize("name", MODELS)
def test_the_points_the_slopes_and_the_angle_are_those_of_statsmodels(name):
    scene = model_named(name)
    design = design_of(scene)
    for term in range(design.has_intercept, len(design.terms)):
        picture = draw(PREDICTOR.set(scene, design.terms[term]), NAME, FULL)
        others = [each for each in range(len(design.terms)) if each != term]
        of_x, of_y = wls(scene, design.matrix[:, term], others), wls(scene, columns=others)
        assert plotted(picture) == pytest.approx(np.array([of_x.resid, of_y.resid]), abs=1e-7)
        slope, simple = (
            wls(scene).params[term],
            wls(scene, columns=[0, term][not design.has_intercept :]).params[-1],
        )
        assert (slope_drawn(picture, "fit"), slope_drawn(picture, "simple")) == pytest.approx((slope, simple))
        assert slope == printed(picture, f"\\hat{{\\beta}}{term + 1 - design.has_intercept}")
        assert simple == printed(picture, "simple slope")
        assert 1 / (1 - of_x.rsquared) == printed(picture, "sin2φ")
        ((run, rise),) = np.diff(next(each.path for each in picture.anchors if each.name == "column"), axis=0)
        assert run**2 / (run**2 + rise**2) == pytest.approx(of_x.rsquared)


def test_the_animation_goes_from_the_raw_scatter_by_y_and_then_x_to_the_picture_at_rest():
    scene = model_named("duncan")
    design, (x, y) = design_of(scene), plotted(draw(scene, NAME))
    stages = {
        0: ("First, prestige against income alone.", design.matrix[:, 1], design.y),
        0.42: ("Take education out of prestige.", design.matrix[:, 1], y),
        0.75: ("Take education out of income too.", x, y),
    }
    for progress, (words, *points) in stages.items():
        picture = at(scene, progress)
        assert words in text(picture) and plotted(picture) == pytest.approx(np.array(points))
    assert slope_drawn(at(scene, 0), "fit") == pytest.approx(slope_drawn(at(scene, 0), "simple"))
    assert text(at(scene, 1)) == text(draw(scene, NAME))


@pytest.mark.parametrize("name", ["prostate", "no intercept 2", "polynomial 0"])
def test_points_glide_without_a_jump_and_stay_in_view(name):
    scene = showing(model_named(name), [NAME])
    pictures = [at(scene, progress, QUARTER) for progress in np.linspace(0, 1, 151)]
    assert np.abs(np.diff([each.handles[0].at for each in pictures], axis=0)).max() < 60
    for picture in pictures:
        assert picture.regions[0].rect.holds(picture.handles[0].at).all() and not label_faults(
            picture, QUARTER
        )


@pytest.mark.parametrize("progress", [None, 0.0, 0.42])
@pytest.mark.parametrize(("kind", "by"), [("weights", (50, -40)), ("polynomial", (None, -40))])
def test_a_dragged_point_follows_the_pointer_on_axes_that_hold_still(kind, by, progress):
    driver = ControllerDriver(showing(random_model(kind, 0), [NAME]), FULL)
    if progress is not None:
        driver.editor.play(TAKE_OUT.name, progress, playing=False)
        driver.settle()
    before = driver.picture(NAME)
    row = int(np.hypot(*(before.handles[0].at - before.regions[0].rect.centre).T).argmin())
    start = driver.position_of(row, figure=NAME)
    driver.press(start)
    driver.move(start + driver.point(50, -40))
    assert driver.position_of(row, figure=NAME) - start == pytest.approx((by[0] or 0, by[1]), abs=1)
    assert driver.picture(NAME).regions[0] == before.regions[0]
    driver.release(start + driver.point(50, -40))
    driver.close()


def test_the_residuals_of_the_slope_are_those_of_the_model():
    scene = random_model("weights", 0).with_options(NAME, errors=True)
    picture = draw(replace(scene, selection=(4,)), NAME)
    tops, feet = picture.regions[0].from_page(marks(picture, Segments, "error")[0].ends)[..., 1].T
    assert tops - feet == pytest.approx(wls(scene).resid)
    assert wls(scene).resid[4] == printed(picture, "e")


def test_the_predictor_is_chosen_by_its_key_or_its_name_and_falls_back_to_the_first():
    driver = ControllerDriver(showing(random_model("parallel", 0), [NAME]))
    seen = []
    for _ in range(5):
        driver.run(f"layers.{NAME}.predictor")
        seen.append(PREDICTOR.get(driver.scene))
    driver.close()
    assert seen == ["b", "c", "g[1]", "g[2]", "a"]
    (scene,) = assigned([driver.scene], [assignment_from(f"{NAME}.predictor=c")])
    assert "what is left of c" in text(draw(scene, NAME))
    assert PREDICTOR.get(scene.with_data(x_columns=(1, 0))) == "b"
    with pytest.raises(InputError, match=r"one of a, b, c, g\[1\]"):
        assigned([scene], [assignment_from(f"{NAME}.predictor=d")])


X, Z, Y = np.random.default_rng(0).normal(size=(3, 12))
SPECIAL = {
    "this is the simple slope": scene_from(X, Y),
    "so its coefficient is not unique": scene_from(X, 3 * X, Y),
    "this coefficient is still unique": scene_from(Z, X, 3 * X, Y),
    "so it has no slope": scene_from(np.ones(12), X, Y),
    "a perfect fit": scene_from(X[:3], Z[:3], Y[:3]),
    "with ridge the coefficient is": scene_from(X, Z, Y).with_model(ridge=1.0),
    "Only a linear model": scene_from(X, Y).with_model(features="learner"),
    "has no predictor": scene_from(X, Y).with_model(degree=0),
    "too large to draw": scene_from(1e40 * X, Y).with_model(degree=9),
}


@pytest.mark.parametrize("words", SPECIAL)
def test_a_special_case_is_explained(words):
    for size in (FULL, HALF, QUARTER):
        picture = draw(SPECIAL[words], NAME, size)
        assert words in " ".join(text(picture).split()) and not label_faults(picture, size)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_are_drawn_cleanly(case):
    for model in FEATURES:
        scene = replace(scene_of(AWKWARD[case]).with_model(**model), selection=(0,))
        for progress in (0, 0.3, 0.6, 0.9, 1):
            picture = at(scene, progress, QUARTER)
            assert picture.description and not label_faults(picture, QUARTER), (model, progress)
