"""The desktop's fonts for a web page, cut down to the letters that it can come to show."""

import logging
from collections.abc import Set
from importlib import resources
from importlib.resources.abc import Traversable
from io import BytesIO

from fontTools import subset
from fontTools.ttLib import TTFont

from hatspace.drawing.text.layout import CODE_FAMILY, FAMILY
from hatspace.output.html.document import data_address

_FACES = (
    (FAMILY, 500, "normal", "Inter-Medium.otf"),
    (FAMILY, 500, "italic", "Inter-MediumItalic.otf"),
    (FAMILY, 700, "normal", "Inter-Bold.otf"),
    (CODE_FAMILY, 500, "normal", "JetBrainsMono-Medium.ttf"),
)
_MATHS_FAMILY = "STIX Two Math"


def font_css(letters: Set[str]) -> str:
    """A `@font-face` for each face, and one of the maths font for the signs that Inter lacks."""
    # It warns of each table that it drops.
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    folder, wanted = resources.files("hatspace.resources") / "fonts", set(map(ord, letters))
    faces = [(family, weight, style, _font(folder / file)) for family, weight, style, file in _FACES]
    lacking = wanted - set.intersection(*(set(font.getBestCmap()) for *_, font in faces[:3]))
    maths = _font(resources.files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf")
    return "".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {style};'
        f" font-display: swap; src: url({_woff(font, lacking if font is maths else wanted)}) }}\n"
        for family, weight, style, font in (*faces, (_MATHS_FAMILY, "400 700", "normal", maths))
    )


def font_licence() -> str:
    return (resources.files("hatspace.resources") / "fonts" / "OFL.txt").read_text(encoding="utf-8")


def _font(file: Traversable) -> TTFont:
    # With no new date in it, the same lesson gives the same page.
    return TTFont(BytesIO(file.read_bytes()), recalcTimestamp=False, recalcBBoxes=False)


def _woff(font: TTFont, code_points: Set[int]) -> str:
    options = subset.Options(hinting=False, name_IDs=["*"])
    # The desktop turns contextual alternates off.
    options.layout_features = [*(each for each in options.layout_features if each != "calt"), "tnum"]
    options.drop_tables = [*options.drop_tables, "MATH"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=code_points)
    cutter.subset(font)
    font.flavor, stream = "woff", BytesIO()
    font.save(stream)
    return data_address("font/woff", stream.getvalue())
