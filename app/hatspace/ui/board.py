"""Shows the stage: a title, a panel for each figure, a caption. Each window has its own."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from hatspace.drawing.geometry import Point
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.figures.registry import FIGURES, figure_named
from hatspace.figures.slide import Layout, lay_out
from hatspace.render.qt.flat_panel import FlatPanel, paint_widget
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.text import measure
from hatspace.ui import memory
from hatspace.ui.stage import Stage

if TYPE_CHECKING:
    from hatspace.render.gl.panel import GLPanel

_REDRAWN_AFTER = QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange


@dataclass(frozen=True)
class Shown:
    """A figure as it now stands on the board."""

    name: str
    picture: Picture
    rect: QRect
    scale: float
    panel: "FlatPanel | GLPanel"
    drawn_from: object

    def to_layout(self, position: QPointF) -> Point:
        return (position.x() - self.rect.x()) / self.scale, (position.y() - self.rect.y()) / self.scale

    def to_board(self, at: Point) -> QPointF:
        return QPointF(self.rect.x() + at[0] * self.scale, self.rect.y() + at[1] * self.scale)


class Board(QWidget):
    opengl_lost = Signal()

    def __init__(self, stage: Stage, opengl: bool, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.stage, self.opengl = stage, opengl
        self.shown: dict[str, Shown] = {}
        self._panels: dict[tuple[str, bool], FlatPanel | GLPanel] = {}
        self._layout: Layout | None = None
        self._theme = stage.theme
        self.setAccessibleName("Figures")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 200)
        # A first OpenGL widget in a window that is already up would make Qt close and reopen it.
        self._panel("column-space", spatial=True)
        stage.frame_due.connect(self._redraw)

    @property
    def settled(self) -> bool:
        return self.stage.at_rest and all(shown.panel.is_final for shown in self.shown.values())

    def shown_at(self, position: QPointF) -> Shown | None:
        return next((shown for shown in self.shown.values() if shown.rect.contains(position.toPoint())), None)

    def release(self) -> None:
        """Ends background work and frees what OpenGL holds, before the board goes."""
        for panel in self._panels.values():
            panel.release()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAWN_AFTER:
            # At once, so that no frame shows panels at their old size.
            self._redraw()
            self.stage.refresh(controls=False)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self._layout
        if layout is None:
            return
        # Qt also asks for what lies under an OpenGL panel, at each of its frames.
        bare = event.region() - QRegion(
            0, layout.title_bottom, self.width(), layout.caption_top - layout.title_bottom
        )
        if not bare.isEmpty():
            with QPainter(self) as painter:
                painter.setClipRegion(bare)
                paint_widget(MarkPainter(), painter, self, layout.words, layout.word_scale, self._theme)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        stage, scene = self.stage, self.stage.visible
        layout = lay_out(
            self.width(),
            self.height(),
            len(scene.shown),
            measure,
            stage.title,
            stage.caption,
            stage.text_size,
        )
        try:
            rects = [QRect(int(r.left), int(r.top), int(r.width), int(r.height)) for r in layout.panels]
            shown = {
                name: self._draw(name, rect, layout.panel_scale)
                for name, rect in zip(scene.shown, rects, strict=True)
            }
        except Exception as error:
            stage.fall_back(error)
            return
        if (layout, stage.theme) != (self._layout, self._theme):
            self._layout, self._theme = layout, stage.theme
            self.update()
        for name, each in shown.items():
            if each is not self.shown.get(name):
                each.panel.setGeometry(each.rect)
                each.panel.show_marks(each.picture.marks, each.scale, stage.theme)
                each.panel.setAccessibleDescription(each.picture.description)
        in_use = [each.panel for each in shown.values()]
        for panel in self._panels.values():
            if panel.isHidden() == (panel in in_use):
                panel.setVisible(panel in in_use)
        if self.shown and shown.keys() != self.shown.keys():
            for name in self.shown.keys() - shown.keys():
                figure_named(name).free_caches(stage.jobs)
            memory.give_back()
        self.shown = shown

    def _draw(self, name: str, rect: QRect, scale: float) -> Shown:
        stage, scene, playback = self.stage, self.stage.visible, self.stage.playback
        size = rect.width() / scale, rect.height() / scale
        view = DrawContext(
            *size,
            measure,
            stage.jobs,
            playback.name,
            playback.progress,
            stage.hover,
            stage.dragged,
            stage.gliding or stage.in_gesture,
        )
        # Orbiting one panel leaves the others be. But a running job must be asked for, or it is cancelled.
        options = [(panel.options, panel.framing) for panel in scene.panels]
        inputs = (
            replace(scene, panels=()),
            options,
            scene.panel(name).view,
            view,
            rect,
            stage.theme,
            stage.news_count,
        )
        old = self.shown.get(name)
        if old and old.drawn_from == inputs and not stage.jobs.pending:
            return old
        figure = figure_named(name)
        return Shown(
            name, figure.draw(scene, view), rect, scale, self._panel(name, figure.spatial(scene)), inputs
        )

    def _panel(self, name: str, spatial: bool) -> "FlatPanel | GLPanel":
        key = name, spatial and self.opengl
        if key not in self._panels:
            panel = self._panels[key] = self._gl_panel() if key[1] else self._flat_panel()
            panel.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            panel.setAccessibleName(FIGURES[name].title)
            panel.hide()
            panel.lower()
        return self._panels[key]

    def _flat_panel(self) -> FlatPanel:
        panel = FlatPanel(self)
        panel.failed.connect(self.stage.fall_back_from_painted, Qt.ConnectionType.QueuedConnection)
        return panel

    def _gl_panel(self) -> "FlatPanel | GLPanel":
        try:
            from hatspace.render.gl.panel import GLPanel
        except (ImportError, AttributeError, OSError):  # how PyOpenGL says that it found no library
            self.opengl = False
            return self._flat_panel()
        panel = GLPanel(self)
        panel.failed.connect(self._do_without_opengl, Qt.ConnectionType.QueuedConnection)
        return panel

    def _do_without_opengl(self) -> None:
        if self.opengl:
            self.opengl, self.shown = False, {}
            self._redraw()
            self.opengl_lost.emit()
