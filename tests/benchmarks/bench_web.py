"""The exported page in Chromium: its size, its start beside bare Pyodide, and a drag beside JSXGraph."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path
from statistics import median

import numpy as np
from harness import Result
from screen import noisy_line

from hatspace.figures.scenes import showing, with_initial_views
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import opening_scene
from hatspace.render.qt.application import ensure_application
from hatspace.render.qt.text import measure as measure_text
from hatspace.storage.lesson_files import save_lesson
from support.browser.launch import launched
from support.browser.page import Page, preload_script
from support.browser.server import serving
from support.browser.tab import DOWN, UP, move
from support.browser.tools import npm_file
from support.driver import ControllerDriver

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TIMING = (preload_script(HERE / "web/timing.js"),)
WINDOW = 1920, 1080
ROUNDS, FRAMES = 3, 15
FASTER_BY = {30: 2, 100: 8}
PIXELS = "document.querySelector('canvas').toDataURL()"


def exported(source, page):
    subprocess.run(
        [sys.executable, "-m", "hatspace", "export", source, "-o", page], check=True, capture_output=True
    )
    return page


def bare_pyodide(folder):
    """Writes index.html, with the same Pyodide and numpy as ours, but whole and not compressed."""
    sys.path.append(str(ROOT))
    from build_backend.fetching import fetch_pyodide, fetch_wheels, find_node
    from build_backend.runtime import DOWNLOADS

    pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatspace"]["runtime"]
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    with tarfile.open(fetch_pyodide(pins, find_node(pins, DOWNLOADS), DOWNLOADS)) as package:
        for member in package:
            (folder / Path(member.name).name).write_bytes(package.extractfile(member).read())
    shutil.copy(fetch_wheels(pins, DOWNLOADS)["numpy"], folder / "numpy.whl")
    shutil.copy(HERE / "web/bare_pyodide.js", folder)
    (folder / "index.html").write_text('<!doctype html><script type="module" src="bare_pyodide.js"></script>')


def start_times(address, *moments):
    """In a new browser, so that no cache holds compiled code."""
    with launched("chromium") as connection:
        page = Page.opened(connection, address, WINDOW, before=TIMING)
        return [page.evaluate(f"timing.{moment}") for moment in moments]


def starts(folder):
    lecture = exported("lecture", folder / "lecture.html")
    yield Result("Size of `lecture`", lecture.stat().st_size / 1e6, at_most=15, unit="MB")
    bare_pyodide(folder)
    with serving(folder) as server:
        rounds = [
            start_times(server.address, "live") + start_times(lecture.as_uri(), "still", "live")
            for _ in range(ROUNDS)
        ]
    floor, still, live = np.median(rounds, axis=0)
    yield Result("Until the still shows", still, floor, "bare Pyodide", at_most=0.2)
    yield Result("Until the page is live", live, floor, "bare Pyodide", at_most=1.2)


def drag_frames(page, start):
    page.mouse(move(start), DOWN)
    before = page.evaluate(PIXELS)
    times = page.evaluate(f"timing.dragFrames({json.dumps(start)}, {FRAMES})")
    assert page.evaluate(PIXELS) != before, "the drag moved nothing"
    # By way of another place, since the real mouse has not left the start.
    page.mouse(move(np.add(start, 5)), move(start), UP)
    return times[3:]


def jsxgraph_page(folder, width, height):
    scripts = npm_file("jsxgraph/distrib/jsxgraphcore.js"), HERE / "web/jsxgraph_lines.js"
    (folder / "peer.html").write_text(
        f'<!doctype html><body style="margin: 0">'
        f'<div id="board" style="width: {width}px; height: {height}px"></div>'
        + "".join(f'<script src="{script.as_uri()}"></script>' for script in scripts)
    )
    return (folder / "peer.html").as_uri()


def drags(folder, connection, ours, n, scene):
    """JSXGraph has the same points, on a board the size of our data figure."""
    desktop = ControllerDriver(scene, tuple(map(int, ours.box("#canvas")[2:])), measure_text)
    points = scene.data.points()
    xy = np.column_stack([points.x, points.y])
    index = int(np.linalg.norm(xy - np.median(xy, axis=0), axis=1).argmin())
    (left, bottom), (right, top) = xy.min(axis=0) - 1, xy.max(axis=0) + 1
    size = desktop.panels["data"].rect
    address, board = jsxgraph_page(folder, size.width, size.height), [xy.tolist(), [left, top, right, bottom]]

    peer = Page.opened(connection, address, WINDOW, before=TIMING)
    place = peer.evaluate(f"drawLines(...{json.dumps(board)})")[index]
    our_times, peer_times = [], []
    for _ in range(ROUNDS):
        peer_times += drag_frames(peer, place)
        our_times += drag_frames(ours, desktop.position_of(index).tolist())
        ours.evaluate("timing.pauses(() => {})")  # Until it rests, and the next press is no double click.
    peer.close()
    return Result(
        f"Drag frame, N = {n}", median(our_times), median(peer_times), "JSXGraph", faster_by=FASTER_BY[n]
    )


def measure():
    ensure_application()
    scenes = [with_initial_views(noisy_line(n).with_options("data", pairs=True)) for n in FASTER_BY]
    lab = showing(opening_scene(), ["trials", "tradeoff"]).with_experiment(
        trials=10_000, n=100, design="random"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from starts(folder)

        save_lesson(Lesson(tuple(map(Step, [*scenes, lab]))), folder / "steps.hatspace")
        address = exported(folder / "steps.hatspace", folder / "steps.html").as_uri()
        with launched("chromium") as connection:
            page = Page.opened(connection, address, WINDOW, before=TIMING)
            page.evaluate("timing.live")
            for step, (n, scene) in enumerate(zip(FASTER_BY, scenes, strict=True), 1):
                page.evaluate(f"timing.pauses(() => (location.hash = {step}))")
                yield drags(folder, connection, page, n, scene)
            pause, figures, whole = page.evaluate("timing.pauses(() => (location.hash = 3))")
        row = f"in {whole / 1000:.0f} s of simulating 10,000 trials"
        yield Result(f"Longest pause of the page, {row}", pause, at_most=100)
        yield Result(f"Longest wait for the figures, {row}", figures)
