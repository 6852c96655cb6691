"""The pictures of a slide in their places on the page, and the regions that they offer there.

Positions are in the figures' layout units, but from the corner of the page.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import Group, Label, Mark
from hatspace.drawing.picture import Picture
from hatspace.drawing.regions import Region
from hatspace.drawing.text.bidi import has_right_to_left
from hatspace.drawing.text.markup import END, TEX, Measure, unstyled
from hatspace.lesson.annotations import Pin
from hatspace.maths.arrays import Floats

_WORD = re.compile(f"(?:{TEX}[^{END}]*{END}|[^ \u2007])+")
_NUMBER = re.compile(r"[\d.,+−?]+")
_REACH = 36.0
"""How far from words, or from a region that is no plot, ink is still on them."""
_UNDERLINE = 8.0
"""Ink that lies between two lines belongs to the upper one."""


@dataclass(frozen=True)
class PlacedPicture:
    """A figure's picture on the page, or the slide's own words."""

    picture: Picture
    rect: Rect
    measure: Measure
    scale: float = 1.0
    """The size of the picture's own layout unit."""

    def to_page(self, xy: Floats) -> Floats:
        return xy * self.scale + self.rect[:2]

    def rect_on_page(self, rect: Rect) -> Rect:
        left, top, scale = self.rect.left, self.rect.top, self.scale
        return Rect(*(zero + scale * edge for edge, zero in zip(rect, (left, top, left, top), strict=True)))

    @cached_property
    def regions(self) -> dict[str, Region]:
        """The figure's own regions by name, and last the whole panel."""
        own = (replace(each, rect=self.rect_on_page(each.rect)) for each in self.picture.regions)
        return {each.name: each for each in own} | {"": Region("", self.rect)}

    @cached_property
    def words(self) -> dict[str, Region]:
        """A region for each word outside the figure's own, named so that it is found wherever lines break."""
        words, seen = {}, Counter[str]()
        for label in leaves(self.picture.marks):
            if not isinstance(label, Label) or label.opacity <= 0:
                continue
            if any(
                each.rect.contains(label_box(label, self.measure).centre) for each in self.picture.regions
            ):
                continue
            for text, box in _words_of(label, self.measure):
                # Numbers change in a drag, but for those of the ticks.
                text = text if label.role == "muted" else _NUMBER.sub("#", text)
                seen[key := f"{label.role} {label.align:g} {text[:40]}"] += 1
                name, box = f"word {seen[key]} {key}", self.rect_on_page(box)
                words[name] = Region.about(name, box, (box.left, box.centre[1]), label.size * self.scale)
        return words

    def region(self, name: str) -> Region | None:
        return (self.words if name.startswith("word ") else self.regions).get(name)


Pictures = dict[str, PlacedPicture]
"""By the figure's name. The last is the slide itself, whose name is empty."""


def leaves(marks: Iterable[Mark]) -> Iterator[Mark]:
    """The marks, with those of each group in its place."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from leaves(mark.marks)
        else:
            yield mark


def label_box(label: Label, measure: Measure) -> Rect:
    (x, y), (width, above, below) = label.at, measure(label.text, label.size)
    start = label.align * width
    if label.upright:
        return Rect(x - start, y - above, x - start + width, y + below)
    return Rect(x - above, y + start - width, x + below, y + start)


def _words_of(label: Label, measure: Measure) -> Iterator[tuple[str, Rect]]:
    box = label_box(label, measure)
    spans = [word.span() for word in _WORD.finditer(label.text)]
    if len(spans) == 1 or not label.upright or has_right_to_left(label.text):
        if box.width > 0 and box.height > 0:
            yield unstyled(label.text), box
        return
    for span in spans:
        left, right = (box.left + measure(label.text[:end], label.size).width for end in span)
        if left < right:
            yield unstyled(label.text[slice(*span)]), box._replace(left=left, right=right)


def box_about(xy: Floats) -> Rect:
    return Rect(*xy.min(axis=0).tolist(), *xy.max(axis=0).tolist())


def figure_at(pictures: Pictures, at: Point) -> str:
    return next((figure for figure, each in pictures.items() if each.rect.contains(at)), "")


def region_under(pictures: Pictures, xy: Floats) -> tuple[str, Region]:
    """The figure and the region that some places are on: a plot, else what is nearest, else the panel."""
    x, y = box_about(xy).centre
    found: list[tuple[float, str, Region]] = []
    for figure, picture in pictures.items():
        for region in (*picture.regions.values(), *picture.words.values()):
            if region.is_plot:
                if region.rect.holds(xy).mean() >= 0.5:
                    return figure, region
            elif region.name:
                found.append((region.rect.distance_to((x, y - _UNDERLINE)), figure, region))
    figure = figure_at(pictures, (x, y))
    return min([*found, (_REACH, figure, pictures[figure].regions[""])], key=lambda each: each[0])[1:]


def kept(region: Region, xy: Floats) -> tuple[Point, ...]:
    """Places in a region's coordinates, with the digits that a twentieth of a layout unit needs."""
    across, down = np.ceil(np.log10(20 * np.abs(region.scale))).astype(int).tolist()
    return tuple((round(x, across), round(y, down)) for x, y in region.from_page(xy).tolist())


def pin_at(pictures: Pictures, at: Floats) -> Pin:
    figure, region = region_under(pictures, at[None])
    return Pin(figure, region.name, kept(region, at[None])[0])


def place_of(pictures: Pictures, pin: Pin) -> Point | None:
    """Where a pin is; None if its region is not on show, or if it has left its plot or its panel."""
    picture = pictures.get(pin.figure)
    if picture is None or (region := picture.region(pin.region)) is None:
        return None
    with np.errstate(all="ignore"):
        x, y = region.to_page(pin.at).tolist()
    return (
        (x, y)
        if (region.rect.inset(-1) if region.is_plot else picture.rect.inset(-50)).contains((x, y))
        else None
    )
