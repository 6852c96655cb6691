"""Points as pixels."""

import numpy as np
import pytest
from PIL import Image

import hatspace
from hatspace.drawing.theme import THEMES
from support.pictures import FULL, draw, near, scene_of


def cloud(n, seed=0):
    x, noise = np.random.default_rng(seed).normal(0, 1, (2, n))
    return x, x + noise


@pytest.mark.parametrize("theme", THEMES)
def test_a_lone_point_beside_a_dense_cloud_is_a_dot(theme, tmp_path):
    x, y = cloud(20_000)
    x[0], y[0] = -3, 5
    path = hatspace.export(x, y, tmp_path / "a.png", figures="data", theme=theme)
    across, down = draw(scene_of((x, y)), "data", FULL).handles[0].at[0].astype(int)
    with Image.open(path) as image:
        patch = np.array(image)[down - 8 : down + 9, across - 8 : across + 9]
    assert near(patch, THEMES[theme].colours["data"], 100).sum() >= 36
