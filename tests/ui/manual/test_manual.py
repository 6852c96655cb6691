"""The manual in its window."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QTextDocument
from PySide6.QtTest import QTest

from hatspace.ui.manual.browser import address_of
from hatspace.ui.manual.pages import ROOT, read_manual, search
from hatspace.ui.manual.window import ManualWindow
from support.pictures import pixels
from support.widgets import click
from support.window import activate, wait_until


@pytest.fixture
def manual(app):
    assert app.window.findChild(ManualWindow) is None
    app.key("F1")
    window = app.window.findChild(ManualWindow)
    activate(window)
    return window


def test_every_page_shows_with_its_pictures_and_every_link_finds_its_heading(manual):
    pages, browser = read_manual(), manual.browser
    assert len(pages) == manual.contents.topLevelItemCount() == 1 + len(list(ROOT.glob("docs/*.md")))
    for name, page in pages.items():
        browser.follow_link(address_of(name))
        assert (
            browser.toPlainText().startswith(page.sections[0].title) and "|---" not in browser.toPlainText()
        )
        assert manual.contents.currentItem().text(0) == page.sections[0].title
        for source in re.findall(r'<img src="(.*?)"', page.html):
            assert (
                not browser.document()
                .resource(QTextDocument.ResourceType.ImageResource.value, QUrl(source))
                .isNull()
            )
        for link in re.findall(r'<a href="(?!http)(.*?)"', page.html):
            address = address_of(name).resolved(QUrl(link))
            target = address.path().lstrip("/")
            assert (ROOT / target).is_file()
            assert not address.fragment() or address.fragment() in [
                each.anchor for each in pages[target].sections
            ]


def test_a_link_is_clicked_and_back_and_forward_retrace_it(manual):
    browser = manual.browser
    browser.follow_link(QUrl("#manual"))
    place, link = browser.verticalScrollBar().value(), browser.document().find("Exporting")
    link.setPosition(link.selectionStart() + 2)
    click(browser.viewport(), browser.cursorRect(link).center())
    assert place and browser.page == "docs/export.md" and not manual.forward.isEnabled()
    click(manual.back)
    assert (browser.page, browser.verticalScrollBar().value()) == ("README.md", place)
    click(manual.forward)
    browser.follow_link(QUrl("lessons.md#improvise"))
    top = browser.cursorForPosition(QPoint(40, 12)).block().text()
    assert top == manual.contents.currentItem().text(0) == "Improvise"


def test_the_search_goes_to_a_section_marks_its_words_and_stays_there(app, manual):
    QTest.keyClicks(manual.field, "unsaved WORK")
    QTest.keyClick(manual.field, Qt.Key.Key_Return)
    browser = manual.browser
    assert browser.source() == address_of("docs/lessons.md", "unsaved-work")
    assert {each.cursor.selectedText().lower() for each in browser.extraSelections()} == {"unsaved", "work"}
    QTest.keyClick(manual.field, Qt.Key.Key_Escape)
    assert browser.source().fragment() == "unsaved-work" and manual.contents.isVisible()
    assert not browser.extraSelections() and not app.history.done
    assert search(read_manual().values(), ["(*", "[nowhere"]) == []


def test_the_front_pages_picture_moves_and_fits_a_narrow_window(manual):
    browser = manual.browser
    browser.follow_link(QUrl("docs/lessons.md"))
    manual.resize(700, 600)
    wait_until(lambda: browser.width() < 700)
    assert not browser.horizontalScrollBar().maximum()
    click(manual.back)
    first = browser.grab().toImage()
    wait_until(lambda: browser.grab().toImage() != first)
    assert not browser.horizontalScrollBar().maximum()


def test_an_outside_link_is_only_copied(manual):
    manual.browser.follow_link(QUrl("https://example.invalid/page"))
    assert QGuiApplication.clipboard().text() == "https://example.invalid/page"
    assert manual.browser.page == "README.md" and "copied" in manual.status.text()


def test_it_follows_the_theme_and_opens_again_where_it_was(app, manual):
    manual.browser.follow_link(address_of("docs/maths.md"))
    light = pixels(manual.browser.grab().toImage())[..., :3].mean()
    app.command("Dark theme")
    assert pixels(manual.browser.grab().toImage())[..., :3].mean() < 80 < light
    manual.close()
    app.command("Manual")
    assert manual.isVisible() and manual.browser.page == "docs/maths.md"
