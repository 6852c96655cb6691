import numpy as np
import pytest

from hatspace.controller.lesson.page_steps import page_step
from hatspace.lesson.lesson import Lesson, Step
from hatspace.render.qt import page_images
from support.pdfs import handmade, pages_of, viewed
from support.window import wait_until


@pytest.mark.parametrize("opengl", ["gpu", ""])
def test_a_page_after_a_live_step_is_ready_and_sharp_on_both_screens(
    monitors, awake, open_window, monkeypatch, opengl
):
    file = handmade(b"BT /F 20 Tf 20 90 Td (Sharp on %b) Tj ET" % opengl.encode())
    app = open_window(size=(900, 700), opengl=opengl)
    steps = Step(app.scene), page_step(pages_of(file)[0], app.scene)
    app.open_lesson(Lesson(steps, step_numbers=True))
    app.key("F5")
    presenter = app.window.presenter
    wait_until(lambda: presenter.arranged and presenter.projector and presenter.console.isVisible())
    app.settle()
    surfaces = app.window.surface, presenter.projector.surface
    wait_until(lambda: all(each.pages_ahead.idle for each in surfaces) and not page_images.CACHE.busy)
    monkeypatch.setattr(page_images, "_drawn", lambda request: pytest.fail("it was not ready"))
    app.controller.run("clicker.next")
    for surface in surfaces:
        app.slide = surface.slide
        app.settle()
        panel = app.panels["page"]
        box = page_images.box_of(panel.picture.marks[0], panel.scale)
        image = app.widget("page").grab(box).toImage()
        grey = np.frombuffer(image.constBits(), np.uint8).reshape(box.height(), -1, 4)[..., 0]
        expected = viewed(file, width=box.width())[..., 0]
        # A page that is scaled from another size has fewer pixels that are wholly black.
        assert (grey < 8).sum() == pytest.approx((expected < 8).sum(), rel=0.1)
