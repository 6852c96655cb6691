"""Each figure paired with each awkward set of points."""

import numpy as np

from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.shared.lab.base import LabFigure
from support.reference import DEGENERATE, SET_A, SET_B

_X, _Y = np.array(SET_A, dtype=float)
POINTS = DEGENERATE | {
    "A": SET_A,
    "B": SET_B,
    "time stamps": (_X + 1e9, _Y),
    "huge": (_X * 1e12, _Y * 1e12),
    "tiny": (_X * 1e-12, _Y * 1e-12),
    "steep": (_X * 1e-12, -_Y * 1e12),
}
# These draw the experiment, whatever the points are.
EXPERIMENTS = [name for name in FIGURES if isinstance(figure_named(name), LabFigure)]
CASES = [(figure, name) for figure in FIGURES for name in (["A"] if figure in EXPERIMENTS else POINTS)]
