from dataclasses import replace

import numpy as np
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.drawing.marks import Curves, Image, Points
from hatspace.drawing.picture import Move, Target
from hatspace.errors import InputError
from hatspace.figures.classes.sample import sample_of, shows_own_data, with_mixture_data
from hatspace.figures.registry import figure_named
from hatspace.figures.scenes import check_panels, showing
from hatspace.lesson.edits import remove_points
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.lesson.scene import SampleEdits, Scene, opening_scene
from hatspace.tasks.jobs import Outcome
from hatspace.tasks.schedulers import InlineScheduler
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, marks, text
from support.reference import shared

STAND_IN = showing(opening_scene(), ["classes"]).with_options("classes", bayes=True)
OWN = with_mixture_data(STAND_IN)
CLOUD = np.random.default_rng(0).normal(size=(400, 2))
SIDES = CLOUD[:, 0] + np.random.default_rng(1).normal(size=400) > 0


def classes(points, y, **options):
    return showing(Scene(data_from(points, y)).with_options("classes", **options), ["classes"])


def errors(picture, rule):
    """From the bars of a full slide."""
    lines = text(picture).split("\n")
    return [float(cell) for cell in lines[lines.index(f"Error of {rule}") + 2 :: 2][: 1 + ("test" in lines)]]


def path(picture, role):
    return marks(picture, Curves, role)[-1].xy[0]


@pytest.mark.parametrize("codes", [(0, 1), (-1, 1), (7, 2.5)])
def test_the_training_errors_of_the_book_however_the_classes_are_coded(codes):
    table = np.loadtxt(shared("esl/mixture.csv"), delimiter=",", skiprows=1)
    scene = classes(table[:, :2], np.where(table[:, 2], codes[1], codes[0]))
    picture = draw(scene, "classes", FULL)
    assert (errors(picture, "least squares"), errors(picture, "15-NN")) == ([0.27], [0.155])
    assert errors(draw(scene.with_options("classes", k=1), "classes", FULL), "1-NN") == [0]


@pytest.mark.parametrize("n", [100, 400])
@pytest.mark.parametrize("standardise", [False, True])
def test_the_regions_and_errors_are_those_of_scikit_learn(n, standardise):
    from sklearn.neighbors import KNeighborsClassifier

    points = CLOUD[:n] * (1, 20)
    picture = draw(classes(points, SIDES[:n], standardise=standardise), "classes", FULL)
    units = points.std(axis=0) if standardise else 1
    model = KNeighborsClassifier(15).fit(points / units, SIDES[:n])
    tint, bounds = marks(picture, Image)[0].values, picture.navigator.bounds
    across, up = np.meshgrid(
        np.linspace(bounds.left, bounds.right, tint.shape[1]),
        np.linspace(bounds.top, bounds.bottom, len(tint)),
    )
    assert np.array_equal(
        tint.ravel() > 0, model.predict(np.column_stack([across.ravel(), up.ravel()]) / units)
    )
    assert errors(picture, "15-NN") == pytest.approx([1 - model.score(points / units, SIDES[:n])], abs=6e-4)


def test_the_line_is_where_the_fit_is_a_half():
    picture = draw(classes(CLOUD, SIDES, knn=False), "classes")
    beta = np.linalg.lstsq(np.column_stack([CLOUD, np.ones(400)]), SIDES)[0]
    on_line = np.array([picture.navigator.to_data(at) for at in path(picture, "fit")[:-1]])
    assert on_line @ beta[:2] + beta[2] == pytest.approx(0.5)


def test_no_rule_beats_bayes_on_new_points():
    picture = draw(STAND_IN, "classes", FULL)
    assert errors(picture, "Bayes")[1] < errors(picture, "15-NN")[1] < errors(picture, "least squares")[1]


@pytest.mark.parametrize("scene", [STAND_IN, OWN, classes(CLOUD, SIDES)], ids=["stand-in", "own", "many"])
def test_a_frame_of_a_drag_is_the_picture_that_stays_after_it(scene):
    handle = draw(scene, "classes", FULL).handles[0]
    moved = handle.move(scene, Move(5, (0, 0), (-150, 90)))
    during = draw(moved, "classes", FULL, dragged=Target(handle.name, 5, handle.rows is not None))
    after = draw(moved, "classes", FULL)
    assert after.handles[0].at[5] == pytest.approx(handle.at[5] + (-150, 90), abs=1)
    np.testing.assert_allclose(path(during, "guess"), path(after, "guess"))
    assert errors(during, "15-NN") == errors(after, "15-NN")


def test_resampling_holds_the_line_steadier_than_one_neighbour():
    scene = STAND_IN.with_options("classes", k=1)
    frames = [
        draw(scene, "classes", FULL, animation="resample-classes", progress=k / 14) for k in (1.5, 2.5, 14)
    ]
    assert "new sample 2" in text(frames[1])
    assert not np.array_equal(marks(frames[0], Points)[0].xy, marks(frames[1], Points)[0].xy)
    assert np.array_equal(frames[2].handles[0].at, draw(scene, "classes", FULL).handles[0].at)

    def cells_visited(role):
        ghosts = marks(frames[2], Curves, role)[0].xy[0]
        return len(np.unique(ghosts[np.isfinite(ghosts[:, 0])] // 30, axis=0))

    assert cells_visited("guess") > 2 * cells_visited("fit")
    assert "bootstrap" in text(
        draw(classes(CLOUD, SIDES), "classes", animation="resample-classes", progress=0.5)
    )


def test_the_mixture_is_forgotten_once_a_column_is_transformed():
    assert "Bayes" in text(draw(OWN, "classes"))
    stretched = replace(OWN, data=shift_and_scale(OWN.data, 0, 2, 0))
    assert not {"Bayes", "test"} & set(text(draw(stretched, "classes")).split())


@pytest.mark.parametrize("scene", [STAND_IN, OWN], ids=["stand-in", "own"])
def test_the_mixture_and_its_size_can_be_changed(scene):
    settings = {setting.title: setting for setting in figure_named("classes").settings}
    changed = settings["Points in a class"].set(settings["Another mixture"].run(scene), 25)
    assert len(sample_of(changed).rows) == 50
    assert sample_of(changed).mixture.bayes_error != sample_of(scene).mixture.bayes_error
    assert shows_own_data(changed) == shows_own_data(scene)


def test_a_hidden_fit_stays_hidden():
    assert "least squares" not in text(draw(OWN.with_model(fit_shown=0.0), "classes"))


def test_a_search_that_is_not_done_shows_the_rest():
    class Slow(InlineScheduler):
        def get(self, work, *arguments, **hints):
            return Outcome(None, 0.4)

    picture = draw(classes(CLOUD, SIDES), "classes", jobs=Slow())
    assert "Fitting" in text(picture)
    assert marks(picture, Curves, "fit")


@pytest.mark.parametrize("scene", [STAND_IN, OWN], ids=["stand-in", "own"])
def test_a_lesson_keeps_the_points_and_their_mixture(scene):
    first = draw(scene, "classes")
    scene = first.add(first.handles[0].move(scene, Move(3, (0, 0), (40, 40))), (400, 500))
    again = loads(dumps(Lesson((Step(scene),)))).steps[0].scene
    assert text(draw(again, "classes")) == text(draw(scene, "classes"))
    assert np.array_equal(draw(again, "classes").handles[0].at, draw(scene, "classes").handles[0].at)


@pytest.mark.parametrize(
    "options",
    [
        {"mixture": -1},
        {"edits": (1.0, 0.0)},
        {"edits": SampleEdits(cells=((1, 5, 0.0),))},
        {"edits": SampleEdits(cells=((10**12, 0, 0.0),))},
        {"edits": SampleEdits(cells=((1, 2, 0.5),))},
        {"edits": SampleEdits(23, 100, 0, removed=frozenset({900}))},
    ],
)
def test_a_damaged_panel_is_refused(options):
    with pytest.raises(InputError, match="classes"):
        check_panels(STAND_IN.with_options("classes", **options))


AWKWARD = {
    "two points": classes([[0, 0], [1, 1]], [0, 1]),
    "coincident": classes([[1, 1]] * 4, [0, 1, 0, 1]),
    "exclusive or": classes([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], k=1),
    "far away": classes(CLOUD[:40] + 1e9, SIDES[:40]),
    "unlike scales": classes(CLOUD[:40] * (1e12, 1e-12), SIDES[:40], standardise=True),
    "one class left": remove_points(classes(CLOUD[:40], SIDES[:40]), np.flatnonzero(SIDES[:40]).tolist()),
    "none left": remove_points(classes(CLOUD[:40], SIDES[:40]), range(40)),
    "three values": classes(CLOUD[:9], np.arange(9) % 3),
    "too many": classes(np.tile(CLOUD, (130, 1)), np.tile(SIDES, 130)),
    "the usual": STAND_IN,
}
SAYS = {
    "two points": "no unique boundary",
    "none left": "No points yet",
    "three values": "exactly two values",
    "too many": "50,000",
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_drawn_cleanly(name):
    for size in (FULL, HALF, QUARTER, (740, 600)):
        picture = draw(AWKWARD[name], "classes", size)
        assert not label_faults(picture, size)
        assert SAYS.get(name, "training") in text(picture).replace("\n", " ")
