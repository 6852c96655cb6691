"""Pages as pixels. Only a child process calls this: PDFium may crash or hang, and is not thread-safe."""

from typing import Any

from hatspace.tasks.limits import limited

PAGE_SECONDS = 20
"""The longest that a page may take to draw."""


def bitmap_of(page: Any, width: int, height: int, transparent: bool = False) -> bytes:
    """An open page, stretched to this size, as rows of blue, green, red and alpha."""
    import pypdfium2 as pdfium

    kind = pdfium.raw.FPDFBitmap_BGRA if transparent else pdfium.raw.FPDFBitmap_BGRx
    bitmap = pdfium.PdfBitmap.new_native(width, height, kind)
    bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width, height)
    pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, pdfium.raw.FPDF_ANNOT)
    pixels = bytes(bitmap.buffer)
    bitmap.close()
    return pixels


def pixels_of(file: bytes, width: int, height: int, transparent: bool = False) -> bytes | None:
    """Like `bitmap_of`, for the first page of a file; None if that is damaged."""
    import pypdfium2 as pdfium

    try:
        with limited(PAGE_SECONDS), pdfium.PdfDocument(file) as document:
            return bitmap_of(document[0], width, height, transparent)
    except pdfium.PdfiumError:
        return None
