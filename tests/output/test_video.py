from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from hatspace.figures.lesson_slides import slides_of
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.figures.shared.guessing import DESCENT, PROJECTION
from hatspace.figures.slide import Slide
from hatspace.lesson.scene import opening_scene
from hatspace.output.export import export
from hatspace.output.film import animations_for, frames_of, shots_of
from hatspace.output.pages import with_options
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.render.qt.page import PageStyle, page_image
from support.lessons import sample_lesson
from support.pictures import pixels
from support.readers import video_pixels, video_stream, worst_patch

OPENING = (Slide(opening_scene()),)


def page(scene, animation, progress):
    return pixels(page_image(Slide(scene, "", "", animation.name, progress), PageStyle(480, 270)))


def test_an_mp4_is_h264_that_powerpoint_plays_and_shows_the_projection(tmp_path):
    (path,) = export(ExportRequest(OPENING, tmp_path / "a.mp4", ExportOptions(size=(481, 271))))
    stream, playing = video_stream(path), round(30 * PROJECTION.seconds)
    wanted = {"codec_name": "h264", "pix_fmt": "yuv420p", "width": 480, "height": 270, "color_space": "bt709"}
    assert {key: stream[key] for key in wanted} == wanted
    assert stream["r_frame_rate"] == "30/1" and playing < int(stream["nb_read_packets"]) <= playing + 30
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    middle = video_pixels(path, playing // 2)
    same, other = (
        worst_patch(middle, pixels(page_image(slide, PageStyle(481, 271)))[:270, :480])
        for slide in (Slide(opening_scene(), "", "", PROJECTION.name, progress) for progress in (0.5, 0))
    )
    assert same < 10 < 20 < other


def test_a_gif_loops_and_its_animation_is_prepared(tmp_path):
    options = ExportOptions(size=(480, 270), animation=DESCENT.name)
    (path,) = export(ExportRequest(OPENING, tmp_path / "a.gif", options))
    prepared = refit_views(DESCENT.prepare(with_initial_views(opening_scene())))  # as the window plays it
    with Image.open(path) as gif:
        assert (gif.info["loop"], gif.info["duration"]) == (0, 40) and gif.n_frames > 25 * DESCENT.seconds
        for frame, progress in ((0, 0), (gif.n_frames - 1, 1)):
            gif.seek(frame)
            shown = np.array(gif.convert("RGBA"))
            assert worst_patch(shown, page(prepared, DESCENT, progress)) < 4
            assert shown[0, -1].tolist() == [255] * 4


def test_a_lesson_plays_its_own_animations_and_glides_between_steps():
    exhibits, options = slides_of(sample_lesson())[:3], ExportOptions()
    animations = animations_for(exhibits, options)
    assert animations == [PROJECTION, None, None]
    assert animations_for(exhibits, replace(options, animation="guess"))[1] is DESCENT
    frames = list(frames_of(shots_of([with_options(each, options) for each in exhibits], animations), 30))
    assert list(dict.fromkeys(frame.title for frame in frames)) == [each.title for each in exhibits]
    heights = [frame.scene.data.value(1, 1) for frame in frames]
    assert heights == sorted(heights) and len(set(heights)) > 10 and heights[-1] == pytest.approx(0.3)
