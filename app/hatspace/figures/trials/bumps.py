"""The bumps of the fit that the trials figure has on show."""

from functools import lru_cache

from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.sketch import Sketch
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.bumps import TIP, TITLE, draw_strip
from hatspace.figures.shared.lab.trial_plot import points_of
from hatspace.figures.trials.comparing import Case, cases_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.bumps import Bumps, bumps_of
from hatspace.maths.fit import least_squares
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import GRID, Sampling

_RBF = LEARNERS["rbf"]
_IN_RANGE = 4
"""The first trials, which are shown one by one, share a range."""

BUMPS = Toggle(
    TITLE,
    TIP,
    Option("trials", "bumps", False),
    applies=lambda scene: any(learner is _RBF for learner, _ in cases_of(scene)),
)


@lru_cache(maxsize=24)
def _of_trial(sampling: Sampling, width: float, trial: int) -> Bumps:
    assert _RBF.solve
    return bumps_of(_RBF.solve(*points_of(sampling, trial), width), GRID)


def draw_bumps(
    sketch: Sketch,
    scene: Scene,
    plot: Axes,
    top: float,
    case: Case,
    trial: int,
    mean: Floats | None,
    room: float,
) -> None:
    """Draws the bumps of the mean fit, if that is on show and has any, or else of a trial's fit."""
    (learner, width), sampling, opacity = case, scene.experiment.sampling, BUMPS.amount(scene)
    if learner is not _RBF or not opacity:
        return
    # Only with fixed x do all trials have the same bumps, of which their mean is then a sum too.
    if mean is not None and sampling.design == "fixed":
        bumps = bumps_of(least_squares(GRID, mean, rbf_width=width), GRID)
        draw_strip(sketch, plot, top, bumps, "mean fit", opacity, room)
    else:
        first = [_of_trial(sampling, width, each) for each in range(min(_IN_RANGE, sampling.trials))]
        bumps = _of_trial(sampling, width, trial)
        draw_strip(sketch, plot, top, bumps, f"fit {trial + 1}", opacity, room, first)
