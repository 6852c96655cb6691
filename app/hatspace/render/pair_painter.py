"""Paints the pair-lines mark."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPen

from hatspace.figures.kit.pair_lines import PairLines


class PairLinesPainter:
    def __init__(self, on_refined: Callable[[], None] | None = None) -> None:
        self.settled = True

    def paint(
        self,
        painter: QPainter,
        mark: PairLines,
        scale: float,
        ink: QColor,
        lit_ink: QColor,
        vector: bool = False,
    ) -> None:
        points = mark.points[:40] * scale
        painter.save()
        painter.setOpacity(mark.opacity * min(0.6, 4 / max(len(points), 1)))
        for i, j in zip(*np.triu_indices(len(points), 1), strict=True):
            step = points[j] - points[i]
            if step.any():
                step *= 3000 * scale / np.hypot(*step)
                painter.setPen(QPen(lit_ink if i in mark.lit or j in mark.lit else ink, 1.5 * scale))
                painter.drawLine(QLineF(*(points[i] - step), *(points[i] + step)))
        painter.restore()

    def close(self) -> None:
        pass
