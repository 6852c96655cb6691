"""The menus that choose a notation: one for the lesson, and one for the lecturer's preference."""

from functools import partial

from hatspace.controller.commands.table import Command
from hatspace.controller.display.display import Display
from hatspace.controller.lesson.editing import choose_notation
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.messages import Messages
from hatspace.drawing.notation import NOTATIONS, Notation

_OVERRULED = "This lesson has a notation of its own. Lesson ▸ Notation of this lesson changes it."


def commands(lesson: OpenLesson, display: Display, messages: Messages) -> list[Command]:
    def prefer(notation: Notation) -> None:
        display.prefer_notation(notation)
        if display.notation != notation:
            messages.explain(_OVERRULED)

    def as_preference(notation: Notation) -> Command:
        return Command(
            f"view.notation.{notation.name}",
            "View/Preferred notation",
            _title(notation),
            partial(prefer, notation),
            "For every lesson that has no notation of its own; kept for the next start",
            checked=lambda: display.preferred_notation == notation,
            order=20,
        )

    def for_lesson(name: str, title: str, tip: str) -> Command:
        return Command(
            f"lesson.notation.{name or 'preferred'}",
            "Lesson/Notation of this lesson",
            title,
            partial(choose_notation, lesson, name),
            tip,
            checked=lambda: lesson.notation == name,
            enabled=lambda: bool(lesson.state.steps),
            order=1,
        )

    saved = "Saved in the lesson, so that it is the same wherever it is opened"
    return [
        *map(as_preference, NOTATIONS.values()),
        for_lesson(
            "", "The preferred one", "Follow View ▸ Preferred notation, wherever the lesson is opened"
        ),
        *(for_lesson(name, _title(notation), saved) for name, notation in NOTATIONS.items()),
    ]


def _title(notation: Notation) -> str:
    return notation.plain(f"{notation.name.capitalize()}:  [[line]],  [[cost]],  [[mean_x]],  [[count]]")
