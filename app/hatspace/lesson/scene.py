"""Everything that decides a picture, as one immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from hatspace.lesson.annotations import Callout, InkStroke
from hatspace.lesson.data import Cell, Data, from_points
from hatspace.lesson.experiment import Experiment
from hatspace.lesson.pages import Page
from hatspace.maths.terms import Lines

MAX_SHOWN = 4


@dataclass(frozen=True)
class KeptLearners:
    """Learners that stay on show for comparison, each as its name and its complexity."""

    learners: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class SampleEdits:
    """Edits to the points that `seed` draws from a numbered mixture, `each` for either class."""

    mixture: int = 0
    each: int = 0
    seed: int = 0
    cells: tuple[Cell, ...] = ()
    removed: frozenset[int] = frozenset()


OptionValue = bool | int | float | str | tuple[float, ...] | KeptLearners | SampleEdits | Page


@dataclass(frozen=True)
class Line:
    """y = slope·x + intercept."""

    slope: float
    intercept: float


@dataclass(frozen=True)
class Model:
    """What is fitted to the points, and the guess and the true line that are compared with it."""

    degree: int = 1
    intercept: bool = True
    features: Literal["polynomial", "rbf", "learner"] = "polynomial"
    """`learner` stands for the experiment's learner."""
    rbf_width: float = 0.2
    """As a fraction of the range of x."""
    ridge: float = 0.0
    guess: Line | None = None
    truth: Line | None = None
    truth_noise: float = 1.0
    # Visibilities run from 0 to 1, so that a transition can fade them.
    fit_shown: float = 1.0
    guess_shown: float = 0.0
    lines: Lines = "parallel"
    """What the groups differ in, if the data have any."""


@dataclass(frozen=True)
class Bounds:
    """The part of the plane that a 2D figure shows."""

    left: float
    right: float
    bottom: float
    top: float


class AxisRanges(NamedTuple):
    """The ends of the three axes of a 3D scatter plot."""

    x1_low: float
    x1_high: float
    x2_low: float
    x2_high: float
    y_low: float
    y_high: float


class FixedExtents(NamedTuple):
    """The sizes in a picture of the column space. Lengths are in units of y's length when it was framed."""

    first_factor: float = 1.0
    second_factor: float = 1.0
    """The multiples of the two columns that are drawn."""
    tilt: float = 0.0
    side: float = 1.0
    """In literal axes: the plane's turn about the column of ones, and the side of it that y was on."""
    centre_1: float = 0.0
    centre_2: float = 0.0
    radius: float = 0.0
    """The disc that stands for the plane, on the plane's axes. The radius is 0 until it has been chosen."""
    reach: float = 0.0
    height: float = 0.0
    """The room for the tip of y: how far from the disc's centre, and how far above it."""
    home_azimuth: float = 15.0
    home_elevation: float = 25.0
    """The home view, at which the picture is largest."""
    sphere_1: float = 0.0
    sphere_2: float = 0.0
    sphere_3: float = 0.0
    sphere_radius: float = 0.0
    """The sphere that the upright picture fills, on y₁, y₂ and y₃. The radius is 0 if there is none."""
    turn: float = 0.0
    upright_elevation: float = 24.0
    """The upright home view: how far the axes are turned about y₃, and the camera's elevation."""
    depth: float = 1.0
    """−1 swaps the front and the back of the floor, where ℝ³ would otherwise be mirrored."""
    window: float = 0.0
    left: float = -0.4
    right: float = 1.4
    bottom: float = -0.6
    top: float = 1.15
    """A rectangle on the page, as seen from azimuth 15 and elevation 25. While `window` is 1, the picture is
    scaled and centred to hold that, and not the disc. Zoomed cameras of format 1 have one."""


@dataclass(frozen=True)
class Camera:
    """A view of a space whose third axis is up. Angles are in degrees."""

    azimuth: float
    elevation: float
    length: float = 1.0
    """The length, in the figure's own units, that the view was framed for."""
    zoom: float = 1.0
    heading: float = 0.0
    """The direction in the floor that points right at azimuth 0."""
    box: AxisRanges | FixedExtents | None = None
    """The part of space on show, which holds still during a drag; None until the figure has framed it."""


@dataclass(frozen=True)
class Panel:
    """How one figure is set up. The figure validates `options`; `view` is None until it is framed."""

    figure: str
    options: dict[str, OptionValue] = field(default_factory=dict)
    view: Bounds | Camera | None = None
    framing: dict[str, OptionValue] = field(default_factory=dict)
    """Whatever else the figure worked out when it chose the view. It goes when the view does."""


@dataclass(frozen=True)
class Scene:
    """The data, the model, the experiment and the figures on show: all that a picture depends on."""

    data: Data
    model: Model = Model()
    experiment: Experiment = field(default_factory=Experiment)
    panels: tuple[Panel, ...] = ()
    """The figures' settings, those not shown too, so that a figure comes back as it was left."""
    shown: tuple[str, ...] = ("data", "column-space")
    selection: tuple[int, ...] = ()
    """Row ids, oldest first."""
    ink: tuple[InkStroke, ...] = ()
    callouts: tuple[Callout, ...] = ()

    def panel(self, figure: str) -> Panel:
        """The panel of a figure; one with all the defaults if the scene has none."""
        for panel in self.panels:
            if panel.figure == figure:
                return panel
        return Panel(figure)

    def with_panel(self, panel: Panel) -> "Scene":
        others = (other for other in self.panels if other.figure != panel.figure)
        return replace(self, panels=tuple(sorted((*others, panel), key=lambda each: each.figure)))

    def with_view(self, figure: str, view: Bounds | Camera | None) -> "Scene":
        panel = self.panel(figure)
        return self.with_panel(replace(panel, view=view, framing=panel.framing if view else {}))

    def with_position_of(self, figure: str, old: Bounds | Camera | None) -> "Scene":
        """The scene with a figure's camera turned and zoomed as `old` was, if both are cameras."""
        new = self.panel(figure).view
        if not (isinstance(old, Camera) and isinstance(new, Camera)):
            return self
        return self.with_view(
            figure, replace(new, azimuth=old.azimuth, elevation=old.elevation, zoom=old.zoom)
        )

    def with_options(self, figure: str, **options: OptionValue) -> "Scene":
        panel = self.panel(figure)
        return self.with_panel(replace(panel, options=panel.options | options))

    def with_model(self, **changes: Any) -> "Scene":
        return replace(self, model=replace(self.model, **changes))

    def in_other_units(self) -> "Scene":
        """The scene without what means nothing on other columns: the guess, true line, selection and ink."""
        ink = tuple(stroke for stroke in self.ink if not stroke.on_data)
        callouts = tuple(callout for callout in self.callouts if not callout.on_data)
        scene = replace(self, selection=(), ink=ink, callouts=callouts)
        return scene.with_model(guess=None, truth=None, guess_shown=0.0)

    def with_experiment(self, **changes: Any) -> "Scene":
        return replace(self, experiment=replace(self.experiment, **changes))

    def with_data(self, **changes: Any) -> "Scene":
        return replace(self, data=replace(self.data, **changes))


def opening_scene() -> Scene:
    """The scene that a new window shows."""
    points = from_points([-4, -3, -1, 2, 3, 4, 6], [1, -1, 0, 4, 1, 4, 5])
    return Scene(points).with_options("data", residuals=True)
