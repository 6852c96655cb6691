"""The one way from scenes to files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRect

from hatspace.errors import InputError
from hatspace.output.film import animations_for, shots_of
from hatspace.output.numbered import leftovers_of, listed, marked
from hatspace.output.pages import checkpoint, name_of, page_of, style_of, title_of, with_options
from hatspace.output.request import VIDEOS, ExportRequest, format_of
from hatspace.output.stills import pdf, png, svg
from hatspace.pdf.bookmarks import with_bookmarks
from hatspace.render.qt.application import ensure_application
from hatspace.storage.atomic import refuse_sources, replacing
from hatspace.tasks.progress import Progress


def export(
    request: ExportRequest,
    progress: Progress = lambda fraction: None,
    remark: Callable[[str], object] = lambda text: None,
) -> list[Path]:
    """Writes all of `request.paths` or none. Any thread may call this.

    `progress` cancels by raising. `remark` is told what became of the pages of an earlier export.
    """
    ensure_application()
    suffix = format_of(request.path)
    stale: list[Path] = []
    refuse_sources(request.paths, request.sources)
    if suffix == ".html":
        from hatspace.output.html.writing import write_page

        write_page(request, progress, remark)
        return request.paths
    with replacing(request.paths, stale) as drafts:
        if suffix in VIDEOS:
            _write_video(drafts[0], suffix, request, progress)
        elif suffix == ".pptx":
            from hatspace.output.deck import write_deck

            write_deck(drafts[0], request, progress)
        else:
            _write_stills(drafts, suffix, request, progress)
        progress(1.0)
        stale[:], others = leftovers_of(request)
    if stale:
        remark(f"removed {listed(stale)}, left by an earlier export")
    if others:
        remark(f"kept {listed(others)}: not part of this export, and perhaps your own")
    return request.paths


def _write_stills(drafts: list[Path], suffix: str, request: ExportRequest, progress: Progress) -> None:
    pages = (
        page_of(slide, request.options, checkpoint(progress, index / len(request.slides)))
        for index, slide in enumerate(request.slides)
    )
    if suffix == ".pdf":
        drafts[0].write_bytes(with_bookmarks(pdf(pages, title_of(request)), _bookmarks(request)))
        return
    for draft, path, page in zip(drafts, request.paths, pages, strict=True):
        contents = png(page.image()) if suffix == ".png" else svg(page)
        draft.write_bytes(contents if path == request.path else marked(contents, path.name))


def _bookmarks(request: ExportRequest) -> dict[int, str]:
    """The name of each step, by the index of its first page."""
    slides = request.slides
    return {
        index: name_of(slide, request.options)
        for index, slide in enumerate(slides)
        if not (index and slide.number and slide.number == slides[index - 1].number)
    }


def _write_video(draft: Path, suffix: str, request: ExportRequest, progress: Progress) -> None:
    from hatspace.output.video import write_gif, write_mp4

    animations, style = animations_for(request.slides, request.options), style_of(request.options)
    if animations == [None]:
        raise InputError("these figures have no animation to play; save a .png, .svg or .pdf instead")
    shots = shots_of([with_options(slide, request.options) for slide in request.slides], animations)
    write = write_mp4 if suffix == ".mp4" else write_gif
    write(draft, shots, style, QRect(0, 0, style.width, style.height), progress)
