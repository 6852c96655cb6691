"""What stands above, between and below the rows of a table."""

import random

import pytest

from support.table_answers import names_of, outcomes, points_of, question, table_of

X, Y = [2.5, 1.5, 4.5, 3.25, 6.5], [11.5, 9.25, 14.5, 12.75, 17.5]
PAIRS = "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))
SPACED = PAIRS.replace(",", " ")
NAMED = "".join(f"{name},{line}\n" for name, line in zip("ABCDE", PAIRS.split(), strict=True))
MORE_NAMED = "F,2.25,10.5\nG,5.5,16.25\nH,3.5,13.5\nI,1.75,9.5\n"
NUMBERED = ["column 1", "column 2"]


def beside(cells):
    return "".join(f"{line},{cells}\n" for line in PAIRS.split())


HEADINGS = {
    "symbols and units": ("Force,Extension\nF,x\nN,cm\n\n" + PAIRS, ["Force", "Extension"]),
    "symbols of other letters": ("Current,Potential\nI,U\nA,V\n" + PAIRS, ["Current", "Potential"]),
    "symbols alone": ("Time,Height\nt,y\n" + PAIRS, ["Time", "Height"]),
    "symbols between spaces": ("Time Height\nt y\ns m\n" + SPACED, ["Time", "Height"]),
    "a pair above letters": ("Class,Physics\nx,y\n" + PAIRS, ["x", "y"]),
    "settings only": ("Title,Rain\nCode,RX\nUnit,mm\nNext release,3 May 2031\nNotes,\n" + PAIRS, NUMBERED),
    "settings that end in words": ("Model,RX\nSerial,A7\nOperator,Ann\n" + PAIRS, NUMBERED),
    "two settings": ("Instrument,RX\nOperator,Ann\n" + PAIRS, NUMBERED),
    "settings with numbers": ("Rate,100\nChannels,2\n" + PAIRS, NUMBERED),
    "a date in either order": ("Device,RX\nDate,01/03/2031\n" + PAIRS, NUMBERED),
    "a date alone": ("Created,2031-05-03\n" + PAIRS, NUMBERED),
    "a key with a colon": ("Operator:,Ann\n" + PAIRS, NUMBERED),
    "settings above names": ("Model,RX\nMode,fast\nGain,high\nload,sag\n" + PAIRS, ["load", "sag"]),
    "a key that is a name": ("Station,Rain\n" + PAIRS, ["Station", "Rain"]),
    "a key that is a name, under a setting": ("Title,Rain\nStation,Depth\n" + PAIRS, ["Station", "Depth"]),
    "a key before units": ("load,sag\nUnits:,mm\n" + PAIRS, ["load", "sag"]),
    "a setting under the names": ("load,sag,n\nRig:,old,\n" + beside("3"), ["load", "sag", "n"]),
    "a short remark": ("# recorded outdoors\n" + SPACED, NUMBERED),
    "a short title": ("Pendulum data\n" + SPACED, NUMBERED),
    "a law": ("Ohm's law\n" + SPACED, NUMBERED),
    "participles as names": ("observed predicted\n" + SPACED, ["observed", "predicted"]),
    "a capital in the names": ("Year sales\n" + SPACED, ["Year", "sales"]),
    "groups side by side": ("Cold,,,Hot,\nt,v,,t,v\n" + beside(",7,8"), ["t", "v", "t (2)", "v (2)"]),
    "groups that repeat": (
        "A,A,B,B,C,C\nt,v,t,v,t,v\n" + beside("7,8,3,2"),
        ["t", "v", "t (2)", "v (2)", "t (3)", "v (3)"],
    ),
    "types of answer": (
        "Age,Height,Marks,\nResponse,Open-Ended Response,Tea,Cake\n" + beside("3,4"),
        ["Age", "Height", "Marks", "Cake"],
    ),
    "a name over its explanation": (
        "Age,Height,Marks,\n,standing,before,after\n" + beside("3,4"),
        ["Age", "Height", "before", "after"],
    ),
}


@pytest.mark.parametrize("heading", HEADINGS)
def test_names_come_from_the_line_that_names_the_columns(heading):
    text, expected = HEADINGS[heading]
    assert names_of(text) == expected
    assert points_of(text, "1", "2") == (X, Y)


def test_two_doses_are_names_or_a_question():
    assert names_of("Subject,5,50\n" + NAMED) == ["Subject", "5", "50"]
    assert outcomes("Mouse,5,50\n" + NAMED, "2", "3") == {"--header 1": Y, "--header 0": [50, *Y]}
    assert points_of("Z,5,50\nA,2,11\nB,1,9\nC,4,14\nD,3,12\n")[1] == [50, 11, 9, 14, 12]


LEAP = "3.5,210.5\n1.25,214.5\n5.5,211.75\n2.75,213.5\n"


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("between", ["\n", "# Trial 2\n", "\n# heated\n", "# heated\n", "Run B\n"])
def test_a_second_table_without_a_header_is_a_question(between, separator):
    second = [210.5, 214.5, 211.75, 213.5]
    text = f"x,y\n{PAIRS}{between}{LEAP}".replace(",", separator)
    assert outcomes(text) == {"--table 1": Y, "--table 2": second, "--table all": Y + second}


@pytest.mark.parametrize(
    "text",
    [
        f"x,y\n{PAIRS}# Run 2\n{PAIRS}",
        "t,y\n0,5\n1,7\n2,6\n3,9\n\n0,6\n1,5\n2,8\n3,7\n",
        f"name,x,y\n{NAMED}\n{NAMED}",
        f"name,x,y\n{NAMED}\nLast year,,\n{MORE_NAMED}",
    ],
)
def test_a_title_or_a_fresh_start_shows_a_second_table(text):
    assert "holds 2 tables" in question(text).text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"name,x,y\nJuniors,,\n{NAMED},,\nSeniors,,\n{MORE_NAMED}", 9),
        (f"name,x,y\n\nJuniors\n{NAMED}\nSeniors\n{MORE_NAMED}", 9),
        (f"name,x,y\n{NAMED}\n\n{MORE_NAMED}", 9),
        (f"x,y\n{PAIRS}# after lunch\n{PAIRS}", 10),
        ("run,x,y\nRun 1,2,5\nRun 2,4,6\nRun 3,,\nRun 4,3,9\nRun 5,8,7\n", 4),
        ("x,y,kind\n" + beside("mouse") + "\n" + LEAP.replace("\n", ",horse\n"), 9),
    ],
)
def test_groups_of_one_table_raise_no_question(text, count):
    assert len(points_of(text, "x", "y")[0]) == count


def test_an_empty_row_among_random_values_raises_no_question():
    draw = random.Random(3)
    for _ in range(200):
        rows = [f"{draw.gauss(20, 4):.2f},{draw.lognormvariate(2, 0.6):.2f}" for _ in range(14)]
        rows.insert(draw.randint(2, 12), "")
        assert len(points_of("x,y\n" + "\n".join(rows))[0]) == 14


@pytest.mark.parametrize("years", [4, 150])
def test_quarters_after_years_are_a_second_table(years):
    text = "when,y\n" + "".join(f"{1880 + k},{k % 7}.5\n" for k in range(years))
    text += "".join(f"{1880 + k // 4} Q{k % 4 + 1},{k % 5}.25\n" for k in range(4 * years))
    assert {flag: len(y) for flag, y in outcomes(text).items()} == {
        "--table 1": years,
        "--table 2": 4 * years,
    }


def test_results_above_announced_data_are_not_a_table_to_fit():
    text = "Parameter  Estimate  Error\nB0  0.25  0.23\nB1  1.02  0.04\n\nData:  x  y\n" + SPACED
    assert points_of(text) == (X, Y)


@pytest.mark.parametrize(
    "footer",
    [
        "\nMultiply by 10 to get the true depth.\nExample : 40\n  gives : 400 mm or 16 in\n",
        "\nRead at the weir by the warden\n12 May\n",
        "Notes: all depths are rounded\n1 = estimated\n",
    ],
)
def test_a_footer_of_several_lines_is_left_out(footer):
    text = "x y\n" + SPACED + footer
    assert points_of(text) == (X, Y)
    assert any(note.startswith("Left out as a footnote") for note in table_of(text).notes)


def test_rows_gone_wrong_are_neither_settings_nor_footnotes():
    assert question("x,y\nlow,3\nlow,4\n" + PAIRS).row == 2
    assert (
        question(f"n,x,y\n{NAMED}\nThese came in late from the field office,,\nF,<5,4\n", "x", "y").row == 9
    )


def test_rows_with_too_many_cells_can_be_left_out():
    assert outcomes(f"x,y\n{PAIRS}1,2,3\n{PAIRS}4,5,6\n") == {"--skip-rows 7,13": Y + Y}


def test_a_quoted_name_far_down_in_spaced_text():
    text = "name x y\n" + "".join(f"p{k} {k} {k % 7}\n" for k in range(900)) + '"St Ives" 5 3\n'
    assert table_of(text).columns[0].texts[-1] == "St Ives"
