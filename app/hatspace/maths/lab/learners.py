"""The eight learners, each with one complexity."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from hatspace.errors import InputError, require_choice, require_range
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit, least_squares
from hatspace.maths.lab import smoothers
from hatspace.maths.lab.sampling import MAX_N, TrainingBatch
from hatspace.maths.lab.smoothers import RBF_RIDGE, RIDGE_DEGREE, Fits, first_neighbours
from hatspace.tasks.pool import Executor, call_here


@dataclass(frozen=True)
class Learner:
    """A method of fitting, and the range of the one setting that gives its complexity."""

    name: str
    title: str
    parameter: str
    """What its complexity is called."""
    fitter: Callable[[TrainingBatch, Sequence[float], Floats], Iterable[tuple[Floats, Floats]]]
    """What `fit` calls."""
    cost: Callable[[int, Sequence[float]], float]
    """Roughly the microseconds that one trial takes, given N and the complexities."""
    limits: tuple[float, float]
    steps: tuple[float, ...]
    """The stops of its slider and of a sweep, ascending."""
    default: float
    examples: tuple[float, ...]
    """Four settings to compare, from stiff to flexible."""
    whole: bool = True
    logarithmic: bool = False
    spare_points: int | None = None
    """The complexity cannot pass N less this many."""
    uses_sklearn: bool = False
    """If so it is slow, and holds the interpreter: see `with_executor`."""
    fixed: str = ""
    """A setting that it holds fixed, and that its name would not lead one to expect."""
    solve: Callable[[Floats, Floats, float], Fit] | None = None
    """Its fit to one data set, if it is least squares on some features."""
    executor: Executor = call_here

    def with_executor(self, executor: Executor) -> "Learner":
        """This learner with scikit-learn, if it uses that, called through `executor`."""
        return replace(self, executor=executor) if self.uses_sklearn else self

    def fit(self, batch: TrainingBatch, complexities: Sequence[float], at: Floats) -> Fits:
        """The fits for distinct ascending complexities, at test points in the units of the batch."""
        return iter(self.executor(partial(self.fitter, batch, complexities, at)))

    @property
    def is_smoother(self) -> bool:
        """Whether its prediction is l(x₀)ᵀy, with weights that do not depend on y."""
        return not self.uses_sklearn

    @property
    def stiffens(self) -> bool:
        """Whether a larger value is a simpler model."""
        return self.examples[0] > self.examples[-1]

    def largest(self, n: int) -> float:
        return self.limits[1] if self.spare_points is None else min(self.limits[1], n - self.spare_points)

    def nearest(self, complexity: float, n: int) -> float:
        """The closest complexity that N points allow."""
        allowed = min(max(complexity, self.limits[0]), self.largest(n))
        return round(allowed) if self.whole else allowed

    def steps_for(self, n: int) -> tuple[float, ...]:
        return tuple(step for step in self.steps if step <= self.largest(n))

    def checked(self, complexity: float, n: int) -> float:
        name = f"the complexity of {self.name} ({self.parameter})"
        require_range(name, complexity, *self.limits)
        if self.whole and complexity != int(complexity):
            raise InputError(f"{name} must be a whole number, not {complexity:g}")
        if complexity > self.largest(n):
            raise InputError(f"{name} can be at most {self.largest(n)} with N = {n}, not {complexity:g}")
        return self.nearest(complexity, n)

    def weights(self, x: Floats, complexity: float, at: Floats) -> Floats:
        """l(x₀) of a smoother, shape (M, N), for ascending x in [0, 1]."""
        if self.solve:
            return self.solve(x, np.zeros(len(x)), complexity).weights(at)
        rank = np.arange(len(x)) - first_neighbours(x[None], int(complexity), at[None]).T
        return ((rank >= 0) & (rank < complexity)) / complexity

    def predict(self, x: Floats, y: Floats, complexity: float, at: Floats, seed: int = 0) -> Floats:
        """The fit to one or more points of any size and order, at the nearest complexity they allow."""
        complexity = self.nearest(complexity, len(x))
        if self.solve:
            return self.solve(x, y, complexity).predict(at)
        if self.uses_sklearn and len(x) > MAX_N:
            raise InputError(f"{self.title} is fitted to at most {MAX_N:,} points, not {len(x):,}")
        order = np.argsort(x, kind="stable")
        low, span = x.min(), np.ptp(x) or 1.0
        level, unit = y.mean(), np.ptp(y) or 1.0
        batch = TrainingBatch(
            (x[None, order] - low) / span, (y[None, None, order] - level) / unit, (seed % 2**32,)
        )
        ((predictions, _),) = self.fit(batch, [complexity], ((at - low) / span).clip(-1e9, 1e9))
        return level + unit * predictions[0, 0]


def _fit_with_sklearn(
    name: str, batch: TrainingBatch, complexities: Sequence[float], at: Floats
) -> list[tuple[Floats, Floats]]:
    # Imported here, so that only the process that fits loads scikit-learn.
    from hatspace.maths.lab.estimators import fit_batch

    return fit_batch(name, batch, complexities, at)


def _from_sklearn(name: str, title: str, parameter: str, **details: Any) -> Learner:
    return Learner(name, title, parameter, partial(_fit_with_sklearn, name), uses_sklearn=True, **details)


_DEPTHS = {"limits": (1, 30), "steps": tuple(range(1, 11)), "default": 3, "examples": (1, 2, 4, 8)}

_ALL = (
    Learner(
        "polynomial",
        "Polynomial",
        "degree",
        smoothers.polynomial,
        cost=lambda n, degrees: (n + 300) * (2 + len(degrees) + degrees[-1]) / 100,
        limits=(0, 40),
        steps=tuple(range(21)),
        default=3,
        examples=(1, 3, 9, 18),
        spare_points=1,
        solve=lambda x, y, degree: least_squares(x, y, degree=int(degree)),
    ),
    Learner(
        "rbf",
        "Radial basis",
        "width",
        smoothers.rbf,
        cost=lambda n, widths: (n + 300) * len(widths) / 3,
        limits=(0.01, 100),
        steps=(0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.5),
        default=0.3,
        examples=(1, 0.6, 0.2, 0.04),
        whole=False,
        logarithmic=True,
        fixed=f"ridge λ = {RBF_RIDGE}",
        solve=lambda x, y, width: least_squares(x, y, rbf_width=width, ridge=RBF_RIDGE),
    ),
    Learner(
        "ridge",
        "Ridge",
        "λ",
        smoothers.ridge,
        cost=lambda n, penalties: (n + 300) * (20 + len(penalties)) / 60,
        limits=(0, 1e15),
        steps=(*(float(f"{digit}e{power}") for power in range(-6, 2) for digit in (1, 3)), 100),
        default=0.1,
        examples=(100, 3, 0.01, 1e-6),
        whole=False,
        logarithmic=True,
        fixed=f"degree {RIDGE_DEGREE}",
        solve=lambda x, y, penalty: least_squares(x, y, degree=RIDGE_DEGREE, ridge=penalty),
    ),
    Learner(
        "knn",
        "Nearest neighbours",
        "k",
        smoothers.knn,
        cost=lambda n, counts: (n + 200) * (1 + len(counts)) / 30,
        limits=(1, MAX_N),
        steps=(*range(1, 21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 500),
        default=5,
        examples=(20, 10, 4, 1),
        logarithmic=True,
        spare_points=0,
    ),
    _from_sklearn("tree", "Tree", "depth", cost=lambda n, depths: 250 + n * depths[-1] / 10, **_DEPTHS),
    _from_sklearn(
        "bagging", "Bagged trees", "depth", cost=lambda n, depths: 5000 + 2 * n * depths[-1], **_DEPTHS
    ),
    _from_sklearn(
        "boosting",
        "Boosting",
        "rounds",
        cost=lambda n, rounds: 1000 + rounds[-1] * (300 + n / 4),
        limits=(1, 1000),
        steps=(1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100),
        default=20,
        examples=(3, 10, 30, 100),
        logarithmic=True,
    ),
    _from_sklearn(
        "network",
        "Network",
        "units",
        cost=lambda n, units: sum(20_000 + 3 * n * count for count in units),
        limits=(1, 200),
        steps=(1, 2, 3, 5, 10, 20),
        default=3,
        examples=(1, 2, 5, 20),
        logarithmic=True,
    ),
)
LEARNERS = {learner.name: learner for learner in _ALL}


def learner_named(name: str) -> Learner:
    require_choice("learner", name, tuple(LEARNERS))
    return LEARNERS[name]
