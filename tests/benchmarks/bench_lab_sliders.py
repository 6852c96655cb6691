"""A step of the lab's complexity slider, and a drag while scikit-learn is at work, against the floor."""

import itertools
import statistics
from functools import partial

import screen
from harness import Result
from PySide6.QtCore import QPoint

from hatspace.figures.scenes import showing
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import DESIGNS
from support.experiments import lab_scene

STEPS = 8


def slider_steps(app, seeds):
    """Each round has a new seed, so that no step finds its trials in the cache."""
    app.editor.apply_without_undo(lambda scene: scene.with_experiment(seed=next(seeds)))
    app.settle()
    app.window.raise_()
    experiment = app.scene.experiment
    values = [step for step in LEARNERS[experiment.learner].steps if step != experiment.complexity][:STEPS]

    def step(value):
        app.editor.apply_without_undo(lambda scene: scene.with_experiment(complexity=value))

    return [screen.timed(app, partial(step, value)) for value in values]


def drag_while_fitting(app):
    app.window.raise_()
    start = screen.central_place(app)
    app.press(start)
    path = [start + QPoint(4 * k, 3 * k) for k in range(1, screen.FRAMES)]
    times = [screen.timed(app, partial(app.move, position)) for position in path]
    app.release(start)
    return times


def measure():
    floor, seeds = screen.Floor(), itertools.count(1)
    with screen.lectern(lab_scene("trials")) as app:
        for name, design in itertools.product(["polynomial", "rbf", "ridge", "knn"], DESIGNS):
            scene = showing(lab_scene("trials", name, design=design), ["trials", "decomposition"])
            app.editor.apply_without_undo(lambda _, scene=scene: scene)
            times, least = screen.against_floor(floor, partial(slider_steps, app, seeds), app)
            row = f"slider step, {name}, {design} x, trials beside decomposition"
            yield Result(row, statistics.median(times), least, at_most=3)
        scene = showing(lab_scene("trials", "network"), ["data"]).with_model(features="learner")
        app.editor.apply_without_undo(lambda _: scene)
        app.settle()
        times, least = screen.against_floor(floor, partial(drag_while_fitting, app), app)
        yield Result("drag of a point under a network", statistics.median(times), least, at_most=3)
    floor.close()
