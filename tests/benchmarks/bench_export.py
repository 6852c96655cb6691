"""Exports at 1920×1080, as the window makes them, beside matplotlib's savefig of the same picture."""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Result, median_ms, milliseconds
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from hatspace.figures.shared.guessing import PROJECTION
from hatspace.figures.slide import Slide
from hatspace.lesson.data import from_points
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Scene, opening_scene
from hatspace.output.export import export
from hatspace.output.process import export_in_subprocess
from hatspace.output.request import ExportRequest

PEAK_MEMORY = """
import sys, pathlib
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.figures.slide import Slide
steps = (Slide(opening_scene(), animation="projection"),) * int(sys.argv[1])
export(ExportRequest(steps, pathlib.Path(sys.argv[2]), ExportOptions(size=(640, 360))))
print(int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024)
"""


def points(n):
    x, noise = np.random.default_rng(n).normal(size=(2, n))
    return x, 0.5 * x + noise


def with_matplotlib(x, y, path):
    figure = Figure(figsize=(19.2, 10.8), dpi=100)
    plot, space = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2, projection="3d")
    i, j = np.triu_indices(len(x), 1)
    ends = np.array([x.min() - 1, x.max() + 1])
    heights = y[i, None] + ((y[j] - y[i]) / (x[j] - x[i]))[:, None] * (ends - x[i, None])
    lines = np.stack([np.broadcast_to(ends, heights.shape), heights], axis=-1)
    plot.add_collection(LineCollection(lines, colors="slategrey", alpha=0.2, linewidths=1), autolim=False)
    slope, intercept = np.polyfit(x, y, 1)
    plot.plot(x, y, "o", ends, slope * ends + intercept, "-", linewidth=4)
    plot.set(xlabel="x", ylabel="y", title=f"y = {slope:.4g}x + {intercept:.4g}")
    space.plot_surface(*np.meshgrid([-0.5, 1.4], [-0.6, 1]), np.zeros((2, 2)), alpha=0.2)
    tips = {"y": (1, 0, 0.5), "h": (1, 0, 0), "1": (0.3, 0.3, 0), "x": (0.8, -0.5, 0)}
    for name, tip in tips.items():
        space.quiver(0, 0, 0, *tip)
        space.text(*tip, name, fontsize=26)
    space.set_axis_off()
    figure.savefig(path)


def stills(folder, n, suffix):
    x, y = points(n)
    path, shifts = folder / f"still{suffix}", itertools.count()

    def ours():
        # Other points each time, so that no cache holds the picture.
        export(ExportRequest((Slide(Scene(from_points(x, y + 0.01 * next(shifts)))),), path))

    ours()
    with_matplotlib(x, y, path)
    return median_ms(ours), median_ms(lambda: with_matplotlib(x, y, path), 3)


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for n, suffix in ((8, ".png"), (30, ".png"), (300, ".png"), (30, ".svg"), (30, ".pdf")):
            ours, peer = stills(folder, n, suffix)
            row = f"1080p {suffix[1:].upper()}, N = {n}"
            if suffix == ".png":
                yield Result(row, ours, at_most=150)
            yield Result(f"{row}, beside savefig", ours, peer, "matplotlib", faster_by=2)

        scenes = [move_point(opening_scene(), 0, -4, k / 10) for k in range(20)]
        steps = tuple(
            Slide(scene, f"Step {k}", "A caption.", notes="Notes.") for k, scene in enumerate(scenes)
        )
        deck = milliseconds(lambda: export_in_subprocess(ExportRequest(steps, folder / "deck.pptx")))
        yield Result("20-step deck, with the start of its process", deck / 1000, at_most=5, unit="s")

        for scene, suffix in (
            (scenes[0], ".mp4"),
            (Scene(from_points(*points(300))), ".mp4"),
            (scenes[0], ".gif"),
        ):
            request = ExportRequest((Slide(scene),), folder / f"film{suffix}")
            seconds = milliseconds(lambda request=request: export_in_subprocess(request)) / 1000
            row = f"1080p {suffix[1:].upper()} of the projection, N = {scene.data.next_id}"
            yield Result(row, seconds, PROJECTION.seconds, "playing time", at_most=2, unit="s")

        if sys.platform == "linux":
            command = [sys.executable, "-c", PEAK_MEMORY]
            short, long = (float(subprocess.check_output([*command, k, folder / "m.mp4"])) for k in "14")
            yield Result(
                "Peak memory, a 360p video 4× as long", long, short, "short one", at_most=1.1, unit="MB"
            )
