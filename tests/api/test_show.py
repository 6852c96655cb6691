"""`hatspace.show` inside other programs."""

import subprocess
import sys

import pytest

import hatspace

# Closes each window once it is at rest, and says what it showed.
WATCHED = """
import signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import hatspace
from hatspace.figures.shared.results import fit_of
from hatspace.ui.window import Window

end = Window.close

def report(window):
    if not window.slide.panels or not window.slide.complete:
        return QTimer.singleShot(20, lambda: report(window))
    print("saw", round(fit_of(window.controller.editor.scene).line[0], 6), flush=True)
    end(window)

Window.showEvent = lambda window, event: QTimer.singleShot(0, lambda: report(window))
"""


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=100)
    complaints = [line for line in done.stderr.splitlines() if "not a terminal" not in line]
    assert (done.returncode, complaints) == (0, [])
    return done.stdout.split()


def test_a_script_waits_for_each_window_and_outlives_an_interrupt():
    script = """
hatspace.show([1, 2, 3], [2, 4, 6])
print("back")
end = lambda window: signal.raise_signal(signal.SIGINT)
hatspace.show([1, 2, 3], [3, 6, 9], figures="data")
print("back", sum(isinstance(each, Window) for each in QApplication.topLevelWidgets()))
"""
    assert run("-c", WATCHED + script) == ["saw", "2.0", "back", "saw", "3.0", "back", "0"]


def test_with_gui_qt_the_prompt_comes_back_at_once():
    pytest.importorskip("IPython")
    script = """
from IPython.terminal.interactiveshell import TerminalInteractiveShell
from PySide6.QtCore import QEventLoop
shell = TerminalInteractiveShell.instance(simple_prompt=False, user_ns=globals())
shell.run_cell("%gui qt")
for slope in (2, 3):
    shell.run_cell("hatspace.show([1, 2], [0, slope]); print('back')")
    (window,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]
    loop = QEventLoop()
    window.destroyed.connect(loop.quit)
    loop.exec()
"""
    assert run("-c", WATCHED + script)[-6:] == ["back", "saw", "2.0", "back", "saw", "3.0"]


def test_bad_input_is_refused_before_a_window_opens():
    with pytest.raises(hatspace.InputError, match="3 rows"):
        hatspace.show([1, 2, 3], [1, 2])
    with pytest.raises(hatspace.InputError, match="takes one x"):
        hatspace.show([[1, 2], [3, 5]], [1, 2], degree=2)
    with pytest.raises(hatspace.InputError, match="no figure called"):
        hatspace.show([1, 2], [1, 2], figures="pie")
