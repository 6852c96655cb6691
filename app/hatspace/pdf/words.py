"""The text and the heading of an open page."""

import math
import re
import unicodedata
from ctypes import addressof, c_ulong, c_ushort, c_void_p, cast, sizeof
from itertools import takewhile
from statistics import median
from typing import Any

import pypdfium2 as pdfium

from hatspace.lesson.pages import MAX_TEXT

_LONGEST_HEADING = 120
_WORD = re.compile(r"[^\W\d_]{2}")
_PAGE_NUMBER = re.compile(r"(?:^|\s)\d+ ?/ ?\d+$|^\d+$")
_UNPRINTABLE = "Cc", "Cs", "Co", "Cn"


def text_and_heading(page: Any, outside_layers: bool = False) -> tuple[str, str]:
    """The text without the page's number, and the heading, which is the first line in the largest type.

    PDFium does not tell which layers are hidden, so `outside_layers` leaves out all that could be in one.
    """
    lines = _lines(page, _outside_layers(page) if outside_layers else None)
    if lines:
        lines[-1] = _PAGE_NUMBER.sub("", lines[-1][0]), lines[-1][1]
    text = "\n".join(line for line, _ in lines).strip()[:MAX_TEXT]
    worded = [(line, size) for line, size in lines if _WORD.search(line)]
    if not worded:
        return text, ""
    large = 0.95 * max(size for _, size in worded)
    first = next(index for index, (_, size) in enumerate(worded) if size >= large)
    run = [line for line, _ in takewhile(lambda each: each[1] >= large, worded[first:])]
    # A title may run on, but many lines of one size are the body.
    return text, " ".join(run if len(run) == 2 < len(worded) else run[:1])[:_LONGEST_HEADING]


def _outside_layers(page: Any) -> set[int]:
    """The addresses of the page's objects that are in no form and are not marked as optional content."""
    raw = pdfium.raw

    def is_optional(mark: Any) -> bool:
        name = (c_ushort * 4)()
        raw.FPDFPageObjMark_GetName(mark, name, sizeof(name), c_ulong())
        return bytes(name).decode("utf-16-le", "ignore").rstrip("\0") == "OC"

    return {
        addressof(each.raw.contents)
        for each in page.get_objects(max_depth=1)
        if not any(
            is_optional(raw.FPDFPageObj_GetMark(each, k)) for k in range(raw.FPDFPageObj_CountMarks(each))
        )
    }


def _lines(page: Any, objects: set[int] | None) -> list[tuple[str, float]]:
    """Each line on the page, with the size of its type. Beamer hides text by moving it off the page."""
    raw, text, matrix = pdfium.raw, page.get_textpage(), pdfium.raw.FS_MATRIX()
    left, bottom, right, top = page.get_bbox()
    lines: list[list[tuple[str, float]]] = [[]]
    for index in range(min(text.count_chars(), 2 * MAX_TEXT)):
        letter = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if letter == "\n":
            lines.append([])
        elif letter.isspace():
            lines[-1].append((" ", 0.0))
        elif objects is None or cast(raw.FPDFText_GetTextObject(text, index), c_void_p).value in objects:
            raw.FPDFText_GetMatrix(text, index, matrix)
            x, y, *_ = text.get_charbox(index)
            if left <= x <= right and bottom <= y <= top:
                scale = math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
                lines[-1].append((letter, scale * raw.FPDFText_GetFontSize(text, index)))
    found = [(_printable("".join(letter for letter, _ in line)), line) for line in lines]
    return [(words, median([size for _, size in line if size] or [0.0])) for words, line in found if words]


def _printable(line: str) -> str:
    # PDFium gives a letter beyond the first plane as two surrogates.
    line = line.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return " ".join("".join(each for each in line if unicodedata.category(each) not in _UNPRINTABLE).split())
