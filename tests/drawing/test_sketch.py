import numpy as np
import pytest

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.marks import LABEL_SIZE, Label
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import Sketch
from support.metrics import measure
from support.pictures import box, marks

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
