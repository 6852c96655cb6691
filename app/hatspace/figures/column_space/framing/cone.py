"""The view of the test's triangle and its cone. The triangle stands on the second axis of the plane."""

import math

from hatspace.figures.column_space.framing.disc import disc_around
from hatspace.figures.shared.hypothesis import LEVEL, hypothesis_test
from hatspace.lesson.scene import Camera, FixedExtents, Scene
from hatspace.maths.inference import critical_angle

_HOME = 14.0, 17.0
"""Low, so that the cone's outline is near its top, which is what y has to cross."""
_HEADING = -90.0
_OTHER_SIDE = 0.45
"""The least length of a t test's second cone, where y is 1 long."""
_HEADROOM = 0.08


def cone_angle(scene: Scene) -> float | None:
    """The critical angle in radians; None if either model leaves no dimension for it."""
    test = hypothesis_test(scene)
    if not (test.extra and test.dof):
        return None
    return math.radians(critical_angle(test.extra, test.dof, LEVEL.get(scene)))


def cone_camera(scene: Scene) -> Camera:
    """The home view, in which y − h₀ and the side of its cone are both 1 long."""
    test, angle = hypothesis_test(scene), cone_angle(scene) or 0.0
    length = max(test.total_length or 1.0, 1e-140)
    foot, side = 1j * test.run / length, math.copysign(1, test.run)
    across, top = math.sin(angle), 1j * side * math.cos(angle)
    points = [0j, foot, top + across, top - across, -_OTHER_SIDE * top * test.is_of_one_coefficient]
    if not test.extra:
        points = [-0.9 + 0j, 0.9 + 0j]  # There is only the line of the smaller model.
    centre, radius = disc_around(points)
    extents = FixedExtents(
        centre_1=centre.real,
        centre_2=centre.imag,
        radius=radius,
        reach=max(abs(foot - centre), abs(top - centre)) + _HEADROOM,
        height=max(test.fit.error_length / length, across) + _HEADROOM,
        home_azimuth=_HOME[0],
        home_elevation=_HOME[1],
    )
    return Camera(*_HOME, length, heading=_HEADING, box=extents)


def still_suits(old: Camera, new: Camera) -> bool:
    """Whether a view is so near to the one that would now be chosen that it should hold still."""
    was, now = old.box, new.box
    assert isinstance(was, FixedExtents) and isinstance(now, FixedExtents)
    changes = now.centre_2 - was.centre_2, now.radius - was.radius, now.height - was.height
    return 0.8 < new.length / old.length < 1.06 and max(map(abs, changes)) < _HEADROOM
