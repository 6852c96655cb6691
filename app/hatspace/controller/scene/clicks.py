"""What playing or the clicker revealed, so that it can be taken back around later changes by hand."""

from dataclasses import dataclass

from hatspace.controller.scene.differences import with_changes
from hatspace.lesson.scene import Scene


@dataclass(frozen=True, eq=False)
class Click:
    """One press of the clicker, as the scenes before and after it."""

    before: Scene
    after: Scene
    animation: str = ""
    """Empty for a line of algebra."""

    def taken_back(self, scene: Scene) -> Scene:
        """The scene without this click. Whatever has been changed since stays as it is."""
        return with_changes(self.before, self.after, scene) or scene

    def after_edit(self, old: Scene, new: Scene) -> "Click":
        """This click, changed so that taking it back leaves alone what the edit has set."""
        before, after = (with_changes(each, old, new) or new for each in (self.before, self.after))
        if new.model.guess != old.model.guess:  # A line that was placed by hand is meant to be seen.
            before = before.with_model(guess_shown=new.model.guess_shown)
        return Click(before, after, self.animation)


def without_clicks(scene: Scene, clicks: list[Click]) -> Scene:
    for click in reversed(clicks):
        scene = click.taken_back(scene)
    return scene
