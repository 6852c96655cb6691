"""How points show their group and their weight, in any figure: by colour and shape, and by area."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.labels.spots import Spot
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Points, Role, Shape
from hatspace.drawing.plot.points import COUNTED_UP_TO, point_size, with_counts
from hatspace.drawing.plot.ticks import Ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import Measure, elide
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.data import Data
from hatspace.maths.arrays import Floats, Ints

# The colours of the fit and of the residuals come late, since those are in the same picture.
# Sky is last: in letters it is too like the first blue.
_STYLES: tuple[tuple[Role, Shape], ...] = (
    ("data", "disc"),
    ("accent", "triangle"),
    ("guess", "square"),
    ("ink", "cross"),
    ("fit", "diamond"),
    ("slate", "triangle"),
    ("error", "disc"),
    ("sky", "square"),
)
MOST_GROUPS = len(_STYLES)
"""More than these cannot be told apart, and are all drawn alike."""
_ENLARGED: dict[Shape, float] = {"triangle": 1.25, "cross": 1.2, "diamond": 1.1}
"""Factors that give a shape about the ink of a disc."""
_WIDEST_NAME = 260
_SMALLEST, _LARGEST = 7.0, 90.0
_WAYS = np.array([(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, 1)], float)
_SAMPLED = 300


class Group(NamedTuple):
    """One group of the fitted rows."""

    value: float
    name: str
    members: Ints
    """Their places among the fitted rows."""
    role: Role
    shape: Shape

    def title(self, measure: Measure, width: float = _WIDEST_NAME) -> str:
        return elide(self.name, width, LABEL_SIZE, measure)


@lru_cache(maxsize=8)
def levels_shown(data: Data, column: int) -> dict[float, str]:
    """The levels of the points, excluded ones too. One stays while its points are only moved to another."""
    ids = np.concatenate([rows_of(data).ids, data.excluded_points().ids])
    own = data.table.columns[column].values[ids[ids < data.table.rows]]
    return data.levels(column, np.concatenate([own[~np.isnan(own)], data.values(column)[ids]]))


@lru_cache(maxsize=4)
def groups_of(data: Data) -> tuple[Group, ...]:
    """The groups that have fitted rows. A group of numbers is named with its column, as cyl = 4."""
    column, values = data.group_column, rows_of(data).groups
    if column is None:
        return ()
    levels = levels_shown(data, column)
    named = "" if data.is_text(column) else f"{data.table.columns[column].name} = "
    styles = _STYLES if len(levels) <= MOST_GROUPS else _STYLES[:1] * len(levels)
    groups = (
        Group(value, named + name, np.flatnonzero(values == value), *style)
        for (value, name), style in zip(levels.items(), styles, strict=False)
    )
    return tuple(group for group in groups if len(group.members))


def are_told_apart(data: Data) -> bool:
    """Whether there are groups, and few enough for each to have its own look."""
    return data.group_column is not None and len(levels_shown(data, data.group_column)) <= MOST_GROUPS


@lru_cache(maxsize=4)
def usual_weight(data: Data) -> float:
    """The weight that has the usual size: the mean of the points' weights before any adjusting.

    Only the rows that are drawn count, since a saved lesson holds no others.
    """
    if data.weight_column is None:
        return 1.0
    ids = np.concatenate([rows_of(data).ids, data.excluded_points().ids])
    values = data.table.columns[data.weight_column].values[ids[ids < data.table.rows]]
    return float(values[values > 0].mean()) if (values > 0).any() else 1.0


def weight_sizes(data: Data, plain: float) -> Floats | None:
    """The diameters whose areas show the fitted rows' weights; None without weights, or with too many."""
    weights = rows_of(data).weights
    if weights is None or len(weights) > COUNTED_UP_TO:
        return None
    return np.clip(1.2 * plain * np.sqrt(weights / usual_weight(data)), min(_SMALLEST, plain / 2), _LARGEST)


def data_marks(data: Data, xy: Floats, sizes: Floats | None = None) -> list[Points]:
    """The marks of all the fitted rows at `xy`: shaped by group, and sized by `sizes`, weight or count."""
    sizes = weight_sizes(data, point_size(len(xy))) if sizes is None else sizes

    def mark(members: Ints | slice) -> Points:
        if sizes is not None:
            return Points(xy[members], "data", sizes[members], opacity=0.85, rim=len(xy) <= 400)
        return with_counts(xy[members], len(xy))

    if not are_told_apart(data):
        return [mark(slice(None))]
    marks = ((mark(each.members), each) for each in groups_of(data))
    return [
        replace(dots, role=group.role, shape=group.shape, size=dots.size * _ENLARGED.get(group.shape, 1.0))
        for dots, group in marks
    ]


def name_groups(sketch: Sketch, data: Data, xy: Floats, size: float = LABEL_SIZE) -> None:
    """Names each group beside one of its outermost points, as far as can be from the other groups."""
    if not are_told_apart(data):
        return
    seen, groups = sketch.area.inset(8).holds(xy), groups_of(data)
    clouds = [xy[each.members[seen[each.members]]] for each in groups]
    for index, (group, cloud) in enumerate(zip(groups, clouds, strict=True)):
        if not len(cloud):
            continue
        others = np.vstack([np.full((1, 2), 1e6), *clouds[:index], *clouds[index + 1 :]])
        others = others[:: 1 + len(others) // _SAMPLED]
        # The mean holds a name near the bulk of its group, and off a stray point.
        away = cloud - cloud.mean(axis=0)
        outermost = cloud[(away @ _WAYS.T - 0.5 * np.hypot(*away.T)[:, None]).argmax(axis=0)]
        room = np.hypot(*((outermost + 60 * _WAYS)[:, None] - others).T).min(axis=0)
        order = np.argsort(-np.minimum(room // 40, 4), kind="stable")
        spots: list[Spot] = [(outermost[k], tuple(_WAYS[k])) for k in order.tolist()]
        sketch.label(
            group.title(sketch.measure),
            spots,
            group.role,
            gap=18,
            size=size,
            backed=True,
            optional=True,
            leader=True,
        )


@dataclass(frozen=True)
class LevelAxis:
    """An axis with the levels of a text predictor at 0, 1, 2 and so on."""

    levels: dict[float, str]
    ORIGIN: ClassVar[Point] = -1e6, 0.0
    """Out of sight, since no level is a zero to draw a line at."""

    @staticmethod
    def of(data: Data) -> "LevelAxis":
        return LevelAxis(levels_shown(data, data.x_columns[0]))

    @property
    def ends(self) -> tuple[float, float]:
        return -0.6, max(len(self.levels), 1) - 0.4

    def places(self, values: Floats) -> Floats:
        return np.searchsorted(list(self.levels), values).astype(float)

    def value_at(self, place: float) -> float:
        """The level nearest to a place."""
        values = list(self.levels) or [0.0]
        return values[min(max(round(place), 0), len(values) - 1)]

    def ticks(self, left: float, right: float, width: float, measure: Measure) -> Ticks:
        room = max(90.0, width / (right - left) - 14)
        shown = [(k, name) for k, name in enumerate(self.levels.values()) if left < k < right]
        return Ticks(
            tuple(k for k, _ in shown), tuple(elide(name, room, TICK_SIZE, measure) for _, name in shown)
        )
