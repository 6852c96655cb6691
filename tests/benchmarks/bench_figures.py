"""A drag with each figure of the fit beside the data, and with the slowest four together."""

import itertools
from statistics import median

from bench_drag import drags
from harness import Result
from screen import Floor, noisy_line

from hatspace.figures.scenes import showing

OTHERS = "column-space", "algebra", "parameters", "hat-matrix", "residuals"


def measure():
    floor = Floor()
    for n, target in ((30, 2), (300, 3)):
        for name in OTHERS:
            moves, _, _, empty = drags(floor, showing(noisy_line(n), ["data", name]))
            yield Result(f"Drag with `{name}`, N = {n}", median(moves), empty)
        results = []
        for names in itertools.combinations(OTHERS, 3):
            moves, _, _, empty = drags(floor, showing(noisy_line(n), ["data", *names]))
            title = f"Drag with the slowest four figures (data, {', '.join(names)}), N = {n}"
            results.append(Result(title, median(moves), empty, at_most=target))
        yield max(results, key=lambda result: result.ours / result.other)
