"""Labels in seeded random scenes of every figure. `HATSPACE_LABEL_SEEDS=3000` tries that many of each."""

import os
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Label, Points, Segments
from hatspace.drawing.notation import GEOMETRY, NOTATIONS
from hatspace.drawing.picture import DrawContext, Move, Target
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import unstyled
from hatspace.figures.classes.sample import EACH
from hatspace.figures.parameters.settings import STEPPING
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import refit_views
from hatspace.figures.shared.stack.heights import ROLES
from hatspace.figures.shared.stack.numbering import marker, write_number
from hatspace.figures.shared.stack.timeline import STACK, progress_at
from support.hidden_points import hidden_points, recorded_choices
from support.metrics import measure
from support.pictures import HALF, QUARTER, box, draw, label_faults, marks, scene_of, text
from support.random_scenes import random_moment

# More for the figures that have many labels to place, and fewer for those that are slow to compute.
SEEDS = {"data": 500, "column-space": 250, "parameters": 200, "test": 200}
SEEDS |= {"tradeoff": 30, "validation": 150, "dimension": 30, "classes": 20}


@pytest.mark.parametrize("notation", NOTATIONS.values(), ids=NOTATIONS)
@pytest.mark.parametrize("figure", FIGURES)
def test_labels_are_clear_of_each_other_the_edges_and_the_points(figure, notation):
    faults, usual = [], SEEDS.get(figure, 80) // (1 if notation is GEOMETRY else 5)
    for seed in range(int(os.environ.get("HATSPACE_LABEL_SEEDS", usual))):
        scene, context = random_moment(figure, seed)
        context = replace(context, notation=notation)
        with recorded_choices() as choices:
            picture, size = figure_named(figure).draw(scene, context), (context.width, context.height)
        faults += [
            f"seed {seed}: {each}"
            for each in label_faults(picture, size) + hidden_points(picture, size, choices)
        ]
    assert not faults


def with_descent(scene):
    return STEPPING.set(scene.with_model(features="polynomial", degree=1, ridge=0.0, intercept=True), True)


def with_bumps(scene):
    scene = scene.with_model(features="rbf").with_experiment(
        learner="rbf", complexity=0.1 + scene.experiment.seed / 4
    )
    return scene.with_options(scene.shown[0], bumps=True)


@pytest.mark.parametrize(
    ("figure", "layer"), [("parameters", with_descent), ("trials", with_bumps), ("data", with_bumps)]
)
def test_labels_are_clear_in_layers_that_chance_seldom_turns_on(figure, layer):
    faults = []
    for seed in range(int(os.environ.get("HATSPACE_LABEL_SEEDS", 40))):
        scene, context = random_moment(figure, seed, models=seed % 4 == 3, layer=layer)
        picture, size = figure_named(figure).draw(scene, context), (context.width, context.height)
        faults += [f"seed {seed}: {each}" for each in label_faults(picture, size)]
    assert not faults


@pytest.mark.parametrize("n", [7, 12, 200])
@pytest.mark.parametrize("size", [(740, 600), QUARTER])
def test_a_stacked_column_fits_a_low_plot(n, size):
    # Each of these layers adds a line to the heading, which lowers the plot further.
    scene = refit_views(
        STACK.prepare(cloud(0, n).with_options("data", principal=True, **{"theil-sen": True}))
    )
    for column in range(3):
        picture = draw(scene, "data", size, animation=STACK.name, progress=progress_at(column, 0.85))
        assert len(marks(picture, Label, ROLES[column])) > 5
        assert not label_faults(picture, size)


def cloud(seed, n):
    x, noise = np.random.default_rng(seed).uniform(-1, 1, (2, n))
    return scene_of((x, 0.3 * x + noise), "data")


def gap(rect, segment):
    along = np.linspace(*segment, 400)
    return np.hypot(*(along - along.clip(rect[:2], rect[2:])).T).min()


@pytest.mark.parametrize("size", [HALF, QUARTER])
@pytest.mark.parametrize("n", [7, 40, 200, 2000])
def test_each_mean_stands_on_its_guide_or_has_a_leader_to_it(n, size):
    for seed in range(6):
        picture = draw(cloud(seed, n).with_options("data", pairs=False), "data", size)
        lines = marks(picture, Segments, "ink")
        (guides,), leaders = (
            [each.ends for each in lines if each.dash],
            [e.ends[0] for e in lines if not e.dash],
        )
        for name, guide in zip(("μx =", "μy ="), guides, strict=True):
            (rect,) = (box(each) for each in marks(picture, Label) if unstyled(each.text).startswith(name))
            led = any(gap(rect, each) < 6 and gap((*each[0], *each[0]), guide) < 13 for each in leaders)
            assert led or gap(rect, guide) < 30, (seed, name)


@pytest.mark.parametrize("n", [7, 40, 200])
def test_the_means_do_not_hop_back_and_forth_during_a_drag(n):
    scene, places = cloud(n, n), []
    handle = draw(scene, "data").handles[0]
    for step in range(0, 160, 2):
        moved = handle.move(scene, Move(0, tuple(handle.at[0] + step), (step, step)))
        labels = marks(draw(moved, "data", dragged=Target("point", 0, True)), Label)
        places.append([box(each).centre for each in labels if "μ" in each.text])
    hops = np.linalg.norm(np.diff(places, axis=0), axis=2) > 20
    assert not any((hops[:-later] & hops[later:]).any() for later in (1, 2, 3))


def test_both_classes_are_named_among_thousands_of_points():
    names = text(draw(EACH.set(scene_of(([], []), "classes"), 1000), "classes")).split("\n")
    assert {"class 0", "class 1"} <= set(names)


def test_the_check_notices_a_label_on_a_point():
    sketch = Sketch(DrawContext(*HALF, measure))
    sketch.add(Points(np.array([[450.0, 500]]), "data"))
    sketch.label("unaware", [((400, 500), (1, 0))])
    with recorded_choices() as choices:
        picture = sketch.picture()
    assert hidden_points(picture, HALF, choices) == ["'unaware' covers a point"]


def test_the_values_of_a_point_that_is_dragged_through_a_crowd_move_with_it():
    scene, offsets = cloud(0, 900).with_options("data", pairs=False, mean=False), []
    handle = draw(scene, "data").handles[0]
    for step in range(0, 90, 6):
        moved = handle.move(scene, Move(0, tuple(handle.at[0] - (step, 0)), (-step, 0)))
        picture = draw(moved, "data", dragged=Target("point", 0, True))
        (label,) = marks(picture, Label, "data")
        offsets.append(picture.handles[0].at[0] - box(label).centre)
    assert np.ptp(offsets, axis=0).max() < 1


def test_a_note_leaves_the_foot_and_the_head_if_both_hold_points():
    sketch, across = Sketch(DrawContext(*HALF, measure)), np.linspace(20, 940, 9)
    xy = np.array([(x, y) for x in across for y in (45, 1035)])
    sketch.avoid_discs(xy, 22.0)
    sketch.note("A sentence that has to go somewhere.")
    (note,) = marks(sketch.picture(), Label)
    assert not box(note).inset(-11).holds(xy).any()


def test_the_check_leaves_a_number_on_its_marker_alone():
    sketch = Sketch(DrawContext(*HALF, measure))
    sketch.add(marker(at := np.array([450.0, 100])))
    write_number(sketch, at, 0)
    sketch.label("elsewhere", [((400, 500), (1, 0))])
    with recorded_choices() as choices:
        picture = sketch.picture()
    assert len(marks(picture, Label)) == 2
    assert not hidden_points(picture, HALF, choices)
