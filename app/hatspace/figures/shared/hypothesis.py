"""The test that a scene makes: which terms the smaller model drops, the level, and what is on show."""

import csv
import io
from collections.abc import Iterable
from functools import lru_cache

from hatspace.errors import require_choice
from hatspace.figures.registry import SHARED_OPTIONS, shared_option
from hatspace.figures.settings import Action, Answer, Choice, Derived, FramingOption, Value
from hatspace.figures.shared.answers import COST
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.modelling import LINES
from hatspace.figures.shared.results import fit_of, is_least_squares, lines_of
from hatspace.lesson.scene import Scene
from hatspace.maths.distributions import ALPHA
from hatspace.maths.fit import MAX_TERMS, Fit
from hatspace.maths.inference import NestedTest, nested_test
from hatspace.maths.terms import Block, Lines, Terms

TESTED = shared_option("tested", "")
"""The names of what the smaller model drops, as a row of CSV. If the model has none of them, its last."""
FIRST_ROW = shared_option("first-row", -1, (0, MAX_TERMS))
"""The first term on show in a table that is too long. By default the table follows the tested term."""

_COMPARISONS: dict[str, tuple[Lines, int]] = {
    "one-parallel": ("parallel", 0),
    "parallel-separate": ("separate", 1),
    "one-separate": ("separate", 0),
}
"""Each with the larger model, and how many blocks after the predictors' own the smaller keeps."""


@lru_cache(maxsize=8)
def choices_of(layout: Terms) -> tuple[Block, ...]:
    """What can be dropped: each term by itself, but a predictor's levels or its bumps only together."""
    found = [Block(layout.names[0], (0,))] if layout.intercept else []
    for place, block in enumerate(layout.blocks):
        is_powers = not place and layout.predictors and layout.inputs[0].levels is None
        if is_powers and layout.rbf_width is None:
            found += [Block(layout.names[column], (column,)) for column in block.columns]
        else:
            found.append(block)
    return tuple(found)


def _names(text: str) -> list[str]:
    try:
        return [
            name for row in csv.reader(io.StringIO(text, newline=""), skipinitialspace=True) for name in row
        ]
    except csv.Error:
        return []


@lru_cache(maxsize=8)
def _named(layout: Terms, text: str) -> tuple[Block, ...]:
    choices, names = choices_of(layout), _names(text)
    return tuple(each for each in choices if each.name in names) or choices[-1:]


def tested(scene: Scene) -> tuple[Block, ...]:
    """What the smaller model drops; nothing only if the model has no terms."""
    return _named(fit_of(scene).layout, TESTED.get(scene))


def with_tested(scene: Scene, blocks: Iterable[Block]) -> Scene:
    text = io.StringIO()
    csv.writer(text).writerow(each.name for each in blocks)
    if FIRST_ROW.get(scene) >= 0:
        scene = FIRST_ROW.set(scene, FIRST_ROW.default)
    return TESTED.set(scene, text.getvalue().removesuffix("\r\n"))


def _with_typed(scene: Scene, text: str) -> Scene:
    layout = fit_of(scene).layout
    for name in _names(text) or [text]:
        require_choice("term", name, tuple(each.name for each in choices_of(layout)))
    return with_tested(scene, _named(layout, text))


TYPED_TERMS = Value(
    "Tested terms, with commas between",
    "What the smaller model drops",
    Derived(TESTED.get, _with_typed),
    name="tested",
)


@lru_cache(maxsize=4)
def _test(fit: Fit, blocks: tuple[Block, ...]) -> NestedTest:
    return nested_test(fit, [column for each in blocks for column in each.columns])


def hypothesis_test(scene: Scene) -> NestedTest:
    return _test(fit_of(scene), tested(scene))


CONE: Choice = Choice(
    "Test as an angle",
    "Shows the test's triangle and its critical cone, from the smaller model's projection",
    shared_option("cone", "beside"),
    {"beside": "Beside the test figure", "always": "Always", "never": "Never"},
    applies=lambda scene: is_testing(scene) or CONE.get(scene) != "beside",
)
FRAMED_FOR_CONE = FramingOption(SHARED_OPTIONS["cone"], "cone", False)
"""Whether the view of the column space was chosen for the test, which the picture then shows."""


def _can_show_cone(scene: Scene) -> bool:
    return FRAMED_FOR_CONE.figure in scene.shown and not scene.model.ridge and is_least_squares(scene)


def shows_cone(scene: Scene) -> bool:
    return bool(FRAMED_FOR_CONE.get(scene)) and _can_show_cone(scene)


def asks_for_cone(scene: Scene) -> bool:
    """Whether the column space is to show the test. Alone, as when it is maximised, it stays as it was."""
    choice = CONE.get(scene)
    beside = TESTED.figure in scene.shown or (len(scene.shown) == 1 and FRAMED_FOR_CONE.get(scene))
    return bool(beside) if choice == "beside" else choice == "always"


def wants_cone(scene: Scene) -> bool:
    return asks_for_cone(scene) and _can_show_cone(scene)


def is_testing(scene: Scene) -> bool:
    """Whether any figure shows the test."""
    return TESTED.figure in scene.shown or shows_cone(scene)


def _has_groups(scene: Scene) -> bool:
    return is_testing(scene) and LINES.applies(scene)


def _group_blocks(scene: Scene, kept: int) -> list[Block]:
    """The group's block and those of its products, from the `kept`-th on."""
    layout = fit_of(scene).layout
    places = {each.start for each in layout.places[len(layout.predictors) + kept :] if each}
    return [block for block in layout.blocks if block.columns[0] in places]


def comparison_of(scene: Scene) -> str:
    """Which two of one, parallel and separate lines are compared; nothing for any other test."""
    fits = (name for name, (lines, kept) in _COMPARISONS.items() if lines == lines_of(scene))
    blocks = list(tested(scene))
    return next(
        (name for name in fits if blocks and _group_blocks(scene, _COMPARISONS[name][1]) == blocks), ""
    )


def _comparing(scene: Scene, name: str) -> Scene:
    lines, kept = _COMPARISONS[name]
    scene = LINES.set(scene, lines)
    return with_tested(scene, _group_blocks(scene, kept))


def _next_term(scene: Scene) -> Scene:
    choices = choices_of(fit_of(scene).layout)
    return with_tested(scene, [choices[(choices.index(tested(scene)[-1]) + 1) % len(choices)]])


def _all_terms(scene: Scene) -> Scene:
    layout = fit_of(scene).layout
    return with_tested(scene, choices_of(layout)[layout.intercept :])


def _has_choice(scene: Scene) -> bool:
    return is_testing(scene) and is_least_squares(scene) and len(choices_of(fit_of(scene).layout)) > 1


LEVEL = Choice(
    "Level α",
    "How often the test rejects a true hypothesis, and an interval misses",
    shared_option("alpha", ALPHA),
    {alpha: f"{alpha:g}" for alpha in (0.2, 0.1, 0.05, 0.025, 0.01, 0.005, 0.001)},
    applies=is_testing,
)
CHOOSING = (
    LEVEL,
    Choice(
        "Compare",
        "Fits the larger of two models of the groups, and tests the smaller inside it",
        Derived(comparison_of, _comparing),
        {name: "{} against {} lines".format(*name.split("-")).capitalize() for name in _COMPARISONS},
        name="compare",
        applies=_has_groups,
    ),
    Action(
        "Test the next term",
        "Or click a row of the table. Tick several to test them together",
        _next_term,
        name="next_term",
        key="Shift+T",
        applies=_has_choice,
    ),
    Action(
        "Test all terms together",
        "Tests the whole model against the intercept alone",
        _all_terms,
        name="all_terms",
        applies=_has_choice,
    ),
)


def _answer(title: str, tip: str, option: str, *after: Answer) -> Answer:
    return Answer(title, tip, shared_option(option, True), applies=is_testing, after=after)


SQUARES = _answer("Sums of squares", "Of the test, with their mean squares", "anova", COST)
CRITICAL = _answer("Critical value", "Of t or F, and the angle of the cone", "critical")
STATISTIC = _answer("t and F", "The test statistics, and the angle θ", "statistic")
P_VALUE = _answer("p values", "Every p, and the shaded tail", "p-value", STATISTIC)
VERDICT = _answer("Verdict", "Whether the test rejects", "verdict", P_VALUE)
TEST_ANSWERS = SQUARES, CRITICAL, STATISTIC, P_VALUE, VERDICT


def revealed(answer: Answer, scene: Scene) -> float:
    """How far an answer of the test is shown. Each would give away a fit that is hidden."""
    return min(answer.amount(scene), FIT.amount(scene))
