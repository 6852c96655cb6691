"""Which of the pen, the highlighter, the eraser and the callout is in hand, and the colours of the ink."""

from typing import Literal, get_args

from hatspace.controller.display.display import MAIN
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.signal import Signal
from hatspace.lesson.annotations import InkColour

Tool = Literal["", "pen", "highlighter", "eraser", "callout"]
_HINTS: dict[Tool, str] = {
    "pen": "Draw on the slide.  A right-click erases a stroke.  Esc puts the pen down.",
    "highlighter": "Draw on the slide.  A right-click erases a stroke.  Esc puts the highlighter down.",
    "eraser": "Drag over strokes to erase them.  Esc puts the eraser down.",
    "callout": "Click a point, a line, a vector or any place, and type.  Enter keeps the words.  Esc stops.",
}


class Tools:
    """The tool in hand, which is the same on every screen. With none, the pointer drags and selects."""

    def __init__(self, editor: SceneEditor, messages: Messages) -> None:
        self.tool: Tool = ""
        self.screen = MAIN
        """The screen that was last pointed at."""
        self.changed: Signal[[]] = Signal()
        self._colours: dict[bool, InkColour] = {False: "red", True: "yellow"}
        self._editor, self._messages = editor, messages

    @property
    def draws(self) -> bool:
        return self.tool in ("pen", "highlighter")

    @property
    def colour(self) -> InkColour:
        """Of the highlighter while that is in hand, and else of the pen."""
        return self._colours[self.tool == "highlighter"]

    def take(self, tool: Tool) -> None:
        if tool == self.tool:
            return
        self._editor.end_gesture()
        self._editor.hover_over(None)
        self._messages.tell(_HINTS[tool]) if tool else self._messages.withdraw(_HINTS[self.tool])
        self.tool = tool
        self.changed.emit()

    def toggle(self, tool: Tool) -> None:
        self.take("" if tool == self.tool else tool)

    def choose_colour(self, colour: InkColour) -> None:
        """Colours the pen or the highlighter, and takes up the pen if neither is in hand."""
        if not self.draws:
            self.take("pen")
        self._colours[self.tool == "highlighter"] = colour
        self.changed.emit()

    def next_colour(self) -> None:
        colours = get_args(InkColour)
        self.choose_colour(colours[(colours.index(self.colour) + 1) % len(colours)])

    def point_at(self, screen: str) -> None:
        if screen != self.screen:
            self.screen = screen
            self.changed.emit()
