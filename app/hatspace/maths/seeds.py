"""Random numbers that are the same on every machine."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    """What a stream of random numbers is for. Saved lessons depend on these numbers, so none may change."""

    TRIAL_X = 0
    TRIAL_NOISE = 1
    TRIAL_TEST_NOISE = 2
    TRIAL_LEARNER_SEEDS = 3
    DIMENSION_NOISE = 10
    DIMENSION_TEST_NOISE = 11
    DIMENSION_INPUT = 12
    DIMENSION_TEST_INPUT = 13
    RESAMPLED_NOISE = 40
    ESTIMATOR_DESIGN = 60
    ESTIMATOR_NOISE = 61
    MIXTURE_MEANS = 62
    MIXTURE_CLUSTER = 63
    MIXTURE_SCATTER = 64
    CLASS_RESAMPLES = 65
    GENERATED_X = 80
    GENERATED_NOISE = 81
    GENERATED_OUTLIERS = 82
    GENERATED_JUMPS = 83
    NULL_NOISE = 45
    FOLDS = 110
    ENVELOPE_NOISE = 130


def stream(seed: int, purpose: Stream | None = None, *parts: int) -> "np.random.Generator":
    """The generator for one purpose, so that trial t is the same whatever else is drawn, and however many."""
    key = () if purpose is None else (purpose.value, *parts)
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=key)))
