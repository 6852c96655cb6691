"""The widget that paints the controller's frames: a title, a panel for each figure, and a caption."""

import ctypes
import platform
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from hatspace.controller.display.display import Frame
from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import DrawnPanel
from hatspace.render.probe import OpenGLKind
from hatspace.render.qt.flat_panel import FlatPanel, paint_widget
from hatspace.render.qt.painter import MarkPainter
from hatspace.ui.host import Host
from hatspace.ui.slide.annotation_layer import AnnotationLayer

if TYPE_CHECKING:
    from hatspace.render.gl.panel import GLPanel
    from hatspace.render.gl.software_panel import SoftwareGLPanel

    PanelWidget = FlatPanel | GLPanel | SoftwareGLPanel

_REDRAWN_AFTER = QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange
_SPARE = ""
"""The name under which an OpenGL panel waits for its figure."""


class SlideWidget(QWidget):
    """One of the controller's screens. The main window has one, and so has the projector."""

    def __init__(self, host: Host, screen_name: str, opengl: OpenGLKind) -> None:
        super().__init__()
        self.screen_name, self.opengl = screen_name, opengl
        self.frame: Frame | None = None
        self._controller = host.controller
        self._widgets: dict[tuple[str, bool], PanelWidget] = {}
        """By figure, and by whether it uses OpenGL."""
        self._annotations = AnnotationLayer(self)
        self.setAccessibleName("Figures")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 200)
        if opengl == "gpu":
            # A first OpenGL widget in a window that is already up would make Qt close and reopen it.
            self._widget(_SPARE, spatial=True)
        host.drawn.connect(self._show_frame)

    @property
    def panels(self) -> dict[str, DrawnPanel]:
        return self.frame.slide.panels if self.frame else {}

    @property
    def complete(self) -> bool:
        """Whether no panel is still refining its picture."""
        return all(self.widget_of(panel).is_final for panel in self.panels.values())

    def widget_of(self, panel: DrawnPanel) -> "PanelWidget":
        return self._widget(panel.figure, panel.spatial)

    def repaint_afresh(self) -> None:
        """Paints everything again. After sleep, what OpenGL held may be gone without a word."""
        for panel in self.panels.values():
            widget = self.widget_of(panel)
            if not isinstance(widget, FlatPanel):
                widget.release()
            widget.show_marks(panel.picture.marks, panel.scale, self._controller.display.theme)
        self.update()

    def release(self) -> None:
        """Ends background work and frees what OpenGL holds, before the widget goes."""
        for widget in self._widgets.values():
            widget.release()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAWN_AFTER:
            self._show_frame()  # at once, so that no frame shows panels at their old size
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.frame is None:
            return
        layout, theme = self.frame.slide.layout, self.frame.theme
        # Qt also asks for what lies under an OpenGL panel, at each of its frames.
        bare = event.region() - QRegion(
            0, layout.title_bottom, self.width(), layout.caption_top - layout.title_bottom
        )
        if not bare.isEmpty():
            with QPainter(self) as painter:
                painter.setClipRegion(bare)
                paint_widget(MarkPainter(), painter, self, layout.marks, layout.word_scale, theme)

    def _show_frame(self) -> None:
        frame = (
            self._controller.frame(self.width(), self.height(), self.screen_name)
            if self.isVisible()
            else None
        )
        if frame is None:
            return
        old, old_panels, self.frame = self.frame, self.panels, frame
        recoloured = old is None or old.theme is not frame.theme
        if old is None or recoloured or old.slide.layout != frame.slide.layout:
            self.update()
        in_use = []
        for name, panel in frame.slide.panels.items():
            in_use.append(widget := self.widget_of(panel))
            if recoloured or panel is not old_panels.get(name):
                rect = panel.rect
                widget.setGeometry(int(rect.left), int(rect.top), int(rect.width), int(rect.height))
                widget.show_marks(panel.picture.marks, panel.scale, frame.theme)
                widget.setAccessibleDescription(panel.picture.description)
        for widget in self._widgets.values():
            if widget.isHidden() == (widget in in_use):
                widget.setVisible(widget in in_use)
        self._annotations.show_frame(frame, lambda: self.complete)
        if old_panels and old_panels.keys() != self.panels.keys():
            _release_freed_memory()

    def _widget(self, figure: str, spatial: bool) -> "PanelWidget":
        key = figure, spatial and bool(self.opengl)
        if key not in self._widgets:
            if key[1] and (_SPARE, True) in self._widgets:
                widget = self._widgets.pop((_SPARE, True))
            else:
                widget = self._gl_panel() if key[1] else self._flat_panel()
            self._widgets[key] = widget
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            widget.setAccessibleName(
                self._controller.display.notation.plain(FIGURES[figure].title) if figure else ""
            )
            widget.hide()
            widget.lower()
        return self._widgets[key]

    def _flat_panel(self) -> FlatPanel:
        panel = FlatPanel(self)
        panel.failed.connect(self._report_unpainted, Qt.ConnectionType.QueuedConnection)
        return panel

    def _gl_panel(self) -> "PanelWidget":
        try:
            from hatspace.render.gl.panel import GLPanel
            from hatspace.render.gl.software_panel import SoftwareGLPanel
        except (ImportError, AttributeError, OSError):  # how PyOpenGL says that it found no library
            self.opengl = ""
            return self._flat_panel()
        panel = GLPanel(self) if self.opengl == "gpu" else SoftwareGLPanel(self)
        panel.failed.connect(self._do_without_opengl, Qt.ConnectionType.QueuedConnection)
        return panel

    def _do_without_opengl(self) -> None:
        if self.opengl:
            self.opengl, self.frame = "", None
            self._show_frame()
            self._controller.messages.tell("OpenGL stopped working, so 3D is drawn without it.")

    def _report_unpainted(self, error: Exception) -> None:
        self._controller.display.report_unpainted(error)


def _release_freed_memory() -> None:
    """Trims glibc's heap, which would only grow as changes of figures free pictures of many sizes."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
