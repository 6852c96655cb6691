"""Groups, text, weights and logs, on the command line and in Python."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import hatspace
from hatspace.cli import main
from support.reference import shared

SMALL = "x,y,g,w,ok\n1,2,a,1,yes\n2,1,a,2,no\n3,4,b,1,yes\n5,4,b,3,no\n6,7,a,1,NA\n8,7,b,2,yes\n9,5,b,1,no\n"


@pytest.fixture
def fit(capsys, tmp_path):
    def run(source, options):
        if isinstance(source, str):
            (tmp_path / "t.csv").write_text(source)
            source = tmp_path / "t.csv"
        failed = main(["fit", str(source), *options.split(), "--json"])
        printed = capsys.readouterr()
        return printed.err if failed else json.loads(printed.out)

    return run


@pytest.mark.parametrize(
    ("file", "options", "formula", "weights"),
    [
        ("duncan", "--y prestige --x type", "prestige ~ type", None),
        (
            "duncan",
            "--y prestige --x income --x type --x education",
            "prestige ~ income + type + education",
            None,
        ),
        ("duncan", "--y prestige --x income --group type", "prestige ~ income + type", None),
        ("duncan", "--y prestige --x income --group type --lines one", "prestige ~ income", None),
        (
            "duncan",
            "--y prestige --x income --x education --group type --lines separate --weights income",
            "prestige ~ (income + education) * type",
            "income",
        ),
        ("mtcars", "--y mpg --x wt --group cyl --lines separate", "mpg ~ wt * C(cyl)", None),
        ("cars", "--log speed --log 2 --weights speed --x speed", "np.log(dist) ~ np.log(speed)", "speed"),
    ],
)
def test_fit_agrees_with_statsmodels(fit, file, options, formula, weights):
    path = shared(f"classic/{file}.csv")
    table, mine = pd.read_csv(path), fit(path, options)
    theirs = smf.wls(formula, table, weights=table[weights] if weights else 1.0).fit()
    names = [
        name.replace("[T.", "[").replace("C(cyl)", "cyl").replace("np.log", "ln").replace("Int", "int")
        for name in theirs.params.index
    ]
    order = [names.index(term) for term in mine["terms"]]
    assert len(order) == len(names)
    influence = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    for key, expected in {
        "coefficients": theirs.params.iloc[order],
        "p_values": theirs.pvalues.iloc[order],
        "conf_int": theirs.conf_int().iloc[order],
        "r_squared": theirs.rsquared,
        "f_value": theirs.fvalue,
        "residuals": theirs.resid,
        "leverage": influence.hat_matrix_diag,
        "studentized_residuals": influence.resid_studentized_internal,
        "cooks_distance": influence.cooks_distance[0],
        "press": influence.ess_press,
    }.items():
        assert_allclose(mine[key], expected, rtol=1e-7, atol=1e-12, err_msg=key)


def test_terms_come_in_the_order_given_and_a_missing_level_drops_its_row(fit):
    result = fit(SMALL, "--y y --x ok --x x --group g --lines separate")
    assert result["terms"] == ["intercept", "ok[yes]", "x", "g[b]", "ok[yes]:g[b]", "x:g[b]"]
    assert (result["n"], result["dropped"]) == (6, 1)
    assert fit(SMALL.replace("NA", "unsure"), "--x ok --missing Unsure")["terms"] == ["intercept", "ok[yes]"]


def test_a_row_of_weight_0_is_neither_fitted_nor_counted(fit):
    zero, without = (fit(text, "--weights w") for text in (SMALL + "4,90,a,0,no\n", SMALL))
    assert zero.pop("notes") == ["Not fitted or counted, for a weight of 0: row 9."]
    assert zero | {"notes": []} == without


def test_a_group_of_one_point_is_explained(fit):
    result = fit(SMALL + "4,9,c,1,no\n", "--group g --lines separate")
    assert result["coefficients"] is None
    assert "c has only one row" in result["notes"][-1]


@pytest.mark.parametrize(
    ("more", "options", "cause"),
    [
        ("4,9,a,-1,no\n", "--weights w", "cannot be negative, but w has -1 in row 9"),
        ("4,9,a,1e-25,no\n", "--weights w", "within a factor of 1e+20"),
        ("4,0,a,1,no\n", "--log y", "y has 0 in row 9"),
        ("", "--log w", "w is not chosen"),
        ("", "--x g --log g", "g holds text"),
        ("", "--weights g", '"g" holds text'),
        ("", "--x g --degree 2", "g holds text"),
        ("", "--lines one", "--lines needs --group"),
        ("", "--x g --group g", "both x and the group"),
        ("", "--x w --group x", "7 levels in 7 rows"),
    ],
)
def test_refusals_name_the_cause(fit, more, options, cause):
    assert cause in fit(SMALL + more, options)


def test_a_column_of_names_has_too_many_levels(fit):
    assert "32 levels in 32 rows" in fit(shared("classic/mtcars.csv"), "--x model")


def test_python_predicts_from_original_units_and_names_of_levels():
    table = pd.read_csv(shared("classic/duncan.csv")).assign(rich=lambda t: np.where(t.income > 40, "y", "n"))
    x = table[["education", "rich"]]
    mine = hatspace.fit(x, table.prestige, group=table.type, weights=table.income, log=["education", "y"])
    theirs = smf.wls("np.log(prestige) ~ np.log(education) + rich + type", table, weights=table.income).fit()
    assert_allclose(mine.predict(table[::-1]), theirs.predict(table[::-1]))
    assert_allclose(
        mine.predict([50, "y"], group="wc"),
        theirs.predict(table[:1].assign(education=50, rich="y", type="wc")),
    )
    assert "ln(education)" in repr(mine)
    for new, group, cause in [
        ([50, "y"], None, "give group"),
        ([50, "y"], "z", "no level"),
        ([0, "y"], "wc", "log"),
    ]:
        with pytest.raises(hatspace.InputError, match=cause):
            mine.predict(new, group)


def test_python_groups_may_be_flags_or_numbers():
    x, y = [1, 2, 3, 5, 6, 8], [2, 1, 4, 4, 7, 7]
    flags = np.array([True, False] * 3)
    by_flag, by_number = (hatspace.fit(x, y, group=group) for group in (flags, flags + 4))
    assert (by_flag.terms[-1], by_number.terms[-1]) == ("group[True]", "group[5]")
    assert_allclose(by_flag.predict(x, flags), by_number.fitted)
    with pytest.raises(hatspace.InputError, match="no fitted row"):
        by_number.predict(x, 7)


def test_categories_that_are_numbers_are_levels():
    cars = pd.read_csv(shared("classic/mtcars.csv")).assign(cyl=lambda m: (2 * m.cyl).astype("category"))
    result, expected = hatspace.fit(cars[["cyl", "wt"]], cars.mpg), smf.ols("mpg ~ cyl + wt", cars).fit()
    assert result.terms == ("intercept", "cyl[12]", "cyl[16]", "wt")
    assert_allclose(result.coefficients, expected.params)
    assert_allclose(result.predict(cars), expected.fittedvalues)
    assert_allclose(result.predict([cars.cyl[0], cars.wt[0]]), expected.fittedvalues[0])
    with pytest.raises(hatspace.InputError, match="level of cyl"):
        result.predict([10, 3])


def test_without_an_intercept_r_squared_is_uncentred_even_if_the_levels_span_it():
    jobs = pd.read_csv(shared("classic/duncan.csv"))
    result = hatspace.fit(jobs.type, jobs.prestige, intercept=False)
    centred = smf.ols("prestige ~ 0 + type", jobs).fit()
    assert result.r_squared == pytest.approx(1 - centred.ssr / centred.uncentered_tss)
    assert (result.r_squared, centred.rsquared) == pytest.approx((0.9274, 0.7574), abs=5e-5)
