"""Every figure is painted for every awkward scene, with settings chosen at random."""

import random

import numpy as np
import pytest

from hatspace.drawing.marks import Label
from hatspace.figures.scenes import animations_of, check_panels, refit_views
from hatspace.figures.slide import Slide
from hatspace.render.qt.page import PageStyle, compose_page, page_image
from support.every_figure import CASES, POINTS
from support.pictures import box, draw, label_faults, marks, pixels, scene_of
from support.random_settings import change_a_setting

STYLE = PageStyle(480, 270)


def assert_painted(slide):
    """The page is opaque, and each label has left ink where the figure put it."""
    page = pixels(page_image(slide, STYLE))
    assert (page[..., 3] == 255).all()
    composition = compose_page(slide, STYLE)
    layout, (picture,) = composition.layout, (panel.picture for panel in composition.panels.values())
    corner = np.tile(layout.panels[0][:2], 2)
    labels = [label for label in marks(picture, Label) if label.opacity > 0.5 and label.text.strip()]
    assert labels
    for label in labels:
        left, top, right, bottom = (
            np.rint(np.array(box(label)) * layout.panel_scale + corner).clip(0).astype(int)
        )
        patch = page[top:bottom, left:right]
        assert not patch.size or np.ptp(patch, axis=(0, 1)).max() > 10, label


@pytest.mark.parametrize(("figure", "name"), CASES)
def test_any_settings_and_animation_can_be_painted_and_saved(figure, name):
    chance = random.Random(f"{figure} {name}")
    scene = scene_of(POINTS[name], figure).with_experiment(trials=20)
    for _ in range(6):
        scene = refit_views(change_a_setting(scene, chance))
        check_panels(scene)
        animation = chance.choice([None, *animations_of(scene).values()])
        slide = (
            Slide(refit_views(animation.prepare(scene)), "", "", animation.name, chance.random())
            if animation
            else Slide(scene)
        )
        assert_painted(slide)
        assert not [fault for fault in label_faults(draw(scene, figure)) if "not a number" in fault]
