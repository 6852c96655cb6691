"""What the pointer of one screen does to ink and callouts, before the figures get its events."""

import math
from dataclasses import replace
from typing import NamedTuple

from hatspace.controller.display.annotating.callout_writer import CalloutWriter, with_callout
from hatspace.controller.display.annotating.pen import Pen, erase
from hatspace.controller.display.annotating.pinning import callout_at
from hatspace.controller.display.annotating.tools import Tools
from hatspace.controller.display.display import Display
from hatspace.controller.display.events import Cursor, PointerKind
from hatspace.controller.scene.editor import SceneEditor
from hatspace.drawing.annotations.callouts import DrawnCallout, inside, room_in
from hatspace.drawing.annotations.layer import Annotations
from hatspace.drawing.geometry import Point
from hatspace.lesson.annotations import Callout

_CLICK_SLIP = 4.0


class _Held(NamedTuple):
    """A callout whose box is held, where that began, and the callout as it has been moved."""

    drawn: DrawnCallout
    start: Point
    moved: Callout | None = None


class Annotator:
    """Takes every event while a tool is in hand, and else those on a callout's box and of an eraser."""

    def __init__(
        self, editor: SceneEditor, display: Display, tools: Tools, writer: CalloutWriter, screen: str
    ) -> None:
        self.cursor: Cursor = ""
        self._editor, self._display, self._screen = editor, display, screen
        self._tools, self._writer, self._pen = tools, writer, Pen(editor, display)
        self._held: _Held | None = None
        self._erased_to: Point | None = None
        tools.changed.connect(self._end_ring)

    @property
    def is_down(self) -> bool:
        return self._pen.is_down or self._held is not None or self._erased_to is not None

    def mouse(self, kind: PointerKind, position: Point) -> bool:
        """Takes an event at a position in pixels, and says whether it was one for ink or callouts."""
        tool = self._tools.tool
        if kind in ("press", "double-click") and self._editor.gliding:
            self._display.skip_glide()  # what is drawn on or grabbed must hold still
        slide = self._display.slide_on(self._screen)
        if slide is None:
            return False
        page, scale = slide.annotations, slide.layout.panel_scale
        at = position[0] / scale, position[1] / scale
        self._tools.point_at(self._screen)
        taken = self.is_down or bool(tool)
        if kind == "erase" or (tool and kind == "right-drag"):
            self._erase(page, at)
            taken = True
        elif kind == "drag" and self.is_down:
            self._continue(page, at)
        elif kind in ("press", "double-click"):
            self._finish(page)
            taken = self._begin(page, at, again=kind == "double-click")
        elif kind == "right-click":
            taken |= self.is_down or self._remove(page, at)
        elif kind != "leave":
            if kind == "release":
                self._continue(page, at)
            self._finish(page)
            taken |= _box_at(page, at) is not None
        self._hover(page, None if kind == "leave" else at)
        self._display.hold_sway(f"{self._screen} ink", self.is_down)
        return taken

    def erase_at(self, position: Point) -> None:
        """Erases the ink at a position in pixels."""
        if slide := self._display.slide_on(self._screen):
            at = position[0] / slide.layout.panel_scale, position[1] / slide.layout.panel_scale
            erase(self._editor, slide.annotations, at, at)

    def cancel(self) -> None:
        """Drops whatever is under way."""
        self._pen.cancel()
        self._held = self._erased_to = None
        self._display.set_draft(self, None)
        self._display.hold_sway(f"{self._screen} ink", False)

    def _begin(self, page: Annotations, at: Point, again: bool) -> bool:
        tools, writer, drawn = self._tools, self._writer, _box_at(page, at)
        if tools.draws:
            self._pen.begin(at, page, tools.colour, tools.tool == "highlighter")
        elif tools.tool == "eraser":
            self._erase(page, at)
        elif writer.callout and writer.callout.text and not writer.is_guessed:
            writer.finish()
        elif drawn and (again or tools.tool):
            writer.begin(drawn.callout)
        elif drawn:
            self._held = _Held(drawn, at)
        elif not tools.tool:
            return False
        elif callout := callout_at(page.pictures, at) or writer.callout:
            writer.begin(callout)
        return True

    def _continue(self, page: Annotations, at: Point) -> None:
        if self._pen.is_down:
            self._pen.move(at, page)
        elif self._erased_to:
            self._erase(page, at)
        elif (held := self._held) and (held.moved or math.dist(at, held.start) >= _CLICK_SLIP):
            drawn, (x, y) = held.drawn, held.drawn.frame.centre
            if placed := page.pictures.get(drawn.callout.figure):
                wanted = x + at[0] - held.start[0], y + at[1] - held.start[1]
                (x, y), subject = inside(room_in(placed), drawn.words.half, wanted), drawn.subject.at
                moved = replace(drawn.callout, offset=(round(x - subject[0], 1), round(y - subject[1], 1)))
                self._held = held._replace(moved=moved)
                self._display.set_draft(self, lambda scene: with_callout(scene, drawn.callout, moved))

    def _finish(self, page: Annotations) -> None:
        held, self._held, self._erased_to = self._held, None, None
        self._pen.finish(page)
        if held and held.moved:
            self._writer.replace("Move the callout", held.drawn.callout, held.moved)

    def _erase(self, page: Annotations, at: Point) -> None:
        self._pen.cancel()
        erase(self._editor, page, self._erased_to or at, at)
        self._erased_to = at

    def _remove(self, page: Annotations, at: Point) -> bool:
        """Removes the ink at a place while a tool is in hand, or else the callout there."""
        if self._tools.tool and erase(self._editor, page, at, at):
            return True
        if (drawn := _box_at(page, at)) and self._writer.callout is None:
            self._writer.replace("Remove the callout", drawn.callout, None)
        return drawn is not None

    def _end_ring(self) -> None:
        if self._held is None:
            self._display.set_draft(self, None)

    def _hover(self, page: Annotations, at: Point | None) -> None:
        """Chooses the cursor, and rings what a click would pin a callout to."""
        tool, on_box = self._tools.tool, at and _box_at(page, at)
        self.cursor = tool or ("grabbing" if self._held else "grab" if on_box else "")
        if self._held is None:
            waits = tool == "callout" and self._writer.callout is None and not on_box
            found = callout_at(page.pictures, at) if at and waits else None
            ringed = found if found and found.follows else None
            self._display.set_draft(
                self, (lambda scene: with_callout(scene, None, ringed)) if ringed else None
            )


def _box_at(page: Annotations, at: Point) -> DrawnCallout | None:
    return next((each for each in page.callouts[::-1] if each.callout.text and each.frame.contains(at)), None)
