"""A lesson as the text of a `.hatspace` file. docs/lesson-format.md describes it.

The rest of the package is imported on first use, so that a start with no lesson does not wait for it.
"""

from collections.abc import Callable

from hatspace.errors import InputError
from hatspace.lesson.format.checks import check_lesson
from hatspace.lesson.lesson import Document, Lesson, RecoveryIndex

SUFFIX = ".hatspace"
MAX_BYTES = 400_000_000
MAX_VALUES = 20_000_000


def dumps(lesson: Lesson, recovery: RecoveryIndex | None = None) -> str:
    """The text of a lesson's file. It refuses what `loads` would, so no bad file replaces a good one."""
    from hatspace.lesson.format.document import encode_document
    from hatspace.lesson.format.json_text import format_json

    check_lesson(lesson)
    columns = {column for data in lesson.all_data() for column in data.table.columns}
    check_size(values=sum(len(column.values) for column in columns))
    text = format_json(encode_document(Document(lesson, recovery)))
    _check_text(text)
    return text


def loads(text: str) -> Lesson:
    """The lesson in a file of any version. Raises InputError with the place of the first fault."""
    return load_document(text).lesson


def load_document(text: str, store: Callable[[str], bytes] | None = None) -> Document:
    """Like `loads`, with the index of a recovery file too, whose attachments `store` gives by digest."""
    from hatspace.lesson.format.document import decode_document
    from hatspace.lesson.format.json_text import parse_json
    from hatspace.lesson.format.migrations import migrate
    from hatspace.lesson.format.validation import validate

    _check_text(text)
    record = parse_json(text)
    migrate(record)
    validate(record)
    document = decode_document(record, store)
    check_lesson(document.lesson)
    return document


def check_size(size: int = 0, values: int = 0) -> None:
    """Raises InputError for more bytes or values than a file may hold."""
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
