"""The window's menus, controls and exports follow the notation."""

from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QWidget

from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import showing
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.storage.lesson_files import open_lesson, read_lesson_file, save_lesson
from hatspace.ui.export.dialog import ExportDialog
from support.window import LEFT, modal, wait_until


def written_in(window):
    texts = [text for each in window.findChildren(QAction) for text in (each.text(), each.toolTip())]
    for each in window.findChildren(QWidget):
        texts += each.toolTip(), each.accessibleName(), each.accessibleDescription()
        if isinstance(each, QAbstractButton | QLabel):
            texts.append(each.text())
        elif isinstance(each, QComboBox):
            texts += map(each.itemText, range(each.count()))
    return texts


def test_the_preference_is_kept_and_names_the_menus_and_controls(open_window):
    scene = showing(opening_scene(), ("parameters", "hat-matrix", "algebra"))
    first = open_window(scene)
    assert "Parameters (m, C)" in written_in(first.window)
    first.window.menu_actions["view.notation.statistics"].trigger()
    first.settle()
    for app in (first, open_window(scene)):
        texts = written_in(app.window)
        assert {"Parameters (b₀, b₁)", "Method II: n points", "Build ŷ = Hy, then apply H again"} <= set(
            texts
        )
    assert not [text for text in texts if "(m, C)" in text]


def test_no_control_shows_a_placeholder(app):
    names = list(FIGURES)
    for start in range(0, len(names), 4):
        scene = showing(opening_scene().with_experiment(trials=20), names[start : start + 4])
        app.open_lesson(Lesson((Step(scene),)))
        assert not [text for text in written_in(app.window) if "[[" in text]


def test_copies_and_exports_are_in_the_notation_on_show(app):
    app.open_lesson(Lesson((Step(showing(opening_scene(), ("algebra",))),), notation="learning"))
    app.command("Copy as LaTeX")
    assert r"\text{RSS}(w_0, w_1)" in QGuiApplication.clipboard().text()
    app.command("Export…")
    dialog = modal(ExportDialog)
    assert dialog.form.options().notation == "learning"
    assert not [text for text in written_in(dialog) if "[[" in text]
    dialog.reject()


def test_a_field_shows_its_placeholders_only_while_it_is_typed_in(app):
    app.open_lesson(Lesson((Step(opening_scene(), "Least [[cost]]", notes="Say [[slope]]."),)))
    editor = app.window.lesson_panel.editor
    QTest.mouseClick(editor.show_notes, LEFT)
    assert (editor.title.text(), editor.notes.toPlainText()) == ("Least E", "Say m.")
    app.key("F2")
    assert editor.title.selectedText() == "Least [[cost]]" and not app.lesson.unsaved
    app.key("End", "?", "Esc")
    assert (editor.title.text(), app.step_titles) == ("Least E?", ["Least [[cost]]?"])


def test_save_keeps_the_lessons_notation(app, tmp_path):
    path = tmp_path / "week.hatspace"
    save_lesson(Lesson((Step(opening_scene(), "One"),)), path)
    app.window.open_lesson(*read_lesson_file(path))
    app.settle()
    app.window.menu_actions["lesson.notation.learning"].trigger()
    assert app.window.isWindowModified()
    app.key("Ctrl+S")
    wait_until(lambda: not app.lesson.unsaved)
    assert open_lesson(path).notation == "learning"
