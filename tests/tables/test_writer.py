import csv
import io

import numpy as np
import pytest

from hatspace.lesson.data import Data, from_points
from hatspace.lesson.table import Column, Table
from hatspace.tables.reader import read_text
from hatspace.tables.writer import text_parts


def write_text(*arguments, **options):
    return "".join(text_parts(*arguments, **options))


TEXTS = [
    "=1+1",
    "+x",
    "-x",
    "@a",
    "a;=b",
    'say "hi", twice',
    "2020",
    "NA",
    "# n",
    "'=q",
    "it's",
    "μ",
    "m",
    "Total",
]


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("name", TEXTS)
def test_names_and_labels_stay_text_and_come_back(separator, name):
    x, y = np.random.default_rng(0).normal(size=(2, len(TEXTS))) * [[1e-30], [1e30]]
    data = Data(Table((Column(name, x), Column("y", y), Column("who", x * np.nan, TEXTS))), label_column=2)
    text = write_text(data, {"e": -y}, separator)
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert not any(cell[0] in "=+-@" for cell in [*rows[0], *(row[-1] for row in rows)])
    columns = read_text(text).columns
    assert [column.name for column in columns] == [name, "y", "e", "who"]
    np.testing.assert_array_equal([column.values for column in columns[:3]], [x, y, -y])
    assert list(columns[3].texts) == TEXTS


def test_three_decimals_do_not_come_back_as_thousands():
    text = write_text(from_points([1, 2], [1.234, 5.678]), separator="\t")
    assert read_text(text).columns[1].values.tolist() == [1.234, 5.678]


def test_edits_are_written_and_excluded_points_only_on_request():
    table = from_points([1, 2, 3], [4, 5, 6]).table
    data = Data(table, edits=((0, 1, 0.5),), excluded=frozenset({1}))
    assert write_text(data) == "x,y\n1,0.5\n3,6\n"
    assert write_text(data, {"e": [np.nan, 2]}, rows=[1, 2]) == "x,y,e\n2,5,\n3,6,2\n"
