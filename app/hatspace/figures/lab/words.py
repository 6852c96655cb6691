"""What the lab's figures say, and in which colours."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from hatspace.errors import InputError
from hatspace.figures.kit.geometry import Rect
from hatspace.figures.kit.jobs import Outcome
from hatspace.figures.kit.marks import LABEL_SIZE, NOTE_SIZE, Label, Polygons, Role
from hatspace.figures.kit.numbers import count, number
from hatspace.figures.kit.picture import Picture, View
from hatspace.figures.kit.sketch import MARGIN, Sketch, readout_y
from hatspace.figures.kit.text import rich, size_to_fit
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.tally import Errors

BIAS2, X0 = rich("bias^{2}"), rich("*x*_{0}")
NOT_CONVERGED = "Not converged: another seed would give quite different numbers."

Phrase = tuple[str, Role]


def parameter_name(learner: Learner) -> str:
    return rich(f"*{learner.parameter}*") if len(learner.parameter) == 1 else learner.parameter


def setting_name(learner: Learner, complexity: float) -> str:
    value = number(float(f"{complexity:.3g}") if not learner.whole else complexity)
    if learner.parameter.endswith("s"):
        return count(int(complexity), learner.parameter[:-1])
    return f"{parameter_name(learner)}{' = ' if len(learner.parameter) == 1 else ' '}{value}"


def model_name(learner: Learner, complexity: float) -> str:
    return f"{learner.title}, {setting_name(learner, complexity)}"


def error_phrases(errors: Errors, steady: bool, brief: bool = False) -> list[Phrase]:
    """`brief` keeps two digits, for small multiples."""

    def stated(name: str, value: float) -> str:
        # A bias² of 0 is an estimate that the correction for T trials has used up.
        exact = errors.converged and (value > 0 or not errors.variance)
        text = number(float(f"{value:.2g}")) if brief else number(value, steady)
        return f"{name} {'=' if exact else '≈'} {text}"

    return [
        (stated(BIAS2, errors.bias2), "accent"),
        (stated("variance", errors.variance), "sky"),
        (stated("test error", errors.test_error), "error"),
    ]


def write_phrases(
    sketch: Sketch, phrases: Sequence[Phrase], left: float, right: float, y: float, size: float = LABEL_SIZE
) -> None:
    """One line in several colours, made smaller if it must be."""
    measure = sketch.view.measure
    size = size_to_fit("     ".join(text for text, _ in phrases), right - left, size, measure)
    for text, role in phrases:
        left += sketch.write(Label((left, y), text, role, size)) + 0.9 * size


def write_title(sketch: Sketch, title: str, aside: str, role: Role = "muted") -> None:
    """The first line of the heading, with an aside at its right end."""
    view, y = sketch.view, readout_y(0)
    size = size_to_fit(f"{title}      {aside}", view.width - 2 * MARGIN, LABEL_SIZE, view.measure)
    sketch.write(Label((MARGIN, y), title, "ink", size))
    sketch.write(Label((view.width - MARGIN, y), aside, role, min(size, NOTE_SIZE), 1))


def trial_count(done: int, total: int) -> str:
    return count(total, "trial") if done == total else f"{done:,} of {count(total, 'trial')}"


def show_progress(sketch: Sketch, rect: Rect, outcome: Outcome[Any]) -> None:
    """A bar along the top of a plot, while its trials are still coming in."""
    if outcome.done:
        return
    track = Rect(rect.left, rect.top, rect.right, rect.top + 7)
    filled = track._replace(right=track.left + outcome.fraction * track.width)
    sketch.over(Polygons(track.corners[None], "slate", 0.25), Polygons(filled.corners[None], "fit"))
    if outcome.value is None:
        sketch.write(Label((rect.centre[0], rect.top + 36), "Fitting…", "muted", NOTE_SIZE, 0.5, backed=True))


def explaining(draw: Callable[[Scene, View], Picture]) -> Callable[[Scene, View], Picture]:
    """An experiment that is refused becomes a sentence in place of the figure."""

    @wraps(draw)
    def guarded(scene: Scene, view: View) -> Picture:
        try:
            return draw(scene, view)
        except InputError as error:
            sketch = Sketch(view, view.rect._replace(bottom=0.6 * view.height))
            sketch.note(f"This experiment cannot be run: {error}.")
            return sketch.picture()

    return guarded
