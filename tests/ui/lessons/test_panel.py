from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hatspace.lesson.format.checks import MAX_LETTERS
from hatspace.ui.lessons.panel import LessonPanel
from support.lessons import AWKWARD
from support.pictures import pixels
from support.window import LEFT, wait_until


def panel_of(app):
    return app.window.findChild(LessonPanel)


def test_the_strip_is_hidden_until_there_is_a_step(app):
    assert not panel_of(app).isVisible()
    app.key("Ctrl+M")
    assert panel_of(app).isVisible()
    app.key("F8")
    assert not panel_of(app).isVisible()


def test_typing_shows_at_once_and_is_one_undo_step(app):
    lesson, editor = app.open_lesson(), panel_of(app).editor
    assert editor.title.text() == AWKWARD and not editor.notes.isVisible()
    app.key("F2", "K", "B", "Z", "PgDown")
    assert (app.title, lesson.snapshots, lesson.state.index) == ("kbz", [], 0)
    app.key("Ctrl+Z")
    assert app.title == editor.title.text() == AWKWARD
    editor.caption.setPlainText("x" * (MAX_LETTERS + 1))
    assert editor.caption.toPlainText() == app.caption == "Drag a point."
    app.key("Esc")
    assert app.slide.hasFocus()


def test_thumbnails_are_drawn_clicked_and_dragged(app):
    app.open_lesson()
    strip = panel_of(app).strip
    first, second, third = (strip.visualItemRect(strip.item(index)) for index in range(3))

    def has_the_fit():
        shot = pixels(strip.viewport().grab(second.adjusted(12, 12, -12, -30)).toImage()).astype(int)
        return (shot[..., 1] - shot[..., 0] > 40).sum() > 20

    wait_until(has_the_fit)
    QTest.mousePress(strip.viewport(), LEFT, pos=first.center())
    QTest.mouseMove(strip.viewport(), third.center() + QPoint(60, 0))
    QTest.mouseRelease(strip.viewport(), LEFT, pos=third.center() + QPoint(60, 0))
    assert app.step_titles == ["Two", "Three", AWKWARD, "Four"]
    QTest.mouseClick(strip.viewport(), LEFT, pos=first.center())
    assert app.title == "Two"
    app.key("Del")
    assert app.step_titles == ["Three", AWKWARD, "Four"]
