"""Ink and callouts in the lesson file."""

import json
from dataclasses import replace

import pytest

from hatspace.errors import InputError
from hatspace.lesson.annotations import Callout, InkStroke, Pin
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from support.lessons import AWKWARD

INK = (
    InkStroke(((1.5, 2.0), (2.25, -3.0)), "data", "plot", "blue", True, 4.0, on_data=True),
    InkStroke(((0.0, 0.0), (1.0, 0.0)), ends=(Pin("", "", (0.1, 0.2)), Pin("data", "plot", (1.0, 2.0)))),
)
CALLOUTS = Callout(AWKWARD, "data", 3), Callout("e", "column-space", anchor="e", at=(0.5, 0.0))
TEXT = dumps(Lesson((Step(replace(opening_scene(), ink=INK, callouts=CALLOUTS)),)))


def test_they_are_read_back_as_they_were():
    scene = loads(TEXT).steps[0].scene
    assert (scene.ink, scene.callouts) == (INK, CALLOUTS)


@pytest.mark.parametrize(
    ("field", "change", "message"),
    [
        ("ink", {"points": []}, "number of points of a stroke"),
        ("ink", {"points": [1, 2, 3]}, "pairs of numbers"),
        ("ink", {"points": [1] * 4002}, "at most 4000"),
        ("ink", {"colour": "#123456"}, "colour"),
        ("ink", {"overhang": -1}, "overhang"),
        ("ink", {"ends": [{"at": [0, 0]}]}, "must have two"),
        ("callouts", {"text": "x" * 201}, "length of a callout"),
        ("callouts", {"row": -1}, "row"),
        ("callouts", {"offset": [1e300, 0]}, "offset"),
    ],
)
def test_a_value_out_of_range_is_refused(field, change, message):
    record = json.loads(TEXT)
    record["steps"][0]["scene"][field][0] |= change
    with pytest.raises(InputError, match=message):
        loads(json.dumps(record))
