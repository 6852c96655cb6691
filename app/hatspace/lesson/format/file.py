"""A lesson as the text of a `.hatspace` file. docs/lesson-format.md describes it."""

from hatspace.errors import InputError
from hatspace.lesson.format.checks import check_lesson
from hatspace.lesson.lesson import Lesson

SUFFIX = ".hatspace"
VERSION = 2
"""Version 2 only adds optional fields, so a file of version 1 is read as it stands."""
MAX_BYTES = 400_000_000
MAX_VALUES = 20_000_000


def dumps(lesson: Lesson) -> str:
    """Refuses a lesson that `loads` would refuse, so that a good file is never replaced by a bad one."""
    from hatspace.lesson.format.writer import lesson_text

    check_lesson(lesson)
    columns = {column for step in lesson.steps for column in step.scene.data.table.columns}
    check_size(values=sum(len(column.values) for column in columns))
    text = lesson_text(lesson, VERSION)
    _check_text(text)
    return text


def loads(text: str) -> Lesson:
    from hatspace.lesson.format.reader import read_lesson

    _check_text(text)
    lesson = read_lesson(text, VERSION)
    check_lesson(lesson)
    return lesson


def check_size(size: int = 0, values: int = 0) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the lesson is larger than {MAX_BYTES // 1_000_000} MB, which is the limit")
    if values > MAX_VALUES:
        raise InputError(
            f"the lesson holds more than {MAX_VALUES:,} values, which is the limit; "
            "use tables with fewer rows or columns"
        )


def _check_text(text: str) -> None:
    # Parsing costs memory for each value, however short, and one of these signs stands before each.
    check_size(len(text.encode(errors="replace")), sum(map(text.count, ",[{")))
