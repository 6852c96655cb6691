"""What a figure's module provides, as its `FIGURE`."""

from collections.abc import Callable
from dataclasses import dataclass

from hatspace.drawing.picture import DrawContext, Picture
from hatspace.figures.settings import Option, Setting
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
    title: str
    seconds: float
    prepare: Callable[[Scene], Scene] = _unchanged
    """Turns on whatever the animation needs, before it starts."""
    at: Callable[[Scene, float], Scene] = lambda scene, progress: scene
    applies: Callable[[Scene], bool] = lambda scene: True


@dataclass(frozen=True, eq=False)
class Figure:
    draw: Callable[[Scene, DrawContext], Picture]
    settings: tuple[Setting, ...] = ()
    animations: tuple[Animation, ...] = ()
    initial_view: Callable[[Scene], Scene] = _unchanged
    """Gives the panel its view. Called while that is None: on load, on Home, and for other data."""
    view_options: tuple[Option, ...] = ()
    """Options that `initial_view` chooses, and that Home lets it choose again."""
    refit_view: Callable[[Scene], Scene] = _unchanged
    """Called after an edit, never during a drag: frames again if the subject has left the view."""
    advance: Callable[[Scene, int], Scene | None] = lambda scene, direction: None
    """One line on (+1) or back (−1) for a clicker; None if there is no more that way."""
    spatial: Callable[[Scene], bool] = lambda scene: False
    """Whether this is a 3D picture, which OpenGL draws."""
    uses_points: Callable[[Scene], bool] = lambda scene: True
    """Whether the picture depends on the scene's data, which a saved lesson must then hold."""
    check: Callable[[Scene], None] = lambda scene: None
    """Raises InputError for a panel from a file whose options or view it cannot draw."""
    free_caches: Callable[[], None] = lambda: None
    """Frees what it caches, if that is large. Called when the figure leaves the screen."""
    state: tuple[Option, ...] = ()
    """Options that handles change, and that have no control."""
    latex: Callable[[Scene, Scheduler], str] | None = None
    """What is on show as LaTeX, for a figure that has formulas to copy."""
