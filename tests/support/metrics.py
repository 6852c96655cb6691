"""A `measure` with no Qt, from the bundled fonts' own advance widths and kerning."""

import io
import unicodedata
from functools import cache, cached_property
from importlib import resources
from importlib.util import find_spec
from itertools import pairwise, starmap
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.latex import BEARING, is_oversized, outlines_of
from hatspace.drawing.text.layout import TextLayout

_CODE = 0.6
"""In ems, the width of every letter of the fixed-width font."""
_UNKNOWN = 0.7
"""In ems, the width taken for a letter that neither font has."""


class _Face:
    """The widths of one font file, in ems."""

    def __init__(self, file):
        self._font = TTFont(io.BytesIO(file.read_bytes()), lazy=True)
        self._glyphs, self._em = self._font.getBestCmap(), self._font["head"].unitsPerEm

    def width(self, letter):
        glyph = self._glyphs.get(ord(letter))
        return glyph and self._font["hmtx"][glyph][0] / self._em

    @cache  # noqa: B019 (the faces live as long as the tests)
    def kerning(self, first, second):
        first, second = self._glyphs.get(ord(first)), self._glyphs.get(ord(second))
        return sum(_pair_kerning(tables, first, second) for tables in self._kern_lookups) / self._em

    @cached_property
    def _kern_lookups(self):
        gpos = self._font["GPOS"].table
        features = (
            record.Feature for record in gpos.FeatureList.FeatureRecord if record.FeatureTag == "kern"
        )
        lookups = (gpos.LookupList.Lookup[index] for index in next(features).LookupListIndex)
        return [[getattr(table, "ExtSubTable", table) for table in lookup.SubTable] for lookup in lookups]


def _pair_kerning(tables, first, second):
    """In font units, from the first of a lookup's OpenType tables that has the pair."""
    for table in tables:
        if first not in table.Coverage.glyphs:
            continue
        if table.Format == 2:
            row = table.Class1Record[table.ClassDef1.classDefs.get(first, 0)]
            return getattr(row.Class2Record[table.ClassDef2.classDefs.get(second, 0)].Value1, "XAdvance", 0)
        for pair in table.PairSet[table.Coverage.glyphs.index(first)].PairValueRecord:
            if pair.SecondGlyph == second:
                return getattr(pair.Value1, "XAdvance", 0)
    return 0


@cache
def _inter(weight):
    return _Face(resources.files("hatspace.resources") / "fonts" / f"Inter-{weight}.otf")


@cache
def _maths():
    return _Face(Path(find_spec("ziamath").origin).parent / "fonts/STIXTwoMath-Regular.ttf")


@cache
def _width(letter, face):
    return face.width(letter) or _maths().width(letter) or _UNKNOWN


def _advance(text, font):
    if font.code:
        return font.size * _CODE * len(text)
    face = _inter("Bold" if font.bold else "MediumItalic" if font.italic else "Medium")
    letters = [letter for letter in text if unicodedata.category(letter) not in ("Cf", "Mn")]
    ems = sum(_width(letter, face) for letter in letters) + sum(starmap(face.kerning, pairwise(letters)))
    return font.size * ems


@cache
def _formula_ink(latex):
    """The bounds of the control points, which are close to those of the curves."""
    corners = [
        np.reshape(coordinates, (-1, 2)) + side * outline.stroke / 2
        for outline in outlines_of(latex)
        for _, coordinates in outline.commands
        for side in (-1, 1)
    ]
    if not corners:
        return None
    points = np.concatenate(corners)
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    ink = Rect(BEARING, top, BEARING + right - left, bottom)
    return None if is_oversized(ink) else ink


measure = TextLayout(_advance, _formula_ink).measure
