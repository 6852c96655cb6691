"""PDFs made by hand and by matplotlib, and what PDFium, as a viewer, finds in one."""

import os
import zlib
from contextlib import closing
from functools import cache, partial
from io import BytesIO
from itertools import count

import numpy as np
import pypdfium2

from hatspace.lesson.pages import Page
from hatspace.pdf.reading import read_pdf
from hatspace.tasks.pool import POOL


def handmade(*pages, catalogue=b"", resources=b"", extra=(), size=(320, 180)):
    """Each page is its operators, or those and more keys. `extra` objects are numbered from 4."""
    pages = [page if isinstance(page, tuple) else (page, b"") for page in pages]
    first = 4 + len(extra)
    kids = b" ".join(b"%d 0 R" % (first + 2 * index) for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R %b>>" % catalogue,
        b"<</Type/Pages/Count %d/Kids[%b]/MediaBox[0 0 %d %d]/Resources 3 0 R>>" % (len(pages), kids, *size),
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>> %b>>" % resources,
        *extra,
    ]
    for operators, keys in pages:
        objects += [
            b"<</Type/Page/Parent 2 0 R/Contents %d 0 R %b>>" % (len(objects) + 2, keys),
            stream(operators),
        ]
    file, table = b"%PDF-1.7\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    total = len(objects) + 1
    trailer = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (total, len(file))
    return file + b"xref\n0 %d\n" % total + table + trailer


def stream(content, keys=b""):
    return b"<</Length %d %b>>\nstream\n%b\nendstream" % (len(content), keys, content)


def noise(seed, side=64):
    """The bytes of a picture that cannot be compressed, and its object."""
    pixels = np.random.default_rng(seed).bytes(3 * side * side)
    keys = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/FlateDecode"
    packed = zlib.compress(pixels)
    return packed, stream(packed, keys % (side, side))


def slides(*texts):
    """A page for each "Heading: line; line", with its number in the corner."""
    pages = []
    for number, text in enumerate(texts, 1):
        heading, _, body = text.partition(": ")
        lines = [(20, 150, 18, heading), *((30, 120 - 16 * k, 10, x) for k, x in enumerate(body.split("; ")))]
        lines.append((285, 5, 6, f"{number} / {len(texts)}"))
        pages.append(
            "".join(f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET\n" for x, y, size, words in lines).encode()
        )
    return handmade(*pages)


@cache
def plots():
    """Two pages whose fonts and markers are in one list of resources."""
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with PdfPages(file := BytesIO()) as pdf:
        for title in ("Prestige", "Income"):
            figure = Figure((4, 3))
            figure.suptitle(title, size=20)
            figure.subplots().plot([1, 2, 4], [3, 1, 2], "o-", alpha=0.5)
            pdf.savefig(figure)
    return file.getvalue()


@cache
def pages_of(file, name="slides.pdf") -> list[Page]:
    """The pages of a PDF, read in a child process as the program reads them."""
    return POOL.call(partial(read_pdf, file, name, float))


def dying_on_page_two(file, name, progress):
    """Reads a PDF, and ends its process at the second page, as a crash of PDFium would."""
    reports = count(1)
    read_pdf(file, name, lambda fraction: (progress(fraction), next(reports) == 2 and os._exit(1)))


def viewed(file, index=0, width=640):
    """A page as rows of red, green and blue."""
    with pypdfium2.PdfDocument(file) as pdf, closing(pdf[index]) as page:
        return np.array(page.render(width / page.get_width()).to_pil().convert("RGB"), int)


def texts_in(file):
    with pypdfium2.PdfDocument(file) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]
