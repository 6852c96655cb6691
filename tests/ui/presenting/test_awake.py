"""Keeping the screen saver off where no desktop answers, on the tests' own X server."""

import ctypes
import ctypes.util
import shutil
import subprocess
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from hatspace.ui.presenting.awake import keep_awake
from support.window import wait_until


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch, xvfb):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    monkeypatch.setattr("wakepy.keep.presenting", lambda **_: nullcontext(SimpleNamespace(active=False)))


def saver_is_on():
    x11, xss = (ctypes.CDLL(ctypes.util.find_library(name)) for name in ("X11", "Xss"))
    x11.XOpenDisplay.restype, x11.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
    display, info = ctypes.c_void_p(x11.XOpenDisplay(None)), ctypes.create_string_buffer(64)
    assert xss.XScreenSaverQueryInfo(display, ctypes.c_ulong(x11.XDefaultRootWindow(display)), info)
    x11.XCloseDisplay(display)
    return ctypes.c_int.from_buffer(info, ctypes.sizeof(ctypes.c_ulong)).value == 1  # `state`, after `window`


@pytest.fixture
def start_saver():
    if not (shutil.which("xset") and ctypes.util.find_library("Xss")):
        pytest.skip("needs xset and libXss")
    yield lambda: subprocess.run(["xset", "s", "activate"], check=True)
    subprocess.run(["xset", "s", "reset"], check=True)


def test_the_x_server_s_saver_is_reset_again_and_again_until_the_end(start_saver, monkeypatch):
    monkeypatch.setattr("hatspace.ui.presenting.awake._RESET_SECONDS", 0.01)
    start_saver()
    assert saver_is_on()
    threads, refused = set(threading.enumerate()), threading.Event()
    release = keep_awake(refused.set)
    (thread,) = set(threading.enumerate()) - threads
    try:
        for _ in range(2):
            wait_until(lambda: not saver_is_on())
            start_saver()
    finally:
        release()
    wait_until(lambda: not thread.is_alive())
    start_saver()
    assert saver_is_on() and not refused.is_set()


def test_the_lecturer_is_told_if_the_x_server_cannot_be_reached_either(monkeypatch):
    monkeypatch.delenv("DISPLAY")
    refused = threading.Event()
    release = keep_awake(refused.set)
    wait_until(refused.is_set)
    release()
