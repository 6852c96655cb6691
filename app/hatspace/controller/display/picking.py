"""Which handle the pointer is on, and where a drag may take it. All in layout units, for any renderer."""

from dataclasses import dataclass

import numpy as np

from hatspace.drawing.geometry import Point, Rect, distances_to
from hatspace.drawing.picture import GRAB_RADIUS, Handle, Move, Picture, Target

_LINE_RADIUS = 18.0


@dataclass(frozen=True)
class Hit:
    """One place of a handle, which the pointer is on."""

    handle: Handle
    index: int
    at: Point
    """The place that is held, which need not be under the pointer."""

    @property
    def target(self) -> Target:
        rows = self.handle.rows
        return Target(
            self.handle.name, self.index if rows is None else int(rows[self.index]), rows is not None
        )

    def move(self, by: Point, nudge: bool = False, outset: Point | None = None) -> Move:
        """A drag by so much, kept inside the handle's bounds unless it starts outside them."""
        bounds = self.handle.keep_in or Rect(-np.inf, -np.inf, np.inf, np.inf)
        across, down = (
            min(max(step, min(low - start, 0)), max(high - start, 0))
            for start, step, low, high in zip(self.at, by, bounds[:2], bounds[2:], strict=True)
        )
        return Move(self.target.item, (self.at[0] + across, self.at[1] + down), (across, down), nudge, outset)


def pick(picture: Picture, at: Point, reach: float = GRAB_RADIUS) -> Hit | None:
    """What the pointer is on: the nearest place in reach; failing that a line; failing that an area."""
    best: tuple[tuple[int, float], Hit] | None = None
    for handle in picture.handles:
        if not len(handle.at):
            continue
        distances = distances_to(handle.at, handle.until, at)
        index = int(distances.argmin())
        if handle.until is None and distances[index] <= reach:
            x, y = handle.at[index].tolist()
            found = (0, float(distances[index])), Hit(handle, index, (x, y))
        elif handle.until is not None and distances[index] <= _LINE_RADIUS * reach / GRAB_RADIUS:
            found = (1, float(distances[index])), Hit(handle, index, at)
        elif handle.area and handle.area.contains(at):
            found = (2, 0.0), Hit(handle, 0, at)
        else:
            continue
        if best is None or found[0] < best[0]:
            best = found
    return best[1] if best else None


def hit_on_row(picture: Picture, row: int) -> Hit | None:
    for handle in picture.handles:
        if handle.rows is not None and handle.move:
            for index in np.flatnonzero(handle.rows == row).tolist():
                x, y = handle.at[index].tolist()
                return Hit(handle, index, (x, y))
    return None
