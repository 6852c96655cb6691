"""The dialog that generates points."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QSpinBox,
    QWidget,
)

from hatspace.drawing.notation import Notation
from hatspace.errors import InputError
from hatspace.lesson.generator import GeneratorSettings, generate
from hatspace.lesson.table import MAX_ROWS
from hatspace.ui.parts.cells import NumberField, sentence
from hatspace.ui.parts.widgets import answer_buttons, plain_label, set_accessible_text, set_up_dialog
from hatspace.ui.previews import Scatter

_USUAL_CORRELATION = 0.9
_LARGEST_SEED = 2**31 - 1


def _whole(name: str, value: int, least: int, most: int, tip: str) -> QSpinBox:
    box = set_accessible_text(QSpinBox(minimum=least, maximum=most), name, tip)
    box.setValue(value)
    return box


class GeneratorDialog(QDialog):
    """Asks for the generator's settings, and shows the points that they give."""

    chosen = Signal(object)
    """With the GeneratorSettings."""

    def __init__(self, parent: QWidget, recipe: GeneratorSettings, theme: str, notation: Notation) -> None:
        super().__init__(parent)
        set_up_dialog(self, "Generate points")
        self.n = _whole("Points", recipe.n, 1, MAX_ROWS, "The number of points")
        self.slope = NumberField("True slope", recipe.slope, "Of the line that the points scatter about")
        self.intercept = NumberField("True intercept", recipe.intercept, "The line's height at x = 0")
        self.noise = NumberField("Noise σ", recipe.noise, "The standard deviation of the normal noise in y")
        self.outliers = _whole(
            "Outliers", recipe.outliers, 0, MAX_ROWS, "How many points are thrown far off the line"
        )
        self.seed = _whole("Seed", recipe.seed, 0, _LARGEST_SEED, "The same seed gives the same points")
        self.two = QCheckBox("&Two predictors")
        set_accessible_text(self.two, "Two predictors", "A plane over x₁ and x₂, to show collinearity")
        self.two.setChecked(recipe.correlation is not None)
        correlation = _USUAL_CORRELATION if recipe.correlation is None else recipe.correlation
        self.correlation = NumberField("Correlation", correlation, "Of x₁ and x₂ in the sample, from −1 to 1")
        self.second_slope = NumberField("Slope in x₂", recipe.second_slope, "The true coefficient of x₂")
        self.scatter, self.outcome = Scatter(theme, notation), plain_label()
        buttons, self.ok_button = answer_buttons(
            self, "Use these points", "In place of those on show", self._finish
        )
        self.scatter.setMinimumWidth(240)
        self._lay_out(buttons, notation)
        for box in (self.n, self.outliers, self.seed):
            box.valueChanged.connect(self._follow)
        for field in (self.slope, self.intercept, self.noise, self.correlation, self.second_slope):
            field.textChanged.connect(self._follow)
        self.two.toggled.connect(self._follow)
        self.n.setFocus()
        self.n.selectAll()
        self._follow()

    def done(self, result: int) -> None:
        self.scatter.stop()
        super().done(result)

    def _lay_out(self, buttons: QDialogButtonBox, notation: Notation) -> None:
        side = QWidget()
        side.setFixedWidth(250)
        form = QFormLayout(side)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(notation.plain("Points &[[count]]"), self.n)
        form.addRow("True &slope", self.slope)
        form.addRow("True &intercept", self.intercept)
        form.addRow("Nois&e σ", self.noise)
        form.addRow("&Outliers", self.outliers)
        form.addRow("See&d", self.seed)
        form.addRow(self.two)
        form.addRow("Co&rrelation", self.correlation)
        form.addRow("Slope in &x₂", self.second_slope)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(16)
        grid.addWidget(side, 0, 0)
        grid.addWidget(self.scatter, 0, 1)
        grid.addWidget(self.outcome, 1, 0, 1, 2)
        grid.addWidget(buttons, 2, 0, 1, 2)
        grid.setRowStretch(0, 1)
        self.resize(900, 520)

    def _recipe(self) -> GeneratorSettings:
        numbers = self.slope.number(), self.intercept.number(), self.noise.number()
        plane = (self.correlation.number(), self.second_slope.number()) if self.two.isChecked() else ()
        return GeneratorSettings(self.n.value(), *numbers, self.outliers.value(), self.seed.value(), *plane)

    def _follow(self) -> None:
        for field in (self.correlation, self.second_slope):
            field.setEnabled(self.two.isChecked())
        try:
            data = generate(self._recipe())
        except InputError as error:
            self.outcome.setText(sentence(str(error)))
            self.ok_button.setEnabled(False)
            return
        self.outcome.setText(data.table.notes[0])
        self.scatter.show_points(data)
        self.ok_button.setEnabled(True)

    def _finish(self) -> None:
        self.chosen.emit(self._recipe())
        self.accept()
