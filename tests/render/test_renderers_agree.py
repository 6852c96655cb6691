"""The screen, with and without OpenGL, shows what the page does."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from hatspace.figures.shared.guessing import with_guess
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.render.qt.page import PageStyle, page_image
from support.pictures import pixels, scene_of
from support.reference import SET_B

SCENES = {
    "opening": opening_scene(),
    "layers": with_guess(opening_scene())
    .with_options("data", squares=True)
    .with_options("column-space", angle=True),
    "three points": scene_of(SET_B),
}


def blurred(image):
    """Averages 4×4 blocks, so that edges may differ by part of a pixel."""
    height, width = (size // 4 * 4 for size in image.shape[:2])
    return image[:height, :width, :3].reshape(height // 4, 4, width // 4, 4, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("opengl", ["gpu", "software", ""])
@pytest.mark.parametrize("name", SCENES)
def test_the_screen_matches_the_page(open_window, name, opengl):
    app = open_window(SCENES[name], opengl)
    app.move(QPoint(2, 2))
    app.controller.lesson.open(Lesson((Step(app.scene, "A title", "A caption with $x^2$"),)))
    app.window.lesson_panel.want(False)
    app.settle()
    screen = blurred(app.pixels())
    page = blurred(
        pixels(page_image(app.controller.captions.slide(), PageStyle(app.slide.width(), app.slide.height())))
    )
    assert (page < 200).any(axis=2).mean() > 0.03
    assert (np.abs(screen - page).max(axis=2) > 60).mean() < 0.001
