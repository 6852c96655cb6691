"""What the layers put in the plane besides h and the columns, for which the disc must have room."""

import numpy as np

from hatspace.figures.column_space.vectors import NAME, Vectors
from hatspace.figures.settings import Option
from hatspace.figures.shared.guessing import guess_of
from hatspace.figures.shared.resampling import truth_of
from hatspace.figures.shared.results import fit_of, has_two_predictors, is_straight
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

PARTS, LINE_PARTS = Option(NAME, "parts", True), Option(NAME, "line-parts", False)

_FARTHEST = 1.15
"""From the middle of h, in lengths of y. Room for what is further off would leave y too small."""
_CLOUD = 2.2 * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
"""In standard deviations of the noise."""


def parts_shown(scene: Scene) -> float:
    """How far the layer that shows h as a sum of the columns is on."""
    return float(
        PARTS.get(scene) if has_two_predictors(scene) else is_straight(scene) and LINE_PARTS.get(scene)
    )


def coefficients_of(scene: Scene, vectors: Vectors) -> list[float] | None:
    """The multiples of the two columns that add up to h, if they are unique."""
    coefficients = fit_of(scene).coefficients
    if coefficients is None or vectors.space.rank < 2 or len(vectors.columns) < 2:
        return None
    first, second = coefficients[-2:].tolist()
    if vectors.ones_taken_off:
        # x and h have each lost a multiple of 1.
        first = float((vectors.h[0] - second * vectors.columns[1, 0]) / vectors.columns[0, 0])
    return [first, second]


def layer_points(scene: Scene, vectors: Vectors, length: float) -> list[complex]:
    """The guess, the corner between the parts of h and the edges of the resamples, in units of `length`."""
    points: list[Floats] = []
    if guess := guess_of(scene):
        points.append(vectors.of_line(guess))
    if parts_shown(scene) and (coefficients := coefficients_of(scene, vectors)):
        points.append(coefficients[0] * vectors.columns[0])
    if (truth := truth_of(scene)) and len(vectors.space.columns) == 2:
        points += list(vectors.of_line(truth) + scene.model.truth_noise * _CLOUD)
    middle = as_complex(vectors.h) / 2
    return [point / length for point in map(as_complex, points) if abs(point - middle) < _FARTHEST * length]


def as_complex(point: Floats) -> complex:
    """The foot of a point on the plane."""
    return complex(point[0], point[1])
