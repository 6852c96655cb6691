"""The manual's window: back, forward and search, over the contents and the page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hatspace.drawing.text.numbers import count
from hatspace.ui.host import Host
from hatspace.ui.manual.browser import ManualBrowser, address_of
from hatspace.ui.manual.pages import FRONT_PAGE, Section, excerpt, read_manual, search
from hatspace.ui.manual.results import ResultCells
from hatspace.ui.parts.icons import icon
from hatspace.ui.parts.widgets import plain_label, set_accessible_text, set_up_dialog

_ADDRESS = Qt.ItemDataRole.UserRole
_SIDE = 200, 300
_Keys = QKeySequence.StandardKey
_LISTS = """
QTreeWidget { background: palette(base); border: 1px solid palette(mid); border-radius: 5px }
QTreeWidget::item { padding: 3px 0 }
QTreeWidget::item:selected { background: palette(highlight); color: white }
"""


class ManualWindow(QDialog):
    """It stays open beside the main window, and opens again where it was left."""

    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        set_up_dialog(self, "Hatspace manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._display, self._pages = host.controller.display, read_manual()
        self.browser = browser = ManualBrowser(self._pages, self._display.theme)
        self.back = self._button("Back", "Alt+Left", browser.backward)
        self.forward = self._button("Forward", "Alt+Right", browser.forward)
        self.field = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        set_accessible_text(self.field, "Search", "Finds the sections that hold every word", "Ctrl+F")
        self.contents = set_accessible_text(QTreeWidget(), "Contents", "Click to go there")
        self.results = set_accessible_text(QListWidget(), "Results", "Click to go there")
        self.contents.setHeaderHidden(True)
        self.results.setItemDelegate(ResultCells(self.results))
        self.status, self._side = plain_label(wrap=False), QStackedWidget()
        self._entries: dict[tuple[str, str], QTreeWidgetItem] = {}
        self._fill_contents()
        self._lay_out()

        browser.historyChanged.connect(self._follow_history)
        browser.sourceChanged.connect(self._follow_page)
        browser.remarked.connect(self.status.setText)
        browser.viewport().installEventFilter(self)
        for chosen in (self.contents.currentItemChanged, self.contents.itemClicked):
            chosen.connect(lambda item: browser.follow_link(item.data(0, _ADDRESS)))
        for chosen in (self.results.currentItemChanged, self.results.itemClicked):
            chosen.connect(self._show_result)
        self.field.textChanged.connect(self._search)
        QShortcut(_Keys.Find, self, self._begin_search)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        host.theme_changed.connect(self._follow_theme)
        host.closing.connect(self.close)
        self.resize(1240, 860)
        browser.follow_link(address_of(FRONT_PAGE))
        self._follow_theme()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Takes the keys that the search field leaves: they go through the results, or turn the page."""
        key, found = event.key(), self.results.count()
        by = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(
            Qt.Key(key)
        )
        if by and found and self.field.hasFocus():
            self.results.setCurrentRow(max(self.results.currentRow() + by, -1) % found)
        elif key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.browser.keyPressEvent(event)
        elif key == Qt.Key.Key_Escape and self.field.text():
            self.field.clear()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            buttons = {Qt.MouseButton.BackButton: self.back, Qt.MouseButton.ForwardButton: self.forward}
            if button := buttons.get(event.button()):
                button.click()
        return False

    def resizeEvent(self, event: object) -> None:
        self._side.setFixedWidth(max(_SIDE[0], min(_SIDE[1], self.width() // 4)))

    def _button(self, name: str, key: str, run: Callable[[], None]) -> QToolButton:
        button = set_accessible_text(QToolButton(), name, name, key)
        button.setIconSize(QSize(20, 20))
        button.setShortcut(QKeySequence(key))
        button.clicked.connect(run)
        return button

    def _fill_contents(self) -> None:
        for name, page in self._pages.items():
            first, *rest = page.sections
            top = self._entries[name, ""] = _entry(self.contents, first, "")
            for section in rest:
                if section.level == 2:
                    self._entries[name, section.anchor] = _entry(top, section, section.anchor)

    def _lay_out(self) -> None:
        for each in (self.contents, self.results):
            each.setStyleSheet(_LISTS)
            self._side.addWidget(each)
        bar, grid = QHBoxLayout(), QGridLayout(self)
        bar.addWidget(self.back)
        bar.addWidget(self.forward)
        bar.addWidget(self.status, 1)
        self.field.setSizePolicy(self.status.sizePolicy())
        grid.addWidget(self.field, 0, 0)
        grid.addLayout(bar, 0, 1)
        grid.addWidget(self._side, 1, 0)
        grid.addWidget(self.browser, 1, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)

    def _begin_search(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _search(self) -> None:
        words = self.field.text().split()
        found = search(self._pages.values(), words) if words else []
        with QSignalBlocker(self.results):
            self.results.clear()
        for section in found:
            lines = section.title, self._pages[section.page].sections[0].title, excerpt(section, words)
            item = QListWidgetItem("\n".join(lines), self.results)
            item.setData(_ADDRESS, address_of(section.page, section.anchor))
        self._side.setCurrentWidget(self.results if words else self.contents)
        self.browser.mark(words)
        told = f"Found in {count(len(found), 'section')}. Enter goes through them." if found else "Not found."
        self.status.setText(told if words else "")

    def _show_result(self, item: QListWidgetItem | None) -> None:
        if item:
            self.browser.follow_link(item.data(_ADDRESS))
            self.browser.show_first_mark()

    def _follow_page(self, address: QUrl) -> None:
        page = self.browser.page
        if top := self._entries.get((page, "")):
            with QSignalBlocker(self.contents):
                self.contents.setCurrentItem(self._entries.get((page, address.fragment()), top))
            for index in range(self.contents.topLevelItemCount()):
                if item := self.contents.topLevelItem(index):
                    item.setExpanded(item is top)

    def _follow_theme(self) -> None:
        self.browser.set_theme(self._display.theme)
        self._follow_history()

    def _follow_history(self) -> None:
        ink, faint = self._display.theme.colours["ink"], QApplication.palette().mid().color().name()
        for button, name, available in (
            (self.back, "back", self.browser.isBackwardAvailable()),
            (self.forward, "next", self.browser.isForwardAvailable()),
        ):
            button.setEnabled(available)
            button.setIcon(icon(name, ink if available else faint))


def _entry(parent: QTreeWidget | QTreeWidgetItem, section: Section, anchor: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [section.title])
    item.setData(0, _ADDRESS, address_of(section.page, anchor))
    item.setToolTip(0, section.title)
    return item
