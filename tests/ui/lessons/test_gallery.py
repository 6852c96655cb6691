import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hatspace.ui.lessons.gallery import Gallery
from support.pictures import near, pixels
from support.window import activate, wait_until


def open_gallery(app):
    app.key("Ctrl+G")
    gallery = app.window.findChild(Gallery)
    activate(gallery)
    return gallery


def test_a_lesson_opens_by_keys_alone(app):
    open_gallery(app)
    app.key("Right", "Return")
    assert app.lesson.edited.title == "All the pairs"
    assert app.window.files.path is None
    assert app.title == "Two points: which line?"


def test_a_double_click_opens_a_lesson(app):
    cards = open_gallery(app).list
    position = cards.visualItemRect(cards.item(7)).center()
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=position)
    QTest.mouseDClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=position)
    app.settle()
    assert app.lesson.edited.title == "Least squares in 50 minutes"


def test_every_lesson_is_in_sight_and_gets_a_picture_on_a_small_screen(open_window):
    app = open_window(size=(1024, 700))
    opening, gallery = app.scene, open_gallery(app)
    cards = [gallery.list.visualItemRect(gallery.list.item(row)) for row in range(8)]
    assert gallery.width() <= 1024
    assert all(gallery.list.viewport().rect().contains(card) for card in cards)

    def has_picture(card):
        image = gallery.list.viewport().grab(card.adjusted(14, 14, -14, -card.height() // 2)).toImage()
        return near(pixels(image), "#009E73", 90).any()

    for card in cards:
        wait_until(lambda card=card: has_picture(card))
    app.key("Esc")
    assert app.scene == opening
    assert not app.lesson.edited.steps


def test_a_built_in_lesson_can_be_given_with_a_clicker_alone(open_window):
    app = open_window(size=(1024, 768))
    open_gallery(app)
    app.key("End", "Return")
    app.activate()
    app.key("F5")
    lesson, titles, played = app.lesson, [], set()
    for _ in range(45):
        titles.append(app.title)
        played.add(app.editor.playback.name)
        app.key("PgDown")
    assert list(dict.fromkeys(titles)) == [step.title for step in lesson.edited.steps]
    assert played == {""} | {click.animation for step in lesson.edited.steps for click in step.clicks}
    assert not lesson.unsaved


def test_nothing_of_the_gallery_is_loaded_at_the_start():
    code = "import sys, hatspace.ui.window; sys.exit('hatspace.ui.lessons.gallery' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
