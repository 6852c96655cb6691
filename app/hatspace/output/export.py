"""The one way from scenes to files."""

from pathlib import Path

from PySide6.QtCore import QRect

from hatspace.errors import InputError
from hatspace.output.atomic import replacing
from hatspace.output.film import animations_for, shots_of
from hatspace.output.pages import checkpoint, page_of, slide_of, style_of
from hatspace.output.request import VIDEOS, Request, format_of
from hatspace.output.stills import pdf, png, svg
from hatspace.render.application import ensure_application
from hatspace.tables.options import Progress


def export(request: Request, progress: Progress = lambda fraction: None) -> list[Path]:
    """Writes all of `request.paths` or none. `progress` cancels by raising. Any thread may call this."""
    ensure_application()
    suffix = format_of(request.path)
    with replacing(request.paths) as drafts:
        if suffix in VIDEOS:
            _write_video(drafts[0], suffix, request, progress)
        elif suffix == ".pptx":
            from hatspace.output.deck import write_deck

            write_deck(drafts[0], request, progress)
        else:
            _write_stills(drafts, suffix, request, progress)
        progress(1.0)
    return request.paths


def _write_stills(drafts: list[Path], suffix: str, request: Request, progress: Progress) -> None:
    pages = (
        page_of(exhibit, request.options, checkpoint(progress, index / len(request.exhibits)))
        for index, exhibit in enumerate(request.exhibits)
    )
    if suffix == ".pdf":
        drafts[0].write_bytes(pdf(pages, request.title))
        return
    for draft, page in zip(drafts, pages, strict=True):
        draft.write_bytes(png(page.image()) if suffix == ".png" else svg(page))


def _write_video(draft: Path, suffix: str, request: Request, progress: Progress) -> None:
    from hatspace.output.video import write_gif, write_mp4

    animations, style = animations_for(request.exhibits, request.options), style_of(request.options)
    if animations == [None]:
        raise InputError("these figures have no animation to play; save a .png, .svg or .pdf instead")
    shots = shots_of([slide_of(exhibit, request.options) for exhibit in request.exhibits], animations)
    write = write_mp4 if suffix == ".mp4" else write_gif
    write(draft, shots, style, QRect(0, 0, style.width, style.height), progress)
