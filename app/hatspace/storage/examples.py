"""The examples that come with the program. Each is a step of a lesson file, read only when it is chosen."""

from importlib import resources
from typing import NamedTuple

from hatspace.lesson.lesson import Step


class Example(NamedTuple):
    """An entry of the menu, and the step that it opens."""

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
    Example("Simpson's paradox (made up)", "A slope that turns round once the groups count", "made-up", 3),
)


def step_of(example: Example) -> Step:
    from hatspace.storage.lesson_files import open_lesson

    file = resources.files("hatspace.resources") / "examples" / f"{example.file}.hatspace"
    return open_lesson(file).steps[example.step]
