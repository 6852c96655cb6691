"""`hatspace [SOURCE]`: opens the window."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hatspace.render.probe import Probe

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from hatspace.cli.table_options import add_table_arguments

    parser.add_argument(
        "source", nargs="?", metavar="SOURCE", help="a table, a lesson file or a built-in lesson"
    )
    parser.add_argument("--present", action="store_true", help="start full screen, with only the pictures")
    parser.add_argument("--no-gl", action="store_true", help="draw 3D figures without OpenGL")
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    probe = Probe(opengl=not args.no_gl)
    try:
        from hatspace.lesson.scene import Scene, opening_scene
        from hatspace.ui.launch import run_window

        scene, lesson, found, hint = opening_scene(), None, None, ""
        if args.source is not None:
            from hatspace.cli.table_options import load_table
            from hatspace.output.lesson_files import find_lesson, open_lesson
            from hatspace.tables.choose import describe_choice

            if found := find_lesson(args.source):
                lesson = open_lesson(found)
            else:
                scene = Scene(load_table(args.source, args))
                hint = "  ".join([describe_choice(scene.data) + ".", *scene.data.table.notes])
    finally:
        findings = probe.findings()

    def prepare(window: "Window") -> None:
        if hint:
            window.tell(hint)
        if lesson:
            window.lesson_given.emit(lesson, found if found == Path(args.source) else None)
        if args.present:
            window.commands.action("Present").trigger()

    run_window(scene, findings, prepare)
