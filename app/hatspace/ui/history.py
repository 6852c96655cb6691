"""One undo step: the scene before and the scene after."""

import time
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoCommand

from hatspace.lesson.scene import Scene

if TYPE_CHECKING:
    from hatspace.ui.stage import Stage

_MERGE_SECONDS = 1.0
_GLIDE = 0.3


class SceneChange(QUndoCommand):
    def __init__(self, stage: "Stage", title: str, before: Scene, merge: bool = False) -> None:
        super().__init__(title)
        self._stage, self._place, self._merge = stage, stage.place, merge
        self._before, self._after = before, stage.scene
        self._clicks = list(stage.clicks)
        self._when = time.monotonic()
        self._done = True

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, SceneChange) or (other.text(), other._place) != (self.text(), self._place):
            return False
        if other._when - self._when > _MERGE_SECONDS or other._before.selection != self._after.selection:
            return False
        if other._clicks != self._clicks:
            return False
        self._after, self._when = other._after, other._when
        return True

    def undo(self) -> None:
        self._done = False
        self._restore(self._before, self._after)

    def redo(self) -> None:
        if not self._done:
            self._restore(self._after, self._before)

    def _restore(self, wanted: Scene, left: Scene) -> None:
        stage = self._stage
        if stage.place != self._place:
            stage.place_wanted.emit(self._place)
        # The lecturer's own panning and orbiting stay, unless the change itself moved that view.
        for panel in wanted.panels:
            now = stage.scene.panel(panel.figure)
            if now.view and panel.view and (now.options, panel.view) == _options_and_view(left, panel.figure):
                wanted = wanted.with_view(panel.figure, now.view)
        # Both scenes hold what these had revealed, which would otherwise pass for an improvisation.
        stage.clicks = list(self._clicks)
        stage.look(lambda _: wanted, _GLIDE)


def _options_and_view(scene: Scene, figure: str) -> tuple[object, object]:
    panel = scene.panel(figure)
    return panel.options, panel.view
