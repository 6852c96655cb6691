"""Which handle the pointer is on, and how far a drag may take it."""

import numpy as np
import pytest

from hatspace.controller.display.picking import hit_on_row, pick
from hatspace.drawing.geometry import Rect
from hatspace.drawing.picture import GRAB_RADIUS, Handle, Picture, Target


def handle(name, *at, **options):
    return Handle(name, np.array(at, dtype=float).reshape(-1, 2), lambda scene, move: scene, **options)


DOTS = handle("dot", (100, 100), (120, 100), (np.nan, np.nan), rows=np.array([5, 8, 9]))
LINE = handle("line", (0, 110), until=np.array([[400.0, 110]]))
AREA = handle("area", (450, 450), area=Rect(0, 0, 500, 500))
PICTURE = Picture((), (handle("none"), AREA, LINE, DOTS))


@pytest.mark.parametrize(
    ("at", "wanted"),
    [
        ((109, 110), Target("dot", 5, is_row=True)),
        ((111, 110), Target("dot", 8, is_row=True)),
        ((120 + GRAB_RADIUS, 100), Target("dot", 8, is_row=True)),
        ((121 + GRAB_RADIUS, 100), Target("line", 0)),
        ((430, 110), Target("area", 0)),
        ((600, 110), None),
    ],
)
def test_the_nearest_dot_in_reach_comes_before_a_line_and_a_line_before_an_area(at, wanted):
    hit = pick(PICTURE, at)
    assert (hit and hit.target) == wanted


def test_a_dot_is_held_by_its_centre_and_a_line_where_it_was_pressed():
    assert (pick(PICTURE, (95, 90)).at, pick(PICTURE, (300, 115)).at) == ((100, 100), (300, 115))


def test_a_row_is_found_by_its_id():
    assert (hit_on_row(PICTURE, 8).at, hit_on_row(PICTURE, 1)) == ((120, 100), None)


@pytest.mark.parametrize(
    ("start", "by", "end"),
    [((50, 50), (80, -10), (100, 40)), ((120, 50), (30, 0), (120, 50)), ((120, 50), (-5, 0), (115, 50))],
)
def test_a_drag_goes_no_further_out_of_bounds_than_it_began(start, by, end):
    picture = Picture((), (handle("dot", start, keep_in=Rect(0, 0, 100, 100)),))
    assert pick(picture, start).move(by).to == end
