"""Background jobs that a test follows by their reports, and not by the clock."""

import threading

from hatspace.tasks.jobs import BackgroundJobs

HUNG = 600
"""Seconds after which a wait has hung, however busy the machine. No passing test waits for this."""


class SteppedJobs(BackgroundJobs):
    """Each job stops after every report, until the test lets it go on."""

    def __init__(self):
        super().__init__(self._pause)
        self._reports, self._closing = [], False
        self._changed = threading.Condition()

    def _pause(self):
        resume = threading.Event()
        with self._changed:
            if self._closing:
                return
            self._reports.append(resume)
            self._changed.notify()
        resume.wait()

    def wait_for_report(self):
        with self._changed:
            assert self._changed.wait_for(lambda: self._reports, HUNG)

    def step(self):
        """Lets the jobs that have reported go on."""
        self.wait_for_report()
        with self._changed:
            self._resume()

    def close(self):
        with self._changed:
            self._closing = True
            self._resume()
        super().close()

    def _resume(self):
        while self._reports:
            self._reports.pop().set()
