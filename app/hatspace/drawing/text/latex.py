"""Any LaTeX as outlines, typeset by ziamath without a TeX installation.

It takes tens of milliseconds, and ziamath's fonts must not be read by two threads at once.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from unicodedata import category
from xml.etree.ElementTree import Element, fromstring

from hatspace.drawing.geometry import Rect

EM = 100.0
"""The type size at which outlines are made."""
BEARING = 0.05 * EM
"""The space on each side of a formula's ink, which keeps it as far from one word as from the next."""
_LONGEST, _MOST_WORK = 400, 2500
_WIDEST, _TALLEST = 80 * EM, 12 * EM
_COMMAND = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_DEFINITION = re.compile(r"\\(?:def|(?:re)?new)")
# Inter's signs bring some space of their own.
_SPACED = dict.fromkeys("=≈<>≤≥≠", ("0.2em", "0.2em")) | dict.fromkeys("+−", ("0.16em", "0.16em"))
_UNSEEN = "Cc", "Cf", "Zs", "Zl", "Zp"
_BOLD_DIGITS = str.maketrans("0123456789", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗")


class Outline(NamedTuple):
    """One glyph, rule or frame of a formula, with the baseline at y = 0."""

    commands: tuple[tuple[str, tuple[float, ...]], ...]
    """SVG's M, L, Q, C and Z, each with its coordinates."""
    filled: bool
    stroke: float
    """The width of a line along the outline; 0 for none."""


@lru_cache(maxsize=1024)
def outlines_of(latex: str) -> tuple[Outline, ...]:
    """The outlines of a formula; none for LaTeX that is bad or would take too long."""
    if not is_manageable(latex):
        return ()
    try:
        return tuple(_outlines(_typeset(latex)))
    except Exception:  # the parser raises a different type for each kind of slip
        return ()


def is_manageable(latex: str) -> bool:
    """Whether LaTeX is short and balanced, and has no definition, which could expand to any length."""
    return len(latex) <= _LONGEST and not _DEFINITION.search(latex) and _balanced(latex)


def is_oversized(ink: Rect) -> bool:
    """Whether a formula whose ink has these bounds is too large for a line of text."""
    return ink.width > _WIDEST or max(-ink.top, ink.bottom) > _TALLEST / 2


def _balanced(latex: str) -> bool:
    braces = (token for token in re.findall(r"\\.|[{}]", latex) if token in ("{", "}"))
    depths = list(accumulate((1 if brace == "{" else -1 for brace in braces), initial=0))
    return min(depths) == depths[-1] == 0


def _typeset(latex: str) -> Element:
    from ziamath import Math, config
    from ziamath.tex import tex2mml
    from ziamath.zmath import denamespace

    from hatspace.drawing.text import latex_font

    config.svg2 = False
    # In one line of a caption, % is a percentage and not a comment.
    tree = denamespace(fromstring(tex2mml(re.sub(r"(?<!\\)%", r"\\%", latex), inline=True)))
    if _work(tree) > _MOST_WORK:
        raise ValueError("too deeply nested")
    _mend(tree)
    math = Math(tree, size=EM, font=latex_font.NAME, margin=0)
    for text in tree.itertext():
        if re.match(r"\\.", text) or not all(
            math.font.glyphindex(each) for each in text if category(each) not in _UNSEEN
        ):
            raise ValueError("an unknown command, or a letter that the font lacks")
    svg: Element = math.svgxml()
    return svg


def _work(element: Element) -> int:
    """An estimate of ziamath's time, which doubles with every level since it sets each row twice."""
    repeats = 2 if element.tag in ("mrow", "mtd", "msqrt", "menclose", "mstyle", "mphantom", "mpadded") else 1
    return 1 + len(element.text or "") // 4 + repeats * sum(map(_work, element))


def _mend(tree: Element) -> None:
    """Corrects the MathML where ziamath departs from TeX, or from the labels."""
    for element in tree.iter():
        if element.tag == "mover" and element.get("accent") and element[-1].text == "\u0302":
            # As an operator, a hat is stretched far wider than its letter.
            element[-1].tag = "mtext"
        elif element.text == "⟂":
            element.tag = "mo"
            element.attrib.update(lspace="thickmathspace", rspace="thickmathspace")
        elif element.tag == "mo" and element.text in _SPACED:
            element.attrib.update(zip(("lspace", "rspace"), _SPACED[element.text], strict=True))
        elif element.text in ("∑", "∏", "∫"):
            element.set("stretchy", "false")
        elif element.text and element.get("mathvariant") == "bold":
            element.text = element.text.translate(_BOLD_DIGITS)


def _outlines(svg: Element) -> Iterator[Outline]:
    for element in svg.iter():
        path = element.get("d", "")
        if element.tag == "rect":
            x, y, width, height = (float(element.get(key, 0)) for key in ("x", "y", "width", "height"))
            path = f"M{x} {y}L{x + width} {y}L{x + width} {y + height}L{x} {y + height}Z"
        commands = tuple(
            (letter, tuple(map(float, _NUMBER.findall(numbers))))
            for letter, numbers in _COMMAND.findall(path)
        )
        if not commands:
            continue
        if element.get("stroke"):  # a box, or a cancelling line
            yield Outline(commands, False, 0.06 * EM)
        elif element.tag == "path" and element.get("class") != "lettering":
            yield Outline(commands, True, 0.02 * EM)  # The maths font's signs are lighter than Inter.
        else:
            yield Outline(commands, True, 0)
