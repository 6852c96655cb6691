"""What holds for all three figures of the lab."""

import pytest

from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Label
from hatspace.figures.scenes import refit_views
from hatspace.maths.lab.learners import LEARNERS
from hatspace.tasks.schedulers import SteppedScheduler
from support.experiments import lab_scene
from support.pictures import FULL, HALF, LAB_FIGURES, QUARTER, draw, label_faults, marks, text

SMALLEST, TITLED_HALF = (740, 600), (960, 830)
EXPERIMENTS = [
    *({"learner": name, "trials": 3 if learner.uses_sklearn else 60} for name, learner in LEARNERS.items()),
    {"noise": 0, "truth": "line"},
    {"noise": 0, "truth": "knots", "knots": (0.0, 0.0)},
    {"noise": 1e6, "truth": "knots", "knots": (1e6, -1e6, 0.0), "trials": 50},
    {"n": 2, "trials": 2, "x0": 1.0},
    {"learner": "knn", "n": 2, "complexity": 9000, "x0": 0.0},
    {"learner": "knn", "n": 3000, "complexity": 200, "trials": 3, "truth": "step", "x0": 0.5},
    {"learner": "ridge", "complexity": 0, "n": 5, "design": "random", "trials": 50},
    {"learner": "rbf", "complexity": 0.01, "n": 3, "design": "random", "trials": 50},
    {"complexity": 20, "design": "random", "truth": "dip", "trials": 100},
    {"complexity": 0, "x0": 0.123456},
]
OPTIONS = {"trials": {"compare": "range"}, "decomposition": {"show": "along"}, "tradeoff": {"against": "n"}}


@pytest.mark.parametrize("figure", LAB_FIGURES)
@pytest.mark.parametrize("settings", EXPERIMENTS, ids=str)
def test_labels_are_clear_at_every_size(figure, settings):
    for options in None, OPTIONS[figure]:
        if options == {"against": "n"} and LEARNERS[settings.get("learner", "knn")].uses_sklearn:
            continue
        scene = lab_scene(figure, options=options, **settings)
        for size in FULL, HALF, TITLED_HALF, QUARTER, SMALLEST:
            assert not label_faults(draw(scene, figure, size), size)


@pytest.mark.parametrize("figure", LAB_FIGURES)
def test_too_large_a_run_is_a_sentence(figure):
    scene = lab_scene(figure, "network", 200, n=10_000, trials=10_000)
    assert "cannot be run" in text(draw(scene, figure))


@pytest.mark.parametrize("figure", LAB_FIGURES)
def test_a_slow_learner_fills_in_and_can_be_abandoned(figure):
    scene, jobs = lab_scene(figure, "bagging", trials=5000), SteppedScheduler(budget=0)
    assert "Fitting…" in text(draw(scene, figure, jobs=jobs))
    while "Fitting…" in text(picture := draw(scene, figure, jobs=jobs)):
        jobs.advance()
    assert jobs.busy
    assert not label_faults(picture)
    jobs.close()
    assert not jobs.busy


@pytest.mark.parametrize("figure", [*LAB_FIGURES, "dimension", "estimator"])
@pytest.mark.parametrize("change", [{"noise": 0.9}, {"n": 8}, {"complexity": 0}, {"knots": (2.0, -2.0, 2.0)}])
def test_axes_hold_still_until_a_drag_ends(figure, change):
    def ticks(scene):
        labels = marks(draw(scene, figure, FULL), Label, "muted")
        return [(label.text, label.at) for label in labels if label.size == TICK_SIZE and label.at[0] < 1000]

    scene = lab_scene(figure, truth="knots", trials=100)
    dragged = scene.with_experiment(**change)
    assert set(ticks(dragged)) >= set(ticks(scene))
    if "noise" in change and figure != "estimator":
        assert ticks(refit_views(dragged)) != ticks(scene)


@pytest.mark.parametrize("figure", [*LAB_FIGURES, "dimension", "estimator"])
@pytest.mark.parametrize("size", [FULL, HALF, TITLED_HALF])
def test_readouts_are_not_shrunk_on_half_a_slide(figure, size):
    labels = marks(draw(lab_scene(figure, "rbf", trials=100), figure, size), Label)
    assert (
        min(label.size for label in labels if " = " in label.text and label.role != "muted") >= LABEL_SIZE - 2
    )


@pytest.mark.parametrize("figure", LAB_FIGURES)
def test_the_penalty_of_the_radial_basis_is_stated(figure):
    assert "ridge λ = 0.01" in text(draw(lab_scene(figure, "rbf", trials=20), figure))
