"""The settings of the bias-variance lab."""

from dataclasses import dataclass

from hatspace.errors import require_range
from hatspace.maths.lab.learners import learner_named
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import MAX_KEPT_TRIALS
from hatspace.maths.lab.truths import DEFAULT_KNOTS


@dataclass(frozen=True)
class Experiment:
    """A truth, how it is sampled, and the learner that is fitted to each sample."""

    truth: str = "sine"
    noise: float = 0.3
    n: int = 30
    design: str = "fixed"
    trials: int = 500
    seed: int = 0
    learner: str = "polynomial"
    complexity: float = 3
    x0: float = 0.26
    knots: tuple[float, ...] = DEFAULT_KNOTS
    """The heights of the truth `knots`, at evenly spaced x."""

    @property
    def sampling(self) -> Sampling:
        """The part that decides the training sets."""
        return Sampling(self.truth, self.noise, self.n, self.design, self.trials, self.seed, self.knots)

    def check(self) -> None:
        """Raises InputError for settings that no figure could draw."""
        require_range("the number of trials", self.sampling.trials, 2, MAX_KEPT_TRIALS)
        require_range("the complexity", self.complexity, *learner_named(self.learner).limits)
        require_range("x0", self.x0, 0, 1)
