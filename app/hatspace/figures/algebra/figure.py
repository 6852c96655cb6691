"""Draws the chosen topic, and reveals it line by line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.text.spoken import spoken
from hatspace.figures.algebra.bias_variance import setting_for
from hatspace.figures.algebra.context import STANDARD_ERRORS, WORKING
from hatspace.figures.algebra.latex_export import latex_of
from hatspace.figures.algebra.page_marks import marks_of
from hatspace.figures.algebra.topics import CHOSEN, REVEALED, TOPICS, lines_shown, page_of, topic_of
from hatspace.figures.base import Figure
from hatspace.figures.registry import is_offered
from hatspace.figures.settings import Action, Choice, Derived, Setting, Slider, Span
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
    COST,
    FITTED,
    HAT_ENTRIES,
    LEVERAGES,
    MEANS,
    PAIR,
    RESIDUAL_SD,
    TRACE,
)
from hatspace.figures.shared.lab import settings as lab
from hatspace.figures.shared.lab.answers import (
    APPROXIMATE,
    DECOMPOSITION,
    EXACT,
)
from hatspace.figures.shared.lab.inputs import INPUTS
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import LEARNERS


def _draw(scene: Scene, context: DrawContext) -> Picture:
    page, title = page_of(scene, context), context.notation.plain(topic_of(scene).title)
    shown = lines_shown(scene, page)
    notes = [f"{line.note}." for line in page.lines[:shown] if line.note]
    description = spoken(" ".join([f"{title}.", *notes, page.remark])).strip()
    marks, regions = marks_of(CHOSEN.get(scene), title, page, shown, not REVEALED.get(scene), context)
    return Picture(marks, description=description, regions=regions)


def _stepped(scene: Scene, direction: int) -> Scene | None:
    page = page_of(scene)
    shown = lines_shown(scene, page) + direction
    return REVEALED.set(scene, shown) if 1 <= shown <= len(page.lines) else None


def _advance(scene: Scene, direction: int) -> Scene | None:
    """The scene one line on or back; None if all lines show at once, so as not to hold up the clicker."""
    return _stepped(scene, direction) if REVEALED.get(scene) else None


def _is_one_of(topics: tuple[str, ...], scene: Scene) -> bool:
    return CHOSEN.get(scene) in topics


def _for(*topics: str, like: Setting = lab.LEARNER) -> Callable[[Scene], bool]:
    """When to offer a control: with the topics that read it, unless another figure offers one `like` it."""
    return lambda scene: _is_one_of(topics, scene) and not is_offered(scene, like)


def _copy_for(setting: Setting, *topics: str) -> Setting:
    return replace(setting, applies=_for(*topics, like=setting), section="")


def _complexity(title: str, name: str, topic: str) -> Slider:
    learner = LEARNERS[name]
    return Slider(
        title,
        "Also makes this the experiment's learner",
        Derived(
            partial(setting_for, name),
            lambda scene, value: scene.with_experiment(learner=name, complexity=value),
        ),
        lambda scene: Span(learner.steps[0], learner.steps_for(scene.experiment.n)[-1], whole=True),
        name=learner.parameter,
        applies=_for(topic),
    )


TOPIC = Choice(
    "Topic",
    "Which derivation is shown",
    CHOSEN,
    {name: topic.title for name, topic in TOPICS.items()},
    then=lambda scene: REVEALED.set(scene, 1) if REVEALED.get(scene) else scene,
)
NEXT_LINE = Action(
    "Next line",
    "Reveals one more line; if all are shown at once, starts from the first",
    lambda scene: (_stepped(scene, 1) or scene) if REVEALED.get(scene) else REVEALED.set(scene, 1),
    name="next_line",
    key="J",
)
PREVIOUS_LINE = Action(
    "Previous line",
    "Takes back the last line",
    lambda scene: _stepped(scene, -1) or scene,
    name="previous_line",
    key="Shift+J",
)
ALL_LINES = Action(
    "Show all lines",
    "Shows the whole derivation at once",
    lambda scene: REVEALED.set(scene, 0),
    name="all_lines",
)

_AT_A_POINT = "decomposition", "linear", "neighbours"
_OF_THE_EXPERIMENT = *_AT_A_POINT, "dimension"
_ANSWERS = {
    COEFFICIENTS: ("calculus", "moments", "matrices", "jacobi"),
    COST: ("calculus", "variance"),
    MEANS: ("moments",),
    PAIR: ("pair", "jacobi"),
    WORKING: ("calculus", "moments", "pair", "matrices", "jacobi", "svd"),
    HAT_ENTRIES: ("hat",),
    LEVERAGES: ("hat", "svd"),
    TRACE: ("hat",),
    FITTED: ("hat",),
    RESIDUAL_SD: ("variance",),
    STANDARD_ERRORS: ("variance",),
    **dict.fromkeys(DECOMPOSITION, _AT_A_POINT),
    APPROXIMATE: ("linear", "dimension"),
    EXACT: ("dimension",),
}
"""Each answer, with the topics that print it."""

FIGURE = Figure(
    _draw,
    settings=(
        TOPIC,
        NEXT_LINE,
        PREVIOUS_LINE,
        ALL_LINES,
        *lab.learner_settings(_for("decomposition"), lambda scene: scene.experiment.n),
        _complexity("Degree", "polynomial", "linear"),
        _complexity("Neighbours k", "knn", "neighbours"),
        _copy_for(INPUTS, "dimension"),
        _copy_for(lab.X0, *_AT_A_POINT),
        _copy_for(lab.NOISE, *_OF_THE_EXPERIMENT),
        _copy_for(lab.SIZE, *_OF_THE_EXPERIMENT),
        _copy_for(lab.TRUTH, *_AT_A_POINT),
        *(answer.where(partial(_is_one_of, topics)) for answer, topics in _ANSWERS.items()),
    ),
    advance=_advance,
    latex=latex_of,
    state=(REVEALED,),
    uses_points=lambda scene: CHOSEN.get(scene) not in _OF_THE_EXPERIMENT,
)
