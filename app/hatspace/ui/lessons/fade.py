"""A short cross-fade, between steps that have too little in common to glide."""

import time

from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from hatspace.drawing.easing import ease
from hatspace.figures.slide import Slide, lay_out
from hatspace.render.qt.text import measure
from hatspace.ui.lessons.open_lesson import OpenLesson
from hatspace.ui.presenting.frame import Frame, Overlay

_SECONDS = 0.3


class Fade(Overlay):
    """It runs on the frames of the stage's glide, and ends with it, as when a point is grabbed."""

    def __init__(self, frame: Frame, lessons: OpenLesson) -> None:
        super().__init__(frame)
        self._old = QPixmap()
        self._started: float | None = None
        self._opacity = 1.0
        lessons.leaving.connect(self._begin)
        lessons.stage.frame_due.connect(self._advance)

    def _begin(self, slide: Slide, apart: bool) -> None:
        board, stage = self.board, self.board.stage
        before, after = (
            lay_out(board.width(), board.height(), 1, measure, words.title, words.caption, stage.text_size)
            for words in (stage.slide(), slide)
        )
        if board.isVisible() and board.shown and (apart or before.panels != after.panels):
            self._old, self._started, self._opacity = board.grab(), None, 1.0
            self.show()

    def _advance(self) -> None:
        if self.isHidden():
            return
        # From the first frame, which may be slow: it loads the figures and typesets their formulas.
        now = time.perf_counter()
        self._started = self._started or now
        self._opacity = 1 - ease(min(1.0, (now - self._started) / _SECONDS))
        if self._opacity > 0 and self.board.stage.gliding:
            self.update()
        else:
            self._old = QPixmap()
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(self.rect(), self._old)
