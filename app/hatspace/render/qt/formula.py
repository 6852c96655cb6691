"""LaTeX as outlines, without a TeX installation."""

import re
from functools import lru_cache
from itertools import accumulate
from unicodedata import category
from xml.etree.ElementTree import Element, fromstring

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

EM = 100.0
"""The type size at which outlines are made."""
_BEARING = 0.05 * EM
_LONGEST, _MOST_WORK = 400, 2500
_WIDEST, _TALLEST = 80 * EM, 12 * EM
_COMMAND = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_DEFINITION = re.compile(r"\\(?:def|(?:re)?new)")
# Inter's signs bring some space of their own.
_SPACED = dict.fromkeys("=≈<>≤≥≠", ("0.2em", "0.2em")) | dict.fromkeys("+−", ("0.16em", "0.16em"))
_UNSEEN = "Cc", "Cf", "Zs", "Zl", "Zp"
_BOLD_DIGITS = str.maketrans("0123456789", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗")


@lru_cache(maxsize=1024)
def formula_outline(latex: str) -> tuple[QPainterPath, float] | None:
    """The outline, from the origin on the baseline, and its width; None for LaTeX that is bad or huge."""
    # A definition could expand to any length.
    if len(latex) > _LONGEST or _DEFINITION.search(latex) or not _balanced(latex):
        return None
    try:
        path = _outline(_typeset(latex))
    except Exception:  # the parser raises a different type for each kind of slip
        return None
    ink = path.boundingRect()
    if path.isEmpty() or ink.width() > _WIDEST or max(-ink.top(), ink.bottom()) > _TALLEST / 2:
        return None
    # Measured by its ink, a formula stands as far from the word before it as from the word after.
    path.translate(_BEARING - ink.left(), 0)
    return path, ink.width() + 2 * _BEARING


def _balanced(latex: str) -> bool:
    braces = (token for token in re.findall(r"\\.|[{}]", latex) if token in ("{", "}"))
    depths = list(accumulate((1 if brace == "{" else -1 for brace in braces), initial=0))
    return min(depths) == depths[-1] == 0


def _typeset(latex: str) -> Element:
    from ziamath import Math, config
    from ziamath.tex import tex2mml
    from ziamath.zmath import denamespace

    from hatspace.render.qt import formula_font

    config.svg2 = False
    # In one line of a caption, % is a percentage and not a comment.
    tree = denamespace(fromstring(tex2mml(re.sub(r"(?<!\\)%", r"\\%", latex), inline=True)))
    if _work(tree) > _MOST_WORK:
        raise ValueError("too deeply nested")
    _mend(tree)
    math = Math(tree, size=EM, font=formula_font.NAME, margin=0)
    for text in tree.itertext():
        if re.match(r"\\.", text) or not all(
            math.font.glyphindex(each) for each in text if category(each) not in _UNSEEN
        ):
            raise ValueError("an unknown command, or a letter that the font lacks")
    svg: Element = math.svgxml()
    return svg


def _work(element: Element) -> int:
    """ziamath sets the contents of each row twice over, so its time doubles with every level."""
    repeats = 2 if element.tag in ("mrow", "mtd", "msqrt", "menclose", "mstyle", "mphantom", "mpadded") else 1
    return 1 + len(element.text or "") // 4 + repeats * sum(map(_work, element))


def _mend(tree: Element) -> None:
    """Where ziamath departs from TeX, or from the labels."""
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


def _outline(svg: Element) -> QPainterPath:
    whole = QPainterPath()
    whole.setFillRule(Qt.FillRule.WindingFill)
    for element in svg.iter():
        path = QPainterPath()
        if element.tag == "rect":
            path.addRect(*(float(element.get(key, 0)) for key in ("x", "y", "width", "height")))
        step = {
            "M": path.moveTo,
            "L": path.lineTo,
            "Q": path.quadTo,
            "C": path.cubicTo,
            "Z": path.closeSubpath,
        }
        for command, numbers in _COMMAND.findall(element.get("d", "")):
            step[command](*map(float, _NUMBER.findall(numbers)))  # type: ignore[operator]
        if element.get("stroke"):  # a box, or a cancelling line
            path = _stroked(path, 0.06)
        elif element.tag == "path" and element.get("class") != "lettering":
            path = path.united(_stroked(path, 0.02))  # The maths font's signs are lighter than Inter.
        whole.addPath(path)
    return whole


def _stroked(path: QPainterPath, ems: float) -> QPainterPath:
    stroker = QPainterPathStroker()
    stroker.setWidth(ems * EM)
    return stroker.createStroke(path)
