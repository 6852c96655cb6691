"""The cache of static lines, with no thread and no painter."""

import numpy as np
import pytest

from hatspace.drawing.pair_lines.cache import StaticLineCache
from hatspace.drawing.pair_lines.geometry import Raster
from hatspace.drawing.pair_lines.ink import plain_curve
from support.refiner import ManualRefiner

RASTER, CURVE = Raster(500, 450, 1, 1, 0, 1), plain_curve(300, 1)
POINTS = np.random.default_rng(0).uniform(0, 450, (300, 2)) @ (1, 1j)


@pytest.fixture
def refiner():
    return ManualRefiner()


@pytest.fixture
def cache(refiner):
    return StaticLineCache(refiner)


def layer(cache, points=POINTS, dragging=False):
    return cache.layer(points, RASTER, CURVE, dragging)


def is_exact(image, points):
    return np.array_equal(image.levels, layer(StaticLineCache(), points).levels)


def test_a_draft_is_kept_until_its_steps_have_made_it_exact(cache, refiner):
    draft = layer(cache)
    for _ in range(3):
        next(refiner.steps)
        assert layer(cache) is draft
    assert draft.pixel > 1 and not cache.is_final
    assert refiner.finish()
    assert is_exact(layer(cache), POINTS) and cache.is_final


def test_a_result_for_earlier_points_is_not_used(cache, refiner):
    layer(cache)
    refiner.finish()
    assert layer(cache, POINTS + 5).pixel > 1
    refiner.finish()
    assert is_exact(layer(cache, POINTS + 5), POINTS + 5)


def test_a_patch_is_refined_only_after_the_drag(cache, refiner):
    layer(cache)
    refiner.finish()
    layer(cache)
    assert layer(cache, POINTS[1:], dragging=True).pixel == 1
    assert not refiner.finish() and not cache.is_final
    layer(cache, POINTS[1:])
    assert refiner.finish()


def test_a_closed_cache_drops_its_work_and_is_exact(cache, refiner):
    layer(cache)
    cache.close()
    assert cache.is_final
    assert is_exact(layer(cache), POINTS) and refiner.steps is None
