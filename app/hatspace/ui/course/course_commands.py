"""Gives the application its icon, and the window its gallery of lessons and its examples."""

from functools import partial
from importlib import resources
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QIcon

from hatspace.ui.commands import Command
from hatspace.ui.course.examples import MADE_UP, PUBLISHED, Examples

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def _show_gallery(window: "Window") -> None:
    from hatspace.ui.course.gallery import Gallery

    window.ask(partial(Gallery, window))


def install(window: "Window") -> list[Command]:
    QGuiApplication.setWindowIcon(QIcon(str(resources.files("hatspace.resources") / "icon.svg")))
    gallery = Command(
        "Examples",
        "Built-in lessons…",
        partial(_show_gallery, window),
        "A course that is ready to teach, with speaker notes",
        keys=("Ctrl+G",),
        icon="lessons",
        group=0,
    )
    shown = Examples(window)
    examples = [
        Command(each.menu, each.title, partial(shown.show, each), each.tip, group=group)
        for group, kind in enumerate((PUBLISHED, MADE_UP), 1)
        for each in kind
    ]
    return [gallery, *examples]
