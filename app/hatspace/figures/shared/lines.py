"""One line, parallel lines and separate lines, and the fits on the way from one to the next."""

import math
from dataclasses import dataclass, replace

import numpy as np

from hatspace.figures.shared.results import fit_of, lines_of
from hatspace.lesson.scene import Model, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.terms import LINES


@dataclass(frozen=True)
class GlidingModel(Model):
    """The model of a frame in a transition, whose lines are drawn part of the way from another choice."""

    stage: float = 0.0


def stage_of(scene: Scene) -> float:
    """0 for one line, 1 for parallel lines, 2 for separate lines, and in between during a glide."""
    return scene.model.stage if isinstance(scene.model, GlidingModel) else LINES.index(lines_of(scene))


def with_stage(scene: Scene, stage: float) -> Scene:
    return replace(scene, model=replace(GlidingModel(**vars(scene.model)), stage=stage))


def fits_drawn(scene: Scene) -> list[tuple[Fit, float]]:
    """The fit or, during a glide, the two that are mixed, each with its share."""
    if not isinstance(scene.model, GlidingModel):
        return [(fit_of(scene), 1.0)]
    first = min(math.floor(scene.model.stage), 1)
    shares = first + 1 - scene.model.stage, scene.model.stage - first
    return [(fit_of(scene.with_model(lines=LINES[first + k])), share) for k, share in enumerate(shares)]


def at(fit: Fit, x: Floats, group: float | None) -> Floats:
    """Values of one predictor in one group, as the fit reads them."""
    return x if fit.layout.lines == "one" else np.column_stack([x, np.full(len(x), group)])


def heights(scene: Scene, x: Floats, group: float | None) -> Floats:
    """The fit that is drawn for a group, at values of the one predictor."""
    with np.errstate(invalid="ignore"):
        return sum(
            (share * fit.predict(at(fit, x, group)) for fit, share in fits_drawn(scene)), np.zeros(len(x))
        )
