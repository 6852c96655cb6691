"""`hatspace [SOURCE]`: opens the window."""

import argparse
import gc
from pathlib import Path
from typing import TYPE_CHECKING

from hatspace.cli.set_option import add_set_argument
from hatspace.cli.table_options import add_table_arguments, load_table, read_options
from hatspace.render.probe import Probe

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="a table, a PDF, a picture, a lesson file or a built-in lesson",
    )
    parser.add_argument("--present", action="store_true", help="start full screen, with only the pictures")
    parser.add_argument("--no-gl", action="store_true", help="draw 3D figures without OpenGL")
    add_set_argument(parser)
    add_table_arguments(parser)


def run(args: argparse.Namespace) -> None:
    # Starting up leaves little garbage, but would set off collection after collection.
    gc.disable()
    try:
        _open(args)
    finally:
        gc.enable()


def _open(args: argparse.Namespace) -> None:
    probe = Probe(opengl=not args.no_gl)
    try:
        from hatspace.figures.shared.explanations import explained_opening_scene
        from hatspace.ui.launch import run_window

        scene, lesson, file, found = explained_opening_scene(), None, None, None
        pages = []
        if args.source is not None:
            from hatspace.importing.kinds import holds_pages
            from hatspace.storage.lesson_files import find_lesson, read_lesson_file

            if found := find_lesson(args.source):
                lesson, file = read_lesson_file(found)
            elif holds_pages(Path(args.source)):
                from hatspace.importing.reader import read_pages

                pages = read_pages([Path(args.source)])
            else:
                scene = load_table(args.source, args)
        if args.set:
            from hatspace.figures.assignments import assigned, assigned_lesson, assignment_from

            assignments = [assignment_from(typed) for typed in args.set]
            if lesson:  # It is no longer what its file holds, which Save must not replace unasked.
                lesson, file = assigned_lesson(lesson, assignments), None
            else:
                (scene,) = assigned([scene], assignments)
    finally:
        support = probe.support()

    def prepare(window: "Window") -> None:
        if lesson:
            window.open_lesson(lesson, file if found == Path(args.source) else None)
        elif pages:
            window.opener.pages.add([Path(args.source)], pages)
        elif args.source is not None:
            from hatspace.storage.table_files import TableOrigin

            window.announce_table(TableOrigin(Path(args.source), read_options(args)))
        if args.present:
            window.controller.run("present.start")
        gc.freeze()
        gc.enable()

    run_window(scene, support, prepare)
