"""The Examples menu."""

from functools import partial

from PySide6.QtWidgets import QDialog

from hatspace.controller.commands.table import Command
from hatspace.storage.examples import MADE_UP, PUBLISHED, Example, step_of
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.files import LessonFiles


def example_commands(host: Host, dialogs: Dialogs, files: LessonFiles) -> list[Command]:
    def gallery() -> QDialog:
        from hatspace.ui.lessons.gallery import Gallery

        return Gallery(dialogs.parent, host, files)

    def show(example: Example) -> None:
        host.controller.data.show_example(step_of(example))

    return [
        Command(
            "examples.lessons",
            "Examples",
            "Built-in lessons…",
            partial(dialogs.ask, gallery),
            "A course that is ready to teach, with speaker notes",
            keys=("Ctrl+G",),
            order=0,
        ),
        *(
            Command(
                f"examples.{each.file}.{each.step + 1}",
                each.menu,
                each.title,
                partial(show, each),
                each.tip,
                order=order,
            )
            for order, kind in enumerate((PUBLISHED, MADE_UP), 1)
            for each in kind
        ),
    ]
