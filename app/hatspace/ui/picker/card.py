"""One figure in the picker: its picture, its title, a line about it, and its two buttons."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from hatspace.controller.controller import Controller
from hatspace.figures.registry import FIGURES
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import MAX_SHOWN, opening_scene
from hatspace.render.qt.colours import qcolour
from hatspace.ui.lessons.thumbnails import Thumbnails, paint_thumbnail
from hatspace.ui.parts.widgets import push_button, tool_tip

_PAD, _BUTTON, _BADGE = 6, 26, 24
_ROOMY = 210
"""A card of this width has room for the window's own size of type."""
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


class FigureCard(QAbstractButton):
    """A click or Enter shows this figure alone. Space adds it beside the others, or removes it."""

    toggle_wanted = Signal()

    def __init__(self, controller: Controller, thumbnails: Thumbnails, name: str, width: int) -> None:
        super().__init__()
        self._controller, self._thumbnails, self._name = controller, thumbnails, name
        written = controller.display.notation.plain
        self._title, self._summary = written(FIGURES[name].title), written(FIGURES[name].summary)
        self.setAccessibleName(self._title)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        font, inside = self.font(), width - 2 * _PAD
        font.setPixelSize(14 if width >= _ROOMY else 12)
        self.setFont(font)
        metrics, column = self.fontMetrics(), QRect(0, 0, inside, width)
        deepest = max(
            metrics.boundingRect(column, Qt.TextFlag.TextWordWrap, written(each.summary)).height()
            for each in FIGURES.values()
        )
        self._picture = QRect(_PAD, _PAD, inside, inside * 9 // 16)
        self._words = QRect(_PAD, self._picture.bottom() + 4, inside, metrics.lineSpacing() + 2 + deepest)
        self.only = push_button("Show only", "Show this figure alone (Enter)", self.click)
        self.beside = push_button("Add beside", "", self.toggle_wanted.emit)
        top, half = self._words.bottom() + 4, (inside - 4) // 2
        for button, left in ((self.only, _PAD), (self.beside, width - _PAD - half)):
            button.setParent(self)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setGeometry(left, top, half, _BUTTON)
            button.setStyleSheet(f"padding: 0; font-size: {font.pixelSize()}px")
        self.setFixedSize(width, top + _BUTTON + _PAD)
        thumbnails.ready.connect(self.update)

    def follow(self) -> None:
        shown = self._controller.editor.scene.shown
        enabled = self._controller.commands.commands[f"figures.show.{self._name}"].enabled
        title, tip = "Add beside", "Show it beside the others (Space)"
        if self._name in shown:
            title, tip = (
                "Remove",
                "Take it off the slide (Space)" if len(shown) > 1 else "One figure must stay",
            )
        elif len(shown) == MAX_SHOWN:
            tip = f"At most {MAX_SHOWN} figures show together"
        self.beside.setText(title)
        self.beside.setAccessibleName(title)
        self.beside.setToolTip(tool_tip(tip))
        self.beside.setEnabled(enabled is None or enabled())
        self.setAccessibleDescription(self._summary + f". On show as {self.place}" * bool(self.place))
        self.update()

    @property
    def place(self) -> int:
        """Its place among the figures on show, from 1; 0 if it is not on show."""
        shown = self._controller.editor.scene.shown
        return shown.index(self._name) + 1 if self._name in shown else 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.click()
        elif event.key() == Qt.Key.Key_Space:
            self.toggle_wanted.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, place = self._controller.display.theme, self.place
        pixels = self._picture.size() * self.devicePixelRatioF()
        image = self._thumbnails.get(("figure", self._name), _sample(self._name), pixels)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(qcolour(theme, "data"), 2) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(
                qcolour(theme, "data" if place else "muted", 0.16 * bool(place or self.underMouse()))
            )
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            paint_thumbnail(painter, self._picture, image, theme)
            painter.setPen(qcolour(theme, "muted"))
            below_title = self._words.adjusted(0, self.fontMetrics().lineSpacing() + 2, 0, 0)
            painter.drawText(below_title, Qt.TextFlag.TextWordWrap, self._summary)
            bold = QFont(self.font())
            bold.setBold(True)
            painter.setFont(bold)
            painter.setPen(qcolour(theme, "ink"))
            title = painter.fontMetrics().elidedText(
                self._title, Qt.TextElideMode.ElideRight, self._words.width()
            )
            painter.drawText(self._words, Qt.TextFlag.TextSingleLine, title)
            if place:
                badge = QRect(self._picture.right() - _BADGE - 2, _PAD + 3, _BADGE, _BADGE)
                painter.setPen(qcolour(theme, "paper"))
                painter.setBrush(qcolour(theme, "data"))
                painter.drawEllipse(badge)
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(place))


@cache
def _sample(name: str) -> Slide:
    """The figure on the opening points, which is quick to draw and gives none of a lesson's answers away."""
    return Slide(replace(opening_scene(), shown=(name,)))
