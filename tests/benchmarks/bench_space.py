"""A drag, an orbit and the sway in the 3D figures: three points, and the box of two predictors."""

from statistics import median

import numpy as np
from bench_drag import drags
from harness import Result
from screen import FRAMES, Floor, against_floor, lectern, noisy_line, orbit_times, timed


def noisy_plane(n):
    from hatspace.figures.scenes import showing
    from support.worked_examples import scene_from

    first, second, noise = np.random.default_rng([2, n]).normal(size=(3, n))
    return showing(scene_from(first, second, first - 0.6 * second + noise), ["data", "column-space"])


def swaying(app):
    """Steps the sway by hand while it is held, so that the window's own timer draws no frames."""
    display = app.controller.display

    def step():
        display.sway.let_go("benchmark")
        display.sway.advance(0.1)
        display.sway.hold("benchmark")
        display.invalidate(controls=False)

    display.sway.on = True
    display.sway.advance(2.0)
    times = [timed(app, step) for _ in range(FRAMES)]
    display.sway.stop()
    return times


def measure():
    floor = Floor()
    scenes = [("N = 3", noisy_line(3), "column-space", 1.5)]
    scenes += [
        (f"box, N = {n:,}", noisy_plane(n), "data", 1.5 if n == 30 else None) for n in (30, 2000, 100_000)
    ]
    for name, scene, figure, target in scenes:
        moves, _, _, empty = drags(floor, scene)
        yield Result(f"Drag, {name}", median(moves), empty, at_most=target)
        with lectern(scene) as app:
            moves, empty = against_floor(floor, lambda app=app, figure=figure: orbit_times(app, figure), app)
        yield Result(f"Orbit, {name}", median(moves), empty, at_most=1.5)
    with lectern(noisy_line(30)) as app:
        times, empty = against_floor(floor, lambda: swaying(app), app)
    yield Result("Sway, N = 30", median(times), empty, at_most=1.5)
