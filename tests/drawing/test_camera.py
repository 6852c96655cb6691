"""The projection from space to the page."""

import math
from dataclasses import replace

import numpy as np
import pytest

from hatspace.drawing.camera import Projection
from hatspace.lesson.scene import Camera
from support.space import DIRECTIONS, seen_from

POINTS = np.random.default_rng(1).uniform(-1, 1, (20, 3))
STRETCH = np.array([[1, 0.2, 0], [0, 0.9, 0], [0, 0, 1.3]])


def oblique(azimuth, elevation):
    camera = Camera(azimuth, elevation, zoom=1.4, heading=15)
    return Projection("", camera, (400, 300), np.array([0.2, -0.1, 0.3]), 200.0, STRETCH, 6.0)


def eye_of(projection):
    camera = projection.camera
    turn, tilt = math.radians(camera.azimuth + camera.heading - 90), math.radians(camera.elevation)
    way = np.array([math.cos(turn) * math.cos(tilt), math.sin(turn) * math.cos(tilt), math.sin(tilt)])
    return projection.pivot + projection.distance * way


@pytest.mark.parametrize("direction", [(20, 25), (130, 50), (-70, -35), (250, 70)])
def test_it_is_a_pinhole_camera_that_looks_at_the_pivot(direction):
    projection = oblique(*direction)
    eye = eye_of(projection)
    forward = (projection.pivot - eye) / 6
    right = np.cross(forward, (0, 0, 1))
    right /= np.linalg.norm(right)
    rays = POINTS @ STRETCH.T - eye
    film = np.column_stack([rays @ right, rays @ np.cross(forward, right)]) / (rays @ forward)[:, None]
    assert projection.to_page(POINTS) == pytest.approx((400, 300) + 6 * 200 * 1.4 * film)
    assert projection.project(POINTS)[:, 3] == pytest.approx(6 / (rays @ forward))
    way = np.linalg.solve(STRETCH, eye) - POINTS[0]
    assert projection.towards_eye(POINTS[0]) == pytest.approx(way / np.linalg.norm(way))


@pytest.mark.parametrize("elevation", [0, 90, -90])
def test_edge_on_and_from_above_there_is_no_perspective(elevation):
    projection = seen_from(35, elevation)
    assert projection.to_page(POINTS) == pytest.approx(replace(projection, distance=math.inf).to_page(POINTS))


def test_perspective_sets_in_without_a_jump():
    places = np.array([seen_from(35, tilt).to_page(POINTS) for tilt in np.linspace(-90, 90, 721)])
    assert np.abs(np.diff(places, axis=0)).max() < 6


def test_depth_is_linear_along_a_line_on_the_page():
    seen = oblique(20, 25).with_depth(np.linspace(POINTS[0], POINTS[1], 9))[:, :3]
    assert np.linalg.svd(seen - seen[0])[1][1] < 1e-9


@pytest.mark.parametrize("direction", [each for each in DIRECTIONS if each[1]])
def test_a_move_along_directions_is_the_inverse_of_the_projection(direction):
    projection, directions = oblique(*direction), np.array([[2.0, 0.3, 0], [-0.1, 0.5, 0]])
    for point, multiples in zip(POINTS[:5] / 2, POINTS[5:10, :2] / 4, strict=True):
        by = projection.to_page(point + multiples @ directions) - projection.to_page(point)
        assert projection.move_along(point, directions, tuple(by), least=0) == pytest.approx(multiples)
        by = projection.to_page(point + 0.3 * directions[0]) - projection.to_page(point)
        assert projection.move_along(point, directions[0], tuple(by), least=0) == pytest.approx([0.3])


def test_a_direction_seen_end_on_is_left_out():
    assert seen_from(0, 0).along_floor((23, 40)) == pytest.approx([0.1, 0])
