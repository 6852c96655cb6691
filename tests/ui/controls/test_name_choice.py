"""A list of names from the scene follows the scene, and shows a user's text as it is."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hatspace.figures.added_variable.figure import NAME, PREDICTOR
from hatspace.figures.scenes import showing
from support.designs import random_model
from support.window import WindowDriver


def test_the_list_of_predictors_follows_the_model():
    scene = random_model("plain", 0)
    first, *rest = scene.data.table.columns
    table = replace(scene.data.table, columns=(replace(first, name="[[cost]]"), *rest))
    app = WindowDriver(showing(scene.with_data(table=table), [NAME]), "")
    try:
        (box,) = (each for each in app.window.findChildren(QComboBox) if each.accessibleName() == "Predictor")

        def listed():
            app.settle()
            return [box.itemText(index) for index in range(box.count())], box.currentText()

        assert listed() == (["[[cost]]", "b", "c"], "[[cost]]")
        QTest.keyClick(box, Qt.Key.Key_Down)
        assert PREDICTOR.get(app.scene) == "b"
        app.editor.edit("Predictors", lambda scene: scene.with_data(x_columns=(2, 1)))
        assert listed() == (["c", "b"], "b")
        QTest.keyClick(box, Qt.Key.Key_Up)
        assert PREDICTOR.get(app.scene) == "c"
    finally:
        app.close()
