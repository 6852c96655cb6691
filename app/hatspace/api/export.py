"""What lies behind `hatspace.export`."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from hatspace.api import arguments
from hatspace.errors import require_choice, require_range
from hatspace.figures.assignments import assigned_slides, assignment_from
from hatspace.figures.clicks import further_lines
from hatspace.figures.lesson_slides import step_of
from hatspace.figures.slide import Slide
from hatspace.lesson.format.checks import MAX_STEPS
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import Scene
from hatspace.output.process import export_in_subprocess
from hatspace.output.request import ExportOptions, ExportRequest

_READERS: dict[type, Callable[[str, Any], Any]] = {
    bool: arguments.flag,
    float: arguments.real_number,
    str: arguments.text,
    tuple: arguments.names,
}
"""By the type of an option's default."""


def export(scene: Scene, path: Any, title: Any, caption: Any, settings: Any, /, **options: Any) -> Path:
    """Checks the arguments of `hatspace.export`, writes the file and returns its path."""
    assignments = [*map(assignment_from, arguments.assignments("set", settings))]
    notes = ""
    if isinstance(options.get("notes"), str):  # With no lesson to hold them, the notes are given here.
        notes, options["notes"] = options["notes"], bool(options["notes"])
    slide = Slide(scene, arguments.text("title", title), arguments.text("caption", caption), notes=notes)
    if options.get("step_numbers") is not None:  # Likewise the number; True is 1.
        number = arguments.whole_number("step_numbers", options["step_numbers"])
        require_range("step_numbers", number, 0, MAX_STEPS)
        slide, options["step_numbers"] = replace(slide, number=number), bool(number)
    clicks = arguments.flag("clicks", options.pop("clicks", None) or False)
    chosen = _options(options)
    slides = assigned_slides((slide,), chosen.figures, assignments)
    if clicks:  # With no lesson, the clicker has only further lines to reveal.
        first = slides[0]
        slides += tuple(replace(first, scene=each) for each in further_lines(first.scene))
    file, lesson = arguments.file_path("path", path), Lesson((step_of(slides[0]),))
    return export_in_subprocess(ExportRequest(slides, file, chosen, lesson=lesson))[0]


def _options(given: dict[str, Any]) -> ExportOptions:
    """The export options for these keywords. None leaves one at its default."""
    values = asdict(ExportOptions())
    for name, value in given.items():
        require_choice("option", name, tuple(values))
        if value is not None:
            read = arguments.pixel_size if name == "size" else _READERS[type(values[name])]
            values[name] = read(name, value)
    return ExportOptions(**values)
