"""The four curves of the trade-off, named where they stand apart."""

import numpy as np

from hatspace.figures.kit.axes import Axes
from hatspace.figures.kit.geometry import clip_segments, segments
from hatspace.figures.kit.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Curves, Points, Role, Segments, Shape
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.sketch import Sketch, Spot, around
from hatspace.figures.kit.text import rich
from hatspace.figures.lab import stage, words
from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.lab.tally import Errors

_SPACING = 16
_GAP = 12


def add_error_curves(sketch: Sketch, axes: Axes, x: Floats, rows: list[Errors], best: int, name: str) -> None:
    test, doubt, train, bias2, variance = np.array(
        [(row.test_error, row.test_error_se, row.train_error, row.bias2, row.variance) for row in rows]
    ).T
    steady = np.array([row.converged for row in rows])
    # Under a variance that has left the plot unconverged, the estimate of bias² is only its noise.
    bias2[~steady & (variance > axes.bounds.top)] = np.nan
    curves: list[tuple[str, Floats, Role, Shape, Flags]] = [
        ("test error", test, "error", "disc", steady),
        ("training error", train, "data", "square", np.ones_like(steady)),
        (words.BIAS2, bias2, "accent", "diamond", steady),
        ("variance", variance, "sky", "triangle", steady),
    ]
    seen = test < axes.bounds.top
    low, high = (stage.on_page(axes, (test + sign * doubt)[seen], x[seen]) for sign in (-1, 1))
    floor = axes.line((0, rows[0].noise), (1, 0))
    sketch.add(Segments(floor, "slate", 3, dash=12), Segments(segments(low, high), "error", 3, 0.6))
    traces = []
    for order, (_, values, role, shape, sure) in enumerate(curves):
        xy, unsure = stage.on_page(axes, values, x), ~sure & np.isfinite(values)
        marks = Curves(xy[None], role, 4 if order else 6), Points(xy[sure], role, 16 if order else 18, shape)
        sketch.add(
            *marks, Points(xy[unsure], "paper", 18), Points(xy[unsure], role, 18, "ring"), depth=5 - order
        )
        pieces = segments(xy[:-1], xy[1:])
        traces.append(_beads(clip_segments(pieces[np.isfinite(pieces).all(axis=(1, 2))], axes.rect)))
    traces.append(_beads(floor))
    for trace in traces:
        sketch.avoid_points(trace[:, 0])

    size = LABEL_SIZE if axes.rect.height > 450 else NOTE_SIZE - 2
    at = axes.to_page(x[best], test[best])
    sketch.add(Points(at[None], "ink", 40, "ring", rim=False), depth=9)
    _signpost(sketch, axes, x, test, steady)
    above: list[Spot] = [(at - (0, rise), (side, -1)) for rise in (0, 24, 48) for side in (0, 1, -1)]
    sketch.label(name, above + around(at), size=size, gap=28, backed=True)
    names: list[tuple[str, Role]] = [
        *((curve[0], curve[2]) for curve in curves),
        (rich("noise *σ*^{2}"), "slate"),
    ]
    for index, (text, role) in enumerate(names):
        spots = _clear_spots(axes, traces, index, sketch.view.measure(text, size).width + 10, size)
        sketch.label(text, spots, role, size=size, gap=_GAP, backed=True, optional=True)
    doubtful = axes.to_page(x, np.minimum(test, 0.85 * axes.bounds.top))[~steady]
    spots = [(at, way) for at in doubtful[:4] for way in ((1, 0), (1, 1), (-1, 0), (0, 1))]
    sketch.label("not converged", spots, "muted", size=TICK_SIZE, gap=18, backed=True, optional=True)


def _beads(ends: Floats) -> Floats:
    """Evenly spaced places on segments, each with the segment's direction: shape (K, 2, 2)."""
    steps = ends[:, 1] - ends[:, 0]
    counts = np.ceil(np.hypot(*steps.T) / _SPACING).astype(int)
    owner = np.repeat(np.arange(len(ends)), counts)
    along = (np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner] + 0.5) / counts[owner]
    return segments(ends[owner, 0] + along[:, None] * steps[owner], steps[owner])


def _clear_spots(axes: Axes, traces: list[Floats], index: int, width: float, height: float) -> list[Spot]:
    """Beside one curve, best first: clear of it, and too far from the others to be taken for theirs."""
    beads = traces[index][:: 1 + len(traces[index]) // 24]
    at = np.tile(beads[:, 0], (2, 1))
    normals = beads[:, 1, ::-1] * (1, -1) / np.hypot(*beads[:, 1].T)[:, None]
    ways, half = np.concatenate([normals, -normals]), np.array([width, height]) / 2
    centres = at + _GAP * ways + half * np.clip(3 * ways, -1, 1)

    def clearance(places: Floats, enough: float) -> Floats:
        across, down = (np.abs(centres[:, None, axis] - places[:, axis]) - half[axis] for axis in (0, 1))
        return np.maximum(across, down).min(axis=1, initial=enough)

    others = np.concatenate([trace[:, 0] for other, trace in enumerate(traces) if other != index])
    score = clearance(others, 50) + 4 * clearance(others, 4) + 3 * clearance(traces[index][:, 0], 6)
    offsets = at[:, None] - others
    score += 2 * np.hypot(offsets[..., 0], offsets[..., 1]).min(axis=1, initial=40)
    room = axes.rect._replace(bottom=axes.point(0, 0)[1])
    score -= 200 * ~(room.holds(centres - half) & room.holds(centres + half))
    score -= 10 * np.tile(np.abs(np.linspace(-1, 1, len(beads))), 2)
    return [(at[each], tuple(ways[each])) for each in np.argsort(-score)]


def _signpost(sketch: Sketch, axes: Axes, x: Floats, test: Floats, steady: Flags) -> None:
    """Test errors above the plot are arrowheads, and each stretch of them states its highest value."""
    beyond = np.flatnonzero(test > axes.bounds.top)
    if not len(beyond):
        return
    tips = axes.to_page(x, axes.bounds.top)
    tips[:, 1] += 14
    sketch.over(Points(tips[beyond], "error", 20, "triangle"))
    for stretch in np.split(beyond, np.flatnonzero(np.diff(beyond) > 1) + 1):
        peak = stretch[test[stretch].argmax()]
        text = ("" if steady[peak] else "≈ ") + number(float(f"{test[peak]:.2g}"))
        sketch.label(text, [(tips[peak], (0, 1))], "error", size=TICK_SIZE, backed=True, optional=True)
