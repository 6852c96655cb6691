"""Predictors, logs, groups and weights, chosen with the mouse and the keys."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox, QComboBox, QToolButton

from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_text
from hatspace.ui.data.table_model import TableModel
from support.widgets import click, confirm, dialog, paste

TABLE = "kind,x,y,z\nlow,1,2,5\nlow,2,1,0\nlow,3,4,2\nhigh,5,14,7\nhigh,6,17,1\nhigh,8,16,3\n"


def control(app, kind, name):
    return next(
        each for each in app.window.findChildren(kind) if each.accessibleName() == name and each.isVisible()
    )


def tick(app, name):
    click(control(app, QCheckBox, name), QPoint(8, 8))
    app.settle()


def test_the_side_panel_ticks_predictors_and_takes_back_what_is_refused(app):
    app.controller.data.choose(choose_columns(read_text(TABLE)))
    click(control(app, QToolButton, "Predictors and groups"))
    app.settle()
    tick(app, "x")
    assert "needs a predictor" in app.window.banner.text() and control(app, QCheckBox, "x").isChecked()
    tick(app, "z")
    tick(app, "Log of z")
    assert (
        "has 0 in row 3" in app.window.banner.text() and not control(app, QCheckBox, "Log of z").isChecked()
    )
    tick(app, "Log of x")
    control(app, QComboBox, "Group by").setFocus()
    app.key("Down")
    assert app.fit.terms == ("intercept", "ln(x)", "z", "kind[low]")
    assert control(app, QComboBox, "Group by").hasFocus()
    app.key("Escape", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.fit.terms == ("intercept", "x") and not control(app, QCheckBox, "z").isChecked()


def test_the_dialog_chooses_a_group_its_lines_weights_and_a_log(app):
    paste(app, TABLE)
    form = dialog(app).columns
    for box in (form.group_choice, form.lines_choice, form.weight_choice):
        box.setFocus()
        app.key("Down")
    click(form.log_y, QPoint(8, 8))
    confirm(app)
    assert app.fit.terms == ("intercept", "x", "kind[low]", "x:kind[low]")
    assert (app.scene.data.y_name, app.rows.weights.tolist()) == ("ln(y)", [1, 2, 3, 5, 6, 8])


def test_one_column_of_numbers_opens_by_level_and_its_levels_can_be_typed(app):
    paste(app, "kind,y\nlow,2\nlow,1\nlow,4\nhigh,14\nhigh,17\n")
    dialog(app)
    confirm(app)
    assert app.fit.terms == ("intercept", "kind[low]")
    cells = TableModel(app.controller, app.window)
    assert cells.data(cells.index(0, 0)) == "low"
    assert not cells.setData(cells.index(0, 0), "middle") and cells.setData(cells.index(0, 0), "High")
    assert (
        "".join(cells.table_rows.text(app.rows.ids, ",", lambda _: None))
        .splitlines()[1]
        .startswith("high,2,11")
    )
