"""MP4 and GIF, painted and encoded one frame at a time."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import numpy as np
from av.filter import Graph
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from hatspace.figures.slide import Slide
from hatspace.output.film import Shot, frame_count, frames_of
from hatspace.render.qt.page import PageStyle, paint_page
from hatspace.render.qt.painter import MarkPainter
from hatspace.tasks.progress import Progress, part_of
from hatspace.tasks.schedulers import InlineScheduler

_MP4_RATE = 30
_GIF_RATE = 25
"""A GIF counts in hundredths of a second."""
_PALETTE_FRAMES = 12
_BT709 = 1


def write_mp4(path: Path, shots: Sequence[Shot], style: PageStyle, box: QRect, progress: Progress) -> None:
    """Writes H.264 as PowerPoint plays it: 4:2:0, which needs even sides."""
    box = QRect(box.left(), box.top(), box.width() // 2 * 2, box.height() // 2 * 2)
    count = frame_count(shots, _MP4_RATE)
    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", _MP4_RATE, {"crf": "18", "preset": "superfast"})
        stream.width, stream.height, stream.pix_fmt = box.width(), box.height(), "yuv420p"
        codec, reformatter = stream.codec_context, VideoReformatter()
        # Untagged, each player guesses at the colours.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range, codec.thread_type, codec.thread_count = ColorRange.MPEG, "FRAME", 3
        for frame in _painted(frames_of(shots, _MP4_RATE), count, _MP4_RATE, style, box, progress):
            converted = reformatter.reformat(
                frame, format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
            )
            container.mux(stream.encode(converted))
        container.mux(stream.encode(None))


def write_gif(path: Path, shots: Sequence[Shot], style: PageStyle, box: QRect, progress: Progress) -> None:
    """Writes a GIF with one palette, from frames throughout, so that no colour flickers."""
    count = frame_count(shots, _GIF_RATE)
    stride = max(1, count // max(_PALETTE_FRAMES, len(shots)))
    samples = islice(frames_of(shots, _GIF_RATE), 0, None, stride)
    graph = Graph()
    graph.link_nodes(
        _source(graph, box.width(), box.height()), graph.add("palettegen"), graph.add("buffersink")
    )
    graph.configure()
    for frame in _painted(samples, count // stride, _GIF_RATE, style, box, part_of(progress, 0, 0.1)):
        graph.vpush(frame)
    graph.vpush(None)
    palette = graph.vpull()

    graph = Graph()
    pictures, colours = _source(graph, box.width(), box.height()), _source(graph, 16, 16)
    mapping = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    pictures.link_to(mapping, 0, 0)
    colours.link_to(mapping, 0, 1)
    mapping.link_to(graph.add("buffersink"))
    graph.configure()
    colours.push(palette)
    colours.push(None)
    with av.open(str(path), "w", "gif", options={"loop": "0"}) as container:
        stream = container.add_stream("gif", _GIF_RATE)
        stream.width, stream.height, stream.pix_fmt = box.width(), box.height(), "pal8"
        slides = frames_of(shots, _GIF_RATE)
        for frame in _painted(slides, count, _GIF_RATE, style, box, part_of(progress, 0.1, 1)):
            pictures.push(frame)
            container.mux(stream.encode(graph.vpull()))
        container.mux(stream.encode(None))


def _source(graph: Graph, width: int, height: int) -> av.filter.context.FilterContext:
    return graph.add("buffer", f"video_size={width}x{height}:pix_fmt=bgra:time_base=1/{_GIF_RATE}")


def _painted(
    slides: Iterable[Slide], count: int, rate: int, style: PageStyle, box: QRect, progress: Progress
) -> Iterator[av.VideoFrame]:
    marks, image, shown = MarkPainter(), QImage(box.size(), QImage.Format.Format_RGB32), None

    def report() -> None:
        progress(index / count)

    # One scheduler for all frames, so that each can build on what the last has worked out.
    jobs = InlineScheduler(report)
    for index, slide in enumerate(slides):
        report()
        if slide is not shown:
            shown = slide
            with QPainter(image) as painter:
                painter.translate(-box.topLeft())
                paint_page(painter, slide, style, jobs=jobs, marks=marks)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(box.height(), box.width(), 4)
        frame = av.VideoFrame.from_ndarray(pixels, "bgra")
        frame.pts, frame.time_base = index, Fraction(1, rate)
        yield frame
