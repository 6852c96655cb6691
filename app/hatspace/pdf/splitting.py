"""Makes each page of a PDF a file of its own, from parts that the pages share."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import pypdfium2 as pdfium

from hatspace.lesson.pages import Attachment
from hatspace.pdf.cleaning import clean
from hatspace.pdf.objects import HEADER, Objects, Reference, Stream, Value, ending, reals, written

Size = tuple[float, float]


class Forms:
    """A document's pages as upright form XObjects, with nothing else of the document."""

    def __init__(self, document: Any, sizes: Sequence[Size]) -> None:
        # With several pages to a sheet, PDFium makes a form of each, and copies what they share only once.
        sheets = pdfium.PdfDocument(pdfium.raw.FPDF_ImportNPagesToOne(document, 200, 100, 2, 1))
        sheets.save(saved := BytesIO())
        sheets.close()
        self._objects, self._sizes = Objects(saved.getvalue()), sizes
        self._forms = self._objects.forms()
        clean(self._objects)

    def use_pixels(self, index: int, rgb: bytes, width: int, height: int) -> None:
        """Puts a picture in the place of a page."""
        image = {b"/Subtype": b"/Image", b"/ColorSpace": b"/DeviceRGB", b"/BitsPerComponent": b"8"}
        image |= {b"/Width": b"%d" % width, b"/Height": b"%d" % height}
        across, down = self._sizes[index]
        picture = self._objects.add(Stream.deflating(image, rgb))
        self._forms[index] = self._objects.add(form_drawing(picture, (1, 1), (across, down)))

    def split(self) -> list[tuple[Attachment, ...]]:
        """The parts of each page's file. Objects that the very same pages use go into one part."""
        objects = self._objects
        users: dict[int, list[int]] = {}
        for index, form in enumerate(self._forms):
            for number in objects.reachable(form):
                users.setdefault(number, []).append(index)
        groups: dict[tuple[int, ...], dict[int, Value]] = {}
        for number in sorted(users):
            groups.setdefault(tuple(users[number]), {})[number] = objects.by_number[number]
        runs = {pages: written(group) for pages, group in groups.items()}
        shared = {pages: Attachment.of(run[0]) for pages, run in runs.items() if len(pages) > 1}
        header, first, files = Attachment.of(HEADER), max(objects.by_number) + 1, []
        for index, (form, size) in enumerate(zip(self._forms, self._sizes, strict=True)):
            common = [pages for pages in shared if index in pages]
            own = written(groups.get((index,), {}) | _one_page(form, size, first))
            end = ending([*(runs[pages] for pages in common), own], {b"/Root": Reference(first)})
            files.append((header, *(shared[pages] for pages in common), Attachment.of(own[0] + end)))
        return files


def form_drawing(inner: Reference, size: Size, scale: Size) -> Stream:
    """A form that draws an XObject of this size, scaled. It resets the pen, as the start of a page does."""
    entries = {
        b"/Type": b"/XObject",
        b"/Subtype": b"/Form",
        b"/BBox": reals(0, 0, *size),
        b"/Matrix": reals(scale[0], 0, 0, scale[1], 0, 0),
        b"/Resources": {b"/XObject": {b"/Page": inner}},
    }
    return Stream(entries, b"0 g 0 G 1 w 0 J 0 j 10 M [] 0 d /Page Do")


def _one_page(form: Reference, size: Size, first: int) -> dict[int, Value]:
    """The objects that make a file of a form. They are numbered from `first`, which is the catalogue."""
    tree, page, content = (Reference(first + offset) for offset in (1, 2, 3))
    return {
        first: {b"/Type": b"/Catalog", b"/Pages": tree},
        tree.number: {b"/Type": b"/Pages", b"/Count": b"1", b"/Kids": [page]},
        page.number: {
            b"/Type": b"/Page",
            b"/Parent": tree,
            b"/MediaBox": reals(0, 0, *size),
            b"/Resources": {b"/XObject": {b"/Page": form}},
            b"/Contents": content,
        },
        content.number: Stream({}, b"/Page Do"),
    }
