import numpy as np
import pytest

from hatspace.figures.shared.results import fit_of
from hatspace.storage.examples import MADE_UP, PUBLISHED, step_of
from support.lessons import content

# The intercept, the slopes and R² as they are usually printed, with the decimals that they are good to.
FITS = {
    "anscombe": ([3.0, 0.5, 0.67], 2),
    "galton": ([23.9415, 0.6463, 0.2105], 4),
    "cars": ([-17.5791, 3.9324, 0.6511], 4),
    "forbes": ([-81.0637, 0.5229, 0.9944], 4),
    "trees": ([-57.9877, 4.7082, 0.3393, 0.9480], 4),
}
ROWS = {"anscombe": 11, "galton": 928, "cars": 50, "forbes": 17, "trees": 31}


@pytest.mark.parametrize("example", PUBLISHED, ids=lambda example: example.title)
def test_a_published_table_gives_its_known_fit(example):
    fit, (expected, decimals) = fit_of(step_of(example).scene), FITS[example.file]
    assert fit.n == ROWS[example.file]
    assert [*fit.coefficients, fit.r_squared] == pytest.approx(expected, abs=0.51 * 10**-decimals)


def test_the_quartet_is_four_different_sets():
    fits = [fit_of(step_of(example).scene) for example in PUBLISHED if example.file == "anscombe"]
    assert len({tuple(np.round(fit.residuals, 1)) for fit in fits}) == 4


def test_the_menu_offers_each_example_with_its_credit(app):
    for example in (*PUBLISHED, *MADE_UP):
        app.command(example.title)
        assert content(app.scene.data) == content(step_of(example).scene.data)
        credit = app.scene.data.table.source
        assert credit in app.window.status.text()
        assert credit.startswith("Made-up") if example in MADE_UP else "(1" in credit
