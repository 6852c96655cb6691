"""A lesson file with any one value changed is refused in one line, or else opens, is drawn and saves again.

HATSPACE_DAMAGE_SEEDS=50 tries more values for each key.
"""

import json
import os
import random
from dataclasses import replace
from functools import cache

import pytest

from hatspace.controller.lesson.page_steps import page_step
from hatspace.errors import InputError
from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.annotations import Callout, InkStroke, Pin
from hatspace.lesson.format.file import dumps
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.storage.lesson_files import open_lesson
from hatspace.storage.trimming import extras_in, trimmed
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from support.lecture_walk import seen
from support.lessons import text_scene
from support.pdfs import pages_of, slides

GONE = object()
NUMBERS = -1, 0, 1, 3, 0.5, 10**9, 10**30, 1e-300, 1e300, -1e308
TEXTS = (
    "",
    "data",
    "text",
    "plot",
    "fit",
    "word 1",
    "\0\ufdd5\\frac\ufde0",
    "\ud800",
    "$\\frac{$ [[cost]]",
    "x" * 6000,
)
OTHERS = GONE, None, True, [], {}, [[]], [0]


@cache
def lesson_text():
    table = read_text("x,y,kind,w\n1,2,a,1\n2,1,b,2\n3,5,a,1\n4,4,b,3\n6,9,a,1\n7,5,b,1\n")
    line = ((0.2, 0.3), (0.4, 0.6))
    ends = Pin("data", "plot", (1, 2)), Pin("data", "", (0.5, 0.5))
    ink = InkStroke(line, "data", "plot", "blue", True, 5, on_data=True), InkStroke(line, ends=ends)
    callouts = (
        Callout("Row", "data", 2, offset=(50, 50), on_data=False, shown=0.5),
        Callout("Line", "data", anchor="fit", at=(3, 0)),
        Callout("Place", "data", region="plot", at=(3, 4)),
    )
    plain = Scene(choose_columns(table, ["x"], "y"), shown=("data",), ink=ink[:1], callouts=callouts)
    groups = replace(plain, data=choose_columns(table, ["x"], "y", None, "kind", "w"), ink=ink)
    clicks = (
        Click(groups.with_model(lines="separate").with_options("data", residuals=True), "Then"),
        Click(plain, animation="collapse"),
    )
    (page,) = pages_of(slides("Aims: fit a line"))
    steps = (
        Step(plain, "One", "First", "Notes", clicks),
        page_step(replace(page, is_dark=True, paper="any"), plain),
        Step(text_scene("# Words\n- One\n- Two", style="body", revealed=1, by_item=True)),
    )
    return dumps(Lesson(steps, "Title", "Summary", True, "statistics"))


def places(value, path=()):
    """The path of each value in a record, but only of the first three in an array."""
    if not isinstance(value, dict | list):
        return
    inside = value.items() if isinstance(value, dict) else enumerate(value[:3])
    for key, item in inside:
        yield (*path, key)
        yield from places(item, (*path, key))


@pytest.mark.parametrize("seed", range(int(os.environ.get("HATSPACE_DAMAGE_SEEDS", "1"))))
def test_a_changed_value_is_refused_or_harmless(tmp_path, seed):
    chance, file, opened, refused = random.Random(seed), tmp_path / "a.hatspace", 0, 0
    for *path, key in places(json.loads(lesson_text())):
        holder = record = json.loads(lesson_text())
        for each in path:
            holder = holder[each]
        alike = {str: TEXTS, int: NUMBERS, float: NUMBERS}.get(type(holder[key]), ())
        holder[key] = value = chance.choice([*alike, *alike, *OTHERS])
        if value is GONE:
            del holder[key]
        file.write_text(json.dumps(record))
        try:
            try:
                lesson = open_lesson(file)
            except InputError as error:
                assert "\n" not in str(error) and len(str(error)) < 400
                refused += 1
                continue
            for slide in slides_of(lesson, clicks=True):
                if path[:1] != ["steps"] or path[1:2] in ([], [slide.number - 1]):
                    seen(slide)
            dumps(trimmed(lesson, extras_in(lesson))).encode()
            opened += 1
        except Exception as error:
            error.add_note(f"with {value!r:.40} at {[*path, key]}")
            raise
    assert opened > 40 and refused > 40
