"""Each kind of quirk, written around the same four points."""

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.tables.choose import choose_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.reader import read_file, read_text

X, Y = [2, 3, 5, 9], [1.5, -2.25, 1200, 7]
ROWS = "2,1.5\n3,-2.25\n5,1200\n9,7\n"
CLEAN = "x,y\n" + ROWS
NAMED = "name,x,y\nAnn,2,1.5\nBo,3,-2.25\nCy,5,1200\nDi,9,7\n"
SPACED = CLEAN.replace(",", " ")

SAME_POINTS = {
    "clean": CLEAN,
    "no final line end": CLEAN.strip(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "unseen marks from a web page": CLEAN.replace(",", "\u200b,\u200e"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces": SPACED,
    "padded": CLEAN.replace(",", " , "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": SPACED.replace(".", ","),
    "quoted decimal commas": 'x,y\n2,"1,5"\n3,"-2,25"\n5,1200\n9,7\n',
    "commas in the names too": "x;y;a, b\n2;1,5;1\n3;-2,25;1\n5;1.200,0;1\n9;7,0;1\n",
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "single quotes": "'x','y'\n'2','1.5'\n'3','-2.25'\n'5','1200'\n'9','7'\n",
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "thousands with points": "x;y\n2;1,5\n3;-2,25\n5;1.200\n9;7\n",
    "thousands with spaces": CLEAN.replace("1200", "1\u202f200"),
    "swiss thousands": CLEAN.replace("1200", "1'200"),
    "accounting": 'x,y\n2, $1.50 \n3, $(2.25)\n5," $1,200.00 "\n9,$7.00\n',
    "euros": "x;y\n2;1,50 €\n3;-2,25 €\n5;1 200,00 €\n9;7,00 €\n",
    "percent": "x,y\n2,1.5%\n3,-2.25%\n5,1200%\n9,7 %\n",
    "true minus": CLEAN.replace("-", "−"),
    "exponents": "x,y\n+2,15E-1\n3.,-.225e+1\n5,1.2D3\n9,7\n",
    "titles": "Results, spring term\nMeasured in 2020\n\n" + CLEAN,
    "padded title": "Results,\n,\n" + CLEAN + ",\n,\n",
    "title with a comma": "Results, spring term\n" + CLEAN,
    "settings above": "Station,12\nYear,2020\n\n" + CLEAN,
    "long preamble": "# about 3 things, 4 more\n" * 400 + CLEAN,
    "comments": "# made today\nx,y\n# first, the low ones\n2,1.5\n3,-2.25\n# 4,4\n5,1200\n9,7\n# end\n",
    "savetxt": "# x y\n" + ROWS.replace(",", " "),
    "savetxt with commas": "# a title\n# x,y\n" + ROWS,
    "units": "x,y\ns,m/s\n" + ROWS,
    "units in brackets": "x y\n(furlongs) [stone]\n" + ROWS.replace(",", " "),
    "one unit": "x,y\n,kg\n" + ROWS,
    "blank rows": CLEAN.replace("\n", "\n\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows": "x,y\n" + ROWS.replace("\n", ",\n"),
    "trailing separator on the header": "x,y,\n" + ROWS,
    "empty first column": "".join(f",{line}\n" for line in CLEAN.split()),
    "write.csv": '"","x","y"\n"4",2,1.5\n"7",3,-2.25\n"8",5,1200\n"11",9,7\n',
    "write.table": '"x" "y"\n"a b" 2 1.5\n"c \\"d\\"" 3 -2.25\n"e" 5 1200\n"f" 9 7\n',
    "write.table with commas": "x,y\n1,2,1.5\n2,3,-2.25\n3,5,1200\n4,9,7\n",
    "printed by R": "  x       y\n1 2    1.50\n2 3   -2.25\n3 5 1200.00\n4 9    7.00\n",
    "markdown": "| x | y |\n|---|--:|\n| 2 | 1.5 |\n| 3 | -2.25 |\n| 5 | 1200 |\n| 9 | 7 |\n",
    "ruled": SPACED.replace("y\n", "y\n--- ---\n"),
    "aligned names": "city          x       y\nNew York      2     1.5\nRome          3   -2.25\n"
    "Los Angeles   5    1200\nOslo          9       7\n",
    "aligned with gaps": "w    x       y\n1    2     1.5\n     3   -2.25\n7    5    1200\n     9       7\n",
    "aligned long header": "a day  x  y\n1      2  1.5\n4      3  -2.25\n7      5  1200\n8      9  7\n",
    "total": CLEAN + "Total,1206.25\n",
    "total under names": NAMED + "TOTAL:,19,1206.25\n",
    "total in words": NAMED + "Total of all four,19,1206.25\n",
    "bare total": NAMED + ",19,1206.25\n",
    "summary rows": NAMED + "\nSum,19,1206.25\nMean,4.75,301.6\nMax,9,1200\n",
    "subtotal": NAMED.replace("Cy", "Subtotal,5,-0.75\nCy"),
    "totals of groups": NAMED.replace("Cy", "Total,5,-0.75\nCy") + "Total,14,1207\n",
    "total on top": NAMED.replace("Ann", "Total,19,1206.25\nAnn"),
    "workings beside the table": "x,y,,mean,4.75\n2,1.5,,sd,3\n3,-2.25,,,\n5,1200,,,\n9,7,,,\n",
    "workings beside one row": CLEAN.replace("1.5", "1.5,,mean,4.75"),
    "full-width digits": CLEAN.replace("2,1.5", "２,１．５"),
    "trailing minus": CLEAN.replace("-2.25", "2.25-"),
    "matlab comments": "% made 2 days ago\n" + SPACED.replace("5 1200", "% 4 4\n5 1200"),
    "commented units": "#x y\n#s m/s\n" + ROWS.replace(",", " "),
    "names of two words": "city x y\nNew York 2 1.5\nRome 3 -2.25\nLos Angeles 5 1200\nSan José 9 7\n",
    "runs across": "x\t2\t3\t5\t9\ny\t1.5\t-2.25\t1200\t7\n",
    "a student called Max": NAMED.replace("Di", "Max"),
    "a film called Total Recall": NAMED.replace("Di", "Total Recall"),
    "ranks": "rank,x,y\n#1,2,1.5\n#2,3,-2.25\n#3,5,1200\n#4,9,7\n",
    "footnotes": CLEAN + "\nSource: the registry, 2020\n* provisional\n",
    "total and footnote": NAMED + "Total,19,1206.25\nSource: the registry,,\n",
    "spaced footnote": SPACED + "\nData from 12 schools in 2020\n",
    "joined files": "x,y\n2,1.5\n3,-2.25\n\ufeffx,y\n5,1200\n9,7\n",
    "remark beside a row": CLEAN.replace("1200", "1200,check this"),
    "short rows": "x,y,note\n2,1.5\n3,-2.25,odd\n5,1200\n9,7\n",
    "line break in a cell": NAMED.replace("Bo", '"Bo\nthe second"'),
    "line break in the header": NAMED.replace("name", '"first\nname"'),
    "names with numbers": NAMED.replace(",", "\t").replace("Ann", "BMW 3 2020").replace("Bo", "Model 3"),
}


@pytest.mark.parametrize("quirk", SAME_POINTS)
def test_quirks_give_the_same_points(quirk):
    data = choose_columns(read_text(SAME_POINTS[quirk]), ["x"], "y")
    assert (data.points().x.tolist(), data.points().y.tolist()) == (X, Y)
    assert len(data.dropped()) == 0


@pytest.mark.parametrize("title", ["", "Some results\n\n", "# one remark of several words\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_without_a_header_no_row_is_lost(title, separator):
    text = ROWS.replace(",", separator)
    points = choose_columns(
        read_text(title + (text.replace(".", ",") if separator == ";" else text))
    ).points()
    assert (points.x.tolist(), points.y.tolist()) == (X, Y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "t.csv"
    path.write_bytes(f"Température élevée,Durée écoulée\n{ROWS}".encode(encoding))
    data = choose_columns(read_file(path))
    assert (data.x_names, data.points().y.tolist()) == (("Température élevée",), Y)


@pytest.mark.parametrize("mark", ["", " ", "NA", "NaN", "?", "#DIV/0!", "#N/A", "#WERT!", ".", "..", ":"])
def test_missing_values_are_left_out_and_counted(mark):
    table = read_text(f"A title\nx,y\n{mark},8\n{ROWS}4,{mark}\n")
    data = choose_columns(table)
    assert data.points().y.tolist() == Y
    assert [table.file_row(row) for row in data.dropped()] == [3, 8]


def test_missing_codes_from_the_user_or_the_preamble():
    text = CLEAN + "11,-999.0\n12,absent\n"
    assert choose_columns(read_text(text, ReadOptions(missing=("-999", "Absent")))).points().y.tolist() == Y
    assert choose_columns(read_text("Missing: -999\n" + CLEAN + "11,-999.0\n")).points().y.tolist() == Y


@pytest.mark.parametrize(
    "stray", ["abc", "inf", "1e101", "1e999", "<5", "12 kg", "1.2.3", "5%", "2020-01-01", "-"]
)
@pytest.mark.parametrize("place", [0, 2, 4])
def test_stray_text_names_its_cell_and_can_be_settled(stray, place):
    lines = ["2,1.5,1", "3,-2.25,2", "5,1200,4", "9,7,8"]
    lines.insert(place, f"4,{stray},3")
    text = "x,y,z\n" + "\n".join(lines)
    table = read_text(text)
    with pytest.raises(InputError, match=f'row {place + 2}, column "y": "{stray}" .*--missing'):
        choose_columns(table)
    assert len(choose_columns(table, ["x"], "z").points()) == 5
    problem = table.columns[1].problem
    answers = [ReadOptions().with_remedy(remedy) for remedy in problem.remedies]
    assert (answers, problem.row) == ([ReadOptions(missing=(stray,)), ReadOptions(skip_text=True)], place + 2)
    for options in answers:
        assert choose_columns(read_text(text, options)).points().y.tolist() == Y


@pytest.mark.parametrize("mark", ".,")
def test_a_number_that_reads_two_ways_is_never_guessed(mark):
    text = f"x;y\n1;950\n2;1{mark}234\n4;12{mark}500\n"
    table = read_text(text)
    assert [remedy.option for remedy in table.columns[1].problem.remedies] == ["decimal"] * 2
    with pytest.raises(InputError, match=r'row 3, column "y".*1\.234 or 1234.*--decimal'):
        choose_columns(table)
    for decimal in ".,":
        expected = [950, 1.234, 12.5] if decimal == mark else [950, 1234, 12500]
        assert read_text(text, ReadOptions(decimal=decimal)).columns[1].values.tolist() == expected


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x,y\n1,1.234\n2,5.678\n", [1.234, 5.678]),
        ("x y\n1 1.234\n2 5.678\n", [1.234, 5.678]),
        ("x;y\n1;1,234\n2;0,678\n", [1.234, 0.678]),
        ("x;y\n1,5;1,234\n2;5,678\n", [1.234, 5.678]),
        ("x;y\n1,5;1.234\n2;5.678\n", [1234, 5678]),
        ("x;y\n1;1,234\n2;5,678,000\n", [1234, 5678000]),
        ('x,y\n1,"$1,234"\n2,"$5,678"\n', [1234, 5678]),
        ('x,y\n1,"12,34,567"\n2,"5,678"\n', [1234567, 5678]),
    ],
)
def test_other_cells_settle_the_decimal_mark(text, y):
    assert choose_columns(read_text(text)).points().y.tolist() == y


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no column of numbers"),
        ("y\n1.5\n2.5\n", "only one column"),
        ("y\n1,5\n2,5\n3,75\n", "only one column"),
        ("name,y\nAnn,1\nBo,2\n", 'column "name" holds text, such as "Ann" in row 2'),
        (CLEAN.replace("1200", "1,200"), "row 4 has 3 cells"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "names 2 columns but the rows below have 4"),
        (SPACED.replace("5 1200", "1200"), "row 4 has 1 cell "),
        (NAMED.replace("Bo", '"Bo'), "row 3 opens a quotation mark"),
        (NAMED.replace("Bo", '"Bo').replace("Di", 'Di"'), "row 3 opens a quotation mark"),
        ("x;y\n1;1,5\n2;2.5\n3;3,5\n", 'row 3, column "y": "2.5" is not a number with a decimal comma'),
        ("x,y\n1,$5\n2,€6\n3,$7\n", "row 3.*unit"),
        ("x,y\n2,1\nabc,def\n3,4\n5,6\n7,9\n", 'row 3, column "x"'),
        (CLEAN + "abc,def\n", 'row 6, column "x"'),
        ("name,x,y\nAl,abc,NA\n" + NAMED.partition("\n")[2], 'row 2, column "x"'),
        ("x,y\n1,a\n2,b\n3,4\n", 'such as "a" in row 2; give --skip-text'),
        ("abc,2\n3,4\n5,6\n7,9\n", 'row 1, column "column 1"'),
        ("x,y\n1,2\n3,4\n5,7\n\na,b\n7,8\n9,10\n", "holds 2 tables.*--table 1 or --table 2"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        choose_columns(read_text(text))


def names(text, **options):
    return [column.name for column in read_text(text, ReadOptions(**options)).columns]


def test_duplicate_and_empty_names():
    assert names("a,a,,b\n1,2,3,4\n2,3,4,6\n") == ["a", "a (2)", "column 3", "b"]


def test_names_of_several_words_above_spaced_numbers():
    assert names("Height (cm) Weight (kg)\n170 60\n180 75\n") == ["Height (cm)", "Weight (kg)"]
    assert names("Hours studied  Exam score\n1 50\n3 60\n") == ["Hours studied", "Exam score"]


def test_an_empty_cell_beside_a_name_with_a_number():
    table = read_text("car       x    y\nGolf      2    5\nModel 3   7\nPolo      4    6\n")
    np.testing.assert_array_equal(
        [column.values for column in table.columns[1:]], [[2, 7, 4], [5, np.nan, 6]]
    )


def test_a_first_row_with_a_longer_name_is_not_a_title():
    assert read_text("New York 1 2\nRome 3 4\nOslo 5 9\n").rows == 3


def test_a_total_that_does_not_add_up_is_kept_and_said():
    table = read_text(NAMED.replace("Bo", "Total"))
    assert (table.rows, table.notes) == (4, ("Labelled as a total, but kept as data: row 3.",))


def test_a_missing_mark_may_look_like_a_doubtful_number():
    table = read_text("x;y\n1;5\n2;9,999\n4;7\n", ReadOptions(missing=("9,999",)))
    assert choose_columns(table).points().y.tolist() == [5, 7]


def test_names_that_are_numbers():
    world_bank = (
        '"Data Source","World Development Indicators",\n\n"Last Updated Date","2024-06-28",\n\n'
        '"Country Name","Code","1960","1961","1962",\n"Aruba","ABW","","3.5","4.25",\n'
        '"Korea, Rep.","KOR","1.5","2.5","3",\n"Chad","TCD","2","2.25","7",\n'
    )
    assert names(world_bank) == ["Country Name", "Code", "1960", "1961", "1962"]
    assert read_text(world_bank).rows == 3
    assert names(",0,1\n0,2.5,3\n1,4,5\n") == ["row", "0", "1"]
    assert names("1990,2000\n3,4\n5,7\n", header=1) == ["1990", "2000"]
    assert read_text("1990,2000\n1991,2010\n1992,2030\n").rows == 3


def test_the_header_can_be_given():
    assert names("a,b\nfirst,second\n1,2\n3,5\n", header=2) == ["first", "second"]
    assert names("y\n1,5\n2,5\n", header=0) == ["column 1", "column 2"]


def test_notes_say_what_was_skipped():
    notes = read_text("A title\n\n" + CLEAN + "Total,1206.25\nSource: us\n").notes
    assert notes == (
        "Skipped above the data: row 1.",
        "Left out as a total or a summary: row 8.",
        "Left out as a footnote: row 9.",
    )


def test_quirks_far_down_a_long_file():
    rng = np.random.default_rng(1)
    x, y = rng.normal(size=(2, 30_000)) * 10.0 ** rng.integers(-20, 20, size=(2, 30_000))
    lines = [f"p{row},{a!r},{b!r}" for row, (a, b) in enumerate(zip(x.tolist(), y.tolist(), strict=True))]
    lines[20_000:20_000] = ["# a pause", "name,x,y", "", '"late, quoted",NA,1']
    table = read_text("name,x,y\n" + "\n".join(lines) + f"\nTotal,{x.sum()},{y.sum()}\n")
    data = choose_columns(table, label="name")
    np.testing.assert_array_equal([data.points().x, data.points().y], [x, y])
    assert [(data.label(row), table.file_row(row)) for row in data.dropped()] == [("late, quoted", 20_005)]


def test_files_that_are_not_tables(tmp_path):
    (tmp_path / "junk.csv").write_bytes(np.random.default_rng(0).bytes(5000))
    for name, message in ("junk.csv", "neither text"), ("absent.csv", "absent.csv: "), (".", "folder"):
        with pytest.raises(InputError, match=message):
            read_file(tmp_path / name)


def test_limits(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as stream:
        stream.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        read_file(path)
    for text, message in (
        ("1,2\n" * 1_100_000, "1,000,000 rows"),
        (("1," * 17_000 + "1\n") * 2, "16,384 columns"),
        ("1" * 3_000_000, "line is longer"),
    ):
        with pytest.raises(InputError, match=message):
            read_text(text)


def test_progress_rises_and_cancels(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x,y\n" + "1.5,2\n" * 60_000)
    seen = []
    read_file(path, progress=seen.append)
    assert seen == sorted(seen) and len(seen) > 5 and seen[-1] == 1

    def cancel(fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_file(path, progress=cancel)


@pytest.mark.parametrize("tail", ["± 0.1", "+/- 1", "(2)", "to 99", "ft 3 in"])
def test_a_second_number_in_a_cell_does_not_turn_commas_into_decimal_marks(tail):
    table = read_text("x,y\n" + "".join(f"{x},{x + 10} {tail}\n" for x in X))
    assert table.columns[0].values.tolist() == X and not table.columns[1].numeric


def damaged_texts(seed, count):
    rng = np.random.default_rng(seed)
    pieces = [
        *",;\t|\n\r \"'#.-%0\x00\x01\\é٣",
        "",
        "NA",
        "Total",
        "1e9",
        "01/02/03",
        "2020-13-01",
        "  ",
        "\n\n",
    ]
    texts = list(SAME_POINTS.values())
    for _ in range(count):
        text = texts[rng.integers(len(texts))][-300:]
        for _ in range(rng.integers(1, 8)):
            start = rng.integers(len(text) + 1)
            text = text[:start] + pieces[rng.integers(len(pieces))] + text[start + rng.integers(6) :]
        yield (
            text,
            ReadOptions(header=[None, None, None, 0, 1, 3][rng.integers(6)], skip_text=rng.random() < 0.2),
        )


def test_damaged_text_gives_a_table_or_one_line():
    for text, options in damaged_texts(0, 600):
        try:
            data = choose_columns(read_text(text, options))
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert {len(column.values) for column in data.table.columns} == {len(data.table.file_rows)}
