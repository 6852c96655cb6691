"""Reads a PDF or a picture in a child process, so that no file can crash or hold up the window."""

import stat
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from hatspace.errors import InputError
from hatspace.importing.kinds import ADVICE, SIGNATURES
from hatspace.lesson.format.checks import located
from hatspace.lesson.pages import MAX_FILE_BYTES, Page, attachments_of
from hatspace.storage.atomic import reason_for
from hatspace.tasks.limits import call_in_new_process, limited
from hatspace.tasks.process import WorkerDiedError
from hatspace.tasks.progress import Progress, part_of

_PICTURE_SECONDS = 30


def read_pages(sources: Sequence[Path | bytes], progress: Progress = lambda fraction: None) -> list[Page]:
    """The pages of files, or of pictures that were pasted. Raises InputError, which names the file."""
    pages: list[Page] = []
    for index, source in enumerate(sources):
        name = source.name if isinstance(source, Path) else ""
        with located(f"cannot open {name or 'the picture'}"):
            content = _content(source) if isinstance(source, Path) else source
            stage = part_of(progress, index / len(sources), (index + 1) / len(sources))
            pages += _read_in_child(content, name, stage)
            attachments_of(pages)
    return pages


def _read_in_child(content: bytes, name: str, progress: Progress) -> list[Page]:
    reached = 0.0

    def report(fraction: float) -> None:
        nonlocal reached
        progress(reached := fraction)

    try:
        return call_in_new_process(partial(_read, content, name), report)
    except (WorkerDiedError, MemoryError):
        number = (
            reached and _is_pdf(content) and call_in_new_process(partial(_page_at, content, reached), report)
        )
        raise InputError(
            f"{f'page {number}' if number else 'it'} is damaged, or too complex to draw"
        ) from None


def _is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024] and not content.startswith(SIGNATURES[1:])


def _page_at(content: bytes, fraction: float, progress: Progress) -> int:
    from hatspace.pdf.reading import page_reached

    return page_reached(content, fraction)


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("it is not a file")
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(
                f"it has {-(-status.st_size // 10**6):,} MB, and the limit is {MAX_FILE_BYTES // 10**6} MB"
            )
        content = path.read_bytes()
    except OSError as error:
        raise InputError(reason_for(error)) from None
    if not content:
        raise InputError("it is empty")
    if path.suffix.lower() in ADVICE and not content.startswith(SIGNATURES):
        raise InputError(ADVICE[path.suffix.lower()])
    return content


def _read(content: bytes, name: str, progress: Progress) -> list[Page]:
    """Reads, in the child. The content decides what the file is, whatever its name."""
    from hatspace.pdf.reading import read_pdf

    if _is_pdf(content):
        return read_pdf(content, name, progress)
    from hatspace.importing.pictures import as_pdf

    with limited(_PICTURE_SECONDS):
        file, paper = as_pdf(content, Path(name).suffix.lower())
    (page,) = read_pdf(file, name, progress)
    is_dark = page.is_dark if paper == "any" else paper == "dark"
    return [replace(page, heading="", paper=paper, pdf=None, number=0, is_dark=is_dark)]
