"""A dialog's small live picture of the points: the data figure itself, in large type."""

from hatspace.figures.registry import preview_scene
from hatspace.figures.slide import Slide
from hatspace.lesson.data import Data
from hatspace.output.request import ExportOptions
from hatspace.ui.previews.page import PagePreview

_TEXT_SIZE = 1.5


class Scatter(PagePreview):
    """A preview of a data set."""

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.setMinimumSize(240, 120)
        self._theme = theme
        self._data: Data | None = None

    def show_points(self, data: Data | None) -> None:
        self._data = data
        if data is None:
            self.show_text("No points to show yet")
            return
        scene = preview_scene(data)
        size = self.width(), self.height()
        self.show_page(Slide(scene), ExportOptions(size=size, theme=self._theme, text_size=_TEXT_SIZE))

    def resizeEvent(self, event: object) -> None:
        self.show_points(self._data)
