"""The list of figures: the only module that names them. Each is imported when it is first needed."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.base import Figure
from hatspace.figures.settings import Option, Setting
from hatspace.lesson.data import Data
from hatspace.lesson.pages import Page
from hatspace.lesson.scene import OptionValue, Panel, Scene


class Registration(NamedTuple):
    """A figure's title, the module in this package that has its `FIGURE`, and a line about it."""

    title: str
    module: str
    summary: str
    """What it shows, in one line of at most 60 letters for the picker of figures."""


FIGURES = {
    "data": Registration("Data and fit", "data.figure", "The points, the fitted line and its residuals"),
    "column-space": Registration(
        "Column space", "column_space.figure", "The data as one vector, projected onto a plane"
    ),
    "algebra": Registration("Algebra", "algebra.figure", "Derivations line by line, with your own numbers"),
    "parameters": Registration(
        "Parameters ([[parameters]])", "parameters.figure", "The squared error of every possible line"
    ),
    "hat-matrix": Registration(
        "Hat matrix", "hat_matrix.figure", "How much each point pulls on each fitted value"
    ),
    "residuals": Registration("Residuals", "residuals.figure", "What the fit leaves over, point by point"),
    "test": Registration("Test", "test.figure", "Coefficients, intervals, ANOVA and the p value as a tail"),
    "validation": Registration(
        "Cross-validation", "validation.figure", "The error on held-out points, as the model grows"
    ),
    "diagnostics": Registration(
        "Diagnostics", "diagnostics.figure", "Four plots of the residuals that check the model"
    ),
    "added-variable": Registration(
        "Added variable", "added_variable.figure", "One coefficient as a slope, with the others taken out"
    ),
    "trials": Registration("Trials", "trials.figure", "The fits to many samples from one known truth"),
    "decomposition": Registration(
        "Decomposition", "decomposition.figure", "The error split into bias, variance and noise"
    ),
    "tradeoff": Registration("Trade-off", "tradeoff.figure", "Bias against variance as the model grows"),
    "dimension": Registration(
        "Dimension", "dimension.figure", "Neighbours and least squares in many dimensions"
    ),
    "estimator": Registration(
        "Estimator", "estimator.figure", "How shrinking an estimate can lower its error"
    ),
    "classes": Registration("Classes", "classes.figure", "Two classes, split by a line or by neighbours"),
    "text": Registration("Text", "text.figure", "Your own words: bullets, formulas or a title"),
    "page": Registration("Page or picture", "page.figure", "A page of your own PDF, or a picture"),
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
    "A test is an angle": ("column-space", "test"),
    "A test, from the points": ("data", "column-space", "test"),
    "Choosing a model": ("data", "validation"),
    "Checking the model": ("data", "diagnostics"),
    "One predictor among several": ("data", "added-variable"),
}
"""Sets of figures that are shown together, by title. The first nine have keys, so add new ones last."""


SHARED_OPTIONS = {
    **dict.fromkeys(("origin", "original", "pairs", "snap", "names", "explain"), "data"),
    **dict.fromkeys(("centred", "literal", "upright", "y", "columns", "plane", "cone"), "column-space"),
    "contributions": "hat-matrix",
    **dict.fromkeys(("alpha", "tested", "statistic", "p-value", "verdict", "anova"), "test"),
    **dict.fromkeys(("critical", "first-row"), "test"),
    **dict.fromkeys(("bias", "variance", "test-error"), "trials"),
    "training-error": "tradeoff",
    **dict.fromkeys(("exact", "approximate"), "dimension"),
    **dict.fromkeys(("coefficients", "cost", "r-squared", "guess-cost", "means"), "data"),
    **dict.fromkeys(("fitted-values", "pair-line", "cook-distances"), "data"),
    **dict.fromkeys(("leverages", "entries", "trace"), "hat-matrix"),
    "sd": "residuals",
    **dict.fromkeys(("folds", "leave-one-out", "held-out"), "validation"),
    **dict.fromkeys(("p", "drop", "predictors"), "dimension"),
}
"""The options that several figures read, each with the panel that lesson files keep it in."""

PAGE = Option("page", "page", Page())
"""The page or picture that the figure of that name shows. Importing a file sets it."""


@cache
def figure_named(name: str) -> Figure:
    if name not in FIGURES:
        raise InputError(f"there is no figure called {name!r:.80}; choose from {', '.join(FIGURES)}")
    figure: Figure = import_module(f"hatspace.figures.{FIGURES[name].module}").FIGURE
    return figure


def shown_figures(scene: Scene) -> list[Figure]:
    return [figure_named(name) for name in scene.shown]


def is_offered(scene: Scene, setting: Setting) -> bool:
    """Whether a shown figure has this very setting, so that a copy of it is not needed."""
    return any(setting in figure.settings for figure in shown_figures(scene))


def shared_option(name: str, default: OptionValue, limits: tuple[float, float] | None = None) -> Option:
    """One of `SHARED_OPTIONS`."""
    return Option(SHARED_OPTIONS[name], name, default, limits)


def with_blank_text(scene: Scene, is_title: bool) -> Scene:
    """The scene with only an empty slide of text on show, or an empty title slide."""
    panel = Panel("text", {"markdown": "", "style": "title" if is_title else "body"})
    return replace(scene, shown=("text",)).with_panel(panel)


def preview_scene(data: Data) -> Scene:
    """A scene with only the points and their fit, for a dialog's preview."""
    return Scene(data, shown=("data",)).with_options("data", pairs=False, mean=False)
