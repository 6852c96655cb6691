"""Sets up the lesson's panel, files and recovery, and gives their commands."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from hatspace.ui.commands import Command
from hatspace.ui.lessons import editing, recent
from hatspace.ui.lessons.files import Files
from hatspace.ui.lessons.panel import LessonPanel
from hatspace.ui.lessons.rescue_bar import RescueBar

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_RECENT = "File/Open recent"


def install(window: "Window") -> list[Command]:
    files, panel = Files(window), LessonPanel(window)
    rescue = RescueBar(window, files)
    window.column.insertWidget(0, rescue)
    window.column.addWidget(panel)
    window.lessons.remembered.connect(partial(_offer_recent, window))
    _offer_recent(window)
    window.lessons.explained.connect(partial(window.banner.say, problem=False))

    def new() -> None:
        files.new()
        panel.want(True)

    file = partial(Command, "File", group=10)
    return [
        Command(
            "File", "New lesson", new, "Start a list of steps from this scene", keys=("Ctrl+N",), group=0
        ),
        file("Save", files.save, "Save the lesson, or else this scene", keys=("Ctrl+S",), icon="save"),
        file("Save as…", files.save_as, "Save the lesson under another name", keys=("Ctrl+Shift+S",)),
        file(
            "Data to save…",
            partial(window.ask, partial(_extras_dialog, window)),
            "Choose columns and rows for the lesson to hold although no step uses them",
        ),
        file(
            "Restore unsaved work",
            rescue.restore,
            "Bring back what an earlier run left behind",
            enabled=lambda: rescue.work is not None,
            vanishes=True,
        ),
        *_step_commands(window, panel),
        *_snapshot_commands(window),
    ]


def _extras_dialog(window: "Window") -> QDialog:
    from hatspace.ui.lessons.extras_dialog import ExtrasDialog

    return ExtrasDialog(window, window.lessons)


def _offer_recent(window: "Window") -> None:
    def forget() -> None:
        recent.keep([])
        _offer_recent(window)

    paths = recent.paths()
    uses = Counter(path.name for path in paths)
    commands = [
        Command(
            _RECENT,
            path.name if uses[path.name] == 1 else str(path),
            partial(window.file_wanted.emit, path),
            str(path),
            group=2,
        )
        for path in paths
    ]
    clear = Command(_RECENT, "Clear this list", forget, "The files themselves stay", group=3)
    window.commands.offer("recent", [*commands, clear] if commands else [])


def _step_commands(window: "Window", panel: LessonPanel) -> list[Command]:
    lessons, presenter = window.lessons, window.presenter

    def has_step(by: int = 0) -> bool:
        return lessons.lecture.neighbour(by) is not None

    def move(by: int) -> None:
        editing.move_step(lessons, lessons.lecture.index + by)

    def jump(index: int) -> None:
        lessons.go(lessons.lecture.places[index])

    step = partial(Command, "Lesson", enabled=has_step, group=20)
    walk = partial(Command, "Present", enabled=has_step, group=10)
    again = partial(step, group=30)
    return [
        walk("First step", partial(jump, 0), "Go to the start of the lesson", keys=("Ctrl+Home",)),
        walk("Last step", partial(jump, -1), "Go to the end of the lesson", keys=("Ctrl+End",)),
        again(
            "Keep the changes",
            partial(editing.keep_changes, lessons),
            "Make what was changed while presenting, or a maximised figure, part of this step",
            keys=("Ctrl+U",),
            enabled=lambda: has_step() and (lessons.improvising or bool(window.stage.maximised)),
        ),
        again(
            "Keep all the changes",
            partial(editing.keep_all_changes, lessons),
            "Make all that was changed while presenting part of the lesson",
            enabled=lambda: has_step() and bool(lessons.now().improvised),
        ),
        again(
            "Return to the saved step",
            partial(editing.return_to_saved, lessons),
            "Put away what was changed on this step while presenting, or else since the last Save",
            keys=("F4", "Ctrl+R"),
        ),
        again(
            "Start afresh",
            partial(editing.start_afresh, lessons),
            "Put away all that was changed while presenting, and go to the first step",
        ),
        step(
            "Add step",
            partial(editing.add_step, lessons),
            "Add a step after the current one, starting from this picture",
            keys=("Ctrl+M",),
            enabled=None,
        ),
        step(
            "Duplicate step",
            partial(editing.duplicate_step, lessons),
            "Copy the step",
            keys=("Ctrl+Shift+M",),
        ),
        step("Delete step", partial(editing.delete_step, lessons), "Remove the step", keys=("Ctrl+Del",)),
        *(
            step(
                f"Move step {word}",
                partial(move, by),
                "Dragging its thumbnail does the same",
                keys=(f"Ctrl+Shift+{key}",),
                enabled=partial(has_step, by),
            )
            for word, by, key in (("earlier", -1, "PgUp"), ("later", 1, "PgDown"))
        ),
        step(
            "Edit the title",
            panel.edit_title,
            "Tab goes on to the caption; Esc goes back to the figures",
            keys=("F2",),
            enabled=lambda: has_step() and not presenter.active,
        ),
        step(
            "Steps",
            lambda: panel.want(not panel.wanted),
            "Show or hide the lesson's steps",
            keys=("F8",),
            checked=lambda: panel.wanted,
            enabled=lambda: not presenter.active,
            icon="steps",
            group=1,
        ),
    ]


def _snapshot_commands(window: "Window") -> list[Command]:
    lessons = window.lessons

    def take() -> None:
        lessons.set_snapshots([*lessons.snapshots, window.stage.slide()])
        window.banner.announce(f"Snapshot {len(lessons.snapshots)}")

    snapshot = partial(Command, "Present", enabled=lambda: bool(lessons.snapshots), group=40)
    return [
        snapshot(
            "Take a snapshot", take, "Keep this moment, to export after class", keys=("K",), enabled=None
        ),
        snapshot(
            "Add the snapshots as steps", partial(editing.add_snapshots, lessons), "After the current step"
        ),
        snapshot("Clear the snapshots", partial(editing.clear_snapshots, lessons), "Undo brings them back"),
    ]
