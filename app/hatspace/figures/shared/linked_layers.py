"""The layers that are switched in one figure and followed in another, and the collapse of the pairs."""

from hatspace.drawing.easing import phase
from hatspace.drawing.picture import DrawContext
from hatspace.figures.base import Animation
from hatspace.figures.registry import is_offered, shared_option
from hatspace.figures.scenes import plots_data
from hatspace.figures.settings import Toggle
from hatspace.figures.shared.results import is_fit_over_x, is_plain_line, is_straight, moments_of
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG, Transform
from hatspace.lesson.scene import Scene

ORIGIN_AT_MEAN = Toggle(
    "Origin at the mean",
    "Moves the origin to ([[mean_x]], [[mean_y]]), where the intercept becomes 0",
    shared_option("origin", False),
    key="O",
    applies=is_straight,
)
PAIRS = Toggle(
    "Pairwise lines",
    "The line through every pair of points",
    shared_option("pairs", True),
    key="P",
    applies=is_straight,
)


def logged(data: Data) -> tuple[bool, bool]:
    """Whether the first x, and whether y, is the log of another column."""
    x, y = (data.table.columns[k].lineage.transforms[-1:] for k in (data.x_columns[0], data.y_column))
    return x == (Transform(LOG),), y == (Transform(LOG),)


ORIGINAL_AXES = Toggle(
    "Original axes too",
    "Beside the fit to the logs, the same fit on the axes before the logs were taken",
    shared_option("original", False),
    applies=lambda scene: is_fit_over_x(scene) and any(logged(scene.data)),
)


def with_original_axes(scene: Scene) -> Scene:
    """The scene with the original axes on show, if a log has been taken."""
    return ORIGINAL_AXES.set(scene, True) if ORIGINAL_AXES.applies(scene) else scene


COLLAPSE = Animation(
    "collapse",
    "Collapse the pairwise lines",
    5.0,
    prepare=lambda scene: PAIRS.set(scene, True),
    applies=lambda scene: is_plain_line(scene) and moments_of(scene.data).sxx > 0,
)
CLOSING = 0.3, 1.0
"""The part of the collapse in which the lines, and their dots in other figures, close on their mean."""


def mean_line_opacity(playing: float | None) -> float:
    """The opacity of the one line or dot in which the collapse ends."""
    return 0.0 if playing is None else phase(playing, 0.88, 1)


CONTRIBUTIONS: Toggle = Toggle(
    "Weights on the data",
    "Shows, in the data figure, how much of each y goes into the selected point's fitted value",
    shared_option("contributions", True),
    key="H",
    applies=lambda scene: is_offered(scene, CONTRIBUTIONS) and plots_data(scene),
)


Y_VECTOR, FITTED_VECTOR, ERROR_VECTOR = "y", "h", "e"
"""The names of the handles on these vectors. Other figures answer when one is hovered or dragged."""


def residuals_are_lit(context: DrawContext) -> bool:
    return context.touches(ERROR_VECTOR) is not None


def fitted_values_are_lit(context: DrawContext) -> bool:
    return context.touches(FITTED_VECTOR) is not None


def y_is_dragged(context: DrawContext) -> bool:
    return context.dragged is not None and context.dragged.handle == Y_VECTOR
