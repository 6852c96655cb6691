"""The view of one page of the manual. It reads only the manual's own files."""

from html import escape
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl, Signal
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
from hatspace.ui.manual.pages import FRONT_PAGE, ROOT, Page

_SCHEME = "manual"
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
    return QUrl(f"{_SCHEME}:/{page}{'#' * bool(anchor)}{anchor}")


class ManualBrowser(QTextBrowser):
    """Shows the pages in a column of readable width, and remembers the way back."""

    remarked = Signal(str)

    def __init__(self, pages: dict[str, Page], theme: Theme) -> None:
        super().__init__()
        self._pages, self._theme = pages, theme
        self.page = ""
        """The path of the page on show."""
        self._words: list[str] = []
        self._pictures: dict[str, QImage] = {}
        """Those of the page on show, at their own size."""
        self._movie, self._movie_address = QMovie(self), QUrl()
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
        if address.scheme() == _SCHEME:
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
        address = address_of(FRONT_PAGE).resolved(QUrl(link))
        name = address.path().lstrip("/")
        path = ROOT / name
        if address.scheme() == _SCHEME and name in self._pages:
            self._pictures.clear()
            return self._pages[name].html
        if address.scheme() != _SCHEME or ".." in name or not path.is_file():
            return QImage() if kind == _IMAGE.value else "<p>This is not part of the manual.</p>"
        if kind != _IMAGE.value:
            return f"<pre>{escape(path.read_text('utf-8', 'replace'))}</pre>"
        if path.suffix == ".gif":
            self._movie.stop()
            self._movie.setFileName(str(path))
            self._movie_address = QUrl(link)
            self._movie.start()
        self._pictures[name] = QImage(str(path))
        return self._fitted(self._pictures[name])

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, (self.width() - _WIDEST) // 2 - _MARGIN)
        self.setViewportMargins(side, 0, side, 0)
        for name, picture in self._pictures.items():
            self.document().addResource(_IMAGE.value, QUrl(f"/{name}"), self._fitted(picture))
        super().resizeEvent(event)

    def showEvent(self, event: object) -> None:
        self._movie.setPaused(False)

    def hideEvent(self, event: object) -> None:
        self._movie.setPaused(True)

    def _fitted(self, image: QImage) -> QImage:
        """The picture at the column's full width at most, scaled more smoothly than painting would."""
        ratio, room = self.devicePixelRatioF(), max(1, self.viewport().width() - 2 * _MARGIN)
        size = image.size().boundedTo(QSize(room, image.height())) * ratio
        image = image.scaled(
            size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        return image

    def _show_frame(self) -> None:
        self.document().addResource(
            _IMAGE.value, self._movie_address, self._fitted(self._movie.currentImage())
        )
        self.viewport().update()

    def _after_turning(self, address: QUrl) -> None:
        self.page = address.path().lstrip("/")
        page = self._pages.get(self.page)
        if not (page and f'src="{self._movie_address.toString()}"' in page.html):
            self._movie.stop()
        self.mark(self._words)
