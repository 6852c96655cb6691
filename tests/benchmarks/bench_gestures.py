"""A frame of each other gesture and animation."""

import itertools
from statistics import median

from harness import Result
from PySide6.QtCore import QPoint
from screen import FRAMES, Floor, against_floor, drag_times, lectern, noisy_line, orbit_times, timed

from hatspace.figures.scenes import with_other_data
from hatspace.figures.transition import between


def zooming(app):
    middle, notches = app.rect("data").center(), itertools.cycle([0.3] * 5 + [-0.3] * 5)
    return [timed(app, lambda: app.wheel(middle, next(notches))) for _ in range(FRAMES)]


def panning(app):
    return drag_times(app, app.rect("data").topLeft() + QPoint(160, 150))[1]


def orbiting(app):
    return orbit_times(app, "column-space")


def stepping(app):
    """Between two lesson steps in which every point has another place."""
    start = app.scene
    app.editor.edit(
        "Step", lambda scene: with_other_data(scene, noisy_line(len(app.rows), seed=2).data), glide=0
    )
    end = app.scene
    times = [
        timed(app, lambda k=k: app.editor.apply_without_undo(lambda _: between(start, end, k / FRAMES)))
        for k in range(1, FRAMES)
    ]
    app.editor.apply_without_undo(lambda _: start)
    return times


def playing(name):
    def frames(app):
        times = [
            timed(app, lambda k=k: app.editor.play(name, k / FRAMES, playing=False)) for k in range(FRAMES)
        ]
        app.editor.playback.stop()
        return times

    return frames


GESTURES = {
    "Zoom": zooming,
    "Pan": panning,
    "Orbit": orbiting,
    "Step": stepping,
    "Projection": playing("projection"),
    "Collapse": playing("collapse"),
}


def measure():
    floor = Floor()
    for n in (30, 1000):
        for name, gesture in GESTURES.items():
            with lectern(noisy_line(n)) as app:
                times, empty = against_floor(floor, lambda gesture=gesture, app=app: gesture(app), app)
            yield Result(f"{name}, N = {n:,}", median(times), empty, at_most=1.5 if name == "Orbit" else None)
