"""The view of one page of the manual. It reads only the manual's own files."""

from html import escape
from typing import Any

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QFontDatabase,
    QGuiApplication,
    QImage,
    QMovie,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from hatspace.drawing.theme import Theme
from hatspace.render.qt.colours import qcolour
from hatspace.ui.manual.pages import ROOT, SCHEME, ManualPage

_WIDEST, _MARGIN = 860, 20
_MOST_MARKED = 500
_STYLE = """
p, li {{ line-height: 130% }}
li {{ margin-bottom: 4px }}
p.picture {{ line-height: 100% }}
h2 {{ margin-top: 28px }}
h3 {{ margin-top: 20px }}
a {{ color: {data} }}
code, pre {{ font-family: "{fixed}"; font-size: 14px }}
pre {{ white-space: pre-wrap; margin: 0 }}
table {{ border-collapse: collapse; margin: 8px 0 }}
th, td {{ border-bottom: 1px solid {line}; padding: 6px 10px }}
th {{ text-align: left; background: {grid} }}
td.code {{ border: none; background: {grid}; padding: 10px }}
"""
_IMAGE, _HTML = QTextDocument.ResourceType.ImageResource, QTextDocument.ResourceType.HtmlResource


def address_of(page: str, anchor: str = "") -> QUrl:
    return QUrl(f"{SCHEME}:/{page}{'#' * bool(anchor)}{anchor}")


class ManualBrowser(QTextBrowser):
    """Shows the pages in a column of readable width, and remembers the way back."""

    remarked = Signal(str)

    def __init__(self, pages: dict[str, ManualPage], theme: Theme) -> None:
        super().__init__()
        self._pages, self._theme = pages, theme
        self.page = ""
        """The path of the page on show."""
        self._words: list[str] = []
        self._pictures: dict[str, QImage] = {}
        """Those of the page on show, at their own size."""
        self._movie, self._moving = QMovie(self), ""
        self._movie.frameChanged.connect(self._show_frame)
        self.setAccessibleName("Manual")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(_MARGIN)
        self.anchorClicked.connect(self.follow_link)
        self.sourceChanged.connect(self._after_turning)
        self.set_theme(theme)

    def follow_link(self, link: QUrl) -> None:
        address = self.source().resolved(link)
        if address.scheme() == SCHEME:
            self.setSource(address, _HTML)
        else:
            QGuiApplication.clipboard().setText(address.toString())
            self.remarked.emit("That link leaves the manual, so its address was copied.")

    def set_theme(self, theme: Theme) -> None:
        self._theme, colours, place = theme, theme.colours, self.verticalScrollBar().value()
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        line = QGuiApplication.palette().mid().color().name()
        self.document().setDefaultStyleSheet(_STYLE.format(fixed=fixed, line=line, **colours))
        self.setStyleSheet(f"QTextBrowser {{ background: {colours['paper']}; font-size: 16px }}")
        if self.page:
            self.reload()
            self.verticalScrollBar().setValue(place)

    def mark(self, words: list[str]) -> None:
        """Highlights these words, on this page and on those to come."""
        self._words = words
        marks: list[Any] = []
        for word in words:
            found = QTextCursor(self.document())
            while not (found := self.document().find(word, found)).isNull() and len(marks) < _MOST_MARKED:
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(qcolour(self._theme, "accent", 0.45))
                marks.append(mark)
        self.setExtraSelections(marks)

    def show_first_mark(self) -> None:
        """Scrolls on to the next highlighted word, if none is in sight."""
        tops = (self.cursorRect(mark.cursor).top() for mark in self.extraSelections())
        first, height = min((top for top in tops if top >= 0), default=0), self.viewport().height()
        if first > 0.9 * height:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + first - height // 3)

    def loadResource(self, kind: int, link: QUrl | str) -> Any:
        """A page, or a text that one links to. A page brings its pictures, so no other is ever loaded."""
        name = QUrl(link).path().lstrip("/")
        if kind == _IMAGE.value:
            return QImage()
        self._load_pictures(self._pages[name].pictures if name in self._pages else [])
        if name in self._pages:
            return self._pages[name].html
        if ".." in name or not (ROOT / name).is_file():
            return "<p>This is not part of the manual.</p>"
        return f"<pre>{escape((ROOT / name).read_text('utf-8', 'replace'))}</pre>"

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, (self.width() - _WIDEST) // 2 - _MARGIN)
        self.setViewportMargins(side, 0, side, 0)
        for name in self._pictures:
            self._fit_picture(name)
        super().resizeEvent(event)

    def showEvent(self, event: object) -> None:
        self._movie.setPaused(False)

    def hideEvent(self, event: object) -> None:
        self._movie.setPaused(True)

    def _load_pictures(self, names: list[str]) -> None:
        self._movie.stop()
        self._pictures = {name: QImage(str(ROOT / name)) for name in names}
        for name in names:
            self._fit_picture(name)
        if moving := next((name for name in names if name.endswith(".gif")), ""):
            self._moving = moving
            self._movie.setFileName(str(ROOT / moving))
            self._movie.start()
            self._movie.setPaused(not self.isVisible())

    def _fit_picture(self, name: str) -> None:
        """Hands it to the page at the column's width or less, scaled more smoothly than painting would."""
        image, ratio = self._pictures[name], self.devicePixelRatioF()
        width = max(1, min(image.width(), self.viewport().width() - 2 * _MARGIN))
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        self.document().addResource(_IMAGE.value, address_of(name), image)

    def _show_frame(self) -> None:
        self._pictures[self._moving] = self._movie.currentImage()
        self._fit_picture(self._moving)
        self.viewport().update()

    def _after_turning(self, address: QUrl) -> None:
        self.page = address.path().lstrip("/")
        self.mark(self._words)
