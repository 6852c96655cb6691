"""The Present menu: the clicker's keys, and the rest of what is pressed in front of a class."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.lesson import clicker, editing
from hatspace.controller.lesson.captions import Captions
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.presentation import Presentation
from hatspace.controller.messages import Messages


def commands(
    lesson: OpenLesson, presentation: Presentation, captions: Captions, messages: Messages
) -> list[Command]:
    def forward() -> None:
        if not presentation.unblank() and not clicker.forward(lesson):
            messages.tell("That was the last step.")

    def back() -> None:
        if not presentation.unblank():
            clicker.back(lesson)

    def take_snapshot() -> None:
        lesson.set_snapshots([*lesson.snapshots, captions.slide()])
        messages.announce(f"Snapshot {len(lesson.snapshots)}")

    presenting = partial(Command, enabled=lambda: presentation.active, order=1)
    with_steps = partial(Command, enabled=lambda: bool(lesson.state.steps), order=10)
    with_snapshots = partial(Command, enabled=lambda: bool(lesson.snapshots), order=40)
    return [
        Command(
            "present.start",
            "Present",
            "Present",
            presentation.start,
            "Show the class only the pictures",
            keys=("F5", "Shift+F5"),
            order=1,
        ),
        presenting(
            "present.stop",
            "Present",
            "Stop presenting",
            presentation.stop,
            "Back to the whole window",
            keys=("Esc",),
        ),
        presenting(
            "present.blank",
            "Present",
            "Blank the projector",
            presentation.toggle_blank,
            "Black, until this key or the clicker is pressed",
            keys=("B", "."),
            checked=lambda: presentation.blanked,
            order=1.5,
        ),
        Command(
            "present.pointer",
            "Present",
            "Pointer or spotlight",
            presentation.cycle_pointer,
            "A large pointer, a spotlight, then neither",
            keys=("Z",),
            order=1.5,
        ),
        Command(
            "clicker.next",
            "Present",
            "Next",
            forward,
            "Make the step's next click, or go on to the next step",
            keys=("PgDown",),
            order=10,
        ),
        Command("clicker.back", "Present", "Back", back, "Take back the last Next", keys=("PgUp",), order=10),
        presenting(
            "present.next", "", "Next, while presenting", forward, "As PgDown", keys=("Right", "Down")
        ),
        presenting("present.back", "", "Back, while presenting", back, "As PgUp", keys=("Left", "Up")),
        with_steps(
            "step.first",
            "Present",
            "First step",
            lambda: lesson.go(lesson.state.ids[0]),
            "Go to the start of the lesson",
            keys=("Ctrl+Home",),
        ),
        with_steps(
            "step.last",
            "Present",
            "Last step",
            lambda: lesson.go(lesson.state.ids[-1]),
            "Go to the end of the lesson",
            keys=("Ctrl+End",),
        ),
        Command(
            "snapshots.take",
            "Present",
            "Take a snapshot",
            take_snapshot,
            "Keep this moment, to export after class",
            keys=("K",),
            order=40,
        ),
        with_snapshots(
            "snapshots.add",
            "Present",
            "Add the snapshots as steps",
            partial(editing.add_snapshots, lesson),
            "After the current step",
        ),
        with_snapshots(
            "snapshots.clear",
            "Present",
            "Clear the snapshots",
            partial(editing.clear_snapshots, lesson),
            "Undo brings them back",
        ),
    ]
