"""The seeded division of rows into folds."""

from functools import lru_cache

import numpy as np

from hatspace.maths.arrays import Ints
from hatspace.maths.seeds import Stream, stream


@lru_cache(maxsize=4)
def assign_folds(n: int, folds: int, seed: int) -> Ints:
    """The fold of each of n rows, from 0: a shuffle, dealt in turn. With n folds, row i is fold i."""
    if folds >= n:
        return np.arange(n)
    return stream(seed, Stream.FOLDS).random(n).argsort().argsort() % folds
