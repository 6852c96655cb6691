from dataclasses import replace

import pytest

from hatspace.controller.scene.settings import write_text
from hatspace.figures.text.figure import BY_ITEM, MARKDOWN
from hatspace.lesson.annotations import Callout
from hatspace.lesson.data import from_points
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, save_lesson
from hatspace.storage.trimming import trimmed
from support.lessons import text_scene

NEXT, BACK = "clicker.next", "clicker.back"


def shown(app):
    return app.picture("text").description


def write(app, *texts):
    for each in texts:
        write_text(app.editor, MARKDOWN, each)
        app.wait(5)
    while_writing = shown(app)
    app.editor.set_writing(None)
    app.settle()
    return while_writing


def test_a_live_step_after_words_has_the_figures_and_the_points_as_they_were_left(app):
    app.run("figures.arrange.data+parameters", "figures.show.text", "step.add")
    app.run("step.add-title", "step.add-text", "step.add-live")
    assert app.scene.shown == ("data", "parameters")
    app.lesson.go_to_index(0)
    app.settle()
    dragged = app.drag_a_point()
    app.lesson.go_to_index(3)
    assert app.scene.data == dragged


def test_a_table_opened_on_a_title_slide_waits_for_the_live_step(app):
    app.run("step.add-title")
    app.controller.data.choose(data := from_points([1, 2, 3], [5, 4, 9]))
    assert app.scene.shown == ("text",) and "Add a live step" in app.messages["status"][-1]
    app.run("step.add-text", "step.add-live")
    assert (app.scene.shown, app.scene.data) == (opening_scene().shown, data)


def test_a_lesson_of_words_saves_no_points(app, tmp_path):
    app.controller.data.choose(from_points([1, 2, 3], [5, 4, 987654]))
    app.run("step.add-text")
    write(app, "- a")
    save_lesson(trimmed(app.lesson.to_save, app.lesson.extras), path := tmp_path / "a.hatspace")
    assert "987654" not in path.read_text()
    app.open_lesson(open_lesson(path))
    assert shown(app) == "a."
    app.run("step.add-live")
    assert len(app.rows) == 7


def test_all_items_show_while_writing_which_is_one_undo_step(app):
    app.run("step.add-text")
    assert write(app, "- a", "- a\n- b", "- a\n- b\n- c") == "a. b. c."
    assert shown(app) == "a."
    app.run("edit.undo")
    assert (shown(app), len(app.lesson.state.steps)) == ("", 1)


@pytest.fixture
def revealed(app):
    """Two steps, with three of the first one's four items on show."""
    app.open_lesson(Lesson((Step(text_scene("- a\n- b\n- c\n- d")), Step(text_scene("z")))))
    app.run(NEXT, NEXT)
    return app


def test_words_that_are_edited_stay_revealed_but_the_step_still_opens_on_one_item(revealed):
    write(revealed, "- a\n- B\n- c\n- d")
    assert shown(revealed) == "a. B. c."
    revealed.run(BACK)
    assert shown(revealed) == "a. B."
    revealed.lesson.go_to_index(1)
    revealed.lesson.go_to_index(0)
    revealed.settle()
    assert shown(revealed) == "a." and "B" in MARKDOWN.get(revealed.scene)


def test_no_press_is_wasted_on_items_that_were_deleted(revealed):
    write(revealed, "- a\n- b")
    revealed.run(BACK)
    assert shown(revealed) == "a."
    revealed.run(NEXT, NEXT)
    assert shown(revealed) == "z."


def test_items_can_come_with_clicks_and_their_words_can_still_be_changed(app):
    app.open_lesson(Lesson((Step(text_scene("- a\n- b\n- c", "data")),)))
    app.set(app.setting("Items on show"), 2)
    app.set(app.setting("Fit"), False)
    app.run("click.add", BACK)
    assert shown(app) == "a."
    write(app, "- A\n- B\n- C")
    app.run(NEXT)
    assert (shown(app), app.scene.model.fit_shown) == ("A. B.", 0)
    app.run(NEXT)
    assert shown(app) == "A. B. C."


def test_the_next_steps_items_do_not_flash_by(app):
    app.open_lesson(Lesson((Step(BY_ITEM.set(text_scene("a"), False)), Step(text_scene("- b\n- c")))))
    app.controller.run(NEXT)
    app.tick()
    assert app.editor.gliding and shown(app) == "b."


def test_writing_in_class_shows_no_item_that_is_still_to_come(app):
    app.open_lesson(Lesson((Step(text_scene("- Question\n- Answer")),)))
    app.run("present.start")
    app.editor.set_writing(MARKDOWN)
    app.settle()
    assert "Answer" not in shown(app) and "Answer" not in write(app, "- Question?\n- Answer")
    app.run(NEXT)
    assert "More" in write(app, "- Question?\n- Answer\n- More")


def test_a_new_text_step_has_no_callout_of_the_one_before(app):
    app.open_lesson(Lesson((Step(replace(text_scene("One"), callouts=(Callout("Look", "text"),))),)))
    app.run("step.add-text")
    assert not app.scene.callouts
