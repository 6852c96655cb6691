"""`LabFigure`: what the figures of a simulated experiment have in common, and tell each other."""

from collections.abc import Callable
from dataclasses import dataclass

from hatspace.drawing.picture import DrawContext
from hatspace.figures.base import Figure, never
from hatspace.figures.registry import shown_figures
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.lab.tally import Errors


@dataclass(frozen=True, eq=False)
class LabFigure(Figure):
    """A figure that draws the scene's experiment, and not its data."""

    view_type: type | None = Bounds
    uses_points: Callable[[Scene], bool] = never
    is_random: bool = True
    names_learner: Callable[[Scene], bool] = never
    """Whether its heading names the experiment's learner and size, which others may then leave out."""
    stated_errors: Callable[[Scene, DrawContext], Errors | None] | None = None
    """The errors that it states for the experiment, with which those of other figures must agree."""


def shown_lab_figures(scene: Scene) -> list[LabFigure]:
    return [figure for figure in shown_figures(scene) if isinstance(figure, LabFigure)]
