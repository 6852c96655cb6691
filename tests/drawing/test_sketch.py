import numpy as np
import pytest

from hatspace.drawing.geometry import CIRCLE, Rect
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import LABEL_SIZE, Label, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import Sketch
from support.metrics import measure
from support.pictures import box, label_faults, marks

SENTENCE = "Two points fix the line: a perfect fit, with nothing left to estimate the noise from."


def sketch():
    return Sketch(DrawContext(800, 700, measure))


def test_a_note_stands_at_the_foot_in_full_size_and_even_lines():
    page = sketch()
    page.note(SENTENCE)
    first, second = marks(page.picture(), Label)
    assert first.size == second.size == LABEL_SIZE
    assert box(first).top > 550
    assert box(second).width > 0.7 * box(first).width


@pytest.mark.parametrize("places", [[(400, 650)], [(100, 650), (700, 60)], [(700, 650), (100, 60)]])
def test_a_note_keeps_off_the_data(places):
    page, points = sketch(), np.array(places, dtype=float)
    page.note(SENTENCE)
    page.avoid_points(points, DATUM)
    assert not any(box(label).holds(points).any() for label in marks(page.picture(), Label))


def test_a_note_keeps_off_a_subject():
    page = sketch()
    page.note(SENTENCE)
    page.keep_notes_off(Rect(0, 300, 800, 700))
    assert all(box(label).bottom < 300 for label in marks(page.picture(), Label))


def test_a_label_would_rather_cross_a_line_than_hide_a_point():
    page = sketch()
    page.avoid_points(np.array([[460.0, 350]]), DATUM)
    page.avoid_segments(np.array([[[0.0, 350], [400, 350]]]))
    page.label("the mean", [((400, 350), (1, 0)), ((400, 350), (-1, 0))])
    (label,) = marks(page.picture(), Label)
    assert box(label).right < 400


def test_a_label_whose_spots_all_hide_points_stands_off_on_a_leader():
    page, points = sketch(), np.array([400.0, 350]) + 45 * CIRCLE[::6]
    page.avoid_discs(points, 22)
    page.label("the mean", around((400, 350)))
    picture = page.picture()
    (label,), (leader,) = marks(picture, Label), marks(picture, Segments)
    assert not box(label).inset(-11).holds(points).any()
    assert leader.ends[0, 0] == pytest.approx((400, 350))
    assert box(label).inset(-6).contains(leader.ends[0, 1])


def test_a_label_keeps_further_from_other_points_than_from_its_own():
    page = sketch()
    page.avoid_discs(np.array([[400.0, 350], [470, 380]]), 8)
    page.label("this one", [((400, 350), (1, 0)), ((400, 350), (-1, 0))], gap=24)
    (label,) = marks(page.picture(), Label)
    assert box(label).right < 400


def test_many_labels_of_one_place_are_all_written_and_none_overlap():
    page = sketch()
    for index in range(40):
        page.label(f"label {index}", around((400, 350)))
    picture = page.picture()
    assert len(marks(picture, Label)) == 40
    assert not label_faults(picture, (800, 700))


def test_an_optional_label_does_not_come_in_from_far_out_of_view():
    page = sketch()
    page.label("far", around((1200, 350)), optional=True, leader=True)
    assert not marks(page.picture(), Label)


def test_notes_shrink_to_stay_in_a_small_plot():
    page, plot = sketch(), Rect(100, 100, 340, 400)
    page.confine(plot)
    page.note(SENTENCE)
    page.note(SENTENCE)
    assert all(plot.holds(box(label).corners).all() for label in marks(page.picture(), Label))
