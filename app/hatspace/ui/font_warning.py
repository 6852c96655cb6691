"""Tells the lecturer when words on show have no font, once for each script."""

from typing import TYPE_CHECKING

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import with_formulas
from hatspace.render.qt.missing_fonts import font_advice, missing_letters, script_of

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def watch_fonts(window: "Window") -> None:
    stage = window.stage
    told: set[str] = set()

    def check() -> None:
        lines = [*stage.title.splitlines(), *stage.caption.splitlines()]
        words = [Label((0, 0), with_formulas(line)) for line in lines if not line.isascii()]
        marks = [mark for shown in window.board.shown.values() for mark in shown.picture.marks]
        letters = missing_letters([*words, *marks])
        scripts = set(map(script_of, letters))
        # A class that sees this window can do nothing about it.
        if scripts - told and not window.presenter.active:
            window.warn(font_advice(letters))
            told.update(scripts)
        elif not scripts and not stage.gliding:
            told.clear()

    stage.changed.connect(check)
