"""How marks fall on pixels: the rules that every flat painter follows, so that all give one picture."""

from collections.abc import Iterator

import numpy as np

from hatspace.drawing.marks import Curves, Image, PageImage, Segments
from hatspace.drawing.theme import THEMES, Theme
from hatspace.maths.arrays import Floats, Ints

FAR = 20_000.0
"""Coordinates are held within this, beyond which painters slow down or overflow."""
POINT_REACH = 40
"""A point so far outside its panel may still show."""
PAGE_OUTLINE_OPACITY = 0.5
_HAIRLINE = 1.6


def is_hairline(mark: Segments | Curves, scale: float) -> bool:
    """Whether it is painted one pixel wide, which is far quicker. The lost width is made up in ink."""
    return not mark.dash and mark.width * scale <= _HAIRLINE


def bars_of(ends: Floats, width: float, scale: float) -> tuple[Floats, float] | None:
    """Lines as bars on whole pixels, which are crisper and quicker; None unless all are upright or level.

    Returns rows of left, top, width and height, and the factor on the opacity that keeps their ink.
    """
    same = (ends[:, 0] == ends[:, 1]).all(axis=0).tolist()
    if not any(same):
        return None
    axis, exact = same.index(True), width * scale
    whole, along = max(1, round(exact)), 1 - axis
    span = np.rint(ends[:, :, along] * scale)
    boxes = np.empty((len(ends), 4))
    boxes[:, axis], boxes[:, 2 + axis] = np.rint(ends[:, 0, axis] * scale - whole / 2), whole
    boxes[:, along], boxes[:, 2 + along] = span.min(axis=1), abs(span[:, 1] - span[:, 0])
    return boxes, exact / whole


def finite_polygons(corners: Floats) -> Floats:
    return np.clip(corners[np.isfinite(corners).all(axis=(1, 2))], -FAR, FAR)


def are_upright_boxes(corners: Floats) -> bool:
    """Whether polygons are to be painted without smoothing, so that neighbours leave no seam."""
    if corners.shape[1] != 4 or not len(corners):
        return False
    return bool((corners == corners[:, [1, 2, 3, 0]]).any(axis=2).all())


def unbroken_pieces(curves: Floats) -> Iterator[Floats]:
    """The runs of two or more points between the NaNs of (K, M, 2) curves."""
    for curve in curves:
        for piece in np.split(curve, np.flatnonzero(np.isnan(curve).any(axis=1))):
            piece = piece[1:] if len(piece) and np.isnan(piece[0]).any() else piece
            if len(piece) > 1:
                yield piece


def image_levels(mark: Image) -> Ints:
    """Each cell from 0, the negative role in full, through 255, which is clear, to 510."""
    levels: Ints = np.rint(np.clip(np.nan_to_num(mark.values), -1, 1) * 255).astype(np.intp) + 255
    return levels


def page_box(mark: PageImage, scale: float) -> tuple[int, int, int, int]:
    """The left, top, width and height of the whole pixels that a page covers."""
    left, top, right, bottom = (round(edge * scale) for edge in mark.rect)
    return left, top, max(1, right - left), max(1, bottom - top)


def theme_under(mark: PageImage, theme: Theme) -> Theme | None:
    """The theme whose paper must lie under a page, if the one on show will not do."""
    paper = mark.page.paper
    return None if paper in ("any", theme.name) else THEMES["dark" if paper == "dark" else "light"]


def page_outline_width(scale: float) -> int:
    return max(1, round(1.5 * scale))
