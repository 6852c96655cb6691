import json
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.errors import InputError
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.format import file
from hatspace.lesson.format.file import dumps, loads
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Line, Scene, opening_scene
from hatspace.lesson.table import Column, Table
from support.lessons import content, sample_lesson

BY_HAND = """{"hatspace": 1, "steps": [{"scene": {"data": {"table": 0}}}],
 "tables": [{"columns": [{"name": "x", "values": [0, 1, 2]}, {"name": "y", "values": [6, null, 0]}]}]}"""


def with_scene(**parts):
    record = json.loads(BY_HAND)
    scene = record["steps"][0]["scene"]
    scene.update(parts | {"data": scene["data"] | parts.get("data", {})})
    return json.dumps(record)


def test_every_field_comes_back():
    lesson = sample_lesson()
    text = dumps(lesson)
    assert content(loads(text)) == content(lesson)
    assert dumps(loads(text)) == text
    assert loads(dumps(Lesson())) == Lesson()


@given(st.lists(st.tuples(st.floats(-1e100, 1e100) | st.just(np.nan), st.text())), st.text())
def test_numbers_and_words_come_back_exactly(cells, title):
    values, texts = np.array([cell[0] for cell in cells], float), [cell[1] for cell in cells]
    table = Table((Column(title, values), Column("y", -values), Column("who", values * np.nan, texts)))
    lesson = Lesson((Step(Scene(Data(table, label_column=2)), title, notes=title * 50),))
    assert content(loads(dumps(lesson))) == content(lesson)


def test_tables_and_columns_are_held_once_and_shared_again():
    text = dumps(sample_lesson())
    assert text.count('"área"') == 1 and len(json.loads(text)["tables"]) == 3
    first, second, _, towns, doubled = (step.scene.data.table for step in loads(text).steps)
    assert first is second and towns.columns[1] is doubled.columns[1]
    assert len(json.loads(dumps(Lesson((Step(opening_scene()), Step(opening_scene())))))["tables"]) == 1


def test_the_text_is_readable():
    text = dumps(Lesson((Step(Scene(from_points(range(500), np.arange(500) / 7))),)))
    assert text.startswith('{\n  "hatspace": 2,') and '{"scene": {"data": {"table": 0}}}' in text
    assert len(text.splitlines()) < 150 and max(map(len, text.splitlines())) < 120


def test_a_file_written_by_hand_takes_the_defaults():
    (step,) = loads(BY_HAND).steps
    assert step == Step(Scene(step.scene.data))
    assert step.scene.data.points().y.tolist() == [6, 0]


def test_numpy_scalars_and_broken_letters_can_be_saved():
    scene = replace(opening_scene(), selection=(np.intp(2),)).with_model(guess=Line(np.float64(0.5), 1))
    (step,) = loads(dumps(Lesson((Step(scene.with_experiment(n=np.int64(9)), "a\udc80"),)))).steps
    assert (step.title, step.scene.selection, step.scene.experiment.n) == ("a\ufffd", (2,), 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        (BY_HAND[:-9], "damaged"),
        ("[" * 100_000, "damaged"),
        ("[1]", "not a lesson"),
        ('{"steps": []}', "not a lesson"),
        ('{"pages": {}, "hatspace": 3}', "newer Hatspace"),
        (BY_HAND.replace("null", "NaN"), r"values\[1\]: input should be a finite"),
        (BY_HAND.replace("null", "1e101"), "beyond"),
        (BY_HAND.replace("null, ", ""), "one length"),
        (BY_HAND.replace('"name": "x", "values": [0, 1, 2]', '"same_as": [0, 1]'), "earlier"),
        (BY_HAND.replace('{"columns"', '{"file_rows": [[1, 2000000000]], "columns"'), "file_rows"),
        (with_scene(colour="red"), "step 1: scene.colour: there is no such field"),
        (with_scene(model={"degre": 2}), "scene.model.degre: there is no such field"),
        (with_scene(data={"table": -1}), "no table -1"),
        (with_scene(data={"y_column": 2}), "column index"),
        (with_scene(data={"x_columns": []}), "x columns"),
        (with_scene(data={"edits": [[10**12, 0, 1]]}), "row of an edit"),
        (with_scene(data={"edits": [[0, 0, 1], [0, 0, 2]]}), "twice"),
        (with_scene(data={"removed": [3]}), "removed row"),
        (with_scene(selection=[-1]), "selected row"),
        (with_scene(shown=[]), "figures shown"),
        (with_scene(model={"degree": 10**9}), "degree"),
        (with_scene(model={"degree": "2"}), "valid integer"),
        (with_scene(model={"ridge": float("nan")}), "finite"),
        (with_scene(experiment={"trials": 10**9}), "trials"),
        (with_scene(panels=[{"figure": "data", "options": {"a": float("inf")}}]), "options"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_one_line_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        loads(text)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_VALUES"])
def test_saving_and_opening_have_the_same_limits(monkeypatch, limit):
    text = dumps(sample_lesson())
    monkeypatch.setattr(file, limit, 100)
    for action in (lambda: loads(text), lambda: dumps(sample_lesson())):
        with pytest.raises(InputError, match="limit"):
            action()


def test_a_damaged_text_opens_or_is_refused():
    text, draws = dumps(sample_lesson()), random.Random(0)
    refused = 0
    for _ in range(400):
        at = draws.randrange(len(text))
        try:
            loads(text[:at] + draws.choice(["", *'09-e"[]{},\0']) + text[at + draws.randrange(3) :])
        except InputError:
            refused += 1
    assert 100 < refused < 400
