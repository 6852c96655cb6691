"""The markup of labels.

Styles are set off by Unicode noncharacters, which no one types, so users' text is never taken for markup.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.text import bidi

ITALIC, BOLD, CODE, SUB, SUP, TEX, END = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6"

BLANKS, END_BLANK = "".join(map(chr, range(0xFDE0, 0xFDF0))), "\ufddf"
"""What sets off an answer that is held back. The later the opening sign, the further it has faded in."""

HALF_CAPITAL = 0.364
"""In ems: how far a label's anchor is above its baseline."""

_SHORTHAND = [
    (re.compile(r"\*\*(.+?)\*\*"), BOLD),
    (re.compile(r"\*(.+?)\*"), ITALIC),
    (re.compile(r"_\{(.+?)\}"), SUB),
    (re.compile(r"\^\{(.+?)\}"), SUP),
]
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
# Pandoc's rule, so that "$5 or $10" is money: no space inside either sign, and no digit after the last.
FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$\n]*?[^\s\\$])\$(?!\d)")
_STYLES = re.compile(f"{TEX}[^{END}]*|[{ITALIC}-{END}]")
_HELD = re.compile(f"[{BLANKS}][^{END_BLANK}]*{END_BLANK}")
_SPACES = " \u2007"
_WORD = re.compile(f"(?:[{ITALIC}-{TEX}][^{END}]*{END}|[^ ])+")


class Extent(NamedTuple):
    """A line of text's width, and how far it reaches above and below its label's anchor."""

    width: float
    above: float
    below: float


Measure = Callable[[str, float], Extent]


@lru_cache(maxsize=1024)
def rich(text: str) -> str:
    """Markup from our shorthand: *italic*, **bold**, x_{sub}, x^{sup}. Never pass users' text."""
    for pattern, style in _SHORTHAND:
        text = pattern.sub(f"{style}\\1{END}", text)
    return text


def tex(latex: str) -> str:
    """Markup for a formula. Each new one costs tens of milliseconds, so keep live numbers outside."""
    return f"{TEX}{latex}{END}"


def held_back(text: str, shown: float) -> str:
    """Markup for an answer: a "?" that takes just its room, and gives way to it as `shown` rises to 1."""
    answer = text.strip(_SPACES)
    if shown >= 1 or not answer:
        return text
    # A line must not break inside it, and blanks cannot nest.
    inside = re.sub(f"[{BLANKS}{END_BLANK}]", "", answer).replace(" ", "\u00a0")
    return text.replace(answer, BLANKS[int(shown * len(BLANKS))] + inside + END_BLANK)


BLANK = held_back("00", 0)
"""A "?" in the place of something drawn."""


def with_question_marks(text: str) -> str:
    """The text with "?" for each answer that is held back."""
    return _HELD.sub("?", text)


def plain(text: str) -> str:
    """A user's text, to be shown as typed."""
    return _UNPRINTABLE.sub(" ", text)


def unstyled(text: str) -> str:
    """The text without its markup and direction marks, and with "?" for what is held back."""
    return bidi.CONTROLS.sub("", _UNPRINTABLE.sub("", with_question_marks(text)))


def reads_from_right(text: str) -> bool:
    """Whether a paragraph runs from the right, by its first letter outside any formula."""
    return bidi.has_right_to_left(text) and bidi.is_right_to_left(_STYLES.sub("", text))


def split_formulas(text: str) -> list[str]:
    """A user's text in parts, of which every second one is a formula without its dollar signs."""
    return FORMULA.split(text)


def with_formulas(line: str) -> str:
    """One line of a user's title or caption, in which $...$ is a formula and \\$ a dollar sign."""
    parts = split_formulas(plain(line))
    return "".join(tex(part) if odd % 2 else part.replace("\\$", "$") for odd, part in enumerate(parts))


@lru_cache(maxsize=256)
def wrap(text: str, width: float, size: float, measure: Measure) -> tuple[str, ...]:
    """The text as lines that fit, broken at spaces but not inside a styled part."""
    if measure(text, size).width <= width:
        return (text,)
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and measure(f"{lines[-1]} {word}", size).width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    if bidi.has_right_to_left(text):  # Each line keeps its paragraph's direction, whatever it starts with.
        mark = bidi.RIGHT_MARK if reads_from_right(text) else bidi.LEFT_MARK
        return tuple(mark + line for line in lines)
    return tuple(lines)


@lru_cache(maxsize=256)
def wrap_evenly(text: str, width: float, size: float, measure: Measure) -> tuple[str, ...]:
    """As many lines as `wrap` gives, but with no stub for the last."""
    lines = wrap(text, width, size, measure)
    if len(lines) > 1:
        even = wrap(text, min(width, measure(text, size).width / len(lines) + 2.5 * size), size, measure)
        return even if len(even) == len(lines) else lines
    return lines


def elide(text: str, width: float, size: float, measure: Measure) -> str:
    """Shortens a user's name to fit."""
    text = plain(text[:200])
    while len(text) > 2 and (excess := measure(text, size).width - width) > 0:
        text = text[: max(1, len(text) - 2 - int(excess / size))] + "…"
    return bidi.isolated(text)


def size_to_fit(text: str, width: float, size: float, measure: Measure) -> float:
    """The type size, up to `size`, at which the text fits the width."""
    natural = measure(text, size).width
    return size if natural <= width else max(8, int(size * width / natural))
