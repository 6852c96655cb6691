import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hatspace.lesson.edits import move_point
from support.pictures import pixels
from support.widgets import click, confirm, dialog, dialogs, drop, paste, type_text
from support.window import wait_until

WIDE = "town,<b>a</b>,b,c\nAyr,5,2,3\nBath,2,5,NA\nCork,4,4,4\nDerby,9,1,7\nEly,7,7,2\n"


def pick_x(found, row, box=False):
    names = found.columns.x_choices
    rect = names.visualItemRect(names.item(row))
    click(names.viewport(), QPoint(rect.left() + 10, rect.center().y()) if box else rect.center())


def test_y_several_x_and_a_label_are_chosen_with_a_live_picture(app):
    paste(app, WIDE)
    found = dialog(app)
    first = found.scatter.image.copy()
    assert (pixels(first)[..., :3] == (0x00, 0x72, 0xB2)).all(axis=-1).any()
    app.key("Down")
    assert "y: c; x: <b>a</b>; 4 points; 1 left out for a missing value (row 3)" in found.summary.text()
    assert found.summary.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;b&gt;" in found.columns.x_choices.item(0).toolTip()
    assert dialog(app).scatter.image != first
    pick_x(found, 1, box=True)
    found.columns.label_choice.setFocus()
    app.key("Down")
    confirm(app)
    design = np.array([[1, 5, 2], [1, 4, 4], [1, 9, 1], [1, 7, 7]])
    assert app.fit.coefficients == pytest.approx(np.linalg.lstsq(design, [3, 4, 7, 2])[0])
    assert app.scene.data.label(3) == "Derby"


def test_a_column_is_never_both_and_escape_changes_nothing(app):
    before = app.scene
    paste(app, WIDE)
    found = dialog(app)
    pick_x(found, 1)
    assert (found.data.x_names, found.data.y_name) == (("b",), "<b>a</b>")
    pick_x(found, 0, box=True)
    assert "both" in found.strip.message.text()
    app.key("Return")
    assert dialogs(app) == [found]
    app.key("Esc")
    assert (app.scene, dialogs(app)) == (before, [])


@pytest.mark.parametrize(
    ("text", "said", "button", "x"),
    [
        ("a\tb\n1,234\t5\n2,345\t6\n", "could be 1.234 or 1234.", "It is 1234 (decimal point)", [1234, 2345]),
        ("a\tb\n1,234\t5\n2,345\t6\n", 'Row 2, column "a"', "It is 1.234 (decimal comma)", [1.234, 2.345]),
        ("a,b\n3,5\n<1,6\n7,7\n9,1\n", '"<1" is not a number.', 'Leave out rows with "<1"', [3, 7, 9]),
        ("a,b\n3,5\n<1,6\n7,7\n9,1\n8,1\nlost,2\n", "Row 3", "Leave out all rows with text", [3, 7, 9, 8]),
        (
            "a,b\n01/02/2023,5\n01/03/2023,6\n",
            "two ways.",
            "Month, day, year",
            [2023 + 1 / 365, 2023 + 2 / 365],
        ),
    ],
)
def test_a_problem_is_settled_by_one_button(app, text, said, button, x):
    paste(app, text)
    found = dialog(app)
    assert said in found.strip.message.text()
    assert not found.ok_button.isEnabled()
    click({each.text(): each for each in found.strip.buttons}[button])
    assert not dialog(app).strip.isVisible()
    confirm(app)
    assert app.rows.x.tolist() == pytest.approx(x, rel=1e-12)


def test_a_sheet_and_a_code_for_no_value_can_be_chosen(app, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for name, rows in {"Spring": [[2, 3], [4, 1], [5, 5]], "Autumn": [[7, 1], [8, -999], [3, 2]]}.items():
        sheet = book.create_sheet(name)
        for row in (["hours", "score"], *rows):
            sheet.append(row)
    book.save(tmp_path / "marks.xlsx")
    drop(app, tmp_path / "marks.xlsx")
    options = dialog(app).options
    assert options.sheet.currentText() == "Spring"
    options.sheet.setFocus()
    app.key("Down")
    dialog(app).options.missing.setFocus()
    type_text("-999")
    app.key("Tab")
    confirm(app)
    assert app.rows.x.tolist() == [7, 3]


def test_columns_change_later_without_the_file_and_keep_the_edits(app, tmp_path):
    (tmp_path / "towns.csv").write_text(WIDE)
    drop(app, tmp_path / "towns.csv")
    confirm(app)
    (tmp_path / "towns.csv").unlink()
    app.editor.edit("Drag", lambda scene: move_point(scene, 0, 6, 2))
    app.key("Ctrl+K")
    dialog(app)
    app.key("Down")
    confirm(app)
    assert (app.rows.x.tolist(), app.rows.y.tolist()) == ([6, 4, 9, 7], [3, 4, 7, 2])


def test_a_column_that_is_settled_later_keeps_the_edits_too(app):
    paste(app, WIDE.replace("NA", "lost"))
    confirm(app)
    app.editor.edit("Drag", lambda scene: move_point(scene, 0, 6, 2))
    app.command("Log of x")
    app.key("Ctrl+K")
    dialog(app)
    app.key("Down")
    click(dialog(app).strip.buttons[0])
    confirm(app)
    assert app.rows.x == pytest.approx(np.log([6, 4, 9, 7]))


def test_a_column_made_from_numbers_that_are_now_read_otherwise_is_dropped(app):
    paste(app, "a,b\n3,5\n-1,6\n7,7\n9,1\n")
    app.editor.edit("Drag", lambda scene: move_point(scene, 0, 4, 5))
    app.command("Standardise x")
    app.key("Ctrl+K")
    dialog(app).options.missing.setFocus()
    type_text("-1")
    app.key("Tab")
    confirm(app)
    assert app.rows.x.tolist() == [4, 7, 9]


CODED = "a,b\n1,2\n2,-9999\n4,5\n5,7\n"
SUMMED = "n,a,b\nA,120,31\nB,250,47\nC,310,90\nWorld,680,168\n"
STACKED = "a,b\n1,2\n2,3\n4,5\n\nLater\na,b\n1,7\n3,9\n"
WRAPPED = "1 2 3\n4 5\n2 7 1\n9 3\n6 4 4\n8 8\n"


def answer(app, title):
    click({each.text(): each for each in dialog(app).strip.buttons}[title])
    return dialog(app)


@pytest.mark.parametrize(
    ("text", "button", "y"),
    [
        (CODED, "Leave out rows with -9999", [2, 5, 7]),
        (CODED, "Keep -9999 as data", [2, -9999, 5, 7]),
        (SUMMED, "Leave it out", [31, 47, 90]),
        (SUMMED, "Keep it as data", [31, 47, 90, 168]),
        (STACKED, "Read table 2", [7, 9]),
        (STACKED, "Read them as one", [2, 3, 5, 7, 9]),
        (WRAPPED, "Join every 2 lines", [2, 7, 4]),
    ],
)
def test_a_question_can_be_answered_each_way(app, text, button, y):
    paste(app, text)
    assert "--" not in dialog(app).strip.message.text()
    answer(app, button)
    confirm(app)
    assert app.rows.y.tolist() == y


def test_an_answer_can_be_taken_back(app, tmp_path):
    book = openpyxl.Workbook()
    for row in ["a", "b"], [1, 2], [2, 40], [4, 5], [5, 7]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "t.xlsx")
    drop(app, tmp_path / "t.xlsx")
    click(answer(app, "Keep hidden rows").options.forget)
    answer(app, "Leave out hidden rows")
    confirm(app)
    assert app.rows.y.tolist() == [2, 5, 7]


def test_the_preview_settles_a_wrong_encoding(app, tmp_path):
    (tmp_path / "t.csv").write_bytes("año,b\n1,2\n2,3\n4,5\n".encode("cp850"))
    drop(app, tmp_path / "t.csv")
    assert app.scene.data.x_names != ("año",)
    app.key("Ctrl+K")
    box = dialog(app).options.encoding
    click(box)
    view = box.view()
    index = view.model().index(box.findData("cp850"), 0)
    view.setCurrentIndex(index)
    QTest.keyClick(view, Qt.Key.Key_Return)
    confirm(app)
    assert app.scene.data.x_names == ("año",)


def test_the_preview_with_a_question_fits_a_small_screen(app):
    paste(app, STACKED)
    found = dialog(app)
    found.resize(640, 420)
    app.settle()
    assert found.width() <= 640 and found.height() <= 420
    for button in (*found.strip.buttons, found.ok_button):
        assert button.visibleRegion().boundingRect() == button.rect()


def test_the_picture_comes_once_a_problem_is_settled(app):
    paste(app, "a,b\n3,5\n<1,6\n7,7\n9,1\n")
    found = dialog(app)
    click(found.strip.buttons[0])
    assert dialog(app).data
    wait_until(lambda: not found.scatter.image.isNull())
    assert (pixels(found.scatter.image)[..., :3] == (0x00, 0x72, 0xB2)).all(axis=-1).any()
