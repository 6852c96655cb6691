"""Copying and exporting. Both work in the background, on the scene as it was when they began."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog

from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import Slide
from hatspace.output.pages import checkpoint, page_of
from hatspace.output.request import VIDEOS, Exhibit, Options, Request, exhibits_of, format_of
from hatspace.storage.drafts import clean_up
from hatspace.tasks.task import Task
from hatspace.ui.commands import Command
from hatspace.ui.storage import preferences
from hatspace.ui.tasks import TaskBar
from hatspace.ui.widgets import capitalised

if TYPE_CHECKING:
    from hatspace.ui.window import Window

FOLDER = "export/folder"


def install(window: "Window") -> list[Command]:
    # The last window may have been killed in an export. A network folder can be slow to answer.
    if folder := str(preferences().value(FOLDER, "")):
        Task(lambda _: clean_up(Path(folder)))

    def copy_one(name: str) -> Command:
        return Command(
            "Edit/Copy one figure",
            f"Copy “{FIGURES[name].title}”",
            partial(_copy, window, name),
            "Copy this figure alone, as a picture for half a slide",
            enabled=lambda: name in window.stage.scene.shown,
            vanishes=True,
            group=20,
        )

    return [
        Command(
            "File",
            "Export…",
            partial(window.ask, partial(_dialog, window)),
            "Save pictures, a deck or a video",
            keys=("Ctrl+E",),
            icon="export",
            group=60,
        ),
        Command(
            "File",
            "Export the snapshots…",
            partial(window.ask, partial(_dialog, window, "snapshots")),
            "Save the moments that you kept during the class, as a deck",
            enabled=lambda: bool(window.lessons.snapshots),
            group=60,
        ),
        Command(
            "Edit",
            "Copy the picture",
            partial(_copy, window),
            "Copy the figures as a picture of slide size",
            keys=("Ctrl+C",),
            group=20,
        ),
        *map(copy_one, FIGURES),
    ]


def _exhibit(slide: Slide) -> Exhibit:
    moment = slide.progress if slide.animation else None
    return Exhibit(slide.scene, slide.title, slide.caption, animation=slide.animation, moment=moment)


def _copy(window: "Window", figure: str = "") -> None:
    stage = window.stage
    exhibit = _exhibit(stage.slide())
    options = Options(theme=stage.theme.name, text_size=stage.text_size)
    if figure:
        options = Options(theme=stage.theme.name, figures=(figure,), half_slide=True, captions=False)

    def copied(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        window.tell(f"Copied a picture of {image.width()} × {image.height()} pixels.")

    TaskBar(
        window, "Copying", lambda progress: page_of(exhibit, options, checkpoint(progress, 0)).image(), copied
    )


def _dialog(window: "Window", subject: str = "") -> QDialog:
    from hatspace.ui.export_dialog import ExportDialog

    lesson, snapshots = window.lessons.lesson, list(window.lessons.snapshots)
    subjects = {
        "moment": (_exhibit(window.stage.slide()),),
        "lesson": exhibits_of(lesson),
        "snapshots": tuple(map(_exhibit, snapshots)),
    }
    dialog = ExportDialog(window, subjects, lesson.title, window.stage.theme.name, window.files_read())
    if subject:
        dialog.form.choose_subject(subject)
    dialog.requested.connect(
        lambda request, what: _start(window, request, snapshots if what == "snapshots" else [])
    )
    return dialog


def _start(window: "Window", request: Request, snapshots: list[Slide]) -> None:
    from hatspace.output.export import export
    from hatspace.output.process import export_in_subprocess

    # A process takes a second to start, which only a long export repays.
    is_long = len(request.exhibits) > 1 or format_of(request.path) in VIDEOS or request.options.animation

    remarks: list[str] = []

    def written(paths: list[Path]) -> None:
        more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        if snapshots:
            window.lessons.mark_exported(snapshots)
        rest = "".join(f"  {capitalised(remark)}." for remark in remarks)
        window.tell(f"Exported {paths[0]}{more}.{rest}")
        window.banner.say(f"Exported {paths[0].name}{more}.{rest}", problem=False)

    TaskBar(
        window,
        f"Exporting {request.path.name}",
        partial(export_in_subprocess if is_long else export, request, remark=remarks.append),
        written,
        writes=True,
    )
