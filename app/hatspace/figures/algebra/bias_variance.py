"""The bias-variance decomposition and its closed forms, with the experiment's numbers."""

import numpy as np

from hatspace.drawing.formula.notation import AlgebraLine, AlgebraPage, Formula, Live, Part, formula, line
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count
from hatspace.figures.algebra.context import AlgebraContext
from hatspace.figures.shared.lab.answers import (
    APPROXIMATE,
    BIAS,
    DECOMPOSITION,
    EXACT,
    TEST_ERROR,
    VARIANCE,
)
from hatspace.figures.shared.lab.inputs import INPUTS
from hatspace.figures.shared.lab.runs import trials_of
from hatspace.figures.shared.lab.settings import complexity_of, learner_of
from hatspace.figures.shared.lab.wording import NOT_CONVERGED, model_name
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.dimension import exact_variance, large_n_variance
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.theory import ClosedForm, closed_form_at

_SUM = r"\noise{#} + \bias{#} + \variance{#} = \error{#}"
_ERROR = formula(r"\error{\operatorname{EPE}(x_0)}")
_FIT, _MEAN = formula(r"\fit{\hat{y}_0}"), formula(r"\bar{y}_0")
_FIXED_X = rich("This holds for fixed *x*: the numbers are for evenly spaced points.")


def setting_for(name: str, scene: Scene) -> int:
    """The complexity of this learner: the experiment's if that is its learner, or else its default."""
    learner, experiment = LEARNERS[name], scene.experiment
    chosen = experiment.complexity if experiment.learner == name else learner.default
    return int(learner.nearest(chosen, experiment.n))


def _on_fixed_x(scene: Scene, name: str) -> tuple[int, ClosedForm]:
    complexity, sampling = setting_for(name, scene), scene.with_experiment(design="fixed").experiment.sampling
    form = closed_form_at(sampling, LEARNERS[name], complexity, scene.experiment.x0)
    assert form
    return complexity, form


def _error(value: float, noise: float) -> Live:
    return Live(float(value), noise)


def _error_at(x0: float) -> Formula:
    """EPE(x₀) with the value of x₀, to hundredths if the slider or the handle set it."""
    return formula(r"\error{\operatorname{EPE}(#)}", f"{x0:.2f}" if x0 == round(x0, 2) else Live(x0, 1))


def _sum(context: AlgebraContext, noise: float, bias2: float, variance: float) -> Formula:
    terms = zip(DECOMPOSITION, (bias2, variance, noise + bias2 + variance), strict=True)
    return formula(
        _SUM, _error(noise, noise), *(context.held(answer, _error(term, noise)) for answer, term in terms)
    )


def _with_ratio(noise: float, top: int, bottom: int, variance: float, shown: float) -> Formula:
    worked = r"\noise{#} + \variance{# \cdot \frac{#}{#}} = \error{#}"
    return formula(worked, Live(noise), Live(noise), top, bottom, Live(noise + variance, shown=shown))


def _large_n(scene: Scene, n: int, p: int, sigma: float) -> Formula:
    worked = _with_ratio(sigma**2, p, n, large_n_variance(n, p, sigma), APPROXIMATE.amount(scene))
    return formula(r"\noise{σ^2} + \variance{σ^2 \frac{p}{[[count]]}} = #", worked)


def _simulated(context: AlgebraContext) -> tuple[list[AlgebraLine], str]:
    scene = context.scene
    learner, complexity = learner_of(scene), complexity_of(scene)
    trials = trials_of(scene, context, learner, complexity).value if context.simulates else None
    terms: Part = formula(_SUM, *[r"\ldots"] * 4)
    measured: Part = r"\ldots"
    remark = ""
    if trials:
        errors = trials.errors_at(scene.experiment.x0)
        terms = _sum(context, errors.noise, errors.bias2, errors.variance)
        spread = errors.test_error_se
        doubt: Part = f"{spread:.4f}" if 1e-4 <= spread < 1 else Live(float(f"{spread:.2g}"))
        measured = formula(
            r"\error{#} \pm #", context.held(TEST_ERROR, _error(errors.test_error, errors.noise)), doubt
        )
        if errors.trials < scene.experiment.trials:
            remark = f"So far {errors.trials:,} of {count(scene.experiment.trials, 'trial')}."
        elif not errors.converged:
            remark = NOT_CONVERGED
    note = f"{model_name(learner, complexity)}, {count(scene.experiment.trials, 'trial')}"
    return [
        line(note, r"# \approx #", _error_at(scene.experiment.x0), terms),
        line("", r"\text{measured test error} = #", measured),
    ], remark


def decomposition(context: AlgebraContext) -> AlgebraPage:
    numbers, remark = _simulated(context)
    bias, spread = formula("f(x_0) - #", _MEAN), formula("# - #", _MEAN, _FIT)
    lines = [
        line(
            "A new point, and the mean of its predictions",
            r"\data{y_0} = f(x_0) + ε \qquad # = \E[#]",
            _MEAN,
            _FIT,
        ),
        line(
            "Add and subtract that mean",
            r"\data{y_0} - # = \noise{ε} + \bias{(#)} + \variance{(#)}",
            _FIT,
            bias,
            spread,
        ),
        line(
            "Square, and average over training sets",
            r"# = \noise{\E[ε^2]} + \bias{(#)^2} + \variance{\E[(#)^2]} \allowbreak + \text{cross terms}",
            _ERROR,
            bias,
            spread,
        ),
        line(
            rich("They vanish, as *ε* is fresh and the mean is constant"),
            r"\text{cross terms} = 2 \underbrace{\E[ε]}_{0} \E[f(x_0) - #] \allowbreak"
            r" + 2 (#) \underbrace{\E[#]}_{0}",
            _FIT,
            bias,
            spread,
        ),
        line(
            "ESL 2.25, with the noise added",
            r"# = \noise{σ^2} + \bias{\Bias^2(\hat{y}_0)} + \variance{\Var(\hat{y}_0)}",
            _ERROR,
        ),
    ]
    return AlgebraPage([*lines, *numbers], remark)


def linear(context: AlgebraContext) -> AlgebraPage:
    experiment = context.scene.experiment
    degree, form = _on_fixed_x(context.scene, "polynomial")
    noise, p = form.noise, degree + 1
    quadratic = formula(r"\x_0\T (\XtX)^{-1} \x_0")
    lines = [
        line(
            "If the linear model is true, only noise misleads it",
            r"# = \x_0\T \bhat = \x_0\T \b + \sum \ell_i(x_0)\, ε_i",
            _FIT,
        ),
        line(
            "The weights",
            r"\boldsymbol{\ell}(x_0) = \X (\XtX)^{-1} \x_0 \qquad \|\boldsymbol{\ell}\|^2 = #",
            quadratic,
        ),
        line(
            "So the bias is 0, and the variance is",
            r"\variance{\Var(\hat{y}_0)} = σ^2 \|\boldsymbol{\ell}\|^2 = # \cdot # = \variance{#}",
            Live(noise),
            context.held(VARIANCE, Live(float(form.unit_variance[0]), 1)),
            context.held(VARIANCE, _error(form.variance[0], noise)),
        ),
        line("ESL 2.27", r"# = \noise{σ^2} + \bias{0^2} + \variance{σ^2\, #}", _ERROR, quadratic),
        line(
            f"A polynomial of degree {degree}",
            r"# = #",
            _error_at(experiment.x0),
            _sum(context, noise, form.bias2[0], form.variance[0]),
        ),
        line(
            rich("A true model, averaged over the training *x*"),
            "#",
            _large_n(context.scene, experiment.n, p, experiment.noise),
        ),
    ]
    remarks = [_FIXED_X] * (experiment.design != "fixed")
    if form.bias2[0]:
        remarks.append(f"This truth is {BIAS.text(context.scene, 'outside the model: its bias is not 0')}.")
    return AlgebraPage(lines, " ".join(remarks))


def dimension(context: AlgebraContext) -> AlgebraPage:
    n, sigma = context.scene.experiment.n, context.scene.experiment.noise
    p, noise = min(INPUTS.get(context.scene), n), sigma**2
    exact, finite, shown = exact_variance(n, p, sigma), n > p + 1, EXACT.amount(context.scene)
    endless = formula(r"\error{#}", (r"\infty" if exact else 0) if shown else "{?}")
    worked = _with_ratio(noise, p, n - p - 1, exact, shown) if finite else endless
    average = formula(r"\error{\E[\operatorname{EPE}(x_0)]}")
    lines = [
        line(
            rich("Average ESL 2.27 over *p* standard normal inputs"),
            r"# = \noise{σ^2} + \variance{σ^2 \E[\x_0\T (\XtX)^{-1} \x_0]}",
            average,
        ),
        line(
            "They are independent, each of variance 1",
            r"\E[\x_0\T (\XtX)^{-1} \x_0] = \trace \E[(\XtX)^{-1}]",
        ),
        line(
            rich("ESL 2.28: for large [[count]] only"),
            r"\text{large}\;[[count]]:\; \XtX \approx [[count]] \I_p \qquad #",
            _large_n(context.scene, n, p, sigma),
        ),
        line(
            "But the mean of an inverse is larger",
            r"\E[(\XtX)^{-1}] = \frac{1}{[[count]] - p - 1}\, \I_p \qquad [[count]] > p + 1",
        ),
        line(
            "The exact error",
            r"# = #",
            formula(r"\noise{σ^2} + \variance{σ^2 \frac{p}{[[count]] - p - 1}}") if finite else average,
            worked,
        ),
    ]
    lacks = EXACT.text(context.scene, "no finite mean")
    remark = "" if finite else rich(f"With *p* = {p} and [[count]] = {n}, the inverse has {lacks}.")
    return AlgebraPage(lines, remark)


def neighbours(context: AlgebraContext) -> AlgebraPage:
    experiment = context.scene.experiment
    k, form = _on_fixed_x(context.scene, "knn")
    mean, truth = float(form.mean[0]), float(experiment.sampling.f(np.array([experiment.x0]))[0])
    step = max(abs(mean - truth), 1e-5) / 5000  # Their difference is the bias.
    mean_f = formula(r"\frac{1}{k} \sum f(x_{(\ell)})")
    lines = [
        line(
            rich("The mean of the *k* nearest *y*"),
            r"# = \frac{1}{k} \sum_{\ell=1}^{k} \data{y_{(\ell)}} = # + \frac{1}{k} \sum ε_{(\ell)}",
            _FIT,
            mean_f,
        ),
        line(
            rich("For fixed *x*, the first sum is the mean prediction"),
            r"\E[#] = # \qquad f(x_0) = #",
            _FIT,
            context.held(BIAS, Live(mean, 1, resting=step)),
            Live(truth, 1, resting=step),
        ),
        line(
            rich("The second has *k* independent terms"),
            r"\variance{\Var(\hat{y}_0)} = \frac{1}{k^2} \cdot k σ^2 = \variance{\frac{σ^2}{k}}",
        ),
        line(
            "ESL 2.47",
            r"# = \noise{σ^2} + \bias{\left[ f(x_0) - # \right]^2} + \variance{\frac{σ^2}{k}}",
            _ERROR,
            mean_f,
        ),
        line(
            rich(f"With *k* = {k} of {count(experiment.n, 'point')}"),
            r"# = #",
            _error_at(experiment.x0),
            _sum(context, form.noise, form.bias2[0], form.variance[0]),
        ),
    ]
    return AlgebraPage(lines, "" if experiment.design == "fixed" else _FIXED_X)
