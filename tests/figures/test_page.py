import pytest

from hatspace.figures.slide_layout import lay_out
from support.metrics import measure

CAPTION = "A caption that needs a second line on a slide, since it goes " + "on and " * 6 + "on about $x^2$."


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (7680, 4320), (960, 1080), (600, 1400)])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_panels_tile_the_room_between_title_and_caption(size, count):
    layout = lay_out(*size, count, measure, "A title", CAPTION)
    assert 0 < layout.title_bottom < layout.caption_top < size[1]
    area = sum(panel.width * panel.height for panel in layout.panels)
    assert area == size[0] * (layout.caption_top - layout.title_bottom)
    for panel in layout.panels:
        assert panel.width / layout.panel_scale >= 738
        assert panel.height / layout.panel_scale >= 598


def test_a_slide_has_two_figures_side_by_side_at_full_size():
    layout = lay_out(1920, 1080, 2, measure)
    assert layout.panels == ((0, 0, 960, 1080), (960, 0, 1920, 1080))
    assert layout.panel_scale == 1


def test_an_endless_caption_leaves_the_figures_most_of_the_page():
    assert lay_out(1920, 1080, 2, measure, "", "word " * 3000).caption_top > 0.68 * 1080
