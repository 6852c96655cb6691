"""The decomposition at x₀ as a formula, with its numbers under its terms."""

import numpy as np

from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.marks import LABEL_SIZE, Label, Role, Segments
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.sketch import Sketch
from hatspace.figures.kit.text import tex
from hatspace.figures.lab.settings import complexity_of, learner_of
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import ClosedForm

_ROLES: tuple[Role, ...] = "muted", "ink", "ink", "slate", "ink", "accent", "ink", "sky"


def _terms(scene: Scene, closed: bool) -> tuple[str, str, str]:
    """The source, bias² and variance."""
    name = learner_of(scene).name
    if not closed:
        return "ESL 7.9", r"[\mathrm{E}\hat{f}(x_0)-f(x_0)]^2", r"\mathrm{Var}\,\hat{f}(x_0)"
    if name == "knn":
        return "ESL 7.10", r"[f(x_0)-\frac{1}{k}\Sigma f(x_{(\ell)})]^2", r"\sigma^2/k"
    bias2 = r"[l^\mathrm{T}f-f(x_0)]^2"
    if name != "polynomial":
        return "ESL 7.9", bias2, r"\sigma^2\|l\|^2"
    variance = r"\sigma^2x_0^\mathrm{T}(X^\mathrm{T}X)^{-1}x_0"
    is_true = scene.experiment.truth == "line" and complexity_of(scene) >= 1
    return ("ESL 2.27", "0^2", variance) if is_true else ("ESL 7.9", bias2, variance)


def write_ledger(
    sketch: Sketch, rect: Rect, scene: Scene, errors: Errors | None, theory: ClosedForm | None
) -> None:
    view = sketch.view

    def row(name: str, noise: float, bias2: float, variance: float, equals: str = "=") -> list[str]:
        total, *terms = (
            number(value, view.steady) for value in (noise + bias2 + variance, noise, bias2, variance)
        )
        return [name, total, equals, terms[0], "+", terms[1], "+", terms[2]]

    source, bias2, variance = _terms(scene, theory is not None)
    formula = [source, tex(r"\mathrm{Err}(x_0)"), "=", tex(r"\sigma^2"), "+", tex(bias2), "+", tex(variance)]
    rows = [formula, ["closed form"], ["simulated"]]
    if theory:
        rows[1] = row("closed form", theory.noise, theory.bias2[0], theory.variance[0])
    if errors:
        rows[2] = row(
            "simulated", errors.noise, errors.bias2, errors.variance, "=" if errors.converged else "≈"
        )

    # The columns have room for the usual numbers, so that they hold still while those change.
    room = ["closed form", "0.88888", "=", "0.8888", "+", "0.008888", "+", "0.008888"]
    widths = np.array(
        [
            max(view.measure(text, LABEL_SIZE).width for text in pair)
            for pair in zip(formula, room, strict=True)
        ]
    )
    widths += 10
    shrink = min(1.0, rect.width / widths.sum())
    widths *= min(1.35, rect.width / widths.sum())
    lefts = rect.centre[0] - widths.sum() / 2 + np.cumsum(widths) - widths
    size, pitch = int(LABEL_SIZE * shrink), rect.height / 3.3
    ys = rect.top + pitch * np.array([0.6, 1.85, 2.8])
    for cells, y in zip(rows, ys.tolist(), strict=True):
        for column, text in enumerate(cells):
            align = 0.5 if column else 0.0
            label = Label((lefts[column] + align * widths[column], y), text, _ROLES[column], size, align)
            sketch.write(label, widths[column] - 4)
    if not theory:
        reason = "random x" if learner_of(scene).is_smoother else "this learner"
        sketch.write(Label((lefts[1] + 16, ys[1]), f"none for {reason}", "muted", size))
    rule = rect.top + 1.25 * pitch
    sketch.over(Segments(np.array([[[lefts[0], rule], [lefts[-1] + widths[-1], rule]]]), "muted", 1.5, 0.6))
