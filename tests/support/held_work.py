"""Background work that goes on until the test releases it."""

import threading

from support.window import wait_until


class Held:
    """Work that reports its progress until it is released or cancelled."""

    def __init__(self):
        self._fraction, self._reported, self._released = 0.4, None, threading.Event()
        self._error = None

    def __call__(self, progress):
        while not self._released.wait(0.002):
            progress(fraction := self._fraction)
            self._reported = fraction
        if self._error:
            raise self._error

    def reach(self, fraction):
        self._fraction = fraction
        wait_until(lambda: self._reported == fraction)

    def release(self, error=None):
        self._error = error
        self._released.set()
