"""The animation that draws samples under the null hypothesis, which several figures keep time with."""

from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.easing import phase
from hatspace.drawing.picture import DrawContext
from hatspace.figures.base import Animation
from hatspace.figures.shared.hypothesis import hypothesis_test, is_testing
from hatspace.figures.shared.hypothesis_words import why_no_test
from hatspace.lesson.scene import Scene
from hatspace.maths.null_samples import SAMPLES, NullSamples, null_samples

UNDER_THE_NULL = Animation(
    "null-samples",
    "Draw 100 samples under the null",
    14.0,
    prepare=lambda scene: scene.with_model(fit_shown=1.0),
    applies=lambda scene: is_testing(scene) and not why_no_test(scene),
    is_default=True,
)
_SLOW = 5
"""The samples that come one at a time, in the first half, so that they can be followed."""

_samples = lru_cache(maxsize=2)(null_samples)


class Drawn(NamedTuple):
    """The samples, of which the first `number` have been drawn."""

    samples: NullSamples
    number: int
    latest_shown: float
    """The opacity of whatever singles out the last of them."""


def drawn_samples(scene: Scene, context: DrawContext) -> Drawn | None:
    """How far the animation has come; None unless it is on show."""
    progress = context.during(UNDER_THE_NULL.name)
    if progress is None or not UNDER_THE_NULL.applies(scene):
        return None
    number = (
        1 + 2 * _SLOW * progress + (SAMPLES - 1 - 2 * _SLOW * 0.94) * max(0.0, (progress - 0.5) / 0.44) ** 2
    )
    samples = _samples(hypothesis_test(scene), scene.experiment.seed)
    return Drawn(samples, min(SAMPLES, int(number)), 1 - phase(progress, 0.95, 1))
