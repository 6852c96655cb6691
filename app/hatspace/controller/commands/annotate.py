"""The Annotate menu: the pen, the highlighter and callouts."""

from dataclasses import replace
from functools import partial
from typing import get_args

from hatspace.controller.commands.table import Command
from hatspace.controller.display.annotating.callout_writer import CalloutWriter
from hatspace.controller.display.annotating.tools import Tool, Tools
from hatspace.controller.scene.editor import SceneEditor
from hatspace.lesson.annotations import InkColour


def commands(editor: SceneEditor, tools: Tools, writer: CalloutWriter) -> list[Command]:
    def tool(name: Tool, tip: str, *keys: str) -> Command:
        return Command(
            f"ink.{name}",
            "Annotate",
            name.capitalize(),
            partial(tools.toggle, name),
            tip,
            keys=keys,
            checked=lambda: tools.tool == name,
            order=1,
        )

    def colour(name: InkColour) -> Command:
        return Command(
            f"ink.{name}",
            "Annotate/Colour",
            "Black or white" if name == "black" else name.capitalize(),
            partial(tools.choose_colour, name),
            "Of the pen, or of the highlighter while that is in hand",
            checked=lambda: tools.colour == name,
            order=2,
        )

    return [
        tool("pen", "Draw on the slide, with mouse, stylus or finger", "Shift+P", "Ctrl+P"),
        tool("highlighter", "Mark words or a part of a plot", "Shift+H"),
        tool("eraser", "Erase whole strokes, as a right-click does", "Shift+E"),
        *map(colour, get_args(InkColour)),
        Command(
            "ink.next-colour",
            "Annotate/Colour",
            "Next colour",
            tools.next_colour,
            "Go round the colours of the ink",
            keys=("Shift+I",),
            order=3,
        ),
        Command(
            "ink.clear",
            "Annotate",
            "Clear the ink",
            lambda: editor.edit("Clear the ink", partial(replace, ink=()), glide=0, refit=False),
            "Erase every stroke of this step; Undo brings them back",
            keys=("Shift+Del", "Shift+Backspace"),
            enabled=lambda: bool(editor.scene.ink),
            order=2.5,
        ),
        Command(
            "callouts.write",
            "Annotate",
            "Callout",
            lambda: tools.take("") if tools.tool == "callout" else writer.begin_on_selection(),
            "Pin your own words to a point, a line or a vector",
            keys=("Shift+C",),
            checked=lambda: tools.tool == "callout",
            order=10,
        ),
        Command(
            "callouts.clear",
            "Annotate",
            "Remove the callouts",
            lambda: editor.edit("Remove the callouts", partial(replace, callouts=()), refit=False),
            "A right-click on its box removes one",
            enabled=lambda: bool(editor.scene.callouts),
            order=10,
        ),
        Command(
            "ink.stop",
            "Annotate",
            "Back to dragging",
            partial(tools.take, ""),
            "Put down the pen, as Esc does",
            enabled=lambda: bool(tools.tool),
            order=20,
        ),
    ]
