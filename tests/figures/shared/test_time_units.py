"""Time columns in the figures: calendar ticks, slopes in a suitable unit, and drags."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from hatspace.api.from_arrays import data_from
from hatspace.api.summary import Summary
from hatspace.drawing.picture import Move, Target
from hatspace.drawing.plot.time_labels import calendar_ticks
from hatspace.figures.scenes import refit_views, showing
from hatspace.figures.shared.guessing import GUESS_SLIDERS, with_guess
from hatspace.figures.shared.results import fit_of
from hatspace.figures.shared.time_units import in_time_units
from hatspace.figures.transition import between
from hatspace.lesson.data import Data
from hatspace.lesson.dates import decimal_years, moment_of
from hatspace.lesson.edits import move_point, remove_points, swap_axes
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.rescaling import shift_and_scale, standardise, take_log
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.lesson.time_scale import TimeScale, slopes_in_time_units, time_scale
from hatspace.storage.lesson_files import open_lesson, save_lesson
from support.arithmetic import typed_lines, work_out
from support.pictures import FULL, HALF, QUARTER, draw, label_faults, text
from support.worked_examples import printed

START, MINUTE = datetime(2029, 6, 14, 9), timedelta(minutes=1)
Y = np.array([3.0, 4, 4.5, 7, 8])
SECONDS = {"millisecond": 1e-3, "second": 1, "minute": 60, "hour": 3600, "day": 86_400}
FIGURES = (
    "data",
    "residuals",
    "parameters",
    "algebra",
    "column-space",
    "hat-matrix",
    "validation",
    "diagnostics",
    "added-variable",
)


def years(*moments):
    return decimal_years(np.array(moments, dtype="M8[us]"))


def timed(start=START, step=10 * MINUTE):
    when = Column("when", years(*(start + k * step for k in range(5))), time=True)
    return Scene(Data(Table((when, Column("level", Y), Column("other", Y[::-1] ** 2)))))


def anywhen(seed):
    """A start and a step in whole milliseconds, for a span from 8 ms to three centuries."""
    random = np.random.default_rng(seed)
    start = datetime(1900, 1, 1) + timedelta(milliseconds=int(random.uniform(0, 4.3e12)))
    step = timedelta(milliseconds=int(10 ** (0.35 + 12 * (seed % 30) / 29)))
    return (start.replace(month=1, day=1, hour=0, minute=0) - 2 * step if seed % 4 == 0 else start), step


@pytest.mark.parametrize(
    ("start", "end", "labels", "suffix"),
    [
        ("2029-06-14 08:55", "2029-06-14 09:45", "09:00,09:10,09:20,09:30,09:40", "14 Jun 2029"),
        (
            "2029-06-14 09:00:01.0005",
            "2029-06-14 09:00:01.007",
            "09:00:01.002,09:00:01.004,09:00:01.006",
            "14 Jun 2029",
        ),
        ("2029-06-14 11:00", "2029-06-15 13:00", "12:00,18:00,15 Jun,06:00,12:00", "2029"),
        ("2028-02-26 12:00", "2028-03-02 12:00", "27 Feb,28 Feb,29 Feb,1 Mar,2 Mar", "2028"),
        ("2029-01-20", "2029-02-25", "22 Jan,1 Feb,8 Feb,15 Feb,22 Feb", "2029"),
        ("2028-09-20", "2029-08-01", "Nov,2029,Mar,May,Jul", ""),
        (
            "2028-12-31 23:59:20",
            "2029-01-01 00:00:35",
            "23:59:30,00:00:00,00:00:30",
            "31 Dec 2028 – 1 Jan 2029",
        ),
        ("1690-01-01", "2010-01-01", "1700,1750,1800,1850,1900,1950,2000", ""),
    ],
)
def test_ticks_fall_on_round_moments(start, end, labels, suffix):
    low, high = years(*map(datetime.fromisoformat, (start, end))).tolist()
    ticks = calendar_ticks(TimeScale(), low, high, 800, 105)
    assert (",".join(ticks.labels), ticks.suffix.strip(" ()")) == (labels, suffix)


@pytest.mark.parametrize("seed", range(60))
def test_each_tick_is_where_its_label_says(seed):
    start, step = anywhen(seed)
    low, high = years(start, start + 5 * step).tolist()
    for length, across in ((560, True), (1700, True), (280, False), (800, False)):
        ticks = calendar_ticks(TimeScale(), low, high, length, 105 if across else 80, across)
        assert 2 <= len(ticks.values) <= 17
        for value, label in zip(ticks.values, ticks.labels, strict=True):
            first = datetime(int(value), 1, 1)
            moment = (
                first
                + (first.replace(year=first.year + 1) - first) * (value % 1)
                + timedelta(microseconds=30)
            )
            midnight = moment.strftime("%H%M%S") == "000000"
            names = [f"{moment.day} {moment:%b}", *[f"{moment:%b}", f"{moment.year}"] * (moment.day == 1)]
            assert moment.time().isoformat("microseconds").startswith(label) or (midnight and label in names)


@pytest.mark.parametrize("seed", range(60))
def test_the_equation_in_its_stated_unit_and_origin_gives_the_line(seed):
    start, step = anywhen(seed)
    scene = timed(start, step)
    picture, x = draw(scene, "data"), scene.data.points().x
    legend = next(each for each in typed_lines(picture) if each.startswith("t in"))
    unit, clock, day = re.fullmatch(r"t in (\w+)s since (?:(\S+) on )?(.*)", legend).groups()
    origin = datetime.fromisoformat(f"{datetime.strptime(day, '%d %b %Y').date()} {clock or '00:00'}")
    if unit == "year":
        t = x - origin.year
    else:
        t = np.array([(start + k * step - origin).total_seconds() / SECONDS[unit] for k in range(5)])
    assert 2 <= np.ptp(t) <= 2000 and 0 <= t[0] <= max(np.ptp(t), 10)
    written = typed_lines(picture, "fit")[0].split(" = ")[1]
    shown = np.array([float(work_out(written, t=each)) for each in t.tolist()])
    # Below a second, the decimal years themselves are the coarser.
    exact = t if unit == "millisecond" else x - x[0]
    assert np.abs(shown - np.polyval(np.polyfit(exact, Y, 1), exact)).max() < np.ptp(Y) / 800


@pytest.mark.parametrize("seed", range(0, 30, 2))
def test_no_figure_shows_a_decimal_year_or_crowds_its_labels(seed):
    scene, size = replace(timed(*anywhen(seed)), selection=(1,)), (HALF, QUARTER, FULL)[seed % 3]
    data = scene.data
    for chosen in (
        data,
        swap_axes(data),
        replace(data, x_columns=(2, 0)),
        replace(data, x_columns=(1, 2), y_column=0),
    ):
        for figure in FIGURES:
            picture = draw(replace(scene, data=chosen), figure, size, hover=Target("point", 2, True))
            assert not re.search(rf"(?<![\d.]){int(data.value(2, 0))}\.\d", text(picture)), figure
            assert figure == "algebra" or not label_faults(picture, size), figure


def test_all_figures_agree_on_the_unit():
    scene = timed()
    slope, intercept = np.polyfit([0, 10, 20, 30, 40], Y, 1)
    shown = text(draw(scene, "data", hover=Target("point", 3, True)))
    for words in ("ŷ = 0.13t + 2.7", "t in minutes since 09:00 on 14 Jun 2029", "μt = 09:20", "(09:30, 7)"):
        assert words in shown
    bowl = draw(scene, "parameters")
    assert (slope, intercept) == (printed(bowl, "m"), printed(bowl, "C"))
    assert "per minute" in text(bowl)
    assert "09:10" in text(draw(scene, "residuals"))
    swapped = replace(scene, data=swap_axes(scene.data))
    error = np.polyfit(Y, [0, 10, 20, 30, 40], 1, full=True)[1][0]
    assert [error] * 3 == [printed(draw(swapped, figure), "E") for figure in FIGURES[:3]]


def test_a_drag_moves_a_point_by_the_time_under_the_pointer_and_keeps_the_origin():
    scene = showing(timed(), ["data"])
    picture = draw(scene, "data")
    points = next(handle for handle in picture.handles if handle.name == "point")
    by = -0.5 * (points.at[1, 0] - points.at[0, 0]), 0.0
    moved = points.move(scene, Move(0, tuple(points.at[0] + by), by))
    assert moved.data.table is scene.data.table and moved.panels == scene.panels
    assert moved.data.points().x.tolist() == pytest.approx(
        [*years(START - 5 * MINUTE), *scene.data.points().x[1:]], abs=1e-10
    )
    assert "minutes since 09:00" in text(draw(moved, "data", dragged=Target("point", 0, True)))
    added = picture.add(scene, tuple(points.at[:2].mean(axis=0)))
    assert added.data.value(5, 0) == pytest.approx(years(START + 5 * MINUTE)[0], abs=1e-10)
    assert "09:10" in text(draw(between(scene, move_point(scene, 2, scene.data.value(2, 0), 9), 0.5), "data"))


def test_the_guess_is_set_per_minute_and_dragged_over_the_bowl():
    scene = refit_views(showing(GUESS_SLIDERS[0].set(with_guess(timed()), 0.05), ["parameters"]))
    assert scene.model.guess.slope == pytest.approx(0.05 * 60 * 24 * 365)
    handle = draw(scene, "parameters").handles[0]
    by = 0.01 * draw(scene, "parameters").navigator.axes.x_scale, 0.0
    assert GUESS_SLIDERS[0].get(handle.move(scene, Move(0, tuple(handle.at[0] + by), by))) == pytest.approx(
        0.06
    )


def test_zooming_runs_from_milliseconds_to_beyond_the_calendar():
    for factor, wanted in ((3.0, r"\d\d:\d\d:\d\d\.\d{3}"), (1 / 3, r"−?\d+000")):
        scene, seen = showing(timed(), ["data"]), set()
        for _ in range(20):
            axes = draw(scene, "data").navigator
            scene = axes.zoom(scene, (500, 500), factor)
            picture = draw(scene, "data")
            seen |= set(text(picture).split("\n"))
            assert not label_faults(picture)
        assert any(re.fullmatch(wanted, label) for label in seen)


def test_a_column_made_from_a_time_is_a_number():
    data = timed().data
    for made in (take_log(data, 0), standardise(data, 0), shift_and_scale(data, 0, 1, -2029)):
        assert not re.search(r"\d:\d|since", text(draw(Scene(made), "data")))


def test_without_an_intercept_the_origin_stays_at_the_year_0():
    shown = text(draw(timed().with_model(intercept=False), "data"))
    assert "t in decimal years" in shown and "09:10" in shown


def test_a_summary_adds_the_slope_in_the_unit_and_keeps_its_record_in_years():
    summary = Summary(timed().data)
    assert "slope of when: 0.13 per minute" in repr(summary)
    assert summary.record()["coefficients"][1] == pytest.approx(0.13 * 60 * 24 * 365)
    assert "slope of" not in repr(Summary(timed().data, degree=2)) + repr(
        Summary(timed(step=timedelta(900)).data)
    )


def test_a_saved_lesson_is_drawn_as_it_was(tmp_path):
    scene = showing(remove_points(timed(step=50 * MINUTE), [0, 1]), FIGURES[:3])
    save_lesson(Lesson(steps=(Step(scene),)), tmp_path / "timed.hatspace")
    opened = open_lesson(tmp_path / "timed.hatspace").steps[0].scene
    assert "minutes since 10:00" in text(draw(opened, "data"))
    for figure in FIGURES[:3]:
        assert text(draw(opened, figure)) == text(draw(scene, figure))


def dated(days, y):
    return Scene(data_from(np.array(days, dtype="M8[D]"), y))


def test_days_are_whole_across_new_year_into_a_leap_year():
    scene = dated(np.arange("2023-12-28", "2024-01-05", dtype="M8[D]"), np.arange(8.0))
    assert in_time_units(scene).data.points().x.tolist() == list(range(8))
    assert "ŷ = t" in text(draw(scene, "data")) and "E = 0" in text(draw(scene, "data"))
    assert slopes_in_time_units(scene.data, fit_of(scene)) == ["slope of x: 1 per day"]
    scale = time_scale(scene.data, 0)
    assert moment_of(scale.years(400.5)) == datetime(2025, 1, 31, 12)


def test_a_row_that_is_not_drawn_has_no_say_in_the_unit():
    days = ["2023-11-20", "2023-12-30", "2024-01-15", "2031-06-01"]
    whole, complete = dated(days, [2, 3, 5, None]), dated(days[:3], [2, 3, 5])
    assert text(draw(whole, "data")) == text(draw(complete, "data"))
