"""Copying and exporting. Both work in the background, on the scene as it was when they began."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QWidget

from hatspace.controller.commands.table import Command
from hatspace.controller.controller import Controller
from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import latex_writer
from hatspace.figures.slide import Slide
from hatspace.output.pages import checkpoint, page_of
from hatspace.output.request import VIDEOS, ExportOptions, ExportRequest, format_of
from hatspace.storage.drafts import clean_up
from hatspace.tasks.task import Task
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.parts.widgets import capitalised
from hatspace.ui.preferences import EXPORT_FOLDER, preferences
from hatspace.ui.tasks import TaskBars


def export_commands(
    host: Host, dialogs: Dialogs, tasks: TaskBars, files_read: Callable[[], tuple[Path, ...]]
) -> list[Command]:
    controller, editor, display = host.controller, host.controller.editor, host.controller.display
    # The last window may have been killed in an export. A network folder can be slow to answer.
    if folder := str(preferences().value(EXPORT_FOLDER, "")):
        Task(lambda _: clean_up(Path(folder)))

    def ask(subject: str = "") -> None:
        dialogs.ask(lambda: _dialog(controller, dialogs.parent, tasks, files_read(), subject))

    def copy_latex() -> None:
        if write := latex_writer(editor.scene):
            QGuiApplication.clipboard().setText(write(editor.scene, display.scheduler, display.notation))
            controller.messages.tell("Copied the algebra as LaTeX.")

    def copy_one(name: str) -> Command:
        return Command(
            f"copy.figure.{name}",
            "Edit/Copy one figure",
            f"Copy “{FIGURES[name].title}”",
            partial(_copy, controller, tasks, name),
            "Copy this figure alone, as a picture for half a slide",
            enabled=lambda: name in editor.scene.shown,
            vanishes=True,
            order=20,
        )

    return [
        Command(
            "file.export",
            "File",
            "Export…",
            ask,
            "Save pictures, a deck, a video or a web page",
            keys=("Ctrl+E",),
            order=60,
        ),
        Command(
            "snapshots.export",
            "File",
            "Export the snapshots…",
            partial(ask, "snapshots"),
            "Save the moments that you kept during the class, as a deck",
            enabled=lambda: bool(controller.lesson.snapshots),
            order=60,
        ),
        Command(
            "copy.latex",
            "Edit",
            "Copy as LaTeX",
            copy_latex,
            "The algebra on show, with its numbers",
            keys=("Ctrl+Shift+L",),
            enabled=lambda: latex_writer(editor.scene) is not None,
            order=20,
        ),
        Command(
            "copy.picture",
            "Edit",
            "Copy the picture",
            partial(_copy, controller, tasks),
            "Copy the figures as a picture of slide size",
            keys=("Ctrl+C",),
            order=20,
        ),
        *map(copy_one, FIGURES),
    ]


def _copy(controller: Controller, tasks: TaskBars, figure: str = "") -> None:
    slide, display = controller.captions.slide(), controller.display
    numbers = controller.lesson.step_numbers
    look = ExportOptions(theme=display.theme.name, notation=display.notation.name)
    options = replace(look, text_size=display.text_size, step_numbers=numbers)
    if figure:
        options = replace(look, figures=(figure,), half_slide=True, captions=False)

    def copied(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        controller.messages.tell(f"Copied a picture of {image.width()} × {image.height()} pixels.")

    tasks.start("Copying", lambda progress: page_of(slide, options, checkpoint(progress, 0)).image(), copied)


def _dialog(
    controller: Controller, parent: QWidget, tasks: TaskBars, sources: tuple[Path, ...], subject: str
) -> QDialog:
    from hatspace.ui.export.dialog import ExportDialog

    lesson, snapshots = controller.lesson.edited, list(controller.lesson.snapshots)
    subjects = {
        "moment": (controller.captions.slide(),),
        "lesson": slides_of(lesson),
        "clicks": slides_of(lesson, clicks=True),
        "snapshots": tuple(snapshots),
    }
    display = controller.display
    dialog = ExportDialog(
        parent, subjects, lesson.title, display.theme.name, display.notation, sources, lesson
    )
    dialog.form.step_numbers.setChecked(lesson.step_numbers)
    if subject:
        dialog.form.choose_subject(subject)
    dialog.requested.connect(
        lambda request, what: start_export(
            controller, tasks, request, snapshots if what == "snapshots" else []
        )
    )
    return dialog


def start_export(
    controller: Controller, tasks: TaskBars, request: ExportRequest, snapshots: list[Slide]
) -> None:
    """Exports in the background. `snapshots` are those that the request holds, if any."""
    from hatspace.output.export import export
    from hatspace.output.process import export_in_subprocess

    # A process takes a second to start, which only a long export repays.
    is_slow_format = format_of(request.path) in (*VIDEOS, ".html")
    is_long = len(request.slides) > 1 or is_slow_format or request.options.animation
    remarks: list[str] = []

    def written(paths: list[Path]) -> None:
        more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        if snapshots:
            controller.lesson.mark_exported(snapshots)
        rest = "".join(f"  {capitalised(remark)}." for remark in remarks)
        controller.messages.tell(f"Exported {paths[0]}{more}.{rest}")
        controller.messages.explain(f"Exported {paths[0].name}{more}.{rest}")

    work = partial(export_in_subprocess if is_long else export, request, remark=remarks.append)
    tasks.start(f"Exporting {request.path.name}", work, written, writes=True)
