"""From a mouse move to both panels painted, with all pairwise lines on."""

from statistics import median

import numpy as np
from harness import Result
from screen import Floor, against_floor, central_place, drag_times, lectern, noisy_line

MEDIAN_TARGETS = {8: 1.5, 30: 1.5, 100: 1.5, 300: 1.5, 1000: 2, 10_000: None, 100_000: 3}


def drags(floor, scene):
    """Times of the moves, grabs and releases, and the floor beside them."""
    grabs, releases = [], []
    with lectern(scene) as app:

        def frames():
            grab, moves, release = drag_times(app, central_place(app, scene.shown[0]))
            grabs.append(grab)
            releases.append(release)
            # The next round grabs a point that is not lit yet.
            app.controller.run("edit.undo")
            return moves

        moves, empty = against_floor(floor, frames, app)
    return moves, grabs, releases, empty


def measure():
    floor = Floor()
    for n, target in MEDIAN_TARGETS.items():
        moves, grabs, releases, empty = drags(floor, noisy_line(n))
        yield Result(f"Drag, N = {n:,}", median(moves), empty, at_most=target)
        if n <= 300:
            yield Result(f"Drag, N = {n:,}, 95th percentile", np.percentile(moves, 95), empty, at_most=2)
        if n in (30, 1000, 100_000):
            yield Result(f"Grab, N = {n:,}", median(grabs), empty, at_most=2 if n <= 1000 else None)
            yield Result(f"Release, N = {n:,}", median(releases), empty, at_most=2 if n <= 1000 else None)
