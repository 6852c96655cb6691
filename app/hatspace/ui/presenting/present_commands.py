"""The clicker's keys, and the rest of what is pressed in front of a class."""

from functools import partial
from typing import TYPE_CHECKING

from hatspace.ui.commands import Command
from hatspace.ui.lessons import clicker
from hatspace.ui.presenting import screens

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def install(window: "Window") -> list[Command]:
    presenter, lessons = window.presenter, window.lessons

    def forward() -> None:
        if not presenter.unblank() and not clicker.forward(lessons):
            window.tell("That was the last step.")

    def back() -> None:
        if not presenter.unblank():
            clicker.back(lessons)

    always = partial(Command, "Present", group=1)
    presenting = partial(Command, enabled=lambda: presenter.active, group=1)
    return [
        always(
            "Present",
            presenter.start,
            "Show the class only the pictures",
            keys=("F5", "Shift+F5"),
            icon="present",
        ),
        presenting("Present", "Stop presenting", presenter.stop, "Back to the whole window", keys=("Esc",)),
        presenting(
            "Present",
            "Swap screens",
            presenter.swap,
            "Exchange what the laptop and the projector show",
            keys=("F7",),
            enabled=lambda: presenter.active and bool(screens.pairs()),
        ),
        presenting(
            "Present",
            "Blank the projector",
            presenter.toggle_blank,
            "Black, until this key or the clicker is pressed",
            keys=("B", "."),
            checked=lambda: presenter.blanked,
        ),
        always(
            "Pointer or spotlight",
            window.pointing.cycle,
            "A large pointer, a spotlight, then neither",
            keys=("Z",),
        ),
        always(
            "Next", forward, "Play the step's animation or next line, then go on", keys=("PgDown",), group=10
        ),
        always("Back", back, "Take back the last Next", keys=("PgUp",), group=10),
        presenting("", "Next, while presenting", forward, "As PgDown", keys=("Right", "Down")),
        presenting("", "Back, while presenting", back, "As PgUp", keys=("Left", "Up")),
    ]
