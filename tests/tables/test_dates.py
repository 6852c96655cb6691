from datetime import datetime

import pytest

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.reader import read_text


def year_of(*fields):
    start = datetime(fields[0], 1, 1)
    return fields[0] + (datetime(*fields) - start) / (datetime(fields[0] + 1, 1, 1) - start)


def years(cells, **options):
    text = "when;y\n" + "".join(f"{cell};{row * row}\n" for row, cell in enumerate(cells))
    return choose_columns(read_text(text, ReadOptions(**options))).points().x.tolist()


@pytest.mark.parametrize(
    ("cells", "moment"),
    [
        (
            "2024-03-15|2024/3/15|15.03.2024|15/03/2024|3/15/2024|3/15/24|15 March 2024|15-Mar-24|15mar2024"
            "|March 15, 2024|Fri, 15 Mar 2024|15. März 2024|2024年3月15日",
            (2024, 3, 15),
        ),
        (
            "2024-03-15 18:30|2024-03-15T18:30:00Z|2024-03-15T20:30:00.000+02:00|3/15/2024 6:30 PM",
            (2024, 3, 15, 18, 30),
        ),
        ("2023-07|2023M07|Jul 2023|Jul-23|07/2023|2023 Q3|2023-Q3|Q3 2023", (2023, 7, 1)),
    ],
)
def test_dates_become_decimal_years(cells, moment):
    for cell in cells.split("|"):
        assert years([cell, cell]) == pytest.approx([year_of(*moment)] * 2, abs=1e-11), cell


def test_one_date_settles_the_order_for_its_column():
    assert years(["01/02/2024", "13/02/2024"])[0] == pytest.approx(year_of(2024, 2, 1), abs=1e-11)
    assert years(["01/02/2024", "02/13/2024"])[0] == pytest.approx(year_of(2024, 1, 2), abs=1e-11)


def test_an_open_order_is_asked_for():
    cells = ["01/01/2024", "01/02/2024"]
    with pytest.raises(InputError, match=r'row 3, column "when": "01/02/2024".*--dates dmy or --dates mdy'):
        years(cells)
    assert years(cells, dates="dmy")[1] == pytest.approx(year_of(2024, 2, 1), abs=1e-11)
    assert years(cells, dates="mdy")[1] == pytest.approx(year_of(2024, 1, 2), abs=1e-11)


def test_a_date_that_does_not_exist():
    cells = ["2023-02-27", "2023-02-28", "2023-02-29"]
    with pytest.raises(InputError, match=r"row 4.*is not a date"):
        years(cells)
    assert len(years(cells, missing=("2023-02-29",))) == 2


def test_only_a_column_of_dates_says_that_it_holds_time():
    table = read_text("when,year,who\n2024-03-15,2024,Ann\n2025-01-02 10:00,2025,Bo\n")
    assert [column.time for column in table.columns] == [True, False, False]


@pytest.mark.parametrize(
    "cell", ["mei/24", "maj 2024", "1 de mayo de 2024", "1 Mayıs 2024", "1 мая 2024", "2024년 5월", "mag-24"]
)
def test_months_in_other_languages(cell):
    assert years([cell, cell]) == pytest.approx([year_of(2024, 5, 1)] * 2, abs=1e-11)


def test_a_month_that_is_not_known_is_said_to_be_so():
    with pytest.raises(InputError, match="month's name is not known"):
        years(["tammikuu 2024", "helmikuu 2024"])
    with pytest.raises(InputError, match=r'"jui 2024" is not a date in a form and a language'):
        years(["avr 2024", "mai 2024", "jui 2024"])


def test_a_spreadsheet_s_day_numbers_are_dates_only_under_that_name():
    numbers, written = (
        ["45366", "45367.5", "NA", "45658"],
        ["2024-03-15", "2024-03-16 12:00", "NA", "2025-01-01"],
    )
    counted, plain, expected = (
        read_text(f"{name},y\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells)))
        for name, cells in (("Date", numbers), ("salary", numbers), ("Date", written))
    )
    assert counted.columns[0].time and "spreadsheet's dates" in counted.notes[0]
    assert counted.columns[0].values == pytest.approx(expected.columns[0].values, abs=1e-9, nan_ok=True)
    assert plain.columns[0].values[0] == 45366
