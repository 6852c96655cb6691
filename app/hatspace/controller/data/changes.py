"""Changes to the data on show, with what the lecturer and the class are told about each."""

from dataclasses import replace

from hatspace.controller.data import edits
from hatspace.controller.data.comparison import compared
from hatspace.controller.lesson.captions import Captions
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import GLIDE, SceneEdit, SceneEditor
from hatspace.figures.scenes import plots_data
from hatspace.lesson.data import Data
from hatspace.lesson.generator import GeneratorSettings, generate
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Line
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

    def choose(self, data: Data) -> bool:
        """Shows a choice of columns. False if only the labels changed, or if it could not be shown."""
        current = self._editor.scene.data
        if data.table is current.table and (data.x_columns, data.y_column) == (
            current.x_columns,
            current.y_column,
        ):
            label = data.label_column
            self._editor.edit("Label the points", lambda scene: scene.with_data(label_column=label), 0)
            return False
        same_table = data.table.columns[0] is current.table.columns[0]
        return self._show("Choose columns" if same_table else "Open a table", data)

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
