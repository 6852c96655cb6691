"""Names come only from a line that fits the columns."""

import pytest

from hatspace.errors import InputError
from support.table_answers import names_of, points_of, table_of

THREE = "1990  12.5  3.1\n1991  13.5  3.9\n1992  13.0  4.4\n1993  15.5  4.0\n"
COMMAS = THREE.replace("  ", ",")
NUMBERED = ["column 1", "column 2", "column 3"]
NAMES = ["year", "flow", "depth"]

HEADINGS = {
    "a comment that fits": ("# River survey of the north\n#\n# year flow depth\n" + THREE, NAMES),
    "a comment without a space": ("#year flow depth\n" + THREE, NAMES),
    "a comment above its units": ("# year flow depth\n# - m/s (m)\n# ---- ---- ----\n" + THREE, NAMES),
    "a MATLAB comment": ("% Made by hand\n% year flow depth\n" + THREE, NAMES),
    "announced names": ("# Columns: year flow depth\n# Ask the warden for more.\n" + THREE, NAMES),
    "a name too few in a comment": ("# flow depth\n" + THREE, NUMBERED),
    "a sentence that fits": ("# Gauges drift slowly.\n" + THREE, NUMBERED),
    "a title that fits": ("# Upper river survey\n" + THREE, NUMBERED),
    "a sentence further up": ("# gauges drift slowly\n# and are read by eye twice\n" + THREE, NUMBERED),
    "names out of line": ("#             mean  flow  depth\n" + THREE, NUMBERED),
    "prose without a mark": ("Read from the bridge\nby the warden\n\n" + THREE, NUMBERED),
    "a title one word short": ("River survey\n" + THREE, NUMBERED),
    "an address": ("Institute of Rivers\nWeirton, Wessex 4021\n\nDATA FOLLOW:\n" + THREE, NUMBERED),
    "a sentence with commas": ("# Read by eye, twice a year, at the bridge\n" + COMMAS, NUMBERED),
    "fewer units than names": ("year  flow  depth\n      m/s   m\n" + THREE, NAMES),
    "an announcing word": ("Data:  year  flow  depth\n" + THREE, NAMES),
    "units and kinds": ("year,flow,depth\nYR,Cumecs,Fathoms\n,Avg,Smp\n" + COMMAS, NAMES),
    "questions": ("year,flow,depth\nWhich year?,How fast is it?,How deep?\n" + COMMAS, NAMES),
    "types": ("year\tflow\tdepth\n4s\t14n\t14n\n" + THREE.replace("  ", "\t"), NAMES),
    "groups above the names": (",Water,\nyear,flow,depth\n" + COMMAS, NAMES),
    "a name in the upper row": ("year,Water,\n,flow,depth\n" + COMMAS, NAMES),
    "a title with commas": ("Flow, depth, and more\nyear,flow,depth\n" + COMMAS, NAMES),
    "a setting above": ("Station,Weirton,\nyear,flow,depth\n" + COMMAS, NAMES),
    "a label under the names": ("year,flow,depth\nUpstream,,\n" + COMMAS, NAMES),
}


@pytest.mark.parametrize("heading", HEADINGS)
def test_names_fit_or_the_columns_are_numbered(heading):
    text, expected = HEADINGS[heading]
    assert names_of(text) == expected
    assert points_of(text, "2", "3") == ([12.5, 13.5, 13, 15.5], [3.1, 3.9, 4.4, 4])


def test_asking_for_a_name_that_was_not_taken_says_why():
    with pytest.raises(InputError, match=r"no line of names fits the columns.*from 1 to 3"):
        points_of("# flow depth\n" + THREE, "flow", "depth")


def test_a_logger_with_a_line_about_itself():
    text = (
        '"TOA5","Shed","CR300","4711","CR300.Std.10","CPU:shed.CR300","2207","Hourly"\n'
        '"TIMESTAMP","RECORD","Batt","AirT"\n"TS","RN","Volts","Deg C"\n"","","Min","Avg"\n'
        '"2030-05-01 01:00:00",17,12.6,8.5\n"2030-05-01 02:00:00",18,12.5,"NAN"\n'
        '"2030-05-01 03:00:00",19,12.4,7.25\n'
    )
    assert names_of(text) == ["TIMESTAMP", "RECORD", "Batt", "AirT"]
    assert points_of(text, "Batt", "AirT") == ([12.6, 12.4], [8.5, 7.25])
    assert points_of(text)[1] == [12.6, 12.5, 12.4]


def test_a_header_that_starts_with_a_hash():
    text = (
        '"Plot Title: 2040"\n"#","Date Time, GMT+01:00","Temp, °C (S/N: 77)","Host Connected (S/N: 77)"\n'
        "1,05/13/30 01:00:00 PM,20.5,\n2,05/13/30 02:00:00 PM,21.5,\n3,05/13/30 03:00:00 PM,21.0,Logged\n"
    )
    assert names_of(text)[:3] == ["#", "Date Time, GMT+01:00", "Temp, °C (S/N: 77)"]
    assert points_of(text)[1] == [20.5, 21.5, 21]
    assert names_of("# x y\n1 5 7\n2 3 9\n3 8 8\n") == ["#", "x", "y"]


def test_years_under_a_spanning_name():
    text = (
        "Table 1. People by county,,,\nCounty,Census base,Estimate (1 July),\n,,2030,2031\n"
        'Ash,"41,300","41,450","41,720"\nElm,"9,870","9,910","9,905"\nFir,"120,004","121,300","122,950"\n'
    )
    assert names_of(text) == ["County", "Census base", "2030", "2031"]
    assert points_of(text, "2030", "2031", decimal=".")[0] == [41450, 9910, 121300]


def test_doses_as_names():
    assert names_of("plant,10,20,30\nA,1.5,2.5,2.75\nB,1.25,2,3.5\nC,1,2.25,3\n")[1:] == ["10", "20", "30"]


def test_a_file_that_says_where_its_data_are():
    lines = [
        "Reference data",
        "Data  (lines 13 to 15)",
        "",
        "B0  0.25  0.23",
        "B1  1.02  0.04",
        "B2  0.07  0.01",
    ]
    lines += [""] * 5 + ["Data:   y   x", "  0.5  0.25", "  3.5  3.0", "  8.0  7.5"]
    assert points_of("\n".join(lines)) == ([0.25, 3, 7.5], [0.5, 3.5, 8])


def test_numbers_between_spaces_and_a_name_after_a_tab():
    text = "18.5  8  307.\tswift 320\n15.0  6  ?\told grey van\n26.5  4  97.\tbee\n31.0  4  71.\tant 2 door\n"
    assert points_of(text, "3", "1") == ([307, 97, 71], [18.5, 26.5, 31])
    assert list(table_of(text).columns[3].texts) == ["swift 320", "old grey van", "bee", "ant 2 door"]
