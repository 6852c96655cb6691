"""What playing or the clicker revealed, so that it can be taken back around later changes by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hatspace.figures.differences import with_changes, with_possible_changes
from hatspace.lesson.scene import Scene


@dataclass(frozen=True, eq=False)
class Reveal:
    """One press of the clicker or of Play, as the scenes before and after it."""

    before: Scene
    after: Scene
    animation: str = ""
    """What it played."""
    is_click: bool = False
    """Whether it is one of the step's own clicks, and not a further line or an animation played by hand."""
    interrupted: str = ""
    """The animation whose last frame was on show before it."""

    def taken_back(self, scene: Scene) -> Scene:
        """The scene without it. Whatever has been changed since stays as it is."""
        return with_changes(self.before, self.after, scene) or with_possible_changes(
            scene, self.after, self.before
        )

    def after_edit(self, old: Scene, new: Scene) -> "Reveal":
        """Itself, changed so that taking it back leaves alone what the edit has set."""
        before, after = (with_changes(each, old, new) for each in (self.before, self.after))
        if before is None or after is None:  # The edit is of points that came with it.
            return self
        if new.model.guess != old.model.guess:  # A line that was placed by hand is meant to be seen.
            before = before.with_model(guess_shown=new.model.guess_shown)
        return replace(self, before=before, after=after)


def without_reveals(scene: Scene, reveals: Sequence[Reveal]) -> Scene:
    for reveal in reversed(reveals):
        scene = reveal.taken_back(scene)
    return scene
