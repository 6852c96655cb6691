from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hatspace.figures.text.figure import MARKDOWN, MOST_LETTERS
from hatspace.ui.controls.text_box import TextBox


def type_in(app, text):
    for letter in text:
        key = Qt.Key.Key_Return if letter == "\n" else letter
        QTest.keyClick(app.window.windowHandle(), key)
    app.settle()


def test_a_text_step_is_written_at_once_and_no_letter_runs_a_command(app, clock):
    app.command("Add a text step")
    type_in(app, "- be sure ?\n")
    clock.seconds += 60
    type_in(app, "- z")
    assert app.picture("text").description == "be sure ? z."
    assert app.window.side_panel.width() == app.window.width() // 4
    app.key("Esc")
    assert app.slide.hasFocus() and app.picture("text").description == "be sure ?"
    app.double_click(app.rect("text").center())
    type_in(app, "!")
    assert app.picture("text").description == "be sure ? z!"
    app.key("Ctrl+Z")
    assert QApplication.focusWidget().toPlainText() == MARKDOWN.get(app.scene) == ""


def test_a_paste_that_is_too_long_is_refused_and_the_words_stay(app):
    app.window.side_panel.hide()
    app.command("Add a title slide")
    type_in(app, "Mine")
    QApplication.clipboard().setText("x" * MOST_LETTERS)
    app.key("Ctrl+V")
    assert app.window.findChild(TextBox).toPlainText() == MARKDOWN.get(app.scene) == "Mine"


def test_presenting_ends_the_writing_and_a_double_click_gives_nothing_away(app, awake):
    app.command("Add a text step")
    type_in(app, "- a\n- b")
    app.key("F5")
    app.wait_for_full_screen()
    app.double_click(app.rect("text").center())
    assert app.picture("text").description == "a."
    app.key("PgDown")
    assert app.picture("text").description == "a. b."
