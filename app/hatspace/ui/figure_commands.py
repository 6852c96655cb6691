"""Which figures are shown: one by one, or in a ready-made arrangement."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from hatspace.figures.registry import ARRANGEMENTS, FIGURES
from hatspace.figures.scenes import latex_writer, showing
from hatspace.lesson.scene import MAX_SHOWN
from hatspace.ui.commands import Command
from hatspace.ui.stage import Stage

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def _show(stage: Stage, names: tuple[str, ...]) -> None:
    stage.maximised = ""
    stage.edit("Choose figures", lambda scene: showing(scene, names), glide=0)


def _toggle(stage: Stage, name: str) -> None:
    shown = stage.scene.shown
    _show(stage, tuple(each for each in shown if each != name) if name in shown else (*shown, name))


def _can_toggle(stage: Stage, name: str) -> bool:
    shown = stage.scene.shown
    return len(shown) > 1 if name in shown else len(shown) < MAX_SHOWN


def _is_shown(stage: Stage, name: str) -> bool:
    return name in stage.scene.shown


def _is_arranged(stage: Stage, names: tuple[str, ...]) -> bool:
    return stage.scene.shown == names


def _copy_latex(window: "Window") -> None:
    if write := latex_writer(window.stage.scene):
        QGuiApplication.clipboard().setText(write(window.stage.scene, window.stage.jobs))
        window.tell("Copied the algebra as LaTeX.")


def install(window: "Window") -> list[Command]:
    stage = window.stage
    arrangements = [
        Command(
            "Figures",
            title,
            partial(_show, stage, names),
            ", ".join(FIGURES[name].title for name in names),
            keys=(f"Ctrl+{number}",),
            checked=partial(_is_arranged, stage, names),
            group=1,
        )
        for number, (title, names) in enumerate(ARRANGEMENTS.items(), 1)
    ]
    single = [
        Command(
            "Figures",
            f"Show: {entry.title}",
            partial(_toggle, stage, name),
            f"Add or remove this figure; up to {MAX_SHOWN} show together",
            checked=partial(_is_shown, stage, name),
            enabled=partial(_can_toggle, stage, name),
        )
        for name, entry in FIGURES.items()
    ]
    latex = Command(
        "Edit",
        "Copy as LaTeX",
        partial(_copy_latex, window),
        "The algebra on show, with its numbers",
        keys=("Ctrl+Shift+L",),
        enabled=lambda: latex_writer(stage.scene) is not None,
        group=20,
    )
    return [*arrangements, *single, latex]
