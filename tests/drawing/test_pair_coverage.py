"""The three ways of summing lines, each against the distance of every pixel from every line."""

from itertools import combinations

import numpy as np
import pytest

from hatspace.drawing.pair_lines.coverage import Coverage, finished, radon_sum
from hatspace.drawing.pair_lines.fan import polar_grid
from hatspace.drawing.pair_lines.geometry import DistinctPoints, Raster, all_lines, sampled_lines


def raster_of(pen=1.0, by_weight=0.0):
    return Raster(150, 110, 1, pen, by_weight, 1)


def scattered(n):
    """Points in and around the raster, with a vertical pair, a level pair and a coincident one."""
    x, y = np.random.default_rng(n).uniform(-30, 170, (2, n))
    x[1], y[2], x[4], y[4] = x[0], y[0], x[3], y[3]
    return x + 1j * y


def brute_force(pairs, raster):
    pixels = np.arange(raster.width) + 0.5 + 1j * (np.arange(raster.height)[:, None] + 0.5)
    coverage = np.zeros(pixels.shape)
    for a, b in pairs:
        if a != b:
            distance = np.abs(((pixels - a) * np.conj(b - a)).imag) / abs(b - a)
            weight = 1 - raster.by_weight + raster.by_weight * ((b - a).real / raster.width) ** 2
            coverage += weight * np.clip(raster.pen / 2 + 0.5 - distance, 0, 1)
    return coverage


def assert_alike(coverage, expected, error):
    assert coverage.sum() == pytest.approx(expected.sum(), rel=0.015)
    assert np.abs(coverage - expected).sum() < error * expected.sum()


@pytest.mark.parametrize("by_weight", [0, 0.8, 1])
@pytest.mark.parametrize("pen", [1, 1.5, 4])
def test_traced_lines(pen, by_weight):
    raster, points = raster_of(pen, by_weight), scattered(12)
    coverage = Coverage(raster)
    for lines in all_lines(DistinctPoints.of(points), raster):
        coverage.trace(lines)
    assert_alike(coverage.values, brute_force(combinations(points, 2), raster), 0.1)


@pytest.mark.parametrize(("pen", "fineness", "strip"), [(1, 2, 4), (1, 2, 16), (1, 2, 128), (4, 1, 32)])
def test_the_radon_sum(pen, fineness, strip):
    raster, points = raster_of(pen), scattered(50)
    coverage = finished(
        radon_sum(list(all_lines(DistinctPoints.of(points), raster)), raster, 1, fineness, strip)
    )
    assert_alike(coverage, brute_force(combinations(points, 2), raster), 0.1)


@pytest.mark.parametrize("end", [140 + 70j, 140 + 10j, 90 + 105j, 10 + 105j, 60 + 100j, 110 + 100j])
@pytest.mark.parametrize(("shrink", "fineness"), [(1, 2), (2, 2), (2, 1)])
def test_the_radon_sum_puts_a_line_in_its_place(end, shrink, fineness):
    raster, start = raster_of(), 60 + 50j
    coverage = finished(
        radon_sum(
            list(all_lines(DistinctPoints.of(np.array([start, end])), raster)), raster, shrink, fineness, 16
        )
    )
    y, x = (np.indices(coverage.shape) + 0.5) * shrink
    distance = ((x + 1j * y - start) * np.conj(end - start)).imag / abs(end - start)
    assert abs(np.average(distance, weights=coverage)) <= 0.6 * shrink / fineness
    assert np.abs(distance[coverage > 0]).max() < 3 * shrink


@pytest.mark.parametrize("centre", [0.5 + 0.5j, 70.5 + 40.5j, 149.5 + 109.5j])
@pytest.mark.parametrize(("pen", "by_weight"), [(1, 0), (3, 1)])
def test_a_fan(centre, pen, by_weight):
    raster, points = raster_of(pen, by_weight), np.append(scattered(300), [centre, centre + 9, centre + 9j])
    grid = polar_grid(raster)
    coverage = grid.spread(grid.coverage_of(centre, DistinctPoints.of(points), raster), centre, raster)
    assert_alike(coverage, brute_force([(centre, point) for point in points], raster), 0.1)


def test_every_pair_gives_one_line_and_a_sample_carries_the_same_ink():
    x, y = np.random.default_rng(0).uniform(0, 100, (2, 700))
    distinct = DistinctPoints.of(x + 1j * y)
    assert sum(lines.size for lines in all_lines(distinct, raster_of())) == 700 * 699 // 2
    sample = sampled_lines(distinct, raster_of(), 5000)
    assert sample.size <= 5000
    assert sample.ink.sum() == pytest.approx(700 * 699 / 2, rel=1e-4)
