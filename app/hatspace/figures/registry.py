"""Every figure, by name. A module is imported when its figure is first needed."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.base import Figure
from hatspace.lesson.scene import Scene


class Entry(NamedTuple):
    title: str
    module: str


FIGURES = {
    "data": Entry("Data and fit", "data.figure"),
    "column-space": Entry("Column space", "column_space.figure"),
    "algebra": Entry("Algebra", "algebra.figure"),
    "parameters": Entry("Parameters (m, C)", "parameters.figure"),
    "hat-matrix": Entry("Hat matrix", "hat_matrix.figure"),
    "residuals": Entry("Residuals", "residuals.figure"),
    "trials": Entry("Trials", "trials.figure"),
    "decomposition": Entry("Decomposition", "decomposition.figure"),
    "tradeoff": Entry("Trade-off", "tradeoff.figure"),
    "dimension": Entry("Dimension", "dimension.figure"),
    "estimator": Entry("Estimator", "estimator.figure"),
    "classes": Entry("Classes", "classes.figure"),
}

ARRANGEMENTS = {
    "Projection": ("data", "column-space"),
    "Derivations": ("data", "algebra"),
    "The cost bowl": ("data", "parameters"),
    "Leverage": ("data", "hat-matrix"),
    "Four views of one fit": ("data", "column-space", "parameters", "residuals"),
    "Bias and variance": ("trials", "decomposition"),
    "The trade-off": ("trials", "tradeoff"),
    "Dimension and shrinkage": ("dimension", "estimator"),
    "Two classes": ("classes",),
}


@cache
def figure_named(name: str) -> Figure:
    if name not in FIGURES:
        raise InputError(f"there is no figure called {name!r}; choose from {', '.join(FIGURES)}")
    figure: Figure = import_module(f"hatspace.figures.{FIGURES[name].module}").FIGURE
    return figure


def shown_figures(scene: Scene) -> list[Figure]:
    return [figure_named(name) for name in scene.shown]
