"""The title and the caption on show."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.state import StepId
from hatspace.figures.slide import Slide
from hatspace.lesson.table import Column, Table


class Captions:
    """The one owner of the words: those of the step, unless an example or a remark has set them aside."""

    def __init__(self, lesson: OpenLesson) -> None:
        self._lesson, self._editor = lesson, lesson.editor
        self._remark, self._remarked_on = "", lesson.editor.scene
        self._examples: WeakKeyDictionary[Column, StepId | None] = WeakKeyDictionary()
        """For the first column of each example's table, the step on which it was opened."""
        lesson.step_shown.connect(lambda: self.remark(""))

    @property
    def words(self) -> tuple[str, str]:
        """The title and the caption."""
        step = self._lesson.state.step
        if not step or self._shows_example():
            return "", self._remark
        return step.title, self._remark or step.captions[min(self._editor.clicks_made, len(step.clicks))]

    @property
    def other_captions(self) -> tuple[str, ...]:
        """Those of all the step's clicks."""
        step = self._lesson.state.step
        return step.captions if step and step.clicks and not self._shows_example() else ()

    def slide(self) -> Slide:
        """The slide on show with its title and caption, for a snapshot or an export."""
        title, caption = self.words
        return replace(
            self._editor.slide(), title=title, caption=caption, number=self._lesson.state.index + 1
        )

    @property
    def printed_number(self) -> int:
        """The step's number as the slide shows it; 0 for none."""
        return self._lesson.state.index + 1 if self._lesson.step_numbers else 0

    def remark(self, text: str) -> None:
        """Shows this in place of the caption, until the data, the model or the step change."""
        self._remark, self._remarked_on = text, self._editor.scene

    def drop_outdated_remark(self) -> None:
        """Called before each frame. It waits for the end of a drag, which must not move the panels."""
        scene, about = self._editor.scene, self._remarked_on
        if (
            self._remark
            and not self._editor.dragged
            and (scene.data, scene.model) != (about.data, about.model)
        ):
            self._remark = ""

    def note_example(self, table: Table) -> None:
        """Sets the current step's words aside whenever this table is on show there and is not its own."""
        self._examples[table.columns[0]] = self._lesson.state.current

    def _shows_example(self) -> bool:
        state, column = self._lesson.state, self._editor.scene.data.table.columns[0]
        opened_here = self._examples.get(column) is state.current
        return bool(opened_here and state.step and column is not state.step.scene.data.table.columns[0])
