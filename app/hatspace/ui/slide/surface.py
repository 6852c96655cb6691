"""A slide's widget with all that can lie over it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from hatspace.controller.display.display import MAIN
from hatspace.ui.host import Host
from hatspace.ui.lessons.pages_ahead import PagesAhead
from hatspace.ui.slide.overlays import Blank, Fade, LargePointer
from hatspace.ui.slide.pointer_events import PointerEvents
from hatspace.ui.slide.slide_widget import SlideWidget


class Surface(QWidget):
    """The parent of a slide and its overlays, which so get their own touches and stay out of its pictures."""

    def __init__(self, host: Host, slide: SlideWidget) -> None:
        super().__init__()
        self.slide = slide
        self._shape: QSize | None = None
        slide.setParent(self)
        self.setMinimumSize(slide.minimumSize())
        PointerEvents(host, slide)
        self.pages_ahead = PagesAhead(host, slide)
        self.fade, self.pointer, self.blank = Fade(host, slide), LargePointer(host, slide), Blank(host, slide)
        self._host = host
        self.tool_palette: QWidget | None = None
        self.callout_field: QWidget | None = None
        host.tools_changed.connect(self._make_tools)
        self._make_tools()

    def _make_tools(self) -> None:
        """Makes the palette and the field for callouts, when a tool is first taken up."""
        if self.tool_palette is None and self._host.controller.tools.tool:
            from hatspace.ui.slide.callout_field import CalloutField
            from hatspace.ui.slide.tool_palette import ToolPalette

            self.tool_palette = ToolPalette(self._host, self.slide, self.slide.screen_name)
            self.tool_palette.stackUnder(self.blank)
            if self.slide.screen_name == MAIN:
                self.callout_field = CalloutField(self._host, self.slide)

    def keep_shape(self, shape: QSize | None) -> None:
        """Gives the slide the proportions of another screen, so that both show the very same picture."""
        self._shape = shape
        self.resizeEvent(None)

    def resizeEvent(self, event: object) -> None:
        size = self.size()
        if self._shape:
            size = self._shape.scaled(size, Qt.AspectRatioMode.KeepAspectRatio)
        spare = self.size() - size
        self.slide.setGeometry(spare.width() // 2, spare.height() // 2, size.width(), size.height())
