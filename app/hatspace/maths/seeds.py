"""Random numbers that are the same on every machine."""

import numpy as np


def stream(seed: int, *purpose: int) -> "np.random.Generator":
    """A stream for each purpose, so that trial t is the same whatever else is drawn, and however many."""
    return np.random.Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=purpose)))
