"""LaTeX as outlines, without a TeX installation."""

import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

EM = 100.0
"""The type size at which outlines are made."""
_LONGEST = 1500
_COMMAND = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")


@lru_cache(maxsize=1024)
def formula_outline(latex: str) -> tuple[QPainterPath, float] | None:
    """The outline, starting at the origin on the baseline, and its width; None if it is not valid LaTeX."""
    import ziamath

    if len(latex) > _LONGEST:
        return None
    ziamath.config.svg2 = False
    try:
        svg = ziamath.Latex(latex, size=EM, inline=True, margin=0).svgxml()
    except Exception:  # the parser raises a different type for each kind of slip
        return None
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for element in svg.iter():
        if element.tag == "rect":
            path.addRect(*(float(element.get(key, 0)) for key in ("x", "y", "width", "height")))
        for command, numbers in _COMMAND.findall(element.get("d", "")):
            step = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
            step.get(command, path.closeSubpath)(*map(float, _NUMBER.findall(numbers)))  # type: ignore[operator]
    left, _, width, _ = map(float, svg.get("viewBox").split())
    path.translate(-left, 0)
    return path, width
