"""Bookmarks for a finished PDF, which neither Qt nor PDFium can write."""

from collections.abc import Mapping
from itertools import pairwise

from hatspace.pdf.objects import Objects


def with_bookmarks(file: bytes, titles: Mapping[int, str]) -> bytes:
    """Qt's file with a bookmark for each of these pages, by index."""
    objects = Objects(file)
    root = objects.entries(objects.trailer, b"/Root")
    pages = objects.resolved(objects.entries(root, b"/Pages")[b"/Kids"])
    root[b"/Outlines"] = outline = objects.add({b"/Type": b"/Outlines", b"/Count": b"%d" % len(titles)})
    items = [
        objects.add({b"/Title": _string(title), b"/Parent": outline, b"/Dest": [pages[index], b"/Fit"]})
        for index, title in titles.items()
    ]
    objects.entries(outline).update({b"/First": items[0], b"/Last": items[-1]})
    for earlier, later in pairwise(items):
        objects.entries(earlier)[b"/Next"], objects.entries(later)[b"/Prev"] = later, earlier
    return objects.file()


def _string(text: str) -> bytes:
    return b"<FEFF%b>" % text.encode("utf-16-be", "replace").hex().encode()
