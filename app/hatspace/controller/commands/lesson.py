"""The Lesson menu: adding, moving and deleting steps, and keeping what was improvised."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.lesson import editing, text_steps
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.figures.attached import shows_only_a_page


def commands(lesson: OpenLesson) -> list[Command]:
    def has_step(by: int = 0) -> bool:
        return lesson.state.neighbour(by) is not None

    def move(by: int) -> None:
        editing.move_step(lesson, lesson.state.index + by)

    def add() -> None:
        # A second copy of a page is seldom wanted, and Duplicate makes one.
        is_page = has_step() and shows_only_a_page(lesson.editor.scene) and not lesson.improvising
        (text_steps.add_live_step if is_page else editing.add_step)(lesson)

    return [
        Command(
            "step.add",
            "Lesson",
            "Add step",
            add,
            "Add a step after the current one, starting from this picture or, after a page, from the figures",
            keys=("Ctrl+M",),
            order=20,
        ),
        Command(
            "step.add-text",
            "Lesson",
            "Add a text step",
            partial(text_steps.add_text_step, lesson, is_title=False),
            "Add a step for your own bullets and formulas",
            keys=("Ctrl+Shift+T",),
            order=20,
        ),
        Command(
            "step.add-title",
            "Lesson",
            "Add a title slide",
            partial(text_steps.add_text_step, lesson, is_title=True),
            "Add a step with a title, a subtitle and your name",
            order=20,
        ),
        Command(
            "step.add-live",
            "Lesson",
            "Add a live step",
            partial(text_steps.add_live_step, lesson),
            "After words or pages, go back to the figures and their points",
            keys=("Ctrl+Shift+F",),
            order=20,
        ),
        Command(
            "step.duplicate",
            "Lesson",
            "Duplicate step",
            partial(editing.duplicate_step, lesson),
            "Copy the step",
            keys=("Ctrl+Shift+M",),
            enabled=has_step,
            order=20,
        ),
        Command(
            "step.delete",
            "Lesson",
            "Delete step",
            partial(editing.delete_step, lesson),
            "Remove the step",
            keys=("Ctrl+Del",),
            enabled=has_step,
            order=20,
        ),
        *(
            Command(
                f"step.move-{word}",
                "Lesson",
                f"Move step {word}",
                partial(move, by),
                "Dragging its thumbnail does the same",
                keys=(f"Ctrl+Shift+{key}",),
                enabled=partial(has_step, by),
                order=20,
            )
            for word, by, key in (("earlier", -1, "PgUp"), ("later", 1, "PgDown"))
        ),
        Command(
            "lesson.step-numbers",
            "Lesson",
            "Step numbers",
            partial(editing.switch_step_numbers, lesson),
            "Show each step's number in the corner of its slide, and in exports",
            checked=lambda: lesson.step_numbers,
            enabled=has_step,
            order=1,
        ),
        Command(
            "step.keep-changes",
            "Lesson",
            "Keep the changes",
            partial(editing.keep_changes, lesson),
            "Make what was changed while presenting, or a maximised figure, part of this step",
            keys=("Ctrl+U",),
            enabled=lambda: has_step() and (lesson.improvising or bool(lesson.editor.maximised)),
            order=30,
        ),
        Command(
            "lesson.keep-changes",
            "Lesson",
            "Keep all the changes",
            partial(editing.keep_all_changes, lesson),
            "Make all that was changed while presenting part of the lesson",
            enabled=lambda: has_step() and bool(lesson.now().improvised),
            order=30,
        ),
        Command(
            "step.revert",
            "Lesson",
            "Return to the saved step",
            partial(editing.return_to_saved, lesson),
            "Put away what was changed on this step while presenting, or else since the last Save",
            keys=("F4", "Ctrl+R"),
            enabled=has_step,
            order=30,
        ),
        Command(
            "lesson.restart",
            "Lesson",
            "Start afresh",
            partial(editing.start_afresh, lesson),
            "Put away all that was changed while presenting, and go to the first step",
            enabled=has_step,
            order=30,
        ),
    ]
