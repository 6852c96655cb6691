import base64
import json
from dataclasses import replace

import pytest

from hatspace.controller.lesson.page_steps import page_step
from hatspace.controller.lesson.state import LessonState
from hatspace.errors import InputError
from hatspace.figures.attached import pages_in
from hatspace.figures.registry import PAGE
from hatspace.figures.slide import Slide
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.storage.recovery import RecoveryState, read_recovery, write_recovery
from hatspace.storage.trimming import trimmed
from support.pdfs import pages_of, slides

SCENE = opening_scene()


@pytest.fixture
def pages():
    return pages_of(slides("First: one", "Exam: the answer is seven", "Third: three"))


def saved(tmp_path, *steps):
    save_lesson(trimmed(Lesson(steps), Extras()), path := tmp_path / "a.hatspace")
    return path, json.loads(path.read_text())


def test_pages_come_back_whole_and_each_is_stored_once(tmp_path, pages):
    first = page_step(pages[0], SCENE)
    turning = replace(first, clicks=(Click(PAGE.set(first.scene, pages[2])),))
    path, record = saved(tmp_path, first, turning, first)
    again = pages_in(open_lesson(path))
    assert again == [pages[0], pages[2]] and [x.file() for x in again] == [pages[0].file(), pages[2].file()]
    assert again[0].pdf.fingerprints == pages[0].pdf.fingerprints
    assert len(record["pages"]) == 2 and len(record["attachments"]) == len({*pages[0].parts, *pages[2].parts})
    assert not open_lesson(path).steps[0].scene.data.next_id


def test_a_page_that_no_step_shows_is_not_in_the_file(tmp_path, pages):
    path, record = saved(tmp_path, page_step(pages[0], SCENE), Step(PAGE.set(SCENE, pages[1])))
    held = {base64.b64decode(each["data"]) for each in record["attachments"]}
    assert held == {part.content for part in pages[0].parts}
    assert "Exam" not in path.read_text() and "seven" not in path.read_text()


@pytest.mark.parametrize(
    ("place", "value", "reason"),
    [
        (("attachments", 1, "data"), "AAAA", r"attachments\[1\]: the data of a page or picture are damaged"),
        (("attachments", 1, "data"), "é", "are damaged or missing"),
        (("attachments", 1), {"sha256": "../a"}, "are damaged or missing"),
        (("pages", 0, "parts"), [9], "there is no attachment 9"),
        (("pages", 0, "parts"), [0, 0], "none twice"),
        (("pages", 0, "width"), 0, "a side"),
        (("pages", 0, "number"), 4, "the page's number"),
        (("pages", 0, "pdf"), -1, "there is no PDF -1"),
        (("pages",), [], "there is no page 0"),
    ],
)
def test_damage_is_named(tmp_path, pages, place, value, reason):
    path, record = saved(tmp_path, page_step(pages[0], SCENE))
    holder = record
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    path.write_text(json.dumps(record))
    with pytest.raises(InputError, match=reason):
        open_lesson(path)


def test_recovery_writes_each_attachment_once_and_removes_those_that_go(tmp_path, pages):
    path, snapshot = tmp_path / "a.hatspace", Slide(page_step(pages[2], SCENE).scene)

    def written(*shown, snapshots=()):
        state = LessonState().followed_by(*(page_step(each, SCENE) for each in shown)) if shown else None
        write_recovery(RecoveryState(state, Lesson(), None, list(snapshots)), path)
        return {file.name: file.stat().st_ino for file in tmp_path.glob("*/*")}

    first = written(*pages[:2], snapshots=[snapshot])
    assert pages_in(read_recovery(path).as_lesson()) == pages and '"data": "' not in path.read_text()
    assert written(pages[0]) == {part.digest: first[part.digest] for part in pages[0].parts}
    written()
    assert not list(tmp_path.iterdir())
