"""A drag with a test on show, with groups and weights, and with gradient descent."""

from dataclasses import replace
from statistics import median

import numpy as np
from bench_diagnostics import five_predictors
from bench_drag import drags
from harness import Result
from screen import Floor, noisy_line

from hatspace.api.from_arrays import scene_from
from hatspace.figures.assignments import assigned, assignment_from
from hatspace.figures.scenes import showing


def grouped(n):
    random = np.random.default_rng(n)
    x, group = random.uniform(0, 10, n), random.integers(3, size=n)
    y = 1 + 0.6 * x + 2 * group + random.normal(0, 1.5, n)
    return scene_from(x, y, 1, True, "separate", group=group, weights=random.uniform(0.5, 2, n), log=())


def measure():
    floor, five = Floor(), five_predictors(300)
    bowl = replace(noisy_line(300), shown=("data", "parameters"))
    for name, scene in (
        ("`test`, five predictors", showing(five, ["data", "test"])),
        ("`test` and its cone, five predictors", showing(five, ["data", "column-space", "test"])),
        ("three groups and weights", showing(grouped(300), ["data", "column-space"])),
        ("gradient descent", *assigned([bowl], [assignment_from("parameters.descent=true")])),
    ):
        moves, _, _, empty = drags(floor, scene)
        yield Result(f"Drag with {name}, N = 300", median(moves), empty, at_most=1.5)
