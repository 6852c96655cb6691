"""Files that are not plain tables of text, and text that is not Unicode."""

import datetime
import gzip
import json
import pickle
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import rdata
import scipy.io

from hatspace.errors import InputError
from support.table_answers import names_of, outcomes, points_of, question, table_of

X, Y = [2, 3, 5, 9], [1.5, -2.25, 12, 7]
ROWS = "".join(f"{x},{y}\r\n" for x, y in zip(X, Y, strict=True))
FRAME = pd.DataFrame({"x": np.array(X, float), "y": Y})
WRITERS = {
    "dta": lambda frame, path: frame.to_stata(path, write_index=False),
    "118.dta": lambda frame, path: frame.to_stata(path, write_index=False, version=118),
    "sav": pyreadstat.write_sav,
    "zsav": lambda frame, path: pyreadstat.write_sav(frame, path, compress=True),
    "por": pyreadstat.write_por,
    "sas7bdat": pyreadstat.write_sas7bdat,
    "xpt": pyreadstat.write_xport,
    "rds": lambda frame, path: rdata.write_rds(path, frame),
    "RData": lambda frame, path: rdata.write_rda(path, {"marks": frame}, compression="xz"),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_and_its_missing_value(tmp_path, suffix):
    WRITERS[suffix](
        pd.concat([FRAME, pd.DataFrame({"x": [4.0]})], ignore_index=True), path := tmp_path / f"t.{suffix}"
    )
    assert points_of(path) == (X, Y)
    path.write_bytes(path.read_bytes()[:130])
    with pytest.raises(InputError, match="damaged"):
        table_of(path)


def test_labels_declared_missing_values_and_dates(tmp_path):
    days = [datetime.date(2023, 1, 1), datetime.date(2024, 1, 1), None, datetime.date(2025, 1, 1)]
    frame = pd.DataFrame({"q1": [4.0, 8, 6, 5], "sex": [1.0, 2, 2, 1], "day": days, "who": list("abcd")})
    pyreadstat.write_sav(
        frame,
        path := tmp_path / "t.sav",
        column_labels={"q1": "Hours asleep"},
        variable_value_labels={"sex": {1: "male", 2: "female"}, "q1": {8: "refused"}},
        missing_ranges={"q1": [8]},
    )
    table = table_of(path)
    assert [(column.name, column.time) for column in table.columns if column.time] == [("day", True)]
    assert names_of(path) == ["q1", "sex", "day", "who", "sex (label)"]
    assert list(table.columns[-1].texts) == ["male", "female", "female", "male"]
    assert points_of(path, "day", "hours asleep") == ([2023, 2025], [4, 5])


def test_a_stata_file_is_read_without_pandas(tmp_path):
    WRITERS["dta"](FRAME, path := tmp_path / "t.dta")
    script = "import sys; sys.modules['pandas'] = None; from hatspace.cli import main; sys.exit(main())"
    output = subprocess.check_output([sys.executable, "-c", script, "fit", path, "--json"])
    assert json.loads(output)["coefficients"] == pytest.approx(np.polyfit(X, Y, 1)[::-1])


def test_an_r_file_with_several_frames_factors_and_row_names(tmp_path):
    named = FRAME.assign(kind=pd.Categorical(["b", "a", None, "b"])).set_axis(pd.Index(list("pqrs"), object))
    rdata.write_rda(path := tmp_path / "t.rda", {"first": named, "note": "hello", "second": FRAME * 2})
    assert outcomes(path) == {"--table 1": Y, "--table 2": [2 * y for y in Y]}
    row, *_, kind = table_of(path, table=1).columns
    assert (list(row.texts), list(kind.texts)) == (list("pqrs"), ["b", "a", "", "b"])


def test_dates_in_an_r_file(tmp_path):
    def strings(*texts):
        return f"16 {len(texts)} " + "".join(f"262153 {len(text)} {text} " for text in texts)

    def attribute(name, value):
        return f"1026 1 262153 {len(name)} {name} {value}"

    # R's serialisation in ASCII, of data.frame(day = as.Date(c("2023-01-01", NA, "2024-01-01")), y = 4:6).
    days = f"782 3 19358 NA 19723 {attribute('class', strings('Date'))}254 "
    about = attribute("names", strings("day", "y")) + attribute("row.names", "13 2 NA -3 ")
    words = f"A 2 262914 131840 787 2 {days}13 3 4 5 6 {about}{attribute('class', strings('data.frame'))}254 "
    (path := tmp_path / "t.rds").write_bytes(words.replace(" ", "\n").encode())
    assert points_of(path) == ([2023, 2024], [4, 6])
    assert table_of(path).columns[0].time


def test_without_the_r_library_the_message_gives_the_cure(tmp_path, monkeypatch):
    WRITERS["rds"](FRAME, path := tmp_path / "t.rds")
    monkeypatch.setitem(sys.modules, "rdata", None)
    with pytest.raises(InputError, match=r"pip install rdata.*write\.csv"):
        table_of(path)


RECORDS = [{"x": x, "y": y} for x, y in zip(X, Y, strict=True)]
JSON_TEXTS = {
    **{way: FRAME.to_json(orient=way) for way in ("records", "columns", "index", "split", "table", "values")},
    "lines": FRAME.to_json(orient="records", lines=True),
    "lists": json.dumps({"x": X, "y": Y}),
    "rows": json.dumps([["x", "y"], *zip(X, Y, strict=True)]),
    "nested": json.dumps({"ok": True, "result": {"page": 1, "items": RECORDS}}),
    "after a note": json.dumps([{"page": 1}, RECORDS]),
    "as text": json.dumps([{"x": str(x), "y": str(y)} for x, y in zip(X, Y, strict=True)]),
    "with gaps": json.dumps([{"x": 1, "y": None, "tags": [1]}, *RECORDS, {"x": 8}]),
}


@pytest.mark.parametrize("shape", JSON_TEXTS)
def test_json(shape):
    assert points_of(JSON_TEXTS[shape]) == (X, Y)


def test_json_with_inner_objects_dates_codes_or_damage():
    records = [{"on": f"202{k}-01-01", "size": {"cm": cm}} for k, cm in enumerate([5, 6, -9999, 8])]
    assert points_of(json.dumps(records), "on", "size.cm", missing=("-9999",)) == (
        [2020, 2021, 2023],
        [5, 6, 8],
    )
    assert "-9999 lies far" in question(json.dumps(records)).text
    assert "2 tables" in question(json.dumps({"a": RECORDS, "b": RECORDS})).text
    for text in json.dumps(RECORDS)[:-9], "[" * 100_000:
        with pytest.raises(InputError, match="JSON, but is damaged"):
            table_of(text)


def test_other_formats_are_refused_by_name_with_the_cure(tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"x": X})
    np.save(tmp_path / "b.npy", X)
    np.savez(tmp_path / "c.npz", x=X)
    (tmp_path / "d.csv").write_bytes(pickle.dumps(X))
    (tmp_path / "e.csv.gz").write_bytes(gzip.compress(ROWS.encode()))
    (tmp_path / "f.xls").write_text("<html><table><tr><td>1</td><td>2</td></tr></table></html>")
    (tmp_path / "g.arff").write_text("% Flowers\n@relation iris\n@data\n{0 1.5, 3 2}\n")
    for name in "h.docx", "i.bin":
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("t.csv", ROWS)
    causes = "MATLAB", "NumPy", "NumPy", "pickle", "compressed", "web page", "ARFF", "document", "zip archive"
    for path, cause in zip(sorted(tmp_path.iterdir()), causes, strict=True):
        with pytest.raises(InputError, match=f"{cause}.*; .*(CSV|savetxt|unpack)"):
            table_of(path)


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Ηλικία,Μισθός", "cp1253"),
        ("Yaş,Ağırlık", "cp1254"),
        ("גובה,משקל", "cp1255"),
        ("학생의 공부 시간,시험 점수", "cp949"),
        ("Рост,Вес", "cp1251"),
        ("身長,体重", "cp932"),
    ],
)
def test_encodings_are_found_and_named(tmp_path, header, encoding):
    (path := tmp_path / "t.csv").write_bytes(f"{header}\r\n{ROWS}".encode(encoding))
    assert names_of(path) == header.split(",")
    assert "does not name its encoding" in table_of(path).notes[0]


def test_an_encoding_can_be_given(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(f"키,몸\r\n{ROWS}".encode("johab"))
    with pytest.raises(InputError, match="--encoding"):
        points_of(path, "키")
    assert points_of(path, "키", encoding="johab") == (X, Y)
    for name in "klingon", "hex":
        with pytest.raises(InputError, match=f'encoding called "{name}"'):
            table_of(path, encoding=name)
