"""The settings of the bias-variance lab."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Experiment:
    truth: str = "sine"
    noise: float = 0.3
    n: int = 30
    design: str = "fixed"
    trials: int = 500
    seed: int = 0
    learner: str = "polynomial"
    complexity: float = 3
    x0: float = 0.26
