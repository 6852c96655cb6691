"""The controller's frames as commands for the painter: only the layers that have changed."""

from dataclasses import dataclass
from typing import Any

from hatspace.controller.display.display import Frame
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Mark
from hatspace.drawing.text.layout import TextLayout
from hatspace.web.marks import MarkEncoder
from hatspace.web.packet import Packet, css


@dataclass
class _Layer:
    """What the painter last had for one layer."""

    encoder: MarkEncoder
    rect: Rect
    source: object = None


class Screen:
    """What one canvas holds. Its layers are the panels, then the slide's words, then ink and callouts."""

    def __init__(self, layout: TextLayout) -> None:
        self._layout = layout
        self._layers: dict[str, _Layer] = {}

    @property
    def refining(self) -> bool:
        return any(layer.encoder.pair_lines.refiner.steps for layer in self._layers.values())

    def refine(self, seconds: float) -> None:
        for layer in self._layers.values():
            if layer.encoder.pair_lines.refiner.advance(seconds):
                layer.source = None

    def forget(self) -> None:
        """Has everything sent again."""
        self._layers = {}

    def commands(self, frame: Frame, page: Rect, ratio: float, packet: Packet) -> dict[str, Any]:
        """`page` is in the controller's pixels, each of which is `ratio` of the device's."""
        slide, layout, earlier = frame.slide, frame.slide.layout, self._layers
        wanted: list[tuple[str, object, tuple[Mark, ...], Rect, float]] = [
            (name, panel, panel.picture.marks, panel.rect, panel.scale)
            for name, panel in slide.panels.items()
        ]
        wanted.append(("(words)", layout, layout.marks, page, layout.word_scale))
        if over := slide.annotations.marks:
            wanted.append(("(annotations)", over, over, page, layout.panel_scale))
        self._layers, layers = {}, []
        for name, source, marks, place, scale in wanted:
            rect, scale = Rect(*[round(edge * ratio) for edge in place]), scale * ratio
            layer, record = earlier.get(name), dict[str, Any](name=name, isPanel=name in slide.panels)
            if not layer or (layer.rect, layer.encoder.scale, layer.encoder.theme) != (
                rect,
                scale,
                frame.theme,
            ):
                layer = _Layer(MarkEncoder(self._layout, scale, frame.theme), rect)
            if layer.source is not source and layer.source != source:
                whole = Rect(0, 0, rect.width / scale, rect.height / scale)
                record.update(rect=rect, scale=scale, operations=layer.encoder.encode(marks, whole, packet))
            layer.source, self._layers[name] = source, layer
            layers.append(record)
        size = round(page.width * ratio), round(page.height * ratio)
        return {"size": size, "paper": css(frame.theme, "paper"), "layers": layers, "fading": frame.fading}
