"""A PDF's bytes as pages, each of which has been drawn once. Only a child process calls this."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from hatspace.errors import InputError
from hatspace.lesson.pages import MAX_PAGES, SIDES, Attachment, Fingerprint, Page, Pdf, digest_of
from hatspace.pdf.pixels import PAGE_SECONDS, bitmap_of, pixels_of
from hatspace.pdf.splitting import Forms, Size
from hatspace.pdf.words import text_and_heading
from hatspace.tasks.limits import limited
from hatspace.tasks.progress import Progress

_SAMPLE, _SHARP = 320, 3840
"""The longer side, in pixels: of a page that is compared, and of one that is kept as a picture."""
_DARK = 110
_ABOVE_FOOTER = 0.9
_WHOLE_FILE_SECONDS = 60
_STAGE = 0.45
"""The share of the progress of the first pass over the pages, and of the last."""
_LOCKED = "it is locked with a password. Save or print a copy without one, and open that"
_DAMAGED = "it is damaged or incomplete. Make it again from its slides"


def read_pdf(file: bytes, name: str, progress: Progress) -> list[Page]:
    """Raises InputError if the file is locked, damaged, empty or too long."""
    with _opened(file) as document:
        count = len(document)
        if count > MAX_PAGES:
            raise InputError(f"it has {count:,} pages, and the limit is {MAX_PAGES}")
        sizes, samples, words = [], [], []
        for index in range(count):
            progress(_STAGE * (index + 1) / count)
            with _page(document, index) as page:
                sizes.append(page.get_size())
                samples.append(_drawn(page, _SAMPLE))
                words.append(text_and_heading(page))
                if _has_markings(page):
                    pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
        files, layered = _split(document, sizes, samples, progress)
        for index in layered:
            with _page(document, index) as page:
                words[index] = text_and_heading(page, outside_layers=True)
    fingerprints = tuple(_fingerprint(sample, *each) for sample, each in zip(samples, words, strict=True))
    pdf = Pdf(
        name, digest_of("".join(part.digest for parts in files for part in parts).encode()), fingerprints
    )
    return [
        Page(
            parts,
            width,
            height,
            text,
            heading,
            "white",
            pdf,
            number,
            bool(np.median(samples[number - 1]) < _DARK),
        )
        for number, (parts, (width, height), (text, heading)) in enumerate(
            zip(files, sizes, words, strict=True), 1
        )
    ]


def page_reached(file: bytes, fraction: float) -> int:
    """The number of the page that `read_pdf` was at when it reported this; 0 if it was at none."""
    with _opened(file) as document:
        share = fraction if fraction < 0.5 else max(0.0, fraction - 1 + _STAGE)
        return round(share / _STAGE * len(document))


def _split(
    document: Any, sizes: list[Size], samples: list[NDArray[np.uint8]], progress: Progress
) -> tuple[list[tuple[Attachment, ...]], list[int]]:
    """Each page's parts, and the pages with hidden layers.

    A page that looks different on its own, as those do, becomes a picture.
    """
    progress(0.5)
    with limited(_WHOLE_FILE_SECONDS):
        try:
            forms = Forms(document, sizes)
        except (ValueError, LookupError, RecursionError) as error:
            raise InputError(_DAMAGED) from error
        files, changed, layered = forms.split(), False, []
    for index, (parts, sample) in enumerate(zip(files, samples, strict=True)):
        progress(1 - _STAGE + _STAGE * (index + 1) / len(files))
        file = Page(parts).file()
        if has_layers := b"/OCG" in file:  # A few small words would not show in the sample.
            with _page(document, index) as page:
                sample = _drawn(page, _SHARP // 2)
        alone = pixels_of(file, sample.shape[1], sample.shape[0])
        if alone is None or _differ(sample, _rgb(alone, sample.shape[1])):
            with _page(document, index) as page:
                sharp, changed = _drawn(page, _SHARP), True
                forms.use_pixels(index, sharp.tobytes(), sharp.shape[1], sharp.shape[0])
            if has_layers:
                layered.append(index)
    return forms.split() if changed else files, layered


@contextmanager
def _opened(file: bytes) -> Iterator[Any]:
    try:
        with limited(_WHOLE_FILE_SECONDS):
            document = pdfium.PdfDocument(file)
        with document:
            yield document
    except pdfium.PdfiumError as error:
        raw = pdfium.raw
        reasons = {raw.FPDF_ERR_PASSWORD: _LOCKED, raw.FPDF_ERR_SECURITY: _LOCKED}
        reasons[raw.FPDF_ERR_SUCCESS] = "it has no pages"
        raise InputError(reasons.get(error.err_code, _DAMAGED)) from None


@contextmanager
def _page(document: Any, index: int) -> Iterator[Any]:
    try:
        with limited(PAGE_SECONDS), closing(document[index]) as page:
            if not all(SIDES[0] <= side <= SIDES[1] for side in page.get_size()):
                raise InputError(f"page {index + 1} has no usable size")
            yield page
    except pdfium.PdfiumError:
        raise InputError(f"page {index + 1} is damaged") from None


def _has_markings(page: Any) -> bool:
    """Whether it has annotations other than links, such as ink or a filled field."""
    raw, kinds = pdfium.raw, set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _drawn(page: Any, longer: int) -> NDArray[np.uint8]:
    width, height = (max(1, round(side * longer / max(page.get_size()))) for side in page.get_size())
    return _rgb(bitmap_of(page, width, height), width)


def _rgb(bitmap: bytes, width: int) -> NDArray[np.uint8]:
    return np.frombuffer(bitmap, np.uint8).reshape(-1, width, 4)[..., 2::-1]


def _differ(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> bool:
    """Whether two drawings differ by more than edges that fall on other pixels."""

    def blocks(pixels: NDArray[np.uint8]) -> NDArray[np.float64]:
        for axis in (0, 1):
            pixels = np.add.reduceat(pixels, np.arange(0, pixels.shape[axis], 8), axis, dtype=np.int32)
        return pixels / 64

    return bool(np.abs(blocks(first) - blocks(second)).max() > 36)


def _fingerprint(sample: NDArray[np.uint8], text: str, heading: str) -> Fingerprint:
    """The look leaves out the footer, where the page's number changes when another page is added."""
    look = sample[: round(_ABOVE_FOOTER * len(sample))].tobytes()
    return Fingerprint(
        *(digest_of(each)[:8] if each else "" for each in (look, text.encode(), heading.encode()))
    )
