"""Finds letters that no installed font has, and says which font would show them."""

import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from hatspace.drawing.marks import Group, Label, Mark
from hatspace.drawing.text.layout import TextFont, TextRun
from hatspace.render.qt.text import LAYOUT, glyph_runs

_CJK = "Noto Sans CJK", "fonts-noto-cjk"
_EMOJI = "emoji", "Noto Color Emoji", "fonts-noto-color-emoji"
_SIGNS = "signs", "Noto Sans Symbols", "fonts-noto-core"
# By the first word of a character's Unicode name.
_EAST_ASIAN = {"HANGUL": "Korean", "HIRAGANA": "Japanese", "KATAKANA": "Japanese"} | dict.fromkeys(
    ("CJK", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH", "BOPOMOFO"), "Chinese"
)
_EXAMPLES = 4


def missing_letters(marks: Iterable[Mark]) -> str:
    """The letters of the labels that would be painted as boxes, once each."""
    found = ""
    for mark in marks:
        if isinstance(mark, Group):
            found += missing_letters(mark.marks)
        elif isinstance(mark, Label) and mark.opacity > 0 and not mark.text.isascii():
            found += _missing_in(mark.text, mark.size)
    return "".join(dict.fromkeys(found))


def font_advice(letters: str) -> str:
    """One line that names the scripts and the cure."""
    needs: dict[tuple[str, str, str], str] = {}
    for letter in letters:
        need = _need_of(letter)
        needs[need] = needs.get(need, "") + letter
    scripts = " or ".join(f"{script} ({_examples(each)})" for (script, _, _), each in needs.items())
    fonts, packages = (dict.fromkeys(filter(None, column)) for column in list(zip(*needs, strict=True))[1:])
    if not fonts:
        return f"this computer has no font for {scripts}; take them out of the text"
    how = {"win32": "Windows: Settings, Optional features", "darwin": "macOS: Font Book"}.get(
        sys.platform, f"Debian and Ubuntu: apt install {' '.join(packages)}"
    )
    cure = f"install {' and '.join(fonts)} or the like ({how}) and start Hatspace again, or change the text"
    return f"this computer has no font for {scripts}; {cure}"


def script_of(letter: str) -> str:
    return _need_of(letter)[0]


@lru_cache(maxsize=2048)
def _missing_in(text: str, size: float) -> str:
    found = ""
    for run in LAYOUT.runs(text, size):
        if isinstance(run, TextRun) and not _has_glyphs(run.text, run.font):
            letters = [letter for letter in dict.fromkeys(run.text) if not letter.isascii()]
            found += "".join([letter for letter in letters if not _has_glyphs(letter, run.font)] or letters)
    return found


def _has_glyphs(text: str, font: TextFont) -> bool:
    # The search through the system's fonts may end in one of boxes: Qt's has no name.
    return text.isascii() or all(
        0 not in run.glyphIndexes() and run.rawFont().familyName().lstrip(".") not in ("", "LastResort")
        for run in glyph_runs(text, font)
    )


def _need_of(letter: str) -> tuple[str, str, str]:
    """The script, a font for it and that font's Debian package."""
    word = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    if word in _EAST_ASIAN or "\u3000" <= letter <= "\u33ff":
        return _EAST_ASIAN.get(word, "Chinese"), *_CJK
    if "\U0001f000" <= letter <= "\U0001faff" or "\u2600" <= letter <= "\u27bf":
        return _EMOJI
    if not word:
        return "private or unassigned characters", "", ""
    if unicodedata.category(letter)[0] in "LM" or unicodedata.category(letter) == "Nd":
        script = word.capitalize()
        font = {"Tibetan": "Noto Serif Tibetan", "Latin": "Noto Sans"}.get(script, f"Noto Sans {script}")
        return script, font, "fonts-noto-core"
    return _SIGNS


def _examples(letters: str) -> str:
    """A few of the letters, with a code point since the message may lack the font too."""
    shown = "".join(filter(str.isprintable, letters[:_EXAMPLES]))
    return f"{shown}{'…' * (len(letters) > _EXAMPLES)} U+{ord(letters[0]):04X}".strip()
