"""Puts the lecturer's pages, as vectors and text, into a PDF that Qt has written.

Qt cannot draw a PDF, so it draws a tiny image whose pixels spell the page's digest. That image's object is
then replaced, which leaves the page's place, its clip and whatever is drawn over it to Qt.
"""

from collections.abc import Iterable

from hatspace.errors import InputError
from hatspace.lesson.pages import Page
from hatspace.pdf.objects import Objects, Reference, Stream, with_references
from hatspace.pdf.splitting import form_drawing

_RED = b"\xff\0\0"
"""The first pixel, so that Qt never takes the image for a grey one."""


def placeholder(page: Page) -> bytes:
    """The row of RGB pixels that stands for a page."""
    return _RED + bytes.fromhex(page.digest)[:21]


def with_pages(file: bytes, pages: Iterable[Page]) -> bytes:
    """Qt's file with each of these pages in the place of its placeholder."""
    wanted, target = {placeholder(page): page for page in pages}, Objects(file)
    copies: dict[str, dict[int, Reference]] = {}
    for number, value in list(target.by_number.items()):
        is_row = isinstance(value, Stream) and value.entries.get(b"/Height") == b"1"
        if is_row and (page := wanted.get(value.content() or b"")):
            # The pages of one PDF number their objects alike, so its fonts are copied once.
            form = _copy(page, target, copies.setdefault((page.pdf or page).digest, {}))
            size = page.width, page.height
            target.by_number[number] = form_drawing(form, size, (1 / page.width, 1 / page.height))
    return target.file()


def _copy(page: Page, target: Objects, copies: dict[int, Reference]) -> Reference:
    """Copies a page's form and all that it uses, except what is in `copies` already."""
    try:
        source = Objects(page.file())
        form = source.forms()[0]
        new = sorted(source.reachable(form) - copies.keys())
        copies |= {number: target.add(b"null") for number in new}
        for number in new:
            target.by_number[copies[number].number] = with_references(
                source.by_number[number], lambda each: copies.get(each.number, b"null")
            )
        return copies[form.number]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("a page or picture in the lesson is damaged; add it again from its file") from None
