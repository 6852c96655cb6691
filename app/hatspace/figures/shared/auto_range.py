"""A view that follows its subject, until the lecturer pans or zooms it."""

from dataclasses import astuple

from hatspace.figures.settings import FramingOption
from hatspace.lesson.scene import Bounds, Scene


class AutoRange:
    """Remembers the range that a figure chose, to tell whether the user has since panned or zoomed."""

    def __init__(self, figure: str) -> None:
        self.option = FramingOption(figure, "auto_range", ())
        """The range last chosen for the panel. List it in `Figure.view_options`."""

    def show(self, scene: Scene, bounds: Bounds) -> Scene:
        """The scene with this range as the view, noted as the figure's own choice."""
        return self.option.set(scene.with_view(self.option.figure, bounds), astuple(bounds))

    def untouched(self, scene: Scene) -> bool:
        """Whether the view is still the one that `show` gave it."""
        view = scene.panel(self.option.figure).view
        return view is not None and astuple(view) == self.option.get(scene)
