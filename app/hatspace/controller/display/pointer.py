"""What the mouse, the wheel and fingers do on one screen. Positions are in its pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hatspace.controller.display.annotating.annotator import Annotator
from hatspace.controller.display.display import Display
from hatspace.controller.display.events import Cursor, Modifiers, PointerKind, TouchPhase
from hatspace.controller.display.picking import Hit, pick
from hatspace.controller.history import Clock
from hatspace.controller.scene.editor import SceneEditor
from hatspace.drawing.geometry import Point
from hatspace.drawing.picture import GRAB_RADIUS
from hatspace.figures.scenes import takes_text
from hatspace.figures.slide import DrawnPanel
from hatspace.lesson.edits import remove_points
from hatspace.lesson.scene import Scene

_CLICK_SLIP = 3.0
"""Pixels that the pointer may move during a click."""
_OUTSET = 12.0
"""Pixels after which a drag's direction is clear."""
_TAP_SLIP = 40.0
"""Pixels between the two taps of a double tap."""
_FINGER_REACH = 22.0
"""Pixels within which a finger grabs, however small the picture."""


@dataclass
class _Press:
    """A button or a finger that is down."""

    panel: DrawnPanel
    position: Point
    hit: Hit | None
    start: Scene
    latest: Scene
    """The scene as this press last left it. Once a key has changed that, it neither pans nor selects."""
    moved: bool = False
    outset: Point | None = None


class Pointer:
    """Turns the pointer events of one screen into drags, selections, edits and changes of view."""

    def __init__(
        self, editor: SceneEditor, display: Display, annotator: Annotator, screen: str, clock: Clock
    ) -> None:
        self.annotator = annotator
        self.cursor: Cursor = ""
        self._editor, self._display, self._screen, self._clock = editor, display, screen, clock
        self._press: _Press | None = None
        self._selected_by_drag: tuple[int, ...] = ()
        self._pinch: float | None = None
        self._tap: tuple[Point, float] | None = None

    def mouse(self, kind: PointerKind, position: Point, modifiers: Modifiers) -> None:
        if self._annotates(kind, position):
            return
        if kind == "press" or (kind == "double-click" and not self._add(position)):
            self._begin(position)
        elif kind == "drag" and self._press:
            self._continue(position, "shift" in modifiers)
        elif kind in ("hover", "drag"):
            self._finish()  # in case the release went to another window
            self._hover(self._find(position)[1])
        elif kind == "release" and self._press:
            held = self._press.hit
            self._continue(position, "shift" in modifiers)
            self._finish(extending=bool(modifiers))
            self._hover(held if self._display.holds(position, self._screen) else None)
        elif kind == "right-click" and not self._press:
            self._remove(self._find(position)[1], position)
        elif kind == "leave" and not self._press:
            self._hover(None)

    def cancel(self) -> None:
        """Ends any press where it stands, and the hover."""
        self.annotator.cancel()
        self._finish()
        self._hover(None)

    def zoom(self, position: Point, factor: float) -> None:
        panel = self._display.panel_at(position, self._screen)
        if panel and not (self._press or self.annotator.is_down) and (navigator := panel.picture.navigator):
            at = panel.to_layout(position)
            self._editor.apply_without_undo(lambda scene: navigator.zoom(scene, at, factor))
            # Now, so that the next event starts from this view and not from the last one drawn.
            self._display.tick()

    def touch(self, phase: TouchPhase, fingers: Sequence[Point], double_tap: float) -> None:
        """One finger is a mouse, and two zoom. `double_tap` is the most seconds between two taps."""
        if self._annotates_by_touch(phase, fingers, double_tap):
            return
        if phase in ("end", "cancel"):
            self._lift(fingers[0] if fingers and phase == "end" else None, double_tap)
        elif len(fingers) > 1:
            self._finish()
            (x0, y0), (x1, y1) = fingers[:2]
            spread = math.hypot(x1 - x0, y1 - y0)
            if self._pinch and spread:
                self.zoom(((x0 + x1) / 2, (y0 + y1) / 2), spread / self._pinch)
            self._pinch = spread
        elif phase == "begin":
            self._begin(fingers[0], _FINGER_REACH)
        else:
            self._continue(fingers[0], False)

    # Ink and callouts, which lie over the figures

    def _annotates(self, kind: PointerKind, position: Point) -> bool:
        """Offers an event to the annotator, unless a figure is being dragged, and says whether it took it."""
        if self._press or not self.annotator.mouse(kind, position):
            return False
        self._editor.hover_over(None)
        self.cursor = self.annotator.cursor
        return True

    def _annotates_by_touch(self, phase: TouchPhase, fingers: Sequence[Point], double_tap: float) -> bool:
        """One finger draws, or moves a callout's box. A second takes that back, and the two zoom."""
        if phase == "cancel" or len(fingers) != 1:
            self.annotator.cancel()
            return False
        if phase == "begin":
            again = self._is_second_tap(fingers[0], double_tap)
            if taken := self._annotates("double-click" if again else "press", fingers[0]):
                self._tap = fingers[0], self._clock()
            return taken
        return self.annotator.is_down and self._annotates(
            "drag" if phase == "move" else "release", fingers[0]
        )

    def _is_second_tap(self, position: Point, double_tap: float) -> bool:
        if self._tap is None:
            return False
        (x, y), when = self._tap
        return self._clock() - when < double_tap and abs(position[0] - x) + abs(position[1] - y) < _TAP_SLIP

    # A press, from its beginning to its end

    def _find(self, position: Point, pixels: float = 0.0) -> tuple[DrawnPanel | None, Hit | None]:
        panel = self._display.panel_at(position, self._screen)
        if panel is None:
            return None, None
        self._display.give_keys_to(panel.figure)
        return panel, pick(panel.picture, panel.to_layout(position), max(GRAB_RADIUS, pixels / panel.scale))

    def _begin(self, position: Point, pixels: float = 0.0) -> None:
        editor = self._editor
        self._finish()
        # What is grabbed must be what is seen: a glide ends here, and so does an animation that is over.
        if editor.gliding:
            self._display.skip_glide()
        panel, hit = self._find(position, pixels)
        if panel is None:
            return
        if hit and hit.handle.move:
            model = editor.visible.model
            takes_over = not hit.target.is_row and model != editor.scene.model
            editor.begin_gesture(hit.target)
            if takes_over:
                editor.apply_without_undo(lambda scene: replace(scene, model=model))
                editor.playback.stop()
            editor.playback.stop_if_finished()
        self._press = _Press(panel, position, hit, editor.scene, editor.scene)
        self._display.hold_sway(self._screen, True)
        if hit and hit.handle.area and hit.at == panel.to_layout(position):
            self._press.moved = True
            self._continue(position, False)

    def _continue(self, position: Point, along_axis: bool) -> None:
        press, editor = self._press, self._editor
        if press is None or (not press.moved and math.dist(position, press.position) < _CLICK_SLIP):
            return
        press.moved = True
        (x, y), (x0, y0), scale = position, press.position, press.panel.scale
        by = (x - x0) / scale, (y - y0) / scale
        hit, navigator = press.hit, press.panel.picture.navigator
        if hit and (move := hit.handle.move):
            if not editor.in_gesture:
                return  # a key ended the drag
            if along_axis:
                by = (by[0], 0.0) if abs(by[0]) > abs(by[1]) else (0.0, by[1])
            if press.outset is None and math.dist(position, press.position) >= _OUTSET:
                press.outset = by
            # A selection made on purpose stays, so that one point can be watched while another is moved.
            if hit.target.is_row and press.start.selection in ((), self._selected_by_drag):
                self._selected_by_drag = (hit.target.item,)
                press.start = replace(press.start, selection=self._selected_by_drag)
            editor.apply_without_undo(lambda _: move(press.start, hit.move(by, outset=press.outset)))
        elif navigator and editor.scene is press.latest:
            self.cursor = "grabbing"
            editor.apply_without_undo(lambda scene: navigator.drag(scene, by))
            press.latest = editor.scene

    def _finish(self, extending: bool | None = None) -> None:
        """Ends the press. `extending` is None when it was cut short, and so is no click."""
        press, self._press = self._press, None
        if press is None:
            return
        self._display.hold_sway(self._screen, False)
        self._editor.end_gesture(f"Move {press.hit.handle.name}" if press.hit else "")
        if not press.moved and extending is not None and self._editor.scene is press.latest:
            self._select(press.hit, extending)

    def _lift(self, position: Point | None, double_tap: float) -> None:
        """Ends a touch. A second tap in the same place adds a point, as a double-click does."""
        tapped = self._press is not None and not self._press.moved
        if position is not None:
            self._continue(position, False)
        self._finish(None if position is None else False)
        again = position is not None and self._is_second_tap(position, double_tap)
        self._tap = self._pinch = None
        if tapped and position is not None and not (again and self._add(position)):
            self._tap = position, self._clock()

    # What clicks do

    def _select(self, hit: Hit | None, extending: bool) -> None:
        selection, self._selected_by_drag = self._editor.scene.selection, ()
        if hit and hit.target.is_row:
            row = hit.target.item
            others = tuple(each for each in selection if each != row)
            self._editor.select((row,) if not extending else others if row in selection else (*others, row))
        elif hit and (click := hit.handle.click):
            self._editor.edit(f"Choose {hit.handle.name}", lambda scene: click(scene, hit.index))
        elif not hit and not extending:
            self._editor.select(())

    def _hover(self, hit: Hit | None) -> None:
        self.cursor = "" if hit is None else "grab" if hit.handle.move else "pointer"
        self._editor.hover_over(hit.target if hit else None)

    def _remove(self, hit: Hit | None, position: Point) -> None:
        if hit and hit.target.is_row:
            self._editor.edit("Remove point", lambda scene: remove_points(scene, [hit.target.item]), glide=0)
        elif hit and (remove := hit.handle.remove):
            self._editor.edit(f"Remove {hit.handle.name}", lambda scene: remove(scene, hit.index), glide=0)
        else:
            self.annotator.erase_at(position)
        self._hover(None)

    def _add(self, position: Point) -> bool:
        """Adds a point, and says whether one can be added there."""
        panel, hit = self._find(position)
        if panel and takes_text(panel.figure):
            self._editor.writing_wanted.emit()
        on_a_place = hit and hit.handle.until is None and not hit.handle.area
        if on_a_place or not panel or not (add := panel.picture.add):
            return False
        self._finish()
        self._editor.edit("Add point", lambda scene: add(scene, panel.to_layout(position)), glide=0)
        return True
