"""Draws the pages of the steps and clicks to come, so that turning to one does not wait."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from hatspace.drawing.marks import PageImage
from hatspace.drawing.picture import DrawContext
from hatspace.figures.attached import page_on_show
from hatspace.figures.registry import PAGE, figure_named
from hatspace.figures.slide import Slide, layout_of
from hatspace.render.qt.text import measure
from hatspace.ui.host import Host

_REST_MS = 50
_STEPS = 0, 1, -1, 2
"""From the step on show, in the order in which they are likely to be needed."""
_MOST_PAGES = 4


class PagesAhead(QObject):
    """Has the pages nearby drawn at one screen's size, one at a time, whenever that screen is at rest."""

    def __init__(self, host: Host, slide: QWidget) -> None:
        super().__init__(slide)
        self._controller, self._slide = host.controller, slide
        self._started: set[object] = set()
        """Since the last frame. A page that the cache has no room for is not drawn over and over."""
        self._timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self._timer.timeout.connect(self._draw_next)
        host.drawn.connect(self._await_rest)
        host.closing.connect(self._timer.stop)

    @property
    def idle(self) -> bool:
        return not self._timer.isActive()

    def _await_rest(self) -> None:
        self._started.clear()
        if self.idle and not self._controller.editor.dragged and self._controller.lesson.state.steps:
            self._timer.start()

    def _draw_next(self) -> None:
        slides = self._slides_nearby()[:_MOST_PAGES]
        if not slides or not self._slide.isVisible():
            return
        from hatspace.render.qt.page_images import CACHE, MAX_CACHED_BYTES, request_for

        room = MAX_CACHED_BYTES // 2  # The rest is for another screen.
        for slide in slides:
            request = request_for(*self._mark(slide))
            if (room := room - 4 * request.width * request.height) < 0:
                return
            if request not in self._started and CACHE.ready(request) is None:
                # One process stays free for a page that is wanted now.
                if not CACHE.busy:
                    self._started.add(request)
                    CACHE.drawing(request)
                self._timer.start()
                return

    def _slides_nearby(self) -> list[Slide]:
        """One for each page in the steps nearby."""
        lesson = self._controller.lesson
        state, slides = lesson.state, dict[object, Slide]()
        for by in _STEPS:
            if step_id := state.neighbour(by):
                step = state.steps[step_id]
                for scene in filter(page_on_show, step.scenes):
                    slides[by, page_on_show(scene), scene.shown] = Slide(
                        scene,
                        step.title,
                        step.caption,
                        other_captions=step.captions,
                        number=state.index + by + 1,
                        shows_number=lesson.step_numbers,
                    )
        return list(slides.values())

    def _mark(self, slide: Slide) -> tuple[PageImage, float]:
        """The page's mark on this screen, and the pixels for each of its layout units."""
        widget, display = self._slide, self._controller.display
        screen = DrawContext(widget.width(), widget.height(), measure, notation=display.notation)
        layout = layout_of(slide, screen, display.text_size)
        rect, scale = layout.panels[slide.scene.shown.index(PAGE.figure)], layout.panel_scale
        context = DrawContext(rect.width / scale, rect.height / scale, measure)
        mark = figure_named(PAGE.figure).draw(slide.scene, context).marks[0]
        assert isinstance(mark, PageImage)
        return mark, scale * widget.devicePixelRatioF()
