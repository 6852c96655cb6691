"""A stroke of ink: from places on the page to what the scene keeps, and from that to marks."""

import math
from dataclasses import dataclass, replace

import numpy as np

from hatspace.drawing.annotations.pictures import Pictures, box_about, kept, pin_at, place_of, region_under
from hatspace.drawing.geometry import Point, Rect, clip_segments, distances_to, segments
from hatspace.drawing.marks import Curves, Group, Role
from hatspace.drawing.regions import Region
from hatspace.lesson.annotations import InkColour, InkStroke
from hatspace.maths.arrays import Floats

ROLES: dict[InkColour, Role] = {
    "red": "pen",
    "blue": "data",
    "green": "fit",
    "yellow": "highlight",
    "black": "ink",
}
PEN_WIDTH, HIGHLIGHTER_WIDTH = 6.0, 38.0
_DOT = 2.0
"""The width of the pen's dot, in widths of its line."""
_SHORTEST_LINK = 120.0

_Basis = Region | tuple[Point, Point]
"""What a stroke's points are measured from: its region, or the places of its ends."""


@dataclass(frozen=True, eq=False)
class DrawnStroke:
    """A stroke on the page."""

    stroke: InkStroke
    basis: _Basis
    line: Curves
    mark: Group
    box: Rect
    """All that it may paint."""

    def is_near(self, places: Floats, reach: float) -> bool:
        """Whether the part that is seen comes so near to any of the (K, 2) places."""
        places, xy = places[self.box.inset(-reach).holds(places)], self.line.xy[0]
        if not len(places):
            return False
        ends = clip_segments(segments(xy[:-1], xy[1:]), self.box)
        reach += self.line.width / 2
        return any((distances_to(ends[:, 0], ends[:, 1], at) <= reach).any() for at in places.tolist())


def opacity_of(colour: InkColour, highlighter: bool) -> float:
    return 1.0 if not highlighter else 0.33 if colour == "yellow" else 0.22


def pinned(style: InkStroke, xy: Floats, pictures: Pictures) -> InkStroke:
    """A stroke of this style through places on the page, kept with what is drawn there.

    One that leads from one figure to another, or into a plot, is kept by its two ends.
    """
    (figure, region), box = region_under(pictures, xy), box_about(xy)
    if math.dist(xy[0], xy[-1]) > max(_SHORTEST_LINK, 0.6 * math.hypot(box.width, box.height)):
        ends = pin_at(pictures, xy[0]), pin_at(pictures, xy[-1])
        regions = [pictures[end.figure].region(end.region) for end in ends]
        enters_plot = not region.is_plot and any(each and each.is_plot for each in regions)
        if (ends[0].figure != ends[1].figure or enters_plot) and all(place_of(pictures, end) for end in ends):
            plane = xy @ (1, 1j)
            shape = ((plane - plane[0]) / (plane[-1] - plane[0])).round(5)
            return replace(style, points=tuple((z.real, z.imag) for z in shape.tolist()), ends=ends)
    beyond = max(*np.subtract(region.rect[:2], box[:2]), *np.subtract(box[2:], region.rect[2:]))
    overhang = max(0, math.ceil(beyond + _width(style, len(xy)) / 2)) * region.is_plot
    return replace(
        style, points=kept(region, xy), figure=figure, region=region.name, overhang=float(overhang)
    )


def drawn_stroke(stroke: InkStroke, pictures: Pictures, earlier: DrawnStroke | None) -> DrawnStroke | None:
    """A stroke on the page, or the `earlier` one if it has not moved; None if what it is on is not shown."""
    basis = _basis(stroke, pictures)
    if basis is None:
        return None
    if earlier and earlier.basis == basis:
        return earlier
    points, clip = np.array(stroke.points), pictures[""].rect
    with np.errstate(all="ignore"):
        if isinstance(basis, Region):
            xy = basis.to_page(points)
            clip = basis.rect.inset(-stroke.overhang) if basis.is_plot else clip
        else:
            start, end = (complex(*each) for each in basis)
            plane = start + points @ (1, 1j) * (end - start)
            xy = np.stack([plane.real, plane.imag], axis=1)
    width = _width(stroke, len(xy))
    if not np.isfinite(xy).all() or (box := box_about(xy).inset(-width).meet(clip)) is None:
        return None
    if len(xy) == 1:
        xy = np.add(xy, [(0, 0), (0.1, 0)])  # a line of no length is not painted
    opacity = opacity_of(stroke.colour, stroke.highlighter)
    line = Curves(xy[None], _role(stroke.colour, xy, pictures), width, opacity, rounded=True)
    return DrawnStroke(stroke, basis, line, Group((line,), clip), box)


def _role(colour: InkColour, xy: Floats, pictures: Pictures) -> Role:
    if colour != "black":
        return ROLES[colour]
    regions = (region for picture in pictures.values() for region in picture.regions.values())
    return next((each.ink for each in regions if each.rect.holds(xy).mean() >= 0.5), "ink")


def _width(stroke: InkStroke, count: int) -> float:
    return HIGHLIGHTER_WIDTH if stroke.highlighter else PEN_WIDTH * (_DOT if count == 1 else 1)


def _basis(stroke: InkStroke, pictures: Pictures) -> _Basis | None:
    if stroke.ends:
        start, end = (place_of(pictures, pin) for pin in stroke.ends)
        return (start, end) if start and end else None
    picture = pictures.get(stroke.figure)
    return picture.region(stroke.region) if picture else None
