"""The names, sentences and colours that the lab's figures use."""

import re
from collections.abc import Callable, Sequence
from functools import wraps

from hatspace.drawing.marks import Role
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import Draw, DrawContext, Picture
from hatspace.drawing.plot.heading import Phrase
from hatspace.drawing.plot.status import message
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import count, number, significant
from hatspace.errors import InputError
from hatspace.figures.settings import Answer
from hatspace.figures.shared.lab.answers import BIAS, TEST_ERROR, TRAINING_ERROR, VARIANCE
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.tally import Errors

BIAS2, X0 = rich("bias^{2}"), rich("*x*_{0}")
AT_TRAINING_X = rich("at the training *x*")
NOT_CONVERGED = "Not converged: another seed would give quite different numbers."
_ERRORS: dict[str, tuple[str, Role, Answer]] = {
    "bias2": (BIAS2, "accent", BIAS),
    "variance": ("variance", "sky", VARIANCE),
    "train_error": ("training error", "fit", TRAINING_ERROR),
    "test_error": ("test error", "error", TEST_ERROR),
}


def in_table(value: float, fixed_width: bool) -> str:
    """A number for a table, where a few zeros take less room than a power of ten."""
    return f"{value:.6f}" if 1e-5 <= value < 1e-3 else number(value, fixed_width)


def refusal(error: InputError, notation: Notation) -> str:
    reason = re.sub(r"\bN\b", notation.plain("[[count]]"), str(error))  # `maths` knows no notation.
    return f"This experiment cannot be run: {reason}."


def parameter_name(learner: Learner) -> str:
    return rich(f"*{learner.parameter}*") if len(learner.parameter) == 1 else learner.parameter


def flexibility_title(learner: Learner) -> str:
    return f"stiff  ←   {parameter_name(learner)}   →  flexible"


def setting_name(learner: Learner, complexity: float) -> str:
    value = number(complexity) if learner.whole else significant(complexity, 3)
    if learner.parameter.endswith("s"):
        return count(int(complexity), learner.parameter[:-1])
    return f"{parameter_name(learner)}{' = ' if len(learner.parameter) == 1 else ' '}{value}"


def learner_name(learner: Learner) -> str:
    return f"{learner.title} ({learner.fixed.replace('λ', rich('*λ*'))})" if learner.fixed else learner.title


def model_name(learner: Learner, complexity: float) -> str:
    return f"{learner_name(learner)}, {setting_name(learner, complexity)}"


def size_name(notation: Notation, n: int) -> str:
    return notation.rich("[[count]] = ") + f"{n:,}"


def error_phrases(
    scene: Scene, errors: Errors | None, fields: Sequence[str], written: Callable[[float], str]
) -> list[Phrase]:
    def stated(field: str) -> str:
        if errors is None:
            return ""
        # A bias² of 0 is an estimate that the correction for T trials has used up.
        exact = errors.converged and (field != "bias2" or errors.bias2 > 0 or not errors.variance)
        return f"{'=' if exact else '≈'} {_ERRORS[field][2].text(scene, written(getattr(errors, field)))}"

    return [Phrase(_ERRORS[field][0], stated(field), _ERRORS[field][1]) for field in fields]


def trial_count(done: int, total: int) -> str:
    return count(total, "trial") if done == total else f"{done:,} of {count(total, 'trial')}"


def explains_refusal(draw: Draw) -> Draw:
    """Wraps a figure's `draw`, to show the reason in its place if the experiment is refused."""

    @wraps(draw)
    def guarded(scene: Scene, context: DrawContext) -> Picture:
        try:
            return draw(scene, context)
        except InputError as error:
            return message(context, refusal(error, context.notation))

    return guarded
