"""Levels as people type them."""

import json

import pytest
from numpy.testing import assert_allclose

import hatspace
from hatspace.cli import main

X, Y = [1, 2, 3, 4, 5, 6, 7, 8], [2, 3, 5, 4, 7, 6, 9, 7]
CLEAN = ["yes", "no"] * 4


@pytest.mark.parametrize("role", ["--x", "--group"])
@pytest.mark.parametrize(
    "typed", ["yes,No,Yes,no,yes,no,YES,no", "Yes,no,Yes,no,Yes ,no,yes,NO", "Y,n,yes,FALSE,TRUE,No,y,no"]
)
def test_a_typed_file_fits_as_a_clean_one(capsys, tmp_path, role, typed):
    rows = "".join(f"{x},{s},{y}\n" for x, s, y in zip(X, typed.split(","), Y, strict=True))
    (tmp_path / "t.csv").write_text("x,s,y\n" + rows)
    assert not main(["fit", str(tmp_path / "t.csv"), "--x", "x", role, "s", "--y", "y", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert_allclose(result["coefficients"], hatspace.fit(X, Y, group=CLEAN).coefficients)
    assert result["notes"][0].startswith("s: read ")


def test_a_level_has_its_commonest_spelling_and_any_other_predicts():
    result = hatspace.fit(
        X, Y, group=["drug", "Control", "Drug", "control", " Drug", "control", "Drug", "control"]
    )
    assert result.terms[-1] == "group[Drug]"
    assert result.predict([2], group="DRUG") == result.predict([2], group="Drug")


@pytest.mark.parametrize(
    "codes", ["AA Aa aa", "A a B", "AaBb aabb AABB", "A/A A/a a/a", "aBc AbC abc", "T t F"]
)
def test_case_that_may_be_the_meaning_is_kept_with_a_note(codes):
    result = hatspace.fit(X, Y, group=(codes.split() * 3)[:8])
    assert len(result.terms) == 4
    assert "kept apart" in result.notes[0]


def test_several_levels_with_one_row():
    assert "b, c each have only one row" in hatspace.fit(X, Y, group=list("aaaaaabc")).notes[-1]
