"""`Figure` and `Animation`: what a figure's module provides, as its `FIGURE`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import Draw, DrawContext
from hatspace.drawing.plot.axes import Axes
from hatspace.figures.settings import Option, Setting, Value
from hatspace.lesson.scene import Scene
from hatspace.tasks.schedulers import Scheduler


def _unchanged(scene: Scene) -> Scene:
    return scene


def never(scene: Scene) -> bool:
    return False


@dataclass(frozen=True, eq=False)
class Animation:
    """A function of progress. Figures read `DrawContext.during(name)`, or are handed the scene from `at`."""

    name: str
    """Saved in lessons, so it can never change."""
    title: str
    seconds: float
    prepare: Callable[[Scene], Scene] = _unchanged
    """Turns on whatever the animation needs, before it starts."""
    at: Callable[[Scene, float], Scene] = lambda scene, progress: scene
    """The scene at a progress from 0 to 1."""
    applies: Callable[[Scene], bool] = lambda scene: True
    is_default: bool = False
    """Whether it is offered before all others. Of several, the last that the figures list comes first."""


class ColumnShift(NamedTuple):
    """A change of one column's values to scale × value + shift."""

    column: int
    scale: float
    shift: float


@dataclass(frozen=True, eq=False)
class Figure:
    """A pure function from a scene to a picture, with its settings and what the application may ask of it."""

    draw: Draw
    settings: tuple[Setting, ...] = ()
    animations: tuple[Animation, ...] = ()
    state: tuple[Option, ...] = ()
    """Options that have no control: handles or the figure itself change them."""
    typed: tuple[Value, ...] = ()
    """Settings that have no control, and take the text that is given to `--set`."""
    check: Callable[[Scene], object] = lambda scene: None
    """Raises InputError for a panel from a file, by rules that its options and `view_type` cannot state."""

    view_type: type | None = None
    """What a view from a file must be: `Bounds`, or for a camera the type of its box."""
    initial_view: Callable[[Scene], Scene] = _unchanged
    """Gives the panel its view. Called while that is None: on load, on Home, and for other data."""
    complete_view: Callable[[Scene], Scene] = _unchanged
    """Works out what a view from a file leaves out, and changes no other view."""
    refit_view: Callable[[Scene], Scene] = _unchanged
    """Chooses the view again if the subject has left it. Called after an edit, never during a drag."""
    view_options: tuple[Option, ...] = ()
    """Options that `initial_view` chooses, and that Home lets it choose again."""
    after_model_change: Callable[[Scene], Scene] = _unchanged
    """Adapts a panel that has a view, shown or not, to other terms in the model."""
    after_column_shift: Callable[[Scene, Scene, ColumnShift], Scene] = lambda before, after, shift: after
    """Carries something of its panel from the scene before a shift to the one after, which has no views."""
    after_typed_value: Callable[[Scene, int], Scene] = lambda scene, row: scene
    """Adapts a panel, shown or not, to a value that was typed into this row."""

    uses_points: Callable[[Scene], bool] = lambda scene: True
    """Whether the picture depends on the scene's data, which a saved lesson must then hold."""
    plots_data: bool = False
    """Whether it shows any table's points as they are, so that newly loaded data can be seen in it."""
    plot_axes: Callable[[Scene, DrawContext], Axes] | None = None
    """Where it plots y against one predictor, for a figure that takes something over from that plot.

    The scene and the axes are in time units.
    """
    is_random: bool = False
    """Whether it always depends on the experiment's seed, so that Resample applies."""
    spatial: Callable[[Scene], bool] = never
    """Whether this is a 3D picture, which OpenGL draws."""

    advance: Callable[[Scene, int], Scene | None] = lambda scene, direction: None
    """The scene one line on (+1) or back (−1), for a clicker; None if there is no more that way."""
    heading: Callable[[Scene, Notation], str] = lambda scene, notation: ""
    """The heading that it shows, in plain text, by which a step with no title is known."""
    latex: Callable[[Scene, Scheduler, Notation], str] | None = None
    """What is on show as LaTeX, for a figure that has formulas to copy."""
    free_caches: Callable[[Scheduler], None] = lambda jobs: None
    """Frees what it keeps in the scheduler, if that is large. Called when the figure leaves the screen."""
