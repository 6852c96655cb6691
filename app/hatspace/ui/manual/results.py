"""The look of the manual's search results."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

_PAD = 7
_Index = QModelIndex | QPersistentModelIndex


class ResultCells(QStyledItemDelegate):
    """Paints an item's three lines: the section's heading, its page, and an excerpt that may wrap."""

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, 4 * option.fontMetrics.lineSpacing() + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        heading, page, excerpt = index.data().split("\n")
        palette, line, bold = option.palette, option.fontMetrics.lineSpacing(), QFont(option.font)
        bold.setBold(True)
        chosen, box = (
            option.state & QStyle.StateFlag.State_Selected,
            option.rect.adjusted(_PAD, _PAD, -_PAD, -_PAD),
        )
        painter.save()
        if chosen:
            painter.fillRect(option.rect, palette.highlight())
        rows = (heading, bold, palette.text()), (page, option.font, palette.link())
        for row, (text, font, brush) in enumerate((*rows, (excerpt, option.font, palette.placeholderText()))):
            painter.setFont(font)
            painter.setPen((palette.highlightedText() if chosen else brush).color())
            if row < len(rows):
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box.adjusted(0, row * line, 0, 0), Qt.TextFlag.TextWordWrap, text)
        painter.restore()
