"""The resampled y about the true mean, and how H flattens them into the plane."""

import numpy as np

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Balls, Lines, Points
from hatspace.drawing.text.markup import rich
from hatspace.figures.base import Animation
from hatspace.figures.column_space.context import ColumnSpaceContext
from hatspace.figures.shared.hypothesis import shows_cone
from hatspace.figures.shared.resampling import TRUTH, resampled

FLATTEN = Animation(
    "flatten",
    "Flatten resampled y into the plane",
    5.0,
    prepare=lambda scene: TRUTH.set(scene, True).with_model(fit_shown=1.0),
    applies=lambda scene: TRUTH.applies(scene) and not shows_cone(scene),
)

_FALL = 0.25, 0.85


def draw_resamples(context: ColumnSpaceContext) -> None:
    samples = resampled(context.scene)
    if samples is None or not context.y_shown:
        return
    space, sketch, to_page = context.vectors.space, context.sketch, context.projection.to_page
    axes, truth = space.coordinates(samples.axes.T), space.coordinates(samples.mean[None])
    ys, hs = context.placed(truth + samples.noise @ axes), context.placed(samples.fits @ axes[:-1])
    hs[:, 2] = 0
    fallen = phase(context.during(FLATTEN.name), *_FALL) * context.h_shown
    page = to_page(ys)
    size = min(13.0, max(5.0, float(page.std(axis=0).max()) / 5))
    sketch.note(rich(f"Blue: {len(ys)} resampled **y**, seen in projection."), "data")
    if context.h_shown:
        sketch.note(rich("Green: **H** flattens them into the plane."), "fit")
    # The notes avoid the cloud, but its strays give way to them, or would chase them about in an orbit.
    sketch.avoid_points(page)
    clear = ~np.any([box.inset(-size).holds(page) for box in sketch.settle_notes()], axis=0)
    now, shown = ys + fallen * (hs - ys), context.y_shown
    context.things.append(Balls(ys[clear], "data", size, shown * mix(1, 0.5, fallen)))
    sketch.avoid_discs(page[clear], size)
    if 0 < fallen < 1:
        context.things.append(Lines(segments(ys, now), "data", 1.2, 1.4 * fallen * (1 - fallen)))
    context.things.append(Balls(now, "fit", size, min(1.0, 4 * fallen)))
    centre = to_page(context.placed(truth))
    sketch.add(Points(centre, "ink", 18, "cross", shown))
    if context.rect.contains(centre[0]):
        sketch.label(
            "truth", around(centre[0]), gap=16, backed=True, opacity=shown, optional=True, leader=True
        )
