"""Places for the disc's name and its grid's key: under the disc if there is room, or else on or by it."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.labels.obstacles import crosses, shared_area
from hatspace.drawing.labels.spots import Spot, stand_off
from hatspace.drawing.marks import LABEL_SIZE
from hatspace.figures.column_space.context import NOTE_ROW, ORIGIN, ColumnSpaceContext
from hatspace.figures.shared.guessing import light_shown
from hatspace.figures.shared.stack.numbering import MARKER_SIZE
from hatspace.maths.arrays import Floats

NAME_ROOM = 30
"""Half the room that an arrow's name needs."""
_GAP, _KEY_ROW = 10, 48
_INSIDE = (0, 0.9), (0.25, 0.8), (-0.25, 0.8), (0, 0.6), (0, -0.9), (0.25, -0.8), (-0.25, -0.8)
"""Places on the disc as it is seen, right of and below its middle."""
_WORDS_REACH = 240
_NAMED_ALONG = 0.35, 0.5, 0.65


def name_disc(context: ColumnSpaceContext, name: str, key: str, rim: Floats, box: Rect) -> None:
    """Asks for the name, and for the key if there is one. `rim` and `box` are the disc's on the page."""
    opacity = context.plane_shown * context.plane_named
    # The key says nothing edge-on, and gives way to the light and to the resamples.
    key = "" if context.crowded else key
    key_shown = min(1.0, max(0.0, box.height / 40 - 1)) * (1 - light_shown(context.playing))
    key_shown *= opacity * context.columns_shown * max(0.0, 1 - 4 * context.upright)
    # `stack` names the disc as it comes level, and the words should not then move.
    if context.upright > 0.25 or (abs(context.projection.matrix[0, 2]) > 1 and not context.moment):
        (x, y), lowest = box.centre, rim[np.argsort(-rim[:, 1])[::4]].tolist()
        spots: list[Spot] = [((right, below), (right - x, below - y)) for right, below in lowest]
        key_spots = _Room(context, box).for_key(key) if key and key_shown else []
    else:
        spots, key_spots = _level_spots(context, name, key, box)
    context.sketch.label(name, spots, "slate", gap=_GAP, opacity=opacity, optional=True)
    if key:
        context.sketch.label(key, key_spots, "muted", gap=_GAP, opacity=key_shown, optional=True)


def _level_spots(
    context: ColumnSpaceContext, name: str, key: str, box: Rect
) -> tuple[list[Spot], list[Spot]]:
    """Spots for the name and for the key. A level disc looks the same from every side, so they stay put."""
    # Seen edge-on, the disc leaves a row for the names of its arrows.
    x, under = box.centre[0], box.bottom + max(0.0, 70 - box.height / 2)
    for right, below in context.markers:
        # The words slide down as an axis swings towards them.
        under = max(under, below + MARKER_SIZE / 2 - 2 * max(0.0, abs(right - x) - _WORDS_REACH))
    spare, corners = context.foot + 1 - under - NOTE_ROW, _corners(box)
    if spare >= _KEY_ROW:
        return [((x, under), (0, 1)), *corners], [((x, under + _KEY_ROW), (0, 1))]
    room = _Room(context, box)
    if spare >= 0:
        return [((x, under), (0, 1)), *corners], room.for_key(key)
    has_corners = context.sketch.area.width - box.width > 300
    outside, inside = corners[:2] + room.shoulders + corners[2:], _inside(box)
    # Words in a corner of a disc that fills its panel would lie across the rim.
    spots = (
        outside + inside if has_corners or box.height < 4 * NOTE_ROW else room.shoulders + inside + corners
    )
    across, down = room.half_size(name)
    together = max(across, room.half_size(key)[0]), down + _KEY_ROW / 2
    for_pair = spots if has_corners else room.shoulders
    if not has_corners and not any(room.clear(room.shoulders, (across, down))):
        for_pair = inside
    if key and (pair := next(room.clear(for_pair, together), None)):
        x, y = pair[1].centre
        return [((x, y - _KEY_ROW / 2), (0, 0)), *corners], [((x, y + down + 2), (0, 0))]
    alone = list(itertools.islice(room.clear(spots, (across, down)), 3))
    room.taken += [words for _, words in alone[:1]]
    return [spot for spot, _ in alone], room.for_key(key)


def _inside(box: Rect) -> list[Spot]:
    (x, y), across, down = box.centre, box.width / 2, box.height / 2
    return [((x + right * across, y + below * down), (0, -below)) for right, below in _INSIDE]


def _corners(box: Rect) -> list[Spot]:
    """Spots just outside the disc, towards the corners of its box: the near ones first."""
    (x, y), across, down = box.centre, box.width / 2, box.height / 2
    return [
        ((x + 0.65 * right * across, y + 0.76 * below * down), (right, below))
        for below in (1, -1)
        for right in (-1, 1)
    ]


class _Room:
    """What the arrows and their names leave free, on and about the disc."""

    def __init__(self, context: ColumnSpaceContext, box: Rect) -> None:
        self._context, self._box = context, box
        area, top = context.sketch.area, box.top + 0.01 * box.height
        self.shoulders: list[Spot] = [
            ((x, top - lift), (way, -1))
            for lift in (0, _KEY_ROW)
            for x, way in ((max(area.left, box.left - 90), 1), (min(area.right, box.right + 90), -1))
        ]
        """Spots over the far rim, on the left and on the right."""
        tips = [context.y, context.h, *context.columns, *([] if context.guess is None else [context.guess])]
        (x, y), *page = context.projection.to_page([ORIGIN, *tips]).tolist()
        self._shafts = [(x, y, *tip) for tip in page] + [(*page[1], *page[0])]
        named = [
            (x + t * (right - x), y + t * (below - y)) for right, below in page[:2] for t in _NAMED_ALONG
        ]
        named.append(((page[0][0] + page[1][0]) / 2, (page[0][1] + page[1][1]) / 2))
        self.taken = [Rect(*at, *at).inset(-2 * NAME_ROOM) for at in (*named, *page[2:])]
        self.taken += [Rect(*at, *at).inset(-MARKER_SIZE / 2) for at in context.markers]

    def half_size(self, text: str) -> Point:
        width, above, below = self._context.measure(text, LABEL_SIZE)
        return width / 2 + 5, (above + below) / 2

    def clear(self, spots: Iterable[Spot], half: Point) -> Iterator[tuple[Spot, Rect]]:
        """The spots at which words of this half size are in the way of nothing, each with their box."""
        area, (across, down) = self._context.sketch.area, half
        for spot in spots:
            right, below = stand_off(spot[1], _GAP, across, down)
            x, y = min(max(spot[0][0] + right, area.left + across), area.right - across), spot[0][1] + below
            words = Rect(x - across, y - down, x + across, y + down)
            if area.top <= words.top and words.bottom <= self._context.foot:
                near = [words.inset(-8)]
                if not (shared_area(self.taken, *words) or any(crosses(each, near) for each in self._shafts)):
                    yield spot, words

    def for_key(self, key: str) -> list[Spot]:
        """Spots for the key apart from the name. There may be none: far from the grid it is a riddle."""
        spots = _inside(self._box)[:4] + self.shoulders
        return [spot for spot, _ in itertools.islice(self.clear(spots, self.half_size(key)), 4)]
