"""Tells the lecturer when words on show have no font, once for each script."""

from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import with_formulas
from hatspace.render.qt.missing_fonts import font_advice, missing_letters, script_of
from hatspace.ui.host import Host


def watch_fonts(host: Host) -> None:
    controller = host.controller
    told: set[str] = set()

    def check() -> None:
        lines = [line for text in controller.captions.words for line in text.splitlines()]
        words = [Label((0, 0), with_formulas(line)) for line in lines if not line.isascii()]
        marks = [mark for panel in controller.display.panels().values() for mark in panel.picture.marks]
        over = controller.display.annotations()
        letters = missing_letters([*words, *marks, *(each.mark for each in over.callouts)] if over else [])
        scripts = set(map(script_of, letters))
        # A class that sees this window can do nothing about it.
        if scripts - told and not controller.presentation.active:
            controller.messages.warn(font_advice(letters))
            told.update(scripts)
        elif not scripts and not controller.editor.gliding:
            told.clear()

    host.controls_changed.connect(check)
