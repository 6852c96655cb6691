import copy
import json
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from hatspace.errors import InputError
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import refit_views, settings_of, showing, with_initial_views
from hatspace.figures.settings import Action, Choice, Slider
from hatspace.figures.shared.results import fit_of
from hatspace.figures.slide import Slide
from hatspace.lesson.format.file import MAX_BYTES, dumps
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.render.qt.page import PageStyle, compose_page
from hatspace.storage import lesson_files
from hatspace.storage.lesson_files import find_lesson, open_lesson, save_lesson
from support.lessons import AWKWARD, content, sample_lesson

VERSION_1 = Path(__file__).with_name("version-1") / "sample.hatspace"

SAVE_FOR_EVER = """
import sys, itertools, pathlib
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import save_lesson
step = Step(opening_scene(), notes="n" * 3_000_000)
for count in itertools.count():
    save_lesson(Lesson((step,), str(count)), pathlib.Path(sys.argv[1]))
    print(count, flush=True)
"""


def test_a_saved_lesson_opens_and_names_no_folder(tmp_path):
    path = tmp_path / "a.hatspace"
    save_lesson(sample_lesson(), path)
    assert content(open_lesson(path)) == content(sample_lesson())
    assert tmp_path.name not in path.read_text("utf-8") and list(tmp_path.iterdir()) == [path]


def test_a_version_1_file_still_opens():
    lesson = open_lesson(VERSION_1)
    assert lesson.steps[0].title == AWKWARD
    assert fit_of(lesson.steps[0].scene).line == pytest.approx((0.5, 1.5))
    assert lesson.scenes()[2].data.points().ids.tolist() == [1, 3, 4, 5, 6, 7]
    assert lesson.steps[4].scene.data.points().y.tolist() == [4, 10, 8, 18]
    assert all(compose_page(Slide(scene), PageStyle()).panels for scene in lesson.scenes())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"residuals": true', '"residuals": "yes"', "step 1: the option 'residuals'"),
        ('"figure": "data"', '"figure": "pie"', "no figure called 'pie'"),
        ('"elevation": 25.0', '"elevation": 250', "camera"),
        ("área", "\udcff", "not UTF-8"),
    ],
)
def test_a_bad_file_is_named(tmp_path, old, new, cause):
    path = tmp_path / "bad.hatspace"
    path.write_text(VERSION_1.read_text("utf-8").replace(old, new), "utf-8", "surrogateescape")
    with pytest.raises(InputError, match=f"cannot open bad.hatspace: .*{cause}"):
        open_lesson(path)


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    path = tmp_path / "big.hatspace"
    with pytest.raises(InputError, match="no such file"):
        open_lesson(path)
    with path.open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="400 MB"):
        open_lesson(path)


def test_a_lesson_that_would_not_open_does_not_replace_a_good_one(tmp_path):
    path = tmp_path / "a.hatspace"
    save_lesson(Lesson(title="good"), path)
    with pytest.raises(InputError, match=r"cannot save a\.hatspace: step 1"):
        save_lesson(Lesson((Step(replace(opening_scene(), shown=("pie",))),)), path)
    assert open_lesson(path).title == "good"


def changed(scene, setting, draws):
    if isinstance(setting, Action):
        return setting.run(scene)
    if isinstance(setting, Slider):
        return setting.set(scene, setting.span_for(scene).value(draws.choice([0, 1, draws.random()])))
    choices = list(setting.choices_for(scene)) if isinstance(setting, Choice) else [False, True]
    return setting.set(scene, draws.choice(choices))


@pytest.mark.parametrize("figure", FIGURES)
def test_whatever_the_controls_can_set_is_saved_and_opened(tmp_path, figure):
    draws, steps = random.Random(figure), [Step(showing(opening_scene(), [figure]))]
    for _ in range(60):
        scene = steps[-1].scene
        offered = [setting for setting in settings_of(scene) if setting.applies(scene)]
        with suppress(InputError):
            steps.append(
                Step(refit_views(changed(scene, draws.choice(offered), draws)) if offered else scene)
            )
    save_lesson(lesson := Lesson(tuple(steps)), path := tmp_path / "a.hatspace")
    assert len(steps) > 30 and content(open_lesson(path)) == content(lesson)


def places(record):
    for key in record if isinstance(record, dict) else range(len(record)):
        yield record, key
        if isinstance(record[key], dict | list):
            yield from places(record[key])


def test_whatever_opens_can_be_drawn(tmp_path):
    values = [None, True, -1, 0, 1, 2, 5, 0.5, 1e-300, 1e99, -1e308, 10**30, "", "data", [], [0], {}]
    original, draws, path = json.loads(dumps(sample_lesson())), random.Random(1), tmp_path / "f.hatspace"
    opened = 0
    for _ in range(300):
        record = copy.deepcopy(original)
        holder, key = draws.choice(list(places(record)))
        holder[key] = draws.choice(values)
        path.write_text(json.dumps(record))
        try:
            lesson = open_lesson(path)
        except InputError:
            continue
        opened += 1
        for scene in lesson.scenes():
            compose_page(Slide(scene), PageStyle())
    assert 20 < opened < 200


def test_a_kill_during_saving_loses_nothing(tmp_path):
    for run in range(3):
        path = tmp_path / f"{run}.hatspace"
        with subprocess.Popen([sys.executable, "-c", SAVE_FOR_EVER, path], stdout=subprocess.PIPE) as saver:
            saved = saver.stdout.readline()
            while not any(tmp_path.glob(".*.part")) and saver.poll() is None:
                pass
            saver.kill()
            last = int((saved + saver.stdout.read()).split()[-1])
        lesson = open_lesson(path)
        assert int(lesson.title) >= last and len(lesson.steps[0].notes) == 3_000_000
    save_lesson(lesson, path)
    assert sorted(each.name for each in tmp_path.iterdir()) == [f"{run}.hatspace" for run in range(3)]


def test_a_source_is_a_lesson_file_a_built_in_lesson_or_a_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lesson_files, "built_in_lessons", lambda: {"pairs": VERSION_1})
    assert find_lesson("pairs") == VERSION_1
    assert find_lesson("a/b.HATSPACE") == Path("a/b.HATSPACE")
    assert find_lesson("cars.csv") is None
    with pytest.raises(InputError, match="no file or lesson called 'pears'; the built-in lessons are pairs"):
        find_lesson("pears")
    Path("pairs").write_text("x,y\n1,2\n")
    assert find_lesson("pairs") is None


def test_a_view_written_by_hand_needs_no_framing(tmp_path):
    camera, bounds = {"azimuth": 40, "elevation": 10}, {"left": -9, "right": 9, "bottom": -9, "top": 9}
    views = {"column-space": camera, "data": camera, "residuals": bounds, "decomposition": bounds}
    scene = {"data": {"table": 0, "x_columns": [0, 1], "y_column": 2}, "shown": list(views)}
    scene["panels"] = [{"figure": figure, "view": view} for figure, view in views.items()]
    columns = [{"name": "abc"[k], "values": [1, 2, 4, k**3]} for k in range(3)]
    record = {"hatspace": 2, "steps": [{"scene": scene}], "tables": [{"columns": columns}]}
    (path := tmp_path / "a.hatspace").write_text(json.dumps(record))
    opened = with_initial_views(open_lesson(path).steps[0].scene)
    for figure in ("column-space", "data"):
        view = opened.panel(figure).view
        assert (view.azimuth, view.elevation) == (40, 10) and view.box
    assert (
        opened.panel("residuals").view.right == 9
        and len(compose_page(Slide(opened), PageStyle()).panels) == 4
    )


def test_the_example_in_the_manual_opens(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "lesson-format.md").read_text("utf-8")
    (path := tmp_path / "a.hatspace").write_text(manual.split("```json")[1].split("```")[0], "utf-8-sig")
    assert fit_of(open_lesson(path).scenes()[1]).line == pytest.approx((-3, 5))
