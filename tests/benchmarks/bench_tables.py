"""Opening a million rows, as whole processes."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Result, milliseconds

OPEN = """
import sys
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file
assert len(choose_columns(read_file(sys.argv[1])).points()) == 1_000_000
"""
# From asking a running window for the file until its figures are painted; then the table view.
IN_WINDOW = """
import gc, sys
sys.path[:0] = sys.argv[2:]
from pathlib import Path
from harness import milliseconds
from screen import lectern
from PySide6.QtCore import QEventLoop
def opened():
    loop = QEventLoop()
    app.editor.edited.connect(lambda *_: loop.quit())
    app.controller.messages.warning.connect(lambda _: loop.quit())
    app.window.opener.open(Path(sys.argv[1]))
    loop.exec()
    app.settle()
    assert len(app.rows) == 1_000_000
with lectern(None) as app:
    gc.freeze()  # as the program does
    print(milliseconds(opened), milliseconds(lambda: app.key("Ctrl+T")))
"""
# VmHWM starts afresh in a new program, where ru_maxrss would carry over this script's own peak.
PEAK = """
import pathlib, re
status = pathlib.Path("/proc/self/status")
print(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "")
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True).stdout


def open_rows(path, kind, text):
    path.write_text(text)
    peaks = []
    elapsed = milliseconds(lambda: peaks.append(python("-c", OPEN + PEAK, path).strip()))
    yield Result(f"Open a million rows, {kind}", elapsed, at_most=5000)
    if peaks[0]:
        yield Result(f"Peak memory for a million rows, {kind}", int(peaks[0]) / 1024, at_most=1000, unit="MB")


def window_rows(path, text):
    path.write_text(text)
    here = Path(__file__).resolve().parent
    opening, table, *peak = map(float, python("-c", IN_WINDOW + PEAK, path, here, here.parent).split())
    yield Result("Open a million rows in the window, until painted", opening, at_most=5000)
    yield Result("Show the table view of a million rows", table)
    if peak:
        yield Result("Peak memory of the window with a million rows", peak[0] / 1024, at_most=1000, unit="MB")


def measure():
    x, noise = np.random.default_rng(0).normal(size=(2, 1_000_000))
    lines = [f"{a!r},{b!r}" for a, b in zip(x.tolist(), (2 * x + noise).tolist(), strict=True)]
    plain = "\n".join(["x,y", *lines])
    named = "\n".join(["name,x,y", *(f"student {row},{line}" for row, line in enumerate(lines))])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        yield from window_rows(path, plain)
        yield from open_rows(path, "17 digits", plain)
        yield from open_rows(path, "decimal commas", plain.replace(",", ";").replace(".", ","))
        yield from open_rows(path, "with a text column", named)
