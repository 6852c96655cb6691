"""Changes to the data on show, with what the lecturer and the class are told about each."""

from dataclasses import replace
from operator import attrgetter

from hatspace.controller.data import columns, edits
from hatspace.controller.data.comparison import compared
from hatspace.controller.lesson.captions import Captions
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import GLIDE, SceneEdit, SceneEditor
from hatspace.figures.scenes import plots_data
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.generator import GeneratorSettings, generate
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Line, Model
from hatspace.maths.terms import Lines
from hatspace.tables.choose import describe_choice


def describe_data(data: Data) -> str:
    """The columns in use, the rows left out, and the reader's notes."""
    return "  ".join([describe_choice(data) + ".", *data.table.notes])


class DataChanges:
    """Replaces the data or their units. Each change is one undo step."""

    def __init__(self, editor: SceneEditor, captions: Captions, messages: Messages) -> None:
        self.recipe: GeneratorSettings | None = None
        """What was last generated."""
        self._editor, self._captions, self._messages = editor, captions, messages

    def choose(self, data: Data, lines: Lines = Model.lines) -> bool:
        """Shows a choice of columns. False if only the labels changed, or if it could not be shown."""
        current = self._editor.scene.data
        label = data.label_column
        roles = attrgetter("table", "x_columns", "y_column", "group_column", "weight_column")
        same_lines = data.group_column is None or lines == self._editor.scene.model.lines
        if roles(data) == roles(current) and same_lines:
            self._editor.edit("Label the points", lambda scene: scene.with_data(label_column=label), 0)
            return False
        same_table = not set(data.table.columns).isdisjoint(current.table.columns)
        return self._show("Choose columns" if same_table else "Open a table", data, lines=lines)

    def set_predictor(self, column: int, used: bool) -> None:
        title = "Add a predictor" if used else "Take out a predictor"
        self._change_columns(title, lambda scene: columns.with_predictor(scene, column, used))

    def set_group(self, column: int | None) -> None:
        self._change_columns("Choose the group", lambda scene: columns.with_group(scene, column))

    def set_weights(self, column: int | None) -> None:
        self._change_columns("Choose the weights", lambda scene: columns.with_weights(scene, column))

    def set_log(self, column: int, taken: bool) -> None:
        """Takes the log of a chosen column or, of one that is a log, takes that back."""
        self.change_units(
            "Take a log" if taken else "Take back a log", lambda scene: edits.rescaled(scene, (column,), LOG)
        )

    def _change_columns(self, title: str, change: SceneEdit) -> None:
        before = self._editor.scene.data
        self._editor.edit(title, change)
        if (after := self._editor.scene.data) != before:
            notes = (note for note in after.table.notes if note not in before.table.notes)
            self._messages.tell("  ".join([describe_choice(after) + ".", *notes]))

    def generate(self, recipe: GeneratorSettings) -> None:
        self.recipe = recipe
        truth = Line(recipe.slope, recipe.intercept) if recipe.correlation is None else None
        self._show("Generate points", generate(recipe), truth=truth, truth_noise=recipe.noise)

    def generate_again(self) -> None:
        self.generate(replace(self.recipe, seed=self.recipe.seed + 1) if self.recipe else GeneratorSettings())

    def show_example(self, example: Step) -> None:
        editor, table = self._editor, example.scene.data.table
        editor.playback.stop()
        editor.maximise("")
        self._captions.note_example(table)
        editor.edit("Open an example", lambda scene: replace(example.scene, experiment=scene.experiment))
        self._messages.tell(f"{table.source}.  {example.notes}")

    def shift(self, column: int, scale: float, shift: float) -> None:
        self.change_units("Shift or scale", lambda scene: edits.shifted(scene, column, scale, shift))

    def change_units(self, title: str, change: SceneEdit) -> None:
        """Makes the edit, with a caption on what it did to the fit."""
        before = self._editor.scene
        self._editor.edit(title, change, 2 * GLIDE)
        after = self._editor.scene
        if after.data != before.data:
            self._captions.remark(compared(before, after))
            self._messages.tell(describe_choice(after.data) + ".")

    def type_value(self, row: int, column: int, value: float) -> None:
        self._editor.edit("Type a value", lambda scene: edits.with_cell(scene, row, column, value), GLIDE / 2)

    def _show(self, title: str, data: Data, **model: object) -> bool:
        self._editor.edit(title, lambda scene: edits.with_new_data(scene, data).with_model(**model))
        if self._editor.scene.data != data:
            return False
        self._editor.show_everything()
        self._messages.dismiss()
        unseen = "" if plots_data(self._editor.scene) else "  Lesson ▸ Add a live step shows them."
        self._messages.tell(describe_data(data) + unseen)
        return True
