"""The undo history."""

from collections.abc import Callable
from dataclasses import dataclass

from hatspace.controller.signal import Signal

Clock = Callable[[], float]
"""Gives the time in seconds, from any origin."""


@dataclass(eq=False)
class Change:
    """One undo step. It has been made by the time that it enters the history."""

    title: str

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def absorb(self, later: "Change") -> bool:
        """Takes the next change into this step if the two belong together, as keystrokes do."""
        return False


class History:
    """An undo stack whose earlier steps can be put out of reach, as they are during a presentation."""

    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []
        """The next to be redone comes last."""
        self.added: Signal[[Change]] = Signal()
        """With the latest step, once a change has become it or has joined it."""
        self.locked = False
        self._locked_count = 0
        """The number of steps that were done when the lock was set."""
        self._locked_redo: Change | None = None
        """The step that could have been redone when the lock was set."""
        self._unlocked_at: tuple[list[Change], ...] = ()
        """The steps on either side of the present when the lock was lifted."""

    def add(self, change: Change) -> None:
        self.undone.clear()
        if not (self.done and self.done[-1].absorb(change)):
            self.done.append(change)
        self.added.emit(self.done[-1])

    def may_undo(self) -> bool:
        return len(self.done) > (self._locked_count if self.locked else 0)

    def may_redo(self) -> bool:
        return bool(self.undone) and not (self.locked and self.undone[-1] is self._locked_redo)

    def undo(self) -> None:
        if self.may_undo():
            self.undone.append(self.done.pop())
            self.undone[-1].undo()

    def redo(self) -> None:
        if self.may_redo():
            self.done.append(self.undone.pop())
            self.done[-1].redo()

    def lock(self) -> None:
        """Lets only later steps be undone or redone. If nothing came between, the last lock resumes."""
        if self._unlocked_at != self._neighbours():
            self._locked_count, self._locked_redo = len(self.done), self.undone[-1] if self.undone else None
        self.locked = True

    def unlock(self) -> None:
        if self.locked:
            self.locked, self._unlocked_at = False, self._neighbours()

    def clear(self) -> None:
        self.done, self.undone = [], []
        self._locked_count, self._locked_redo, self._unlocked_at = 0, None, ()

    def _neighbours(self) -> tuple[list[Change], ...]:
        return self.done[-1:], self.undone[-1:]
