"""`hatspace export`: pictures, decks, video and web pages, with no window."""

import argparse
import re
import signal
import sys
from dataclasses import replace
from pathlib import Path

from hatspace.cli.set_option import add_set_argument
from hatspace.cli.table_options import add_table_arguments, has_table_arguments, load_table
from hatspace.drawing.notation import NOTATIONS
from hatspace.errors import InputError
from hatspace.figures.assignments import ALL, assigned_lesson, assigned_slides, assignment_from
from hatspace.figures.lesson_slides import only_step, slides_of
from hatspace.figures.registry import FIGURES
from hatspace.figures.shared.explanations import explained_opening_scene
from hatspace.importing.kinds import holds_pages
from hatspace.lesson.lesson import Lesson, Step
from hatspace.output.request import FORMATS, THEMES, ExportOptions, ExportRequest, format_of
from hatspace.storage.lesson_files import find_lesson, open_lesson
from hatspace.tables.choose import describe_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="?", metavar="SOURCE", help="a table, a PDF, a lesson file or a built-in lesson")
    add("-o", "--output", required=True, type=Path, metavar="OUT", help=f"ends in {', '.join(FORMATS)}")
    add("--figure", action="append", default=[], metavar="NAME", help=f"repeatable: {', '.join(FIGURES)}")
    add("--step", type=int, metavar="K", help="one step of a lesson, from 1 (default: every step)")
    add("--clicks", action="store_true", help="a page for every click, not only for every step")
    add(
        "--size",
        type=_size,
        default=ExportOptions.size,
        metavar="WxH",
        help="up to 8K, video 4K (default 1920x1080)",
    )
    add("--theme", choices=THEMES, default=ExportOptions.theme)
    add("--notation", choices=NOTATIONS, help="default: the lesson's own, or else geometry")
    add("--transparent", action="store_true", help="leave the background out")
    add("--no-captions", action="store_true", help="leave titles and captions out")
    add("--step-numbers", action=argparse.BooleanOptionalAction, help="default: as the lesson has it")
    add("--half-slide", action="store_true", help="half as wide, in larger type, and tightly cropped")
    add("--text-size", type=float, default=1.0, metavar="FACTOR", help="from 0.5 to 2 (default 1)")
    add("--animation", default="", metavar="NAME", help="default: the step's own, or else the projection")
    add("--embed-video", action="store_true", help="put each step's animation into a deck as video")
    add("--notes", action="store_true", help="put the private notes into a deck or a web page")
    add("--shared-runtime", action="store_true", help="web pages in one folder share one runtime file")
    add_set_argument(parser)
    add_table_arguments(parser)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.strip().lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1920x1080")
    return int(match[1]), int(match[2])


def run(args: argparse.Namespace) -> None:
    options = ExportOptions(
        size=args.size,
        theme=args.theme,
        transparent=args.transparent,
        captions=not args.no_captions,
        half_slide=args.half_slide,
        text_size=args.text_size,
        figures=tuple(args.figure),
        animation=args.animation,
        embed_video=args.embed_video,
        notes=args.notes,
        shared_runtime=args.shared_runtime,
    )
    options.check(format_of(args.output))
    assignments = [assignment_from(typed) for typed in args.set]
    found = None if args.source is None else find_lesson(args.source)
    notes = []
    has_pages = args.source is not None and found is None and holds_pages(Path(args.source))
    if args.source is not None and found is None and not has_pages:
        scene = load_table(args.source, args)
        lesson, notes = Lesson((Step(scene),)), [describe_choice(scene.data), *scene.data.table.notes]
    elif has_table_arguments(args):
        raise InputError("--x, --y and the other options for reading a table need a table as SOURCE")
    elif has_pages:
        from hatspace.controller.lesson.page_steps import page_step
        from hatspace.importing.reader import read_pages

        scene = explained_opening_scene()
        lesson = Lesson(tuple(page_step(page, scene) for page in read_pages([Path(args.source)])))
    else:
        lesson = Lesson((Step(explained_opening_scene()),)) if found is None else open_lesson(found)
    numbers = lesson.step_numbers if args.step_numbers is None else args.step_numbers
    notation = args.notation or lesson.notation or options.notation
    options = replace(options, step_numbers=numbers, notation=notation)
    source = found or args.source
    sources = (Path(source),) if isinstance(source, str | Path) else ()
    request = ExportRequest(
        slides_of(lesson, args.clicks), args.output, options, found is not None, lesson.title, sources
    )
    if args.step is not None:
        count = len(lesson.steps)
        if not 1 <= args.step <= count:
            raise InputError(f"there is no step {args.step}; the steps run from 1 to {count}")
        slides = tuple(slide for slide in request.slides if slide.number == args.step)
        request = replace(request, slides=slides, numbered=False)
        lesson = only_step(lesson, args.step - 1)
    request = replace(request, slides=assigned_slides(request.slides, options.figures, assignments))
    if format_of(args.output) == ".html":
        request = replace(request, lesson=assigned_lesson(lesson, assignments))
    shown = {ALL, *(name for slide in request.slides for name in slide.scene.shown)}
    remarks = [
        f"{each} is set, but no page shows {each.figure!r}"
        for each in assignments
        if each.figure not in shown
    ]
    written = _export(request, remarks)
    print(*notes, *(f"wrote {path}" for path in written), *remarks, sep="\n")


def _export(request: ExportRequest, remarks: list[str]) -> list[Path]:
    from hatspace.output.export import export

    # Being told to stop leaves no draft behind, as with Ctrl+C.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return export(request, _show_progress, remarks.append)
    finally:
        signal.signal(signal.SIGTERM, previous)
        if sys.stdout.isatty():
            print(" " * 4, end="\r")


def _show_progress(fraction: float) -> None:
    if sys.stdout.isatty():
        print(f"{fraction:4.0%}", end="\r", flush=True)
