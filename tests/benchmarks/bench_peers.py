"""A drag in the 2D panel alone, against the same picture in stock pyqtgraph and in blitted matplotlib."""

import math
from statistics import median

import numpy as np
from harness import Result
from screen import application, central_place, drag_times, frame_ms, lectern, noisy_line, show

from hatspace.figures.scenes import showing

SIZE = 960, 1080
PEER_FRAMES = 8


def lines_of(x, y, reach):
    """Both ends of every pairwise line, (K, 2, 2), and of the fit."""
    i, j = np.triu_indices(len(x), 1)
    slopes = (y[j] - y[i]) / (x[j] - x[i])
    heights = y[i, None] + slopes[:, None] * (reach - x[i, None])
    return np.stack([np.broadcast_to(reach, heights.shape), heights], axis=2), np.polyval(
        np.polyfit(x, y, 1), reach
    )


def stock_pyqtgraph(x, bounds):
    import pyqtgraph

    widget, reach = pyqtgraph.PlotWidget(background="w"), np.array([bounds.left, bounds.right])
    widget.setRange(xRange=reach, yRange=(bounds.bottom, bounds.top), padding=0)
    pairs = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(100, 116, 139, 30), connect="pairs", antialias=True)
    fit = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen("#009E73", width=4))
    points = pyqtgraph.ScatterPlotItem(brush="#0072B2", size=14)
    for item in (pairs, fit, points):
        widget.addItem(item)

    def draw(y):
        lines, fitted = lines_of(x, y, reach)
        pairs.setData(*lines.reshape(-1, 2).T, connect="pairs")
        fit.setData(reach, fitted)
        points.setData(x, y)

    show(widget, SIZE)
    return widget, draw


def blitted_matplotlib(x, bounds):
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    canvas, reach = FigureCanvasQTAgg(Figure()), np.array([bounds.left, bounds.right])
    axes = canvas.figure.add_subplot(xlim=reach, ylim=(bounds.bottom, bounds.top))
    pairs = axes.add_collection(
        LineCollection([], colors="#64748B", alpha=0.12, linewidths=0.7, animated=True)
    )
    (fit,) = axes.plot([], [], color="#009E73", linewidth=3, animated=True)
    (points,) = axes.plot([], [], "o", color="#0072B2", animated=True)
    show(canvas, SIZE)
    canvas.draw()
    background = canvas.copy_from_bbox(axes.bbox)

    def draw(y):
        lines, fitted = lines_of(x, y, reach)
        pairs.set_segments(lines)
        fit.set_data(reach, fitted)
        points.set_data(x, y)
        canvas.restore_region(background)
        for artist in (pairs, fit, points):
            axes.draw_artist(artist)
        canvas.blit(axes.bbox)

    return canvas, draw


def peer_ms(peer, scene):
    rows = scene.data.points()
    widget, draw = peer(rows.x, scene.panel("data").view)
    times = []
    for frame in range(PEER_FRAMES):
        y = rows.y.copy()
        y[0] += math.sin(frame)
        times.append(frame_ms(lambda y=y: draw(y), widget))
    widget.hide()
    return median(times)


def measure():
    application()
    for n, target in ((30, None), (100, 5), (300, 30)):
        scene = showing(noisy_line(n), ["data"])
        with lectern(scene, opengl=False, size=SIZE) as app:
            app.window.side_panel.setVisible(False)
            app.settle()
            ours = median(drag_times(app, central_place(app), 60)[1])
        peers = {
            "pyqtgraph": peer_ms(stock_pyqtgraph, scene),
            "matplotlib": peer_ms(blitted_matplotlib, scene),
        }
        best = min(peers, key=peers.get)
        yield Result(
            f"Drag in the 2D panel alone, N = {n}", ours, peers[best], f"{best}, the faster", faster_by=target
        )
