"""The topics, when each applies, and which of its lines are on show."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hatspace.drawing.formula.notation import AlgebraPage
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import rich
from hatspace.errors import InputError
from hatspace.figures.algebra import bias_variance, hat_and_svd, matrices, method_one, pair_systems
from hatspace.figures.algebra.context import AlgebraContext
from hatspace.figures.settings import Option
from hatspace.figures.shared.equations import time_meanings
from hatspace.figures.shared.lab.wording import refusal
from hatspace.figures.shared.results import (
    fit_of,
    has_levels,
    is_least_squares,
    is_plain_line,
    is_weighted,
    rows_of,
)
from hatspace.figures.shared.too_small import too_small
from hatspace.figures.shared.variables import TIME, symbols_of
from hatspace.figures.shared.wording import NO_POINTS
from hatspace.lesson.scene import Scene
from hatspace.maths.terms import Terms

NAME = "algebra"
CHOSEN = Option(NAME, "topic", "calculus")
REVEALED = Option(NAME, "lines", 0, (0, math.inf))
"""How many lines are on show; 0 is all."""


def _needs_fit(scene: Scene) -> str:
    if not is_least_squares(scene):
        return "This is the algebra of least squares: choose a polynomial or radial basis, not a learner."
    return too_small(scene) if len(rows_of(scene.data)) else NO_POINTS


def _needs_no_penalty(scene: Scene) -> str:
    penalised = rich("This is the algebra of plain least squares: set the ridge penalty *λ* to 0.")
    return _needs_fit(scene) or (penalised if scene.model.ridge else "")


def _needs_line(scene: Scene) -> str:
    other = "This derivation is for the line [[line]]. Method II for [[count]] points covers this model."
    if is_weighted(scene):
        other = "This derivation is for equal weights. Method II for [[count]] points covers this model."
    return _needs_no_penalty(scene) or ("" if is_plain_line(scene) and not is_weighted(scene) else other)


class Topic(NamedTuple):
    """One derivation: its title, the function that writes its lines, and when it applies."""

    title: str
    write: Callable[[AlgebraContext], AlgebraPage]
    obstacle: Callable[[Scene], str] | None = None
    """Why it does not apply to a scene; nothing if it does. None for the topics that do not read the data."""


TOPICS = {
    "calculus": Topic("Method I: calculus", method_one.calculus, _needs_line),
    "moments": Topic("Method I: moments", method_one.moments, _needs_line),
    "pair": Topic("Method II: two points", pair_systems.two_points, _needs_line),
    "matrices": Topic("Method II: [[count]] points", matrices.pseudo_inverse, _needs_no_penalty),
    "jacobi": Topic("Jacobi’s link: from pairs to the fit", pair_systems.jacobi, _needs_line),
    "hat": Topic("The hat matrix", hat_and_svd.hat, _needs_fit),
    "variance": Topic("The variance of the estimate", matrices.variance, _needs_no_penalty),
    "svd": Topic("Singular value decomposition", hat_and_svd.singular_values, _needs_no_penalty),
    "decomposition": Topic("Bias and variance (ESL 2.25)", bias_variance.decomposition),
    "linear": Topic("Error of a linear model (ESL 2.27)", bias_variance.linear),
    "dimension": Topic("Error and dimension (ESL 2.28)", bias_variance.dimension),
    "neighbours": Topic("Error of k-NN (ESL 2.47)", bias_variance.neighbours),
}


def topic_of(scene: Scene) -> Topic:
    return TOPICS[CHOSEN.get(scene)]


def _level_columns(terms: Terms) -> str:
    if terms.intercept:
        return "each level but the first has a column of 0 and 1"
    is_alone = sum(each.levels is not None for each in terms.inputs) == 1
    return f"each level{'' if is_alone else ' named in a term'} has a column of 0 and 1"


def _meaning(scene: Scene, notation: Notation) -> str:
    """What the x and y of the derivations stand for, if that is not the columns as they were read."""
    data = scene.data
    several = [rich(f"*x*_{{{k + 1}}}") for k in range(len(data.x_columns))]
    letters = [*(several if len(several) > 1 else [rich("*x*")]), rich("*y*")]
    made = list(zip((letters[0], letters[-1]), symbols_of(data), strict=True))[len(several) > 1 :]
    parts = [
        f"{letter} stands for {symbol.text}" for letter, symbol in made if symbol.text not in (letter, TIME)
    ]
    parts += time_meanings(data, [f"{letter} is" for letter in letters])
    if has_levels(scene):
        parts.append(_level_columns(fit_of(scene).layout))
    if is_weighted(scene) and CHOSEN.get(scene) == "hat":
        parts.append(rich("**W** has the weights on its diagonal"))
    elif is_weighted(scene):
        parts.append(notation.rich("**X** and **y** stand for √[[weight]]·**X** and √[[weight]]·**y**"))
    return f"Here {', and '.join(parts)}." if parts else ""


def page_of(scene: Scene, base: DrawContext | None = None) -> AlgebraPage:
    """The lines of the chosen topic. Without a context nothing is simulated, which will do to count them."""
    context = AlgebraContext(scene, base)
    return _written(topic_of(scene), context).in_notation(context.notation)


def _written(topic: Topic, context: AlgebraContext) -> AlgebraPage:
    if topic.obstacle and (obstacle := topic.obstacle(context.scene)):
        return AlgebraPage(remark=obstacle)
    try:
        with np.errstate(all="ignore"):
            page = topic.write(context)
    except InputError as error:
        return AlgebraPage(remark=refusal(error, context.notation))
    if all(math.isfinite(each.value + each.scale) for line in page.lines for each in line.formula.numbers):
        meaning = _meaning(context.scene, context.notation) if page.lines and topic.obstacle else ""
        return page._replace(remark=f"{page.remark} {meaning}".strip())
    return AlgebraPage(
        remark=rich("These numbers are too large or too small to compute: rescale *x* or *y*.")
    )


def lines_shown(scene: Scene, page: AlgebraPage) -> int:
    return min(REVEALED.get(scene) or len(page.lines), len(page.lines))
