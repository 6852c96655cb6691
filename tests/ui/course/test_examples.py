import numpy as np
import pytest
from PySide6.QtCore import QPoint

from hatspace.figures.shared.results import fit_of
from hatspace.ui.lessons.examples import MADE_UP, PUBLISHED, step_of
from support.lecturing import give
from support.pictures import near, pixels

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


def test_each_example_is_credited_and_is_one_undo_step(app):
    opening = app.scene
    for example in (*PUBLISHED, *MADE_UP):
        app.command(example.title)
        credit = app.scene.data.table.source
        assert credit in app.window.status.text()
        assert credit.startswith("Made-up") if example in MADE_UP else "(1" in credit
        points = next(handle for handle in app.picture().handles if handle.name == "point")
        assert len(points.at) == len(app.rows)
        assert all(app.rect("data").contains(app.place(k)) for k in range(len(points.at)))
        app.key("Ctrl+Z")
        assert app.scene == opening


def test_an_example_can_be_dragged(app):
    app.command("A leverage point (made up)")
    before = app.fit.line[0]
    app.drag(app.place(6), app.place(6) - QPoint(0, 150))
    assert app.fit.line[0] > before + 0.1


def test_a_step_s_words_stand_aside_while_an_example_is_presented(app, awake):
    step = give(app).state.step
    app.key("F5")
    app.command("Curvature (made up)")
    assert (app.controller.captions.words[0], app.controller.captions.words[1]) == ("", "")
    app.key("Ctrl+End")
    assert app.controller.captions.words[0] == "Four"
    app.key("Ctrl+Home")
    assert (app.controller.captions.words[0], app.controller.captions.words[1]) == ("", "")
    app.key("Ctrl+Z")
    assert (app.controller.captions.words[0], app.controller.captions.words[1]) == (step.title, step.caption)


def test_outside_a_presentation_an_example_becomes_the_step_s_picture(app):
    lessons = give(app)
    app.command("Curvature (made up)")
    step = lessons.edited.steps[0]
    assert (
        step.scene.data.table.source.startswith("Made-up")
        and app.controller.captions.words[0] == step.title != ""
    )


def test_the_window_has_the_icon(app):
    icon = pixels(app.window.windowIcon().pixmap(16, 16).toImage())
    for colour in ("#0072B2", "#009E73", "#D55E00"):
        assert near(icon, colour, 40).sum() >= 6
