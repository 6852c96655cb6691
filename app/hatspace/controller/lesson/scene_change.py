"""The undo step of a change to the scene, which a step or a click may hold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hatspace.controller.history import Change
from hatspace.controller.lesson.state import StepState
from hatspace.controller.scene.reveals import Reveal
from hatspace.lesson.scene import Scene

_MERGE_SECONDS = 1.0


class Checkpoint(NamedTuple):
    """All that a change to the scene can alter."""

    scene: Scene
    reveals: list[Reveal]
    step: StepState

    @property
    def clicks(self) -> int:
        return sum(reveal.is_click for reveal in self.reveals)


@dataclass(eq=False)
class SceneChange(Change):
    """The undo step of an edit or a gesture."""

    restore: Callable[[Checkpoint, Scene], None]
    before: Checkpoint
    after: Checkpoint
    when: float | None
    """None if quick repeats do not merge into it."""
    is_typing: bool
    """Typing on merges after any pause."""

    def undo(self) -> None:
        self.restore(self.before, self.after.scene)

    def redo(self) -> None:
        self.restore(self.after, self.before.scene)

    def absorb(self, later: Change) -> bool:
        if not isinstance(later, SceneChange) or later.title != self.title:
            return False
        if self.when is None or later.when is None:
            return False
        if later.when - self.when > _MERGE_SECONDS and not later.is_typing:
            return False
        left, found = self.after, later.before
        if found.step.step_id is not left.step.step_id or found.reveals != left.reveals:
            return False
        if found.scene.selection != left.scene.selection:
            return False
        self.after, self.when = later.after, later.when
        return True
