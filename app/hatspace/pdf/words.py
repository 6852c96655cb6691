"""The text and the heading of an open page."""

import math
import re
import unicodedata
from itertools import takewhile
from statistics import median
from typing import Any

import pypdfium2 as pdfium

from hatspace.lesson.pages import MAX_TEXT

_LONGEST_HEADING = 120
_WORD = re.compile(r"[^\W\d_]{2}")
_PAGE_NUMBER = re.compile(r"(?:^|\s)\d+ ?/ ?\d+$|^\d+$")
_UNPRINTABLE = "Cc", "Cs", "Co", "Cn"


def words_of(page: Any) -> tuple[str, str]:
    """The text without the page's number, and the heading, which is the first line in the largest type."""
    lines = _lines(page)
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


def _lines(page: Any) -> list[tuple[str, float]]:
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
        else:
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
