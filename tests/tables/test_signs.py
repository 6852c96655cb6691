import numpy as np
import pytest

from hatspace.tables.reader import read_file, read_text


def second_column(cells):
    return read_text("x;y\n" + "".join(f"{k};{cell}\n" for k, cell in enumerate(cells.split(), 5))).columns[1]


@pytest.mark.parametrize("pattern", ["Ł{}", "₿{}", "{}°", "{}円", "{}µ"])
def test_a_sign_that_every_number_has_is_a_unit(pattern):
    column = second_column(
        " ".join([pattern.format(250), "NA", "-" + pattern.format("7,5"), pattern.format(9)])
    )
    assert column.numeric
    np.testing.assert_array_equal(column.values, [250, np.nan, -7.5, 9])


@pytest.mark.parametrize(
    "cells",
    [
        "P1 P20 P300",
        "Ü1 Ü2 Ü4",
        "№7 №8 №9",
        "β1 β20 β300",
        "П1 П20 П300",
        "10² 20² 35²",
        "1½ 20½ 35½",
        "≤5 ≤20 ≤300",
        "Ł5 Ą20 Ł300",
        "Ł5 20 Ł300",
        "Ł5 €20 Ł300",
    ],
)
def test_names_and_other_signs_stay_text(cells):
    assert list(second_column(cells).texts) == cells.split()


def test_pounds_from_windows_are_numbers(tmp_path):
    path, prices = tmp_path / "rents.csv", [250, 310.5, 480, 395]
    rows = "".join(f"{size},£{price}\r\n" for size, price in zip((30, 41, 66, 52), prices, strict=True))
    path.write_bytes(f"size,rent\r\n{rows}".encode("cp1252"))
    assert read_file(path).columns[1].values.tolist() == prices
