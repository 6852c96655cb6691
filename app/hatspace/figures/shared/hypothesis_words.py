"""The words and colours of a test, which every figure that shows it shares."""

from hatspace.drawing.marks import Role
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import count, number, power_of_ten
from hatspace.figures.shared.hypothesis import LEVEL, P_VALUE, VERDICT, hypothesis_test, revealed
from hatspace.figures.shared.results import is_least_squares
from hatspace.figures.shared.wording import root_weight
from hatspace.lesson.scene import Scene
from hatspace.maths.inference import NestedTest, Untestable

NULL = rich("*H*_{0}")
REJECTION: Role = "accent"
"""The colour of the tails, of the cone, and of the samples in them."""
SMALLER: Role = "guess"
"""The colour of the smaller model and its projection."""

_SMALLEST_POWER = -300
_REASONS = {
    Untestable.NO_POINTS: "With no points there is nothing to test.",
    Untestable.RIDGE: "Ridge biases the estimates, so it has no *t*, *F*, *p* or intervals.",
    Untestable.OUT_OF_RANGE: "In these units the terms are too large or too small to test: rescale them.",
    Untestable.SAME_SPACE: "The tested terms lie in the span of the others, so there is nothing to test.",
    Untestable.NO_DEGREES_OF_FREEDOM: "No degrees of freedom are left for the noise, so there is no test.",
    Untestable.PERFECT: "The fit is perfect, which leaves no noise to test against.",
}


def why_no_test(scene: Scene) -> str:
    """One sentence on why there is no p; nothing if there is one."""
    if not is_least_squares(scene):
        return rich("A learner is no projection, so it has no *t*, *F* or *p*: choose a line or a curve.")
    test = hypothesis_test(scene)
    if test.fit.n and not test.fit.terms:
        return "The model has no terms to test."
    return rich(_REASONS[test.reason]) if test.reason else ""


def is_against_the_mean(test: NestedTest) -> bool:
    """Whether the smaller model is the intercept alone."""
    return test.fit.has_intercept and test.dropped == tuple(range(1, len(test.fit.terms)))


def p_text(scene: Scene, p: float, fixed_width: bool) -> str:
    """A p value after its = or <, with as many digits as tell it from α. It may be held back."""
    alpha, shown = LEVEL.get(scene), revealed(P_VALUE, scene)
    if p < 10.0**_SMALLEST_POWER:
        return f"{'<' if shown else '='} {held_back(power_of_ten(_SMALLEST_POWER), shown)}"
    miss = abs(p - alpha)
    return f"= {held_back(number(p, fixed_width, miss / 10 if miss < 1e-3 * alpha else 0.0), shown)}"


def degrees_of_freedom(test: NestedTest) -> str:
    both = "" if test.is_of_one_coefficient else f"{test.extra:,} and "
    return f"{both}{count(round(test.dof), 'degree')} of freedom"


def side_names(notation: Notation) -> list[str]:
    """The sides of the test's triangle: y − h₀, h − h₀ and e."""
    smaller = smaller_name(notation)
    return [notation.rich("**y** − ") + smaller, notation.rich("[[projection]] − ") + smaller, rich("**e**")]


def smaller_name(notation: Notation) -> str:
    return notation.rich("[[projection]]_{0}")


def square_names(test: NestedTest, notation: Notation) -> list[str]:
    """The squares of `side_names`, as the notation calls them."""
    if not notation.names_squares:
        sides = side_names(notation)
        if test.fit.precisions is not None:
            sides = [f"{root_weight(notation)}·{f'({name})' if ' ' in name else name}" for name in sides]
        return [f"‖{name}‖{rich('^{2}')}" for name in sides]
    names = "[[total]]", "[[explained]]"
    if not is_against_the_mean(test):
        names = "[[cost]]_{0}", "[[cost]]_{0} − [[cost]]"
    return [notation.rich(name) for name in (*names, "[[cost]]")]


def verdict_text(scene: Scene, rejecting: str, otherwise: str) -> str:
    """Whichever of two phrases is true. Held back, it has the room of the second, either way."""
    shown = revealed(VERDICT, scene)
    rejects = hypothesis_test(scene).rejects(LEVEL.get(scene))
    return held_back(rejecting if rejects and shown else otherwise, shown)
