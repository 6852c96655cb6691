"""Things in space on their way to the page: sides of the plane, shadows and flat marks."""

from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.marks import Arrow, Balls, Faces, Lines, Points, Polygons, Solids
from hatspace.drawing.solids.arrow import seen_arrow
from hatspace.drawing.solids.flatten import flat_marks
from hatspace.drawing.solids.plane import shadows_of
from hatspace.drawing.solids.sides import sides_of
from support.space import FLOOR, seen_from, vector

ABOVE = seen_from(20, 30)


@pytest.mark.parametrize("elevation", [30, -30])
def test_what_is_across_the_plane_from_the_eye_is_behind_it(elevation):
    balls = Balls(vector((0, 0, 0.5), (0, 0, 0), (0, 0, -0.5)), "data", vector(1, 2, 3))
    sides = sides_of(Solids(seen_from(20, elevation), (balls,), FLOOR))
    sizes = [side[0].size.item() for side in (sides.before, sides.lying, sides.behind)]
    assert sizes == ([1, 2, 3] if elevation > 0 else [3, 2, 1]) and sides.from_above == (elevation > 0)


def test_the_side_is_that_of_the_eye_and_not_of_its_direction():
    high = replace(FLOOR, outline=FLOOR.outline + vector(0, 0, 2))
    assert not sides_of(Solids(seen_from(0, 20), (), high)).from_above
    assert sides_of(Solids(seen_from(0, 20, np.inf), (), high)).from_above


def test_a_line_is_cut_where_it_crosses_the_plane():
    sides = sides_of(Solids(ABOVE, (Lines(vector([(0, 0, -0.25), (1, 0, 0.75)]), "ink"),), FLOOR))
    assert sides.behind[0].ends[0] == pytest.approx(vector((0, 0, -0.25), (0.25, 0, 0)))
    assert sides.before[0].ends[0] == pytest.approx(vector((0.25, 0, 0), (1, 0, 0.75)))


@pytest.mark.parametrize("top", [0.6, 0.2, 0.12, 0.03])
def test_an_arrow_through_the_plane_keeps_one_head_of_its_own_size(top):
    arrow = Arrow(vector(0, 0, top - 0.8), vector(0.2, 0, top), "data", 12)
    sides = sides_of(Solids(ABOVE, (arrow,), FLOOR))
    parts = [seen for part in (*sides.behind, *sides.before) if (seen := seen_arrow(part, ABOVE))]
    whole, (with_head,) = seen_arrow(arrow, ABOVE), [part for part in parts if part.head_radius]
    assert with_head[1:3] == whole[1:3] and with_head.head_radius == whole.head_radius
    assert parts[0].tail == whole.tail and (len(parts) == 1 or parts[0].neck == parts[1].tail)


@pytest.mark.parametrize("turn", [1, -1])
def test_shadows_fall_along_the_light_and_end_at_the_edge_of_the_plane(turn):
    plane = replace(FLOOR, outline=FLOOR.outline[::turn], light=vector(1, 0, 1))
    arrow = Arrow(vector(0, 0, 0), vector(3, 0, 1), "data", 12, shadow=1)
    balls = Balls(vector((0.5, 0.2, 0.3), (0, 2, 0.1)), "data", shadow=1)
    shadows = shadows_of(Solids(ABOVE, (arrow, balls), plane))
    assert shadows.feet == pytest.approx(vector([(0, 0, 0), (1, 0, 0)], [(0.2, 0.2, 0)] * 2), abs=1e-5)
    assert shadows.radii[0, 1] > shadows.radii[0, 0]


def test_no_gleam_of_a_far_ball_is_painted_on_a_near_one():
    balls = Balls(vector((0.02, -0.5, 0), (0, 0.5, 0)), "data", 30)
    marks = flat_marks(Solids(seen_from(0, 0), (balls,)))
    near = max(index for index, mark in enumerate(marks) if mark.role == "data")
    assert marks[near].xy[0] == pytest.approx([324.6, 260]) and all(len(mark.xy) == 1 for mark in marks)


@pytest.mark.parametrize("elevation", [0, 1e-6, 5, 45, 90, -90])
@pytest.mark.parametrize("length", [0, 1e-9, 0.005, 0.05, 1, 1e4])
def test_degenerate_things_give_finite_marks(elevation, length):
    things = (
        Arrow(vector(0, 0, 0), vector(0, 0, length), "data", 12, shadow=1),
        Arrow(vector(0, 0, -length), vector(0, length, length), "fit", 12, 0.5, shadow=1),
        Balls(np.empty((0, 3)), "data", shadow=1),
        Lines(np.empty((0, 2, 3)), "ink"),
        Faces(np.empty((0, 3, 3)), "ink"),
    )
    for plane in (FLOOR, None):
        for mark in flat_marks(Solids(seen_from(0, elevation), things, plane)):
            assert isinstance(mark, Polygons | Points)
            assert np.isfinite(mark.corners if isinstance(mark, Polygons) else mark.xy).all()


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_crossing_arrows_the_one_that_is_nearer_at_the_crossing_is_painted_later(order):
    nearer = Arrow(vector(-0.2, -0.4, 0), vector(1, 1.4, 0), "data", 4)
    farther = Arrow(vector(0, 0.05, -0.5), vector(0, 0.05, 0.5), "error", 4)
    marks = flat_marks(Solids(seen_from(0, 0), (nearer, farther)[::order]))
    assert (marks[0].role, marks[-1].role) == ("error", "data")
