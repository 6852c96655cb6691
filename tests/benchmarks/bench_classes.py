"""A drag among two classes of 200 points, and the sliders of the estimation figures, against the floor."""

import statistics
from functools import partial

import screen
from harness import Result

from hatspace.figures.classes.sample import with_mixture_data
from hatspace.figures.scenes import showing
from hatspace.lesson.scene import opening_scene

SLIDERS = ("classes", "k"), ("dimension", "p"), ("estimator", "penalty")


def drag(app, ends):
    grab, moves, release = screen.drag_times(app, screen.central_place(app, "classes"))
    ends += [grab, release]
    return moves


def slider_steps(app, figure, option):
    app.window.raise_()

    def step(value):
        app.editor.apply_without_undo(lambda scene: scene.with_options(figure, **{option: value}))

    return [screen.timed(app, partial(step, value)) for value in range(1, screen.FRAMES)]


def measure():
    floor, ends = screen.Floor(), []
    scene = showing(with_mixture_data(opening_scene()), ["classes"]).with_options("classes", bayes=True)
    with screen.lectern(scene) as app:
        times, least = screen.against_floor(floor, partial(drag, app, ends), app)
        yield Result("drag in classes, 200 points", statistics.median(times), least, at_most=3)
        yield Result("grab and release in classes, 200 points", statistics.median(ends), least)
        for figure, option in SLIDERS:
            app.editor.apply_without_undo(partial(showing, names=[figure]))
            app.settle()
            times, least = screen.against_floor(floor, partial(slider_steps, app, figure, option), app)
            yield Result(f"slider step, {option} in {figure}", statistics.median(times), least, at_most=3)
    floor.close()
