import json

import numpy as np
import pytest

from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file
from support.reference import shared


def test_every_course_file_gives_its_known_fit():
    for name, expected in json.loads(shared("tables/expected.json").read_text()).items():
        table = read_file(shared("tables") / name)
        points = choose_columns(table, [str(expected["x"])], str(expected["y"])).points()
        assert len(points) == expected["n"], name
        line = expected["slope"], expected["intercept"]
        assert np.polyfit(points.x, points.y, 1) == pytest.approx(line, rel=1e-9), name


@pytest.mark.parametrize("folder", ["nist", "esl", "classic"])
def test_clean_files_match_pandas_to_the_last_bit(folder):
    import pandas as pd

    paths = sorted(shared(folder).glob("*.csv"))
    assert paths
    for path in paths:
        frame, table = pd.read_csv(path), read_file(path)
        for column, (_, expected) in zip(table.columns, frame.items(), strict=True):
            assert column.numeric == (expected.dtype.kind in "if"), (path.name, column.name)
            if column.numeric:
                np.testing.assert_array_equal(column.values, expected)
