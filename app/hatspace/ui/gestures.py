"""Mouse, wheel, trackpad and touch on a board."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from hatspace.controller.picking import Hit, pick
from hatspace.lesson.edits import remove_points
from hatspace.lesson.scene import Scene
from hatspace.ui.board import Board, Shown

_STILL = 3.0
"""Pixels that the pointer may slip during a click."""
_WHEEL_TO_DOUBLE = 600
_EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


@dataclass
class _Press:
    shown: Shown
    position: QPointF
    grip: Hit | None
    scene: Scene
    left: Scene
    """As this press last left it. Once a key has changed that, the press neither pans nor selects."""
    moved: bool = False


class Gestures(QObject):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board, self._stage = board, board.stage
        self._press: _Press | None = None
        self._selected_by_drag: tuple[int, ...] = ()
        self._pinch: float | None = None
        self._tap: tuple[QPointF, float] | None = None
        self._handlers: dict[QEvent.Type, Callable[[Any], None]] = {
            QEvent.Type.MouseButtonPress: self._pressed,
            QEvent.Type.MouseButtonDblClick: self._double_clicked,
            QEvent.Type.MouseMove: self._moved,
            QEvent.Type.MouseButtonRelease: self._released,
            QEvent.Type.Wheel: self._wheeled,
            QEvent.Type.NativeGesture: self._pinched_trackpad,
            QEvent.Type.TouchBegin: self._touched,
            QEvent.Type.TouchUpdate: self._touched,
            QEvent.Type.TouchEnd: self._touched,
            QEvent.Type.TouchCancel: self._touched,
        }
        board.setMouseTracking(True)
        board.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        board.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        board.installEventFilter(self)

    @property
    def current(self) -> Shown | None:
        """The figure under the pointer, or last under it, which keys act on."""
        shown = self._board.shown
        return shown.get(self._stage.current) or next(iter(shown.values()), None)

    def turn_to_next(self) -> None:
        names = list(self._board.shown)
        if self.current:
            self._stage.current = names[(names.index(self.current.name) + 1) % len(names)]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and not self._press:
            self._hover(None)
        elif handler := self._handlers.get(event.type()):
            handler(event)
            event.accept()
            return True
        return False

    # One pointer, which is the mouse or a finger

    def _find(self, position: QPointF) -> tuple[Shown | None, Hit | None]:
        shown = self._board.shown_at(position)
        if shown is None:
            return None, None
        self._stage.current = shown.name
        return shown, pick(shown.picture, shown.to_layout(position))

    def _begin(self, position: QPointF) -> None:
        stage = self._stage
        self._finish()
        self._board.setFocus()
        # What is grabbed must be what is seen: a glide ends here, and so does an animation that is over.
        if stage.gliding:
            stage.skip_glide()
        shown, grip = self._find(position)
        if shown is None:
            return
        if grip and grip.handle.move:
            takes_over = not grip.target.is_row and stage.visible.model != stage.scene.model
            stage.begin_gesture(grip.target)
            if takes_over:
                model = stage.visible.model
                stage.look(lambda scene: replace(scene, model=model))
            if takes_over or stage.playback.finished:
                stage.playback.stop()
        self._press = _Press(shown, position, grip, stage.scene, stage.scene)
        if grip and grip.handle.area and grip.at == shown.to_layout(position):
            self._press.moved = True
            self._continue(position, False)

    def _continue(self, position: QPointF, locked: bool) -> None:
        press, stage = self._press, self._stage
        if press is None:
            return
        offset = position - press.position
        if not press.moved and math.hypot(offset.x(), offset.y()) < _STILL:
            return
        press.moved = True
        by = offset.x() / press.shown.scale, offset.y() / press.shown.scale
        grip, navigator = press.grip, press.shown.picture.navigator
        if grip and (move := grip.handle.move):
            if not stage.in_gesture:
                return  # a key ended the drag
            if locked:
                by = (by[0], 0.0) if abs(by[0]) > abs(by[1]) else (0.0, by[1])
            start, target = press.scene, grip.target
            # A selection made on purpose stays, so that one point can be watched while another is moved.
            if target.is_row and start.selection in ((), self._selected_by_drag):
                start = press.scene = replace(start, selection=(target.item,))
                self._selected_by_drag = start.selection
            stage.look(lambda _: move(start, grip.move(by)))
        elif navigator and stage.scene is press.left:
            self._board.setCursor(Qt.CursorShape.ClosedHandCursor)
            stage.look(lambda scene: navigator.drag(scene, by))
            press.left = stage.scene

    def _finish(self, extending: bool | None = None) -> None:
        """`extending` is None when the press was cut short, and so is no click."""
        press, self._press = self._press, None
        if press is None:
            return
        self._stage.end_gesture(f"Move {press.grip.handle.name}" if press.grip else "")
        if not press.moved and extending is not None and self._stage.scene is press.left:
            self._select(press.grip, extending)

    def _select(self, grip: Hit | None, extending: bool) -> None:
        selection, self._selected_by_drag = self._stage.scene.selection, ()
        if grip and grip.target.is_row:
            row = grip.target.item
            others = tuple(each for each in selection if each != row)
            selection = (row,) if not extending else others if row in selection else (*others, row)
        elif not grip and not extending:
            selection = ()
        self._stage.look(lambda scene: replace(scene, selection=selection))

    def _hover(self, grip: Hit | None) -> None:
        target = grip.target if grip else None
        if grip is None:
            self._board.unsetCursor()
        else:
            self._board.setCursor(
                Qt.CursorShape.OpenHandCursor if grip.handle.move else Qt.CursorShape.PointingHandCursor
            )
        if target != self._stage.hover:
            self._stage.hover = target
            self._stage.refresh(controls=False)

    # The mouse

    def _pressed(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._begin(event.position())
        elif event.button() == Qt.MouseButton.RightButton and not self._press:
            self._remove(self._find(event.position())[1])

    def _remove(self, grip: Hit | None) -> None:
        if grip and grip.target.is_row:
            self._stage.edit("Remove point", lambda scene: remove_points(scene, [grip.target.item]), glide=0)
        elif grip and (remove := grip.handle.remove):
            self._stage.edit(f"Remove {grip.handle.name}", lambda scene: remove(scene, grip.index), glide=0)
        self._hover(None)

    def _double_clicked(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._add(event.position()):
            self._pressed(event)

    def _add(self, position: QPointF) -> bool:
        shown, grip = self._find(position)
        on_a_place = grip and grip.handle.until is None and not grip.handle.area
        if on_a_place or not shown or not (add := shown.picture.add):
            return False
        self._finish()
        self._stage.edit("Add point", lambda scene: add(scene, shown.to_layout(position)), glide=0)
        return True

    def _moved(self, event: QMouseEvent) -> None:
        if self._press and not event.buttons() & Qt.MouseButton.LeftButton:
            self._finish()  # the release went to another window
        if self._press:
            self._continue(event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            self._hover(self._find(event.position())[1])

    def _released(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._press:
            held = self._press.grip
            self._continue(event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            self._finish(bool(event.modifiers() & _EXTENDING))
            self._hover(held if self._board.rect().contains(event.position().toPoint()) else None)

    # Zooming

    def _zoom(self, position: QPointF, factor: float) -> None:
        shown = self._board.shown_at(position)
        if shown and not self._press and (navigator := shown.picture.navigator):
            self._stage.look(lambda scene: navigator.zoom(scene, shown.to_layout(position), factor))
            # Now, so that the next event starts from this view and not from the last one drawn.
            self._stage.draw_frame()

    def _wheeled(self, event: QWheelEvent) -> None:
        self._zoom(event.position(), 2 ** max(-2, min(2, event.angleDelta().y() / _WHEEL_TO_DOUBLE)))

    def _pinched_trackpad(self, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(event.position(), max(0.25, 1 + event.value()))

    # Fingers

    def _touched(self, event: QTouchEvent) -> None:
        fingers = [point.position() for point in event.points()]
        if event.device().type() == QInputDevice.DeviceType.TouchPad:
            return
        if event.type() in (QEvent.Type.TouchEnd, QEvent.Type.TouchCancel):
            self._lifted(fingers[0] if fingers and event.type() == QEvent.Type.TouchEnd else None)
        elif len(fingers) > 1:
            self._finish()
            between = QLineF(fingers[0], fingers[1])
            if self._pinch and between.length():
                self._zoom(between.center(), between.length() / self._pinch)
            self._pinch = between.length()
        elif event.type() == QEvent.Type.TouchBegin:
            self._begin(fingers[0])
        else:
            self._continue(fingers[0], False)

    def _lifted(self, position: QPointF | None) -> None:
        """A second tap in the same place adds a point, as a double-click does."""
        tap = position is not None and self._press is not None and not self._press.moved
        if position is not None:
            self._continue(position, False)
        self._finish(False if position is not None else None)
        last, self._tap, self._pinch = self._tap, None, None
        if tap and position is not None:
            quick = last and time.monotonic() - last[1] < QApplication.doubleClickInterval() / 1000
            if not (last and quick and (position - last[0]).manhattanLength() < 40 and self._add(position)):
                self._tap = position, time.monotonic()
