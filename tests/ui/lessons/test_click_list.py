"""The list of clicks, with the real mouse and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hatspace.lesson.lesson import Lesson, Step
from support.window import wait_until

LEFT = Qt.MouseButton.LeftButton


def rows(clicks):
    return [clicks.item(row).text() for row in range(clicks.count())]


def middle(clicks, row):
    return clicks.visualItemRect(clicks.item(row)).center()


def test_clicks_are_added_visited_reordered_and_removed(app):
    app.key("Ctrl+M")
    panel = app.window.lesson_panel.clicks
    clicks, viewport = panel.list, panel.list.viewport()
    for layer in ("squares", "leverage"):
        app.controller.run(f"layers.data.{layer}")
        app.settle()
        assert panel.add.text().startswith("Add click: ")
        QTest.mouseClick(panel.add, LEFT)
    start, squares, leverage = rows(clicks)
    assert (start, squares[:3], leverage[:3], clicks.currentRow()) == ("Start", "1  ", "2  ", 2)

    QTest.mouseClick(viewport, LEFT, pos=middle(clicks, 0))
    assert app.editor.clicks_made == 0 and not app.scene.panel("data").options.get("squares")
    above = clicks.visualItemRect(clicks.item(1)).topLeft()
    QTest.mousePress(viewport, LEFT, pos=middle(clicks, 2))
    QTest.mouseMove(viewport, above)
    QTest.mouseRelease(viewport, LEFT, pos=above)
    assert [row[3:] for row in rows(clicks)[1:]] == [leverage[3:], squares[3:]]

    QTest.keyClick(clicks, Qt.Key.Key_Delete)
    assert rows(clicks) == ["Start", squares] and len(app.lesson.state.steps) == 1


def test_the_step_on_show_stays_in_sight_beside_the_clicks(app):
    app.open_lesson(Lesson((Step(app.scene),) * 16))
    app.controller.run("step.last")
    app.window.resize(900, 700)
    strip = app.window.lesson_panel.strip
    wait_until(lambda: app.window.width() == 900 and strip.width() < 600)
    assert strip.viewport().rect().contains(strip.visualItemRect(strip.currentItem()).center())
