"""Lessons on disk, and those that come with the program."""

import hashlib
from functools import partial
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.scenes import check_panels
from hatspace.lesson.format.checks import located, places_in
from hatspace.lesson.format.file import MAX_BYTES, SUFFIX, check_size, dumps, load_document
from hatspace.lesson.lesson import Document, Lesson, RecoveryIndex
from hatspace.storage.atomic import reason_for, replacing
from hatspace.storage.attachment_folder import read_attachment

_COURSE_ORDER = (
    *("best-line", "pairs", "projection", "hat-matrix"),
    *("eigen-space", "bias-variance", "neighbours", "lecture"),
)


class LessonFile(NamedTuple):
    """A file, and what it held when it was read or written."""

    path: Path
    digest: str
    """The SHA-256 of those bytes; empty if they are not known."""

    def has_changed(self) -> bool:
        """Whether the file holds other bytes now. One that has gone holds nothing that could be lost."""
        try:
            with self.path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() != self.digest
        except OSError:
            return self.path.is_file()


class FileChangedError(InputError):
    """Saving would have replaced contents that the lecturer has not seen."""


def open_lesson(path: Path | Traversable) -> Lesson:
    """The lesson in a file. Raises InputError, which names the file, if it cannot be read or drawn."""
    return read_document(path)[0].lesson


def read_lesson_file(path: Path | Traversable) -> tuple[Lesson, LessonFile]:
    """Like `open_lesson`, with a record of the bytes that were read."""
    document, file = read_document(path)
    return document.lesson, file


def read_document(path: Path | Traversable) -> tuple[Document, LessonFile]:
    """Like `read_lesson_file`, with the index of a recovery file too."""
    with located(f"cannot open {path.name}"):
        try:
            check_size(path.stat().st_size if isinstance(path, Path) else 0)
            with path.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
            text = content.decode("utf-8-sig")
        except OSError as error:
            raise InputError(reason_for(error)) from None
        except UnicodeDecodeError:
            raise InputError("it is damaged, or is not a lesson (it is not UTF-8 text)") from None
        file = _holding(Path(str(path)), content)
        del content
        document = load_document(text, partial(read_attachment, file.path))
        _check_figures(document.lesson)
    return document, file


def save_lesson(
    lesson: Lesson, path: Path, seen: LessonFile | None = None, recovery: RecoveryIndex | None = None
) -> LessonFile:
    """Writes the file whole. With `seen`, raises FileChangedError rather than replace any other contents."""
    with located(f"cannot save {path.name}"):
        content = dumps(lesson, recovery).encode()
        _check_figures(lesson)
    with replacing([path]) as (draft,):
        draft.write_bytes(content)
        if seen and seen.has_changed():
            raise FileChangedError(f"{path.name} has been changed since this window read it")
    return _holding(path, content)


def _holding(path: Path, content: bytes) -> LessonFile:
    return LessonFile(path.absolute(), hashlib.sha256(content).hexdigest())


def built_in_lessons() -> dict[str, Traversable]:
    """The lessons that come with the program, by name, in the order of a course."""
    folder = resources.files("hatspace.resources") / "lessons"
    files = {name: folder / f"{name}{SUFFIX}" for name in _COURSE_ORDER}
    return {name: file for name, file in files.items() if file.is_file()}


def find_lesson(source: str | Path) -> Path | Traversable | None:
    """The lesson file or built-in lesson that a SOURCE stands for; None if it is to be read as a table.

    A file wins over a built-in lesson of the same name. Only a lesson file comes back as the path given.
    """
    path, built_in = Path(source), built_in_lessons()
    if path.suffix.lower() == SUFFIX:
        return path
    try:
        is_file, exists = path.is_file(), path.exists()
    except OSError:
        return None  # The table reader says why.
    if not is_file and str(source) in built_in:
        return built_in[str(source)]
    if not exists and not path.suffix and path.name == str(source):
        known = f"; the built-in lessons are {', '.join(built_in)}" if built_in else ""
        raise InputError(f"there is no file or lesson called {str(source)!r}{known}")
    return None


def _check_figures(lesson: Lesson) -> None:
    """Raises InputError for a panel or an animation that the figures do not know."""
    for place, _, scene, _ in places_in(lesson):
        with located(place):
            check_panels(scene)
    for number, step in enumerate(lesson.steps, 1):
        for click in step.clicks:
            figures = map(figure_named, (*click.scene.shown, *FIGURES))
            names = (animation.name for figure in figures for animation in figure.animations)
            if click.animation and click.animation not in names:
                raise InputError(f"step {number}: there is no animation called {click.animation!r:.40}")
