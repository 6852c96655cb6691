"""The part of the Lesson menu that adds, moves and removes clicks."""

from functools import partial

from hatspace.controller.click_editor import ClickEditor
from hatspace.controller.commands.table import Command
from hatspace.controller.lesson.open_lesson import OpenLesson


def commands(lesson: OpenLesson, clicks: ClickEditor) -> list[Command]:
    editor = lesson.editor

    def has_step() -> bool:
        return lesson.state.step is not None and not editor.presenting

    def has_click(by: int = 0) -> bool:
        step, made = lesson.state.step, editor.clicks_made
        return step is not None and has_step() and made > 0 and 1 <= made + by <= len(step.clicks)

    def move(by: int) -> None:
        clicks.move(editor.clicks_made + by)

    return [
        Command(
            "click.add",
            "Lesson",
            "Add click",
            clicks.add,
            "Let the clicker make the changes that you have just made",
            keys=("Ctrl+Return", "Ctrl+Enter"),
            enabled=has_step,
            order=25,
        ),
        Command(
            "click.add-last",
            "Lesson",
            "Add click for the last change only",
            partial(clicks.add, last_only=True),
            "The changes before it stay where they are",
            keys=("Ctrl+Shift+Return",),
            enabled=has_step,
            order=25,
        ),
        *(
            Command(
                f"click.move-{word}",
                "Lesson/This click",
                f"Move click {word}",
                partial(move, by),
                "Dragging it under the strip does the same",
                enabled=partial(has_click, by),
                order=25,
            )
            for word, by in (("earlier", -1), ("later", 1))
        ),
        Command(
            "click.merge",
            "Lesson/This click",
            "Merge click with what comes before",
            clicks.merge,
            "Its changes then need no press of their own",
            enabled=has_click,
            order=25,
        ),
        Command(
            "click.remove",
            "Lesson/This click",
            "Remove click",
            clicks.remove,
            "Remove the click on show, and its changes",
            enabled=has_click,
            order=25,
        ),
    ]
