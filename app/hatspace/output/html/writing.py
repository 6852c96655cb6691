"""Writes a web page, and the runtime that it may share with others in its folder."""

import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.spoken import spoken_words
from hatspace.output.html.document import WebPage, files_script, html_of
from hatspace.output.html.fonts import font_css, font_licence
from hatspace.output.html.public_lesson import public_lesson
from hatspace.output.html.runtime import licences, runtime_files
from hatspace.output.html.stills import StepStills, stills_of
from hatspace.output.request import ExportRequest
from hatspace.output.web_payload import payload_of
from hatspace.storage.atomic import refuse_sources, replacing
from hatspace.tasks.progress import Progress

_STILLS_SHARE = 0.7
"""Of the time that an export takes."""


def write_page(request: ExportRequest, progress: Progress, remark: Callable[[str], object]) -> None:
    runtime, paths = runtime_files(), [request.path]
    shared = files_script(runtime) if request.options.shared_runtime else b""
    if shared:
        # Named by its contents, so that pages from another version keep the runtime that they were made for.
        paths.append(request.path.with_name(f"hatspace-{hashlib.sha256(shared).hexdigest()[:12]}.js"))
    refuse_sources(paths, request.sources)
    with _folder(request.path.parent) if shared else nullcontext(), replacing(paths) as drafts:
        page = _page(request, {} if shared else runtime, paths[1].name if shared else "", progress)
        # As bytes, since other line ends would break the hashes in its policy.
        drafts[0].write_bytes(html_of(page).encode())
        if shared:
            drafts[1].write_bytes(shared)
        progress(1.0)
    if shared:
        remark(f"its runtime is {paths[1].name}, which must stay beside it")


@contextmanager
def _folder(path: Path) -> Iterator[None]:
    """Makes the folder if it is missing, and takes it away again if the export comes to nothing."""
    is_new = False
    with suppress(OSError):  # The write says why.
        path.mkdir()
        is_new = True
    try:
        yield
    finally:
        if is_new:
            with suppress(OSError):  # It holds the page.
                path.rmdir()


def _page(
    request: ExportRequest, runtime: dict[str, bytes], runtime_script: str, progress: Progress
) -> WebPage:
    lesson = public_lesson(request)
    steps = stills_of(lesson, request, lambda done: progress(_STILLS_SHARE * done))
    payload = payload_of(lesson, progress=lambda done: progress(_STILLS_SHARE + (1 - _STILLS_SHARE) * done))
    payload["textSize"] = request.options.text_size
    title = spoken_words(NOTATIONS[lesson.notation].words(lesson.title)) or steps[0].name
    letters = {letter for face in payload["faces"].values() for letter in face["letters"]}
    packed = gzip.compress(json.dumps(payload, separators=(",", ":")).encode(), 6, mtime=0)
    return WebPage(
        title,
        request.options.theme,
        steps,
        font_css(letters.union(title, *_words(steps))),
        f"{licences()}\n{font_licence()}",
        runtime | {"lesson.json.gz": packed},
        runtime_script,
    )


def _words(steps: list[StepStills]) -> Iterable[str]:
    for step in steps:
        yield from (step.name, step.notes, *(still.caption for still in step.stills))
