"""The resampled y about the true mean, and how H flattens them into the plane."""

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.text.markup import rich
from hatspace.figures.base import Animation
from hatspace.figures.column_space.context import LYING_DEPTH, UP, ColumnSpaceContext
from hatspace.figures.shared.resampling import TRUTH, resampled

FLATTEN = Animation(
    "flatten",
    "Flatten resampled y into the plane",
    5.0,
    prepare=lambda scene: TRUTH.set(scene, True).with_model(fit_shown=1.0),
    applies=TRUTH.applies,
)

_FALL = 0.25, 0.85


def draw_resamples(context: ColumnSpaceContext) -> None:
    samples = resampled(context.scene)
    if samples is None:
        return
    space, sketch, to_page = context.vectors.space, context.sketch, context.projection.to_page
    axes, truth = space.coordinates(samples.axes.T), space.coordinates(samples.mean[None])
    ys, hs = context.placed(truth + samples.noise @ axes), context.placed(samples.fits @ axes[:-1])
    hs[:, 2] = 0
    fallen = phase(context.during(FLATTEN.name), *_FALL) * context.fit_shown
    start, now = to_page(ys), to_page(ys + fallen * (hs - ys))
    size, before = min(10.0, max(4.0, float(start.std(axis=0).max()) / 5)), ys[:, 2] * context.depth(UP) >= 0
    for side, depth in ((before, LYING_DEPTH + 3), (~before, -5.0)):
        sketch.add(Points(start[side], "data", 1.2 * size, "ring", mix(1, 0.45, fallen)), depth=depth)
        if 0 < fallen < 1:
            trails = segments(start[side], now[side])
            sketch.add(Segments(trails, "data", 1.2, 1.4 * fallen * (1 - fallen)), depth=depth)
    sketch.add(Points(now, "fit", size, opacity=min(0.9, 4 * fallen), rim=False), depth=LYING_DEPTH + 4)
    centre = to_page(context.placed(truth))
    sketch.add(Points(centre, "ink", 18, "cross"), depth=20)
    if context.rect.contains(centre[0]):
        sketch.label("truth", around(centre[0]), gap=16, backed=True, optional=True)
    sketch.note(rich(f"Rings: {len(ys)} resampled **y**, seen in projection."), "data")
    if context.fit_shown:
        sketch.note(rich("Dots: **H** flattens them into the plane."), "fit")
