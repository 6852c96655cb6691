"""Small files that stand for kinds of misreading, each with its right fit."""

import json

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from hatspace.tables.reader import read_file
from support.reference import shared
from support.table_answers import points_of

# These cannot be fitted as they are. Each refusal must name its cause and its cure.
REFUSED = {
    "comment_names_shifted.txt": "no line of names fits.*by number",
    "marks.mat": "MATLAB.*CSV",
    "uncalculated.xlsx": "never calculated.*saving the workbook",
}


def test_each_file_gives_its_fit_at_once_or_after_one_answer():
    for name, known in json.loads(shared("answers.json", "faults").read_text("utf-8")).items():
        path, columns = shared("tables", "faults") / name, (known["x"], known["y"])
        if name in REFUSED:
            assert known["may_ask"], name
            with pytest.raises(InputError, match=REFUSED[name]):
                points_of(path, *columns)
            continue
        try:
            x, y = points_of(path, *columns)
        except InputError as error:
            remedies = problem_of(error).remedies
            assert known["may_ask"] and len(remedies) > 1, f"{name}: {error}"
            x, y = points_of(path, *columns, ReadOptions().with_remedy(remedies[0]))
        assert len(x) == known["n"], name
        assert np.polyfit(x, y, 1) == pytest.approx((known["slope"], known["intercept"]), rel=1e-7), name


def test_default_columns_and_names_from_prose():
    def chosen(name):
        data = choose_columns(read_file(shared("tables", "faults") / name))
        return data.x_names[0], data.y_name

    assert chosen("default_constant_y.csv") == ("Points", "Scored")
    assert chosen("years_unnamed.xlsx") == ("column 1", "data")
    for name in "comment_prose_as_header.txt", "prose_then_numbers.dat":
        assert all(title.startswith("column ") for title in chosen(name))
