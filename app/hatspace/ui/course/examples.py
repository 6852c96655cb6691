"""The Examples menu. Each example is a step of a lesson file, which is read only when it is chosen."""

from dataclasses import replace
from importlib import resources
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from hatspace.lesson.lesson import Step
from hatspace.lesson.table import Column

if TYPE_CHECKING:
    from hatspace.ui.window import Window


class Example(NamedTuple):
    title: str
    tip: str
    file: str
    step: int = 0
    menu: str = "Examples"


_QUARTET = "a straight line", "a curve", "an outlier", "one point decides"

PUBLISHED = (
    *(
        Example(
            f"{step + 1}: {shape}",
            "Four sets with one fitted line",
            "anscombe",
            step,
            "Examples/Anscombe's quartet (1973)",
        )
        for step, shape in enumerate(_QUARTET)
    ),
    Example("Heights of parents and children (Galton, 1886)", "Regression towards the mean", "galton"),
    Example("Stopping distances (Ezekiel, 1930)", "A spread that grows with speed", "cars"),
    Example("Boiling points (Forbes, in Weisberg, 1980)", "R² near 1, and residuals with a story", "forbes"),
    Example("Cherry trees (Meyer, 1953)", "Two predictors and a fitted plane", "trees"),
)
MADE_UP = (
    Example("An outlier (made up)", "Least squares beside the Theil-Sen line", "made-up", 0),
    Example("A leverage point (made up)", "One far point that turns the line", "made-up", 1),
    Example("Curvature (made up)", "A high R², and a pattern in the residuals", "made-up", 2),
)


def step_of(example: Example) -> Step:
    from hatspace.storage.lesson_files import open_lesson

    file = resources.files("hatspace.resources") / "examples" / f"{example.file}.hatspace"
    return open_lesson(file).steps[example.step]


class Examples:
    """During a lesson, the step's title and caption stand aside while an example's table is on show."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self._opened: WeakKeyDictionary[Column, object] = WeakKeyDictionary()
        """For the first column of each example's table, the place in the lesson where it was opened."""
        self._aside = False
        window.stage.changed.connect(self._follow)

    def show(self, example: Example) -> None:
        stage, step = self._window.stage, step_of(example)
        stage.playback.stop()
        stage.maximised = ""
        self._opened[step.scene.data.table.columns[0]] = stage.place
        stage.edit("Open an example", lambda scene: replace(step.scene, experiment=scene.experiment))
        self._follow()
        self._window.tell(f"{step.scene.data.table.source}.  {step.notes}")

    def _follow(self) -> None:
        stage, step = self._window.stage, self._window.lessons.lecture.step
        if step is None or not (self._opened or self._aside):
            return
        column, words = stage.scene.data.table.columns[0], (step.title, step.caption)
        aside = self._opened.get(column) is stage.place and column is not step.scene.data.table.columns[0]
        if aside and any(words) and (stage.title, stage.caption) == words:
            stage.title = stage.caption = ""
            stage.refresh()
        elif self._aside and not aside:
            stage.title, stage.caption = words
            stage.refresh()
        self._aside = aside
