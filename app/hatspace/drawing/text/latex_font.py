"""The maths font with the letters of the labels, so that a formula reads like the words beside it."""

import unicodedata
from functools import cache
from importlib import resources
from typing import Any

from ziafont import Font
from ziafont.fonttypes import BBox
from ziafont.glyph import SimpleGlyph
from ziamath import zmath
from ziamath.mathfont import MathFont

_SIZE = 0.877
"""The size at which Inter has the height of the maths font, whose measures still lay the formula out."""
_OTHER_ALPHABETS = "SCRIPT", "FRAKTUR", "DOUBLE-STRUCK", "BLACK-LETTER", "MONOSPACE", "N-ARY", "COMBINING"
# These are stretched, or set as scripts, by the measures of the maths font.
_OTHER_SIGNS = "√∫‖′"


class _Outlines(Font):
    """A font that is read for its outlines alone."""

    def _readtables(self) -> None:
        """Leaves out the kerning and ligatures: formulas use none, and they take half a second a face."""
        super()._readtables()
        del self.tables["GPOS"], self.tables["GSUB"]


@cache
def _face(weight: str) -> Any:
    with resources.as_file(resources.files("hatspace.resources") / "fonts" / f"Inter-{weight}.otf") as path:
        return _Outlines(path)


def _inter_glyph(char: str) -> Any:
    """Inter's glyph; None where it has no such sign, or would lose what its alphabet means."""
    name = "" if char == "ℓ" else unicodedata.name(char, "")
    if char in _OTHER_SIGNS or any(word in name for word in _OTHER_ALPHABETS):
        return None
    italic = "ITALIC" in name or char == "ℎ"
    letter = unicodedata.normalize("NFKC", char) if italic or "BOLD" in name else char
    face = _face("Bold" if "BOLD" in name else "MediumItalic" if italic else "Medium")
    return face.glyph(letter) if face.glyphindex(letter) else None


class _Lettering(SimpleGlyph):
    """A glyph of Inter, scaled to stand in the maths font."""

    def __init__(self, index: int, source: Any, font: Any) -> None:
        scale = _SIZE * font.info.layout.unitsperem / source.font.info.layout.unitsperem
        outline = [step.xform(scale, 0, 0, scale, 0, 0, 1, 1) for step in source.operators]
        super().__init__(index, outline, BBox(*(scale * edge for edge in source.bbox)), font)
        self._width = scale * source.advance()

    def advance(self, nextchr: Any = None) -> Any:
        return self._width

    def place(self, x: float, y: float, point_size: float) -> Any:
        element = super().place(x, y, point_size)
        if element is not None:
            element.set("class", "lettering")
        return element


class _LetteredFont(MathFont):
    """The maths font, with each glyph that Inter has replaced by Inter's."""

    def __init__(self) -> None:
        super().__init__(zmath.loadedfonts["default"].info.filename)
        self._lettering: dict[int, Any] = {}
        # Without these, accents are centred on their letters.
        self.math.topattachment = lambda glyphid: None  # type: ignore[method-assign]

    def language(self, script: str, language: str) -> None:
        super().language(script, language)
        self.features["ssty"] = False  # Its special letters for scripts are the maths font's own.

    def glyph_fromid(self, index: int) -> Any:
        if index not in self._lettering:
            assert self.cmap
            source = next(filter(None, map(_inter_glyph, sorted(self.cmap.char(index)))), None)
            self._lettering[index] = source and _Lettering(index, source, self)
        return self._lettering[index] or super().glyph_fromid(index)


NAME = "Inter with STIX Two Math"
# It replaces the plain maths font too, whose tables would otherwise be held twice.
zmath.loadedfonts[NAME] = zmath.loadedfonts["default"] = _LetteredFont()
