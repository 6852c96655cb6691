"""What the commands of the Data menu do. Dialogs and the reader are imported on first use."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from hatspace.controller.data import edits as scenes
from hatspace.lesson.derivation import LOG
from hatspace.lesson.edits import remove_all_points, toggle_excluded
from hatspace.lesson.generator import GeneratorSettings, generate
from hatspace.lesson.scene import Line, Scene
from hatspace.tables.choose import describe_choice
from hatspace.ui.data.comparison import PassingCaption, compared
from hatspace.ui.stage import GLIDE

if TYPE_CHECKING:
    from hatspace.ui.data.table_dock import TableDock
    from hatspace.ui.window import Window


class Actions:
    def __init__(self, window: "Window") -> None:
        self._window, self._stage = window, window.stage
        self._caption = PassingCaption(window)
        self._recipe: GeneratorSettings | None = None
        self._dock: TableDock | None = None

    def columns(self, axis: str) -> tuple[int, ...]:
        data = self._stage.scene.data
        return data.x_columns if axis == "x" else (data.y_column,)

    def choose_columns(self) -> None:
        from hatspace.ui.data.choosing import change_columns

        change_columns(self._window)

    def swap(self) -> None:
        self._change_units("Swap x and y", scenes.swapped)

    def ask_shift(self, axis: str) -> None:
        from hatspace.ui.data.shift_dialog import ShiftDialog

        if self._window.may_ask():
            dialog = ShiftDialog(self._window, self._stage.scene.data, self.columns(axis)[0])
            dialog.chosen.connect(self._shift)
            self._window.open_dialog(dialog)

    def is_rescaled(self, axis: str, kind: str) -> bool:
        return scenes.is_rescaled(self._stage.scene.data, self.columns(axis), kind)

    def rescale(self, axis: str, kind: str) -> None:
        title = f"Log of {axis}" if kind == LOG else f"Standardise {axis}"
        self._change_units(title, lambda scene: scenes.rescaled(scene, self.columns(axis), kind))

    def selection_is_excluded(self) -> bool:
        scene = self._stage.scene
        return bool(scene.selection) and scene.data.excluded.issuperset(scene.selection)

    def exclude(self) -> None:
        title = "Include points" if self.selection_is_excluded() else "Exclude points"
        self._stage.edit(title, lambda scene: toggle_excluded(scene, scene.selection), glide=0)

    def include_all(self) -> None:
        self._stage.edit("Include points", lambda scene: scene.with_data(excluded=frozenset()), glide=0)

    def remove_all(self) -> None:
        self._stage.edit("Remove all points", remove_all_points, glide=0)
        self._window.tell("Double-click to add a point. Undo brings the old ones back.")

    def ask_recipe(self) -> None:
        from hatspace.ui.data.generator_dialog import GeneratorDialog

        if not self._window.may_ask():
            self.generate_again()
            return
        dialog = GeneratorDialog(self._window, self._recipe or GeneratorSettings(), self._stage.theme.name)
        dialog.chosen.connect(self._generate)
        self._window.open_dialog(dialog)

    def generate_again(self) -> None:
        self._generate(
            replace(self._recipe, seed=self._recipe.seed + 1) if self._recipe else GeneratorSettings()
        )

    def table_is_shown(self) -> bool:
        return self._dock is not None and not self._dock.isHidden()

    def toggle_table(self) -> None:
        from hatspace.ui.data.table_dock import TableDock

        shown = self.table_is_shown()
        self._dock = self._dock or TableDock(self._window)
        (self._dock.close if shown else self._dock.reveal)()

    def save_table(self) -> None:
        from hatspace.ui.data.table_dock import ask_where_to_save

        ask_where_to_save(self._window)

    def _shift(self, column: int, scale: float, shift: float) -> None:
        self._change_units("Shift or scale", lambda scene: scenes.shifted(scene, column, scale, shift))

    def _change_units(self, title: str, change: Callable[[Scene], Scene]) -> None:
        before = self._stage.scene
        self._stage.edit(title, change, 2 * GLIDE)
        if self._stage.scene.data != before.data:
            self._caption.say(compared(before, self._stage.scene))
            self._window.tell(describe_choice(self._stage.scene.data) + ".")

    def _generate(self, recipe: GeneratorSettings) -> None:
        from hatspace.ui.data.reading import put_on_show

        self._recipe = recipe
        truth = Line(recipe.slope, recipe.intercept) if recipe.correlation is None else None
        put_on_show(self._window, "Generate points", generate(recipe), truth=truth, truth_noise=recipe.noise)
