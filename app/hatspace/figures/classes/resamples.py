"""Other samples like the one on show, with the boundaries that each would have given."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from hatspace.figures.classes import classifiers
from hatspace.figures.classes.classifiers import DecisionGrid, Prediction, Units
from hatspace.figures.classes.sample import Sample
from hatspace.lesson.data import Data
from hatspace.lesson.table import Column, Table
from hatspace.maths.seeds import Stream, stream

COUNT = 12


@dataclass(frozen=True, eq=False)
class FittedResample:
    """Another sample, with what least squares and k-NN predict from it."""

    sample: Sample
    linear: Prediction | None
    neighbours: Prediction | None


def _redrawn(sample: Sample, draws: np.random.Generator) -> Sample:
    """Another sample: from the mixture if it is known, and otherwise by the bootstrap."""
    n = len(sample.rows)
    if sample.mixture:
        points, second = (part[:n] for part in sample.mixture.sample(n, int(draws.integers(2**62))))
    else:
        chosen = draws.integers(n, size=n)
        points, second = sample.rows.predictors[chosen], sample.second[chosen]
    columns = tuple(Column("", values) for values in (*points.T, second.astype(float)))
    return Sample(Data(Table(columns), (0, 1), 2), (0.0, 1.0), sample.mixture)


def resamples(
    sample: Sample, units: Units, grid: DecisionGrid, k: int, seed: int
) -> Generator[tuple[float, tuple[FittedResample, ...]], None, None]:
    """The job that draws and fits `COUNT` other samples. k = 0 leaves k-NN out."""
    draws = stream(seed, Stream.CLASS_RESAMPLES)
    done: tuple[FittedResample, ...] = ()
    for _ in range(COUNT):
        other, prediction = _redrawn(sample, draws), None
        for prediction in classifiers.search_neighbours(other, units, grid, k) if k else ():
            if prediction is None:
                yield len(done) / COUNT, done
        done = (*done, FittedResample(other, classifiers.linear(other, grid), prediction))
        yield len(done) / COUNT, done
