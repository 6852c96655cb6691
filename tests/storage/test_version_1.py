"""The lessons in version-1/ were written by Hatspace 0.1.0, and must never be saved again."""

import json
from pathlib import Path

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.figures.classes.sample import sample_of
from hatspace.figures.scenes import check_panels, refit_views
from hatspace.figures.trials.comparing import kept_cases
from hatspace.lesson.derivation import LINEAR, LOG, STANDARD, Derivation, Transform
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.rescaling import take_back
from hatspace.lesson.scene import AxisRanges, FixedExtents
from hatspace.maths.classes.mixture import Mixture
from hatspace.storage.lesson_files import LessonFile, open_lesson
from hatspace.storage.recovery import read_recovery
from support.lessons import content

FOLDER = Path(__file__).with_name("version-1")


def scene(name, title):
    return next(step.scene for step in open_lesson(FOLDER / f"{name}.hatspace").steps if step.title == title)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.hatspace")), ids=lambda path: path.stem)
def test_nothing_is_lost_when_it_is_saved_as_the_current_version(path):
    lesson = open_lesson(path)
    assert lesson.steps and content(loads(dumps(lesson))) == content(lesson)


def test_derived_columns_know_how_they_were_made():
    logged = scene("columns", "log").data
    back = take_back(logged, logged.y_column, LOG)
    assert back.y_name == "effect" and back.points().y == pytest.approx([np.exp(0.5), 1, 4, 6, 9])
    assert take_back(scene("columns", "standardised").data, 2, STANDARD).x_names == ("dose",)
    assert take_back(scene("columns", "odd name").data, 2, LOG).x_names == ("a)",)
    twice = scene("columns", "log of shifted").data.table.columns[3]
    assert twice.derivation == Derivation("dose", (Transform(LINEAR, 2, 3), Transform(LOG)))


def test_dates_stay_decimal_years_and_a_problem_keeps_its_text():
    day, _, mixed = scene("columns", "dates").data.table.columns
    assert day.values[0] == pytest.approx(2020 + 4 / 366, abs=1e-9) and not day.time
    assert '"oops" is not a number' in mixed.problem.text


def test_kept_learners():
    kept = [(learner.name, value) for learner, value in kept_cases(scene("figures", "kept"))]
    assert kept == [("rbf", 0.5), ("knn", 3)]


def test_edits_to_the_class_sample_apply_to_that_sample_alone():
    edited = scene("figures", "class edits")
    data = sample_of(edited).data
    assert data.edits == ((3, 0, 0.25), (20, 0, 1.5), (20, 1, -1), (20, 2, 1)) and data.removed == {5}
    assert not sample_of(edited.with_experiment(seed=1)).data.edits


def test_a_table_drawn_from_a_mixture_knows_it():
    assert np.array_equal(sample_of(scene("figures", "mixture")).mixture.means, Mixture.numbered(23).means)


def test_boxes_get_their_names():
    boxes = scene("figures", "boxes")
    ranges, extents = (boxes.panel(name).view.box for name in ("data", "column-space"))
    assert isinstance(ranges, AxisRanges) and ranges == pytest.approx((0.6, 6.4, 0.68, 5.32, 1.8, 10.2))
    assert isinstance(extents, FixedExtents) and extents == FixedExtents(1.0, 1.0, 0.0, 1.0)


def test_framing_leaves_the_options_and_still_holds_the_view():
    far, lab = scene("figures", "framing"), scene("figures", "lab")
    assert far.panel("parameters").framing["pivot"] == 1988 and not far.panel("parameters").options
    assert far.panel("residuals").framing["auto_range"][:2] == (1989.19, 1999.81)
    assert refit_views(far) == far
    assert lab.panel("tradeoff").framing == {"n": 30, "complexity": 3}
    assert lab.panel("decomposition").framing == {"error_top": 0.215}


@pytest.mark.parametrize(("figure", "options"), json.loads((FOLDER / "options.json").read_text()).items())
def test_every_option_is_understood(figure, options):
    record = json.loads((FOLDER / "columns.hatspace").read_text("utf-8"))
    record["steps"][0]["scene"]["panels"] = [{"figure": figure, "options": options}]
    opened = loads(json.dumps(record)).steps[0].scene
    check_panels(opened)
    moved = {"framed", "pivot", "steepness", "middle", "purpose", "top", "edited", "edits", "removed"}
    assert opened.panel(figure).options.keys() == options.keys() - moved


@pytest.mark.parametrize(
    ("old", "new"),
    [("rbf 0.5", "rbf"), ("rbf 0.5", "rbf nan"), ("3.0, 0.0, 0.25, ", "3.0, "), ("[0.6, 6.4, ", "[")],
)
def test_what_cannot_be_migrated_is_refused(tmp_path, old, new):
    path = tmp_path / "bad.hatspace"
    path.write_text((FOLDER / "figures.hatspace").read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=r"step \d"):
        open_lesson(path)


def test_a_recovery_file():
    state = read_recovery(FOLDER / "recovery.hatspace")
    assert [step.title for step in state.saved.steps] == ["One", "Two"] and state.lesson_state.index == 1
    assert (state.saved.title, state.saved.summary) == ("Week 1", "Doses")
    assert state.lesson_state.scene().data.points().y[1] == 1.5
    assert [(each.title, each.animation, each.progress) for each in state.snapshots] == [
        ("Kept", "projection", 0.5)
    ]
    assert state.file == LessonFile(Path("lessons/wéek 1%20.hatspace"), "")
