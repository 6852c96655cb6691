"""Breaks styled text into lines. Each word is measured once, whatever sizes are tried."""

import re
from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.text.markup import TEX, Measure
from hatspace.drawing.text.paragraphs import LINE_BREAK, TextSpan, markup_of

_REFERENCE_SIZE = 100
_LONGEST = 24
_IDEOGRAPH = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
# Chinese and Japanese break anywhere but before a closing sign. So does a very long word, such as an address.
_PIECE = re.compile(f" +|[{_IDEOGRAPH}][、。，．！？：；）」』]*|[^ {_IDEOGRAPH}]{{1,{_LONGEST}}}")


class Word(NamedTuple):
    """What stays together on a line, with the spaces after it. Widths are in ems."""

    spans: tuple[TextSpan, ...]
    width: float
    space: float
    ends_line: bool


@lru_cache(maxsize=256)
def words_of(spans: tuple[TextSpan, ...], measure: Measure) -> tuple[Word, ...]:
    groups: list[list[TextSpan]] = [[]]
    for span in spans:
        whole = span.styles == TEX or span.text == LINE_BREAK
        for index, piece in enumerate([span.text] if whole else _PIECE.findall(span.text)):
            if groups[-1] and not piece.isspace() and (index or _is_complete(groups[-1])):
                groups.append([])
            groups[-1].append(TextSpan(piece, span.styles))
            if piece == LINE_BREAK:
                groups.append([])
    return tuple(_word(group, measure) for group in groups)


def _is_complete(word: list[TextSpan]) -> bool:
    """Whether a line may break after these spans, although the next follows with another style."""
    return (
        word[-1].text.isspace()
        or sum(1 if each.styles == TEX else len(each.text) for each in word) >= _LONGEST
    )


def _word(spans: list[TextSpan], measure: Measure) -> Word:
    def ems(part: list[TextSpan]) -> float:
        return measure(markup_of(part), _REFERENCE_SIZE).width / _REFERENCE_SIZE

    kept = [span for span in spans if span.text != LINE_BREAK]
    width = ems(_trimmed(kept))
    return Word(tuple(kept), width, ems(kept) - width, len(kept) < len(spans))


def broken(words: tuple[Word, ...], ems: float) -> list[list[Word]]:
    """The words as lines of at most this width. Only a single word can be wider."""
    lines: list[list[Word]] = [[]]
    used = 0.0
    for word in words:
        if lines[-1] and (lines[-1][-1].ends_line or used + word.width > ems):
            lines.append([])
            used = 0.0
        lines[-1].append(word)
        used += word.width + word.space
    return lines


def balanced(words: tuple[Word, ...], ems: float) -> list[list[Word]]:
    """As many lines as `broken` gives, but of about the same length."""
    count = len(broken(words, ems))
    tries = (broken(words, ems * part / 20) for part in range(10, 21))
    return next(lines for lines in tries if len(lines) <= count)


def line_markup(line: list[Word]) -> str:
    return markup_of(_trimmed([span for word in line for span in word.spans]))


def _trimmed(spans: list[TextSpan]) -> list[TextSpan]:
    while spans and spans[-1].text.isspace():
        spans = spans[:-1]
    return spans
