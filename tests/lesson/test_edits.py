import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.lesson.edits import add_point, move_point, remove_points, swap_axes, toggle_excluded
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.lesson.scene import opening_scene

SCENE = opening_scene()


def test_edits_share_the_table_and_keep_row_ids():
    scene = add_point(remove_points(move_point(SCENE, 2, -2, 7), [0]), [9], 9)
    rows = scene.data.points()
    assert scene.data.table is SCENE.data.table
    assert rows.ids.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert (rows.x[1], rows.y[1], rows.x[-1]) == (-2, 7, 9)
    assert SCENE.data.points().y[2] == 0


def test_a_removed_rows_id_is_not_used_again():
    assert add_point(remove_points(add_point(SCENE, [0], 0), [7]), [1], 1).selection == (8,)


def test_moving_a_point_back_leaves_no_edit():
    assert move_point(move_point(SCENE, 0, 5, 5), 0, -4, 1) == SCENE


def test_an_excluded_point_is_kept_but_not_fitted():
    scene = toggle_excluded(SCENE, [3])
    assert 3 not in scene.data.points().ids
    assert scene.data.excluded_points().y.tolist() == [4]
    assert toggle_excluded(scene, [3]) == SCENE


def test_shifting_scaling_and_swapping_carry_edited_and_added_points():
    data = add_point(move_point(SCENE, 0, -5, 2), [8], 3).data
    changed = swap_axes(shift_and_scale(data, data.y_column, -2, 100))
    assert np.array_equal(changed.points().x, 100 - 2 * data.points().y)
    assert np.array_equal(changed.points().y, data.points().x)
    assert changed.x_names == ("−2·y + 100",)


def test_values_past_the_limit_are_refused():
    with pytest.raises(InputError, match="larger than"):
        shift_and_scale(SCENE.data, 0, 1e200, 0)
    with pytest.raises(InputError, match="no larger than"):
        move_point(SCENE, 0, float("nan"), 0)
