"""Bookmarks for a finished PDF, which neither Qt nor PDFium can write. They are appended as an update."""

import re
from collections.abc import Mapping

from hatspace.output.xml_text import storable

_XREF_SECTION = re.compile(rb"(\d+) \d+\s+((?:\d{10} \d{5} [nf]\s+)+)")


def with_bookmarks(pdf: bytes, titles: Mapping[int, str]) -> bytes:
    """The file with a bookmark for each of these pages, by index.

    The file must be as Qt and PDFium write one: with one plain table of objects, and one list of pages.
    """
    previous = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    table, _, trailer = pdf[previous : pdf.rindex(b"startxref")].partition(b"trailer")
    offsets = {
        number: int(offset)
        for first, rows in _XREF_SECTION.findall(table)
        for number, offset in enumerate(rows.split()[::3], int(first))
    }

    def dictionary(number: int) -> bytes:
        return _entries(pdf[offsets[number] : pdf.index(b"endobj", offsets[number])])

    root, outline = _number(b"/Root", trailer), _number(b"/Size", trailer)
    kids = dictionary(_number(b"/Pages", dictionary(root))).partition(b"/Kids")[2].partition(b"]")[0]
    pages, first, last = re.findall(rb"\d+ \d+ R", kids), outline + 1, outline + len(titles)
    objects = {
        root: dictionary(root) + b"/Outlines %d 0 R" % outline,
        outline: b"/Type /Outlines /First %d 0 R /Last %d 0 R /Count %d" % (first, last, len(titles)),
    }
    for number, (page, title) in enumerate(titles.items(), first):
        text = f"\ufeff{storable(title)}".encode("utf-16-be").hex().encode()
        objects[number] = b"/Title <%s> /Parent %d 0 R /Dest [%s /Fit]" % (text, outline, pages[page])
        objects[number] += b" /Prev %d 0 R" % (number - 1) if number > first else b""
        objects[number] += b" /Next %d 0 R" % (number + 1) if number < last else b""
    trailer = re.sub(rb"/Size\s+\d+", b"/Size %d /Prev %d" % (last + 1, previous), _entries(trailer))
    return _updated(pdf, objects, trailer)


def _updated(pdf: bytes, objects: Mapping[int, bytes], trailer: bytes) -> bytes:
    update, table = b"\n", b"xref\n0 1\n0000000000 65535 f \n"
    for number, entries in objects.items():
        table += b"%d 1\n%010d 00000 n \n" % (number, len(pdf) + len(update))
        update += b"%d 0 obj\n<<%s>>\nendobj\n" % (number, entries)
    return (
        pdf
        + update
        + table
        + b"trailer\n<<%s>>\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(pdf) + len(update))
    )


def _entries(dictionary: bytes) -> bytes:
    return dictionary[dictionary.index(b"<<") + 2 : dictionary.rindex(b">>")]


def _number(key: bytes, entries: bytes) -> int:
    return int(re.findall(key + rb"\s+(\d+)", entries)[0])
