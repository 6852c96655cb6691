from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit, QMessageBox

from hatspace.controller.lesson.page_steps import page_step
from hatspace.figures.attached import pages_in
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.pages import Attachment
from hatspace.render.qt import page_images
from support.pdfs import handmade, pages_of, slides
from support.widgets import drop
from support.window import modal, wait_until

RED, BLUE = (b"%b rg 0 0 320 180 re f" % colour for colour in (b"1 0 0", b"0 0 1"))


def headings(app):
    """The first letter of each."""
    return [page.heading[0] for page in pages_in(app.lesson.edited)]


def middle(app):
    app.settle()
    image = app.slide.grab().toImage()
    return image.pixelColor(image.rect().center()).name()


def dropped(app, path, content):
    path.write_bytes(content)
    drop(app, path)


def test_a_dropped_pdf_shows_and_its_next_page_is_ready_before_the_key(app, tmp_path, monkeypatch):
    dropped(app, tmp_path / "a.pdf", handmade(RED, BLUE))
    wait_until(lambda: len(app.lesson.state.steps) == 2)
    assert middle(app) == "#ff0000"
    wait_until(lambda: app.window.surface.pages_ahead.idle and not page_images.CACHE.busy)
    monkeypatch.setattr(page_images, "_drawn", lambda request: pytest.fail("it was not ready"))
    app.key("PgDown")
    assert middle(app) == "#0000ff"


def test_a_page_that_is_slow_to_come_is_painted_when_it_does(app, monkeypatch):
    monkeypatch.setattr(page_images, "_WAIT_SECONDS", 0)
    app.open_lesson(Lesson((page_step(pages_of(handmade(BLUE + b" "))[0], app.scene),)))
    assert middle(app) == "#0000ff"


def test_a_damaged_page_leaves_the_window_working(app):
    good = pages_of(handmade(RED))[0]
    pages = replace(good, parts=(Attachment.of(b"nothing"),)), good
    app.open_lesson(Lesson(tuple(page_step(page, app.scene) for page in pages)))
    assert middle(app) != "#ff0000"
    app.key("PgDown")
    assert middle(app) == "#ff0000"


@pytest.mark.parametrize(("answer", "expected"), [("Replace", "B C"), ("Add as well", "A B C")])
def test_a_pdf_of_the_same_name_offers_to_replace(app, tmp_path, answer, expected):
    app.window.opener.pages.add([], pages_of(slides("AA: one; two; three"), "a.pdf"))
    dropped(app, tmp_path / "a.pdf", slides("BB: one; two; three", "CC: four"))
    next(each for each in modal(QMessageBox).buttons() if each.text() == answer).click()
    assert headings(app) == expected.split()


def test_with_two_pdfs_the_command_asks_which(app, tmp_path):
    for name in "AB":
        app.window.opener.pages.add([], pages_of(slides(f"{name}{name}: one; two"), f"{name}.pdf"))
    (tmp_path / "c.pdf").write_bytes(slides("CC: one; two"))
    app.command("Replace the PDF…")
    which = modal(QInputDialog)
    assert which.comboBoxItems() == ["B.pdf, from step 2", "A.pdf, from step 1"]
    which.setTextValue("A.pdf, from step 1")
    which.accept()
    chooser = modal(QFileDialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "c.pdf"))
    chooser.accept()
    wait_until(lambda: headings(app) == ["C", "B"])


def test_a_pasted_picture_becomes_a_step(app):
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(0xFF00FF00)
    QGuiApplication.clipboard().setImage(image)
    app.key("Ctrl+V")
    wait_until(lambda: app.lesson.state.steps)
    assert middle(app) == "#00ff00"


def test_a_bad_file_changes_nothing(app, tmp_path):
    warnings = []
    app.controller.messages.warning.connect(warnings.append)
    dropped(app, tmp_path / "a.pdf", b"%PDF-1.7 cut")
    wait_until(lambda: warnings)
    assert warnings[0].startswith("cannot open a.pdf: it is damaged") and not app.lesson.state.steps
