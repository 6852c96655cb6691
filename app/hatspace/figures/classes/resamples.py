"""Other samples like the one on show, with the boundaries that each would have given."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from hatspace.figures.classes import classifiers
from hatspace.figures.classes.classifiers import Grid, Units, Verdict
from hatspace.figures.classes.sample import Sample
from hatspace.lesson.data import Data
from hatspace.lesson.table import Column, Table
from hatspace.maths.seeds import Stream, stream

COUNT = 12


@dataclass(frozen=True, eq=False)
class Resample:
    sample: Sample
    linear: Verdict | None
    neighbours: Verdict | None


def _redrawn(sample: Sample, draws: np.random.Generator) -> Sample:
    """From the mixture if it is known, and otherwise from the points themselves (the bootstrap)."""
    n = len(sample.rows)
    if sample.mixture:
        points, second = (part[:n] for part in sample.mixture.sample(n, int(draws.integers(2**62))))
    else:
        chosen = draws.integers(n, size=n)
        points, second = sample.rows.predictors[chosen], sample.second[chosen]
    columns = tuple(Column("", values) for values in (*points.T, second.astype(float)))
    return Sample(Data(Table(columns), (0, 1), 2), (0.0, 1.0), sample.mixture)


def resamples(
    sample: Sample, units: Units, grid: Grid, k: int, seed: int
) -> Generator[tuple[float, tuple[Resample, ...]], None, None]:
    """A job. k = 0 leaves k-NN out."""
    draws = stream(seed, Stream.CLASS_RESAMPLES)
    done: tuple[Resample, ...] = ()
    for _ in range(COUNT):
        other, verdict = _redrawn(sample, draws), None
        for verdict in classifiers.search_neighbours(other, units, grid, k) if k else ():
            if verdict is None:
                yield len(done) / COUNT, done
        done = (*done, Resample(other, classifiers.linear(other, grid), verdict))
        yield len(done) / COUNT, done
