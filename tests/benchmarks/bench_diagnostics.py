"""A drag in the diagnostic and added-variable plots, and a frame of taking the other predictors out."""

from statistics import median

import numpy as np
from bench_drag import drags
from bench_gestures import playing
from harness import Result
from screen import Floor, against_floor, lectern

from hatspace.figures.scenes import showing
from support.worked_examples import scene_from

SHOWN = ["diagnostics"], ["added-variable"], ["diagnostics", "data"], ["added-variable", "data"]


def five_predictors(n):
    random = np.random.default_rng(n)
    x = random.normal(size=(5, n)) + random.normal(size=n)
    return scene_from(*x, x.sum(axis=0) + random.normal(0, 2, n))


def measure():
    floor = Floor()
    for n, target in ((300, 1.5), (100_000, None)):
        for names in SHOWN:
            moves, _, _, empty = drags(floor, showing(five_predictors(n), names))
            title = f"Drag in {' beside '.join(f'`{each}`' for each in names)}, N = {n:,}, five predictors"
            yield Result(title, median(moves), empty, at_most=target)
    with lectern(showing(five_predictors(300), ["added-variable"])) as app:
        times, empty = against_floor(floor, lambda: playing("take-out")(app), app)
    yield Result("Take the others out, N = 300", median(times), empty)
