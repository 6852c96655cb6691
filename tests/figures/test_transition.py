from dataclasses import replace

import numpy as np
import pytest

from hatspace.figures.scenes import with_initial_views, with_other_data
from hatspace.figures.shared.results import rows_of
from hatspace.figures.transition import between
from hatspace.lesson.data import from_points
from hatspace.lesson.edits import move_point, remove_points
from hatspace.lesson.scene import opening_scene

START = with_initial_views(opening_scene())


def test_points_glide_and_layers_fade():
    end = remove_points(move_point(START, 3, 2, 6), [0]).with_options("data", squares=True, pairs=False)
    half = between(START, end.with_model(fit_shown=0.0), 0.5)
    assert rows_of(half.data).y.tolist() == [-1, 0, 5, 1, 4, 5]
    assert half.panel("data").options == {"residuals": True, "squares": 0.5, "pairs": 0.5}
    assert half.model.fit_shown == 0.5


def test_the_ends_are_the_scenes_themselves():
    end = move_point(START, 3, 0, 0)
    assert between(START, end, 1) is end
    assert np.allclose(rows_of(between(START, end, 0).data).y, rows_of(START.data).y)


def test_the_camera_goes_the_short_way_round():
    camera = START.panel("column-space").view
    start, end = (START.with_view("column-space", replace(camera, azimuth=angle)) for angle in (350, 10))
    assert between(start, end, 0.5).panel("column-space").view.azimuth % 360 == pytest.approx(0)


def test_unrelated_data_do_not_glide():
    end = with_initial_views(with_other_data(START, from_points([1, 2, 3], [100, 300, 200])))
    assert between(START, end, 0.3) is end
