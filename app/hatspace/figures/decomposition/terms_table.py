"""The decomposition at x₀ as a formula, with its numbers under its terms."""

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Label, Role, Segments
from hatspace.drawing.plot.heading import is_low
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.figures.shared.lab.answers import BIAS, TEST_ERROR, VARIANCE
from hatspace.figures.shared.lab.settings import complexity_of, learner_of
from hatspace.figures.shared.lab.wording import in_table
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.tally import Errors
from hatspace.maths.lab.theory import ClosedForm

_ROLES: tuple[Role, ...] = "muted", "ink", "ink", "slate", "ink", "accent", "ink", "sky"
# The columns have room for the usual numbers, so that they hold still while those change.
_USUAL = "closed form", "0.8888", "=", "0.088", "+", "0.008888", "+", "0.008888"
_F0, _SIGMA2 = "*f*(*x*_{0})", "*σ*^{2}"
_PAD = 10


def _formula(scene: Scene, closed: bool) -> list[str]:
    """The cells of the formula, its source in ESL first. The symbols are those of the algebra figure."""
    name, source = learner_of(scene).name, "ESL 7.9"
    bias2, variance = f"[**ℓ**^{{T}}**f** − {_F0}]^{{2}}", _SIGMA2 + "‖**ℓ**‖^{2}"
    if not closed:
        bias2, variance = "Bias^{2}(*ŷ*_{0})", "Var(*ŷ*_{0})"
    elif name == "knn":
        source, bias2, variance = "ESL 7.10", f"[{_F0} − Σ *f*(*x*_{{(ℓ)}})/*k*]^{{2}}", _SIGMA2 + "/*k*"
    elif name == "polynomial":
        variance = _SIGMA2 + " **x**_{0}^{T}(**X**^{T}**X**)^{−1}**x**_{0}"
        if scene.experiment.truth == "line" and complexity_of(scene) >= 1:
            source, bias2 = "ESL 2.27", BIAS.text(scene, "0^{2}")
    return [rich(part) for part in (source, "EPE(*x*_{0})", "=", _SIGMA2, "+", bias2, "+", variance)]


def _write_row(
    sketch: Sketch, cells: list[str], rect: Rect, widths: list[float], y: float, size: int
) -> None:
    """Writes a row of cells, centred in `rect`. The last cell has the last role."""
    left = rect.centre[0] - sum(widths) / 2
    for text, role, width in zip(cells, _ROLES[-len(widths) :], widths, strict=False):
        align = 0.0 if role == "muted" else 0.5
        sketch.write(Label((left + align * width, y), text, role, size, align), width)
        left += width


def write_terms_table(
    sketch: Sketch, rect: Rect, scene: Scene, errors: Errors | None, theory: ClosedForm | None
) -> None:
    context = sketch.context

    def row(noise: float, bias2: float, variance: float, equals: str = "=") -> list[str]:
        total, *terms = (
            in_table(value, context.fixed_width)
            for value in (noise + bias2 + variance, noise, bias2, variance)
        )
        parts = terms[0], "+", BIAS.text(scene, terms[1]), "+", VARIANCE.text(scene, terms[2])
        return [TEST_ERROR.text(scene, total), equals, *parts]

    closed, simulated = ["closed form"], ["simulated"]
    if theory:
        closed += row(theory.noise, theory.bias2[0], theory.variance[0])
    if errors:
        simulated += row(errors.noise, errors.bias2, errors.variance, "=" if errors.converged else "≈")

    formula, largest = _formula(scene, theory is not None), NOTE_SIZE if is_low(context) else LABEL_SIZE
    terms, numbers = (
        np.array([context.measure(text, largest).width + _PAD for text in texts])
        for texts in (formula, _USUAL)
    )
    # Where the numbers cannot stand under their terms, the colours still pair them.
    if np.maximum(terms, numbers).sum() <= rect.width:
        terms = numbers = np.maximum(terms, numbers)
    elif terms.sum() + 20 > rect.width:
        formula, terms = formula[1:], terms[1:]
    else:
        terms[0] += 20
    pitch = rect.height / 3.3
    for cells, widths, place in (formula, terms, 0.6), (closed, numbers, 1.85), (simulated, numbers, 2.8):
        stretch = min(1.3, rect.width / widths.sum())
        size, y = min(largest, int(largest * stretch)), rect.top + place * pitch
        _write_row(sketch, cells, rect, (stretch * widths).tolist(), y, size)
    left = rect.centre[0] - stretch * numbers.sum() / 2
    if not theory:
        reason = "random x" if learner_of(scene).is_smoother else "this learner"
        at = left + stretch * numbers[0] + 16, rect.top + 1.85 * pitch
        sketch.write(Label(at, f"none for {reason}", "muted", size))
    rule = rect.top + 1.25 * pitch
    sketch.over(Segments(np.array([[[left, rule], [2 * rect.centre[0] - left, rule]]]), "muted", 1.5, 0.6))
