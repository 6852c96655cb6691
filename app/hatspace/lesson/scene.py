"""Everything that decides a picture, as one immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any

from hatspace.lesson.data import Data, from_points
from hatspace.lesson.experiment import Experiment

MAX_SHOWN = 4

OptionValue = bool | int | float | str | tuple[float, ...]


@dataclass(frozen=True)
class Line:
    """y = slope·x + intercept."""

    slope: float
    intercept: float


@dataclass(frozen=True)
class Model:
    """What is fitted to the points, and what is held against the fit."""

    degree: int = 1
    intercept: bool = True
    features: str = "polynomial"
    """`polynomial`, `rbf`, or `learner` for the experiment's learner."""
    rbf_width: float = 0.2
    """As a fraction of the range of x."""
    ridge: float = 0.0
    guess: Line | None = None
    truth: Line | None = None
    truth_noise: float = 1.0
    # Visibilities run from 0 to 1, so that a transition can fade them.
    fit_shown: float = 1.0
    guess_shown: float = 0.0


@dataclass(frozen=True)
class Bounds:
    """The part of the plane that a 2D figure shows."""

    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True)
class Camera:
    """An orthographic view of a space whose third axis is up. Angles are in degrees."""

    azimuth: float
    elevation: float
    length: float = 1.0
    """The length, in the figure's own units, that the view was framed for."""
    zoom: float = 1.0
    heading: float = 0.0
    """The direction in the floor that points right at azimuth 0."""
    box: tuple[float, ...] = ()
    """Further extents that a figure holds still during a drag."""


@dataclass(frozen=True)
class Panel:
    """How one figure is set up. The figure validates `options`; `view` is None until it is framed."""

    figure: str
    options: dict[str, OptionValue] = field(default_factory=dict)
    view: Bounds | Camera | None = None


@dataclass(frozen=True)
class Scene:
    data: Data
    model: Model = Model()
    experiment: Experiment = field(default_factory=Experiment)
    panels: tuple[Panel, ...] = ()
    """Also those not shown, so that a figure comes back as it was left."""
    shown: tuple[str, ...] = ("data", "column-space")
    selection: tuple[int, ...] = ()
    """Row ids, oldest first."""

    def panel(self, figure: str) -> Panel:
        for panel in self.panels:
            if panel.figure == figure:
                return panel
        return Panel(figure)

    def with_panel(self, panel: Panel) -> "Scene":
        others = (other for other in self.panels if other.figure != panel.figure)
        return replace(self, panels=tuple(sorted((*others, panel), key=lambda each: each.figure)))

    def with_view(self, figure: str, view: Bounds | Camera | None) -> "Scene":
        return self.with_panel(replace(self.panel(figure), view=view))

    def with_options(self, figure: str, **options: OptionValue) -> "Scene":
        panel = self.panel(figure)
        return self.with_panel(replace(panel, options=panel.options | options))

    def with_model(self, **changes: Any) -> "Scene":
        return replace(self, model=replace(self.model, **changes))

    def in_other_units(self) -> "Scene":
        """Without the guess, the true line and the selection, which mean nothing on other columns."""
        return replace(self, selection=()).with_model(guess=None, truth=None, guess_shown=0.0)

    def with_experiment(self, **changes: Any) -> "Scene":
        return replace(self, experiment=replace(self.experiment, **changes))

    def with_data(self, **changes: Any) -> "Scene":
        return replace(self, data=replace(self.data, **changes))


def opening_scene() -> Scene:
    points = from_points([-4, -3, -1, 2, 3, 4, 6], [1, -1, 0, 4, 1, 4, 5])
    return Scene(points).with_options("data", residuals=True)
