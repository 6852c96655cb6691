"""What a press of the clicker changed, so that it can be taken back around later changes by hand."""

from dataclasses import dataclass, fields, replace
from typing import Any

from hatspace.lesson.scene import Panel, Scene


@dataclass(frozen=True, eq=False)
class Click:
    before: Scene
    after: Scene
    animation: str = ""
    """Empty for a line of algebra."""

    def taken_back(self, scene: Scene) -> Scene:
        """Whatever has been changed since the click stays as it is."""
        before, after = self.before, self.after
        if scene == after:
            return before
        for panel in after.panels:
            was, now = before.panel(panel.figure), scene.panel(panel.figure)
            if was != panel:
                options = _unmade(was.options, panel.options, now.options)
                view = was.view if now.view == panel.view else now.view
                scene = scene.with_panel(Panel(panel.figure, options, view))
        for part in ("model", "experiment"):
            values = (_as_dict(getattr(each, part)) for each in (before, after, scene))
            scene = replace(scene, **{part: replace(getattr(scene, part), **_unmade(*values))})
        return scene


def without_clicks(scene: Scene, clicks: list[Click]) -> Scene:
    for click in reversed(clicks):
        scene = click.taken_back(scene)
    return scene


def _as_dict(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _unmade(before: dict[str, Any], after: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    by_hand = {key: value for key, value in now.items() if key not in after or value != after[key]}
    return before | by_hand
