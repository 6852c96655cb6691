"""Saved lessons hold these keys, and leave out what has its default.

Add a line for a new option. To rename or remove one, or to change a default, write a migration first.
"""

import pytest

from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import option_settings
from hatspace.figures.settings import FramingOption
from hatspace.lesson.pages import Page
from hatspace.lesson.scene import KeptLearners, SampleEdits

OPTIONS = {
    "page": {"page": Page()},
    "data": {
        "bumps": False,
        "confidence": False,
        "cook": False,
        "distances": "all",
        "ellipse": True,
        "explain": False,
        "ghost": False,
        "intervals": False,
        "least-absolute": False,
        "leverage": False,
        "mean": True,
        "names": False,
        "origin": False,
        "original": False,
        "pairs": True,
        "pooled": False,
        "prediction": False,
        "principal": False,
        "residuals": False,
        "smaller": True,
        "snap": False,
        "squares": False,
        "theil-sen": False,
        "weights": False,
        "x0": 0.0,
        "x0-second": 0.0,
    },
    "column-space": {
        "cone": "beside",
        "angle": False,
        "centred": False,
        "columns": True,
        "lengths": True,
        "line-parts": False,
        "literal": True,
        "parts": True,
        "plane": True,
        "upright": False,
        "y": True,
    },
    "algebra": {"lines": 0, "topic": "calculus"},
    "parameters": {
        "confidence": False,
        "descent": False,
        "dots": True,
        "eigenvectors": False,
        "equal": False,
        "lines": True,
        "near": True,
        "rate": 0.0,
        "standardise": False,
        "start": (),
        "steps": 30,
    },
    "hat-matrix": {"contributions": True, "sorted": True},
    "residuals": {"against": "x"},
    "test": {
        "alpha": 0.05,
        "anova-table": True,
        "coefficient-table": True,
        "density": True,
        "first-row": -1,
        "tested": "",
    },
    "validation": {
        "each-fold": True,
        "folds": 10,
        "held-out": 0,
        "leave-one-out": False,
        "one-se": False,
        "penalty": False,
        "points": True,
        "scale": "linear",
        "standard-error": True,
    },
    "diagnostics": {"plot": "all", "trend": True, "envelope": True, "contours": True, "named": 3},
    "added-variable": {"predictor": "", "simple": True, "angle": True, "errors": False, "named": 2},
    "trials": {
        "bumps": False,
        "compare": "none",
        "drawn": 0,
        "kept": KeptLearners(()),
        "mean": True,
        "points": True,
        "spread": True,
    },
    "decomposition": {"show": "both", "weights": True},
    "tradeoff": {"against": "complexity"},
    "dimension": {"decay": 0.7, "drop": False, "k": 1, "knn": True, "log": True, "p": 10, "predictors": 20},
    "estimator": {
        "beta1": 0.55,
        "beta2": 0.25,
        "correlation": 0.9,
        "penalty": 3.0,
        "plots": "both",
        "ridge": True,
    },
    "classes": {
        "added": "first",
        "bayes": False,
        "each": 100,
        "edits": SampleEdits(0, 0, 0, (), frozenset()),
        "k": 15,
        "knn": True,
        "linear": True,
        "mixture": 23,
        "regions": True,
        "standardise": False,
    },
    "text": {
        "by_item": True,
        "markdown": "# Your own words\n- Double-click to write bullets, *emphasis* and formulas",
        "revealed": 1,
        "style": "body",
    },
}
ANSWERS = {
    "data": "coefficients cost r-squared guess-cost means fitted-values pair-line "
    "at-x0 cook-distances ghost-fit slopes variances robust true-coefficients",
    "column-space": "length-values right-angle theta",
    "algebra": "working standard-errors",
    "parameters": "eigenvalues coverage limit condition needed",
    "hat-matrix": "entries leverages trace",
    "residuals": "sd",
    "test": "anova critical intervals p-value statistic verdict",
    "validation": "error best",
    "added-variable": "simple-slope vif",
    "trials": "bias variance test-error",
    "tradeoff": "training-error best",
    "dimension": "simulated exact approximate knn-error best",
    "estimator": "mse best",
    "classes": "linear-boundary knn-boundary bayes-boundary",
}
"""Options that are True until an answer is held back."""
FRAMING = {
    "data": {"original_range": ()},
    "column-space": {"cone": False},
    "parameters": {"pivot": 0.0, "steepness": 1.0, "centred_middle": 0.0, "purpose": "", "auto_range": ()},
    "residuals": {"auto_range": ()},
    "validation": {"points_range": ()},
    "diagnostics": {"ranges": ()},
    "added-variable": {"ranges": ()},
    "decomposition": {"error_top": 0.0},
    "tradeoff": {"n": 0.0, "complexity": 0.0},
    "estimator": {"error_top": 0.0},
}


def defaults(options):
    return {option.name: option.default for option in options}


@pytest.mark.parametrize("name", sorted({*FIGURES, *OPTIONS}))
def test_a_figure_keeps_its_keys_and_defaults(name):
    figure = figure_named(name)
    options = (*(setting.store for setting in option_settings(name).values()), *figure.state)
    assert defaults(options) == OPTIONS.get(name, {}) | dict.fromkeys(ANSWERS.get(name, "").split(), True)
    assert defaults(each for each in figure.view_options if isinstance(each, FramingOption)) == FRAMING.get(
        name, {}
    )
