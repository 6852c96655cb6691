"""The undo history, and its step for a change to the scene."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand, QUndoStack

from hatspace.controller.lesson.clicks import Click
from hatspace.controller.lesson.state import StepState
from hatspace.lesson.scene import Scene

_MERGE_SECONDS = 1.0


class History(QUndoStack):
    """An undo stack whose earlier steps can be put out of reach, as they are during a presentation."""

    locked = False
    _floor = 0
    _undone: QUndoCommand | None = None
    """What could have been redone when the lock was set."""
    _unlocked_at: tuple[QUndoCommand | None, ...] = ()
    """The steps on either side of the present when the lock was lifted."""

    def lock(self) -> None:
        """Only later steps can be undone or redone. If nothing came between, the last lock resumes."""
        if self._unlocked_at != self._neighbours():
            self._floor, self._undone = self.index(), self.command(self.index())
        self.locked = True

    def unlock(self) -> None:
        if self.locked:
            self.locked, self._unlocked_at = False, self._neighbours()

    def forget(self) -> None:
        self.clear()
        self._floor, self._undone, self._unlocked_at = 0, None, ()

    def may_undo(self) -> bool:
        return self.index() > (self._floor if self.locked else 0)

    def may_redo(self) -> bool:
        return self.canRedo() and not (self.locked and self.command(self.index()) is self._undone)

    def _neighbours(self) -> tuple[QUndoCommand | None, ...]:
        return self.command(self.index() - 1), self.command(self.index())


class State(NamedTuple):
    """All that a change to the scene can alter."""

    scene: Scene
    clicks: list[Click]
    step: StepState


class SceneChange(QUndoCommand):
    """`restore` is given the state that is wanted, and the scene that the change had left."""

    def __init__(
        self, title: str, before: State, after: State, restore: Callable[[State, Scene], None], merge: bool
    ) -> None:
        super().__init__(title)
        self._before, self._after, self._restore, self._merge = before, after, restore, merge
        self._when = time.monotonic()
        self._done = True

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, SceneChange) or other.text() != self.text():
            return False
        left, found = self._after, other._before
        if other._when - self._when > _MERGE_SECONDS or found.scene.selection != left.scene.selection:
            return False
        if found.step.place is not left.step.place or found.clicks != left.clicks:
            return False
        self._after, self._when = other._after, other._when
        return True

    def undo(self) -> None:
        self._done = False
        self._restore(self._before, self._after.scene)

    def redo(self) -> None:
        if not self._done:
            self._restore(self._after, self._before.scene)


def with_own_views(wanted: Scene, left: Scene, now: Scene) -> Scene:
    """`wanted` with the lecturer's later panning and orbiting, unless the change itself moved that view."""
    for panel in wanted.panels:
        shown, changed = now.panel(panel.figure), left.panel(panel.figure)
        if shown.view and panel.view and replace(shown, view=panel.view) == changed:
            wanted = wanted.with_view(panel.figure, shown.view)
    return wanted
