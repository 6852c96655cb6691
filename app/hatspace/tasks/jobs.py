"""Work that takes longer than a frame.

A job is a generator function with hashable arguments. It yields (fraction done, result so far) often,
and touches only numpy. Export waits for the last result; the window draws whatever there is.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Generator, Hashable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Work = Callable[..., Generator[tuple[float, T], None, None]]

_KEPT = 24
_PATIENCE = 0.025
"""Seconds to wait for a new job, so that a quick one never shows as pending."""


@dataclass(frozen=True)
class Outcome(Generic[T]):
    value: T | None = None
    fraction: float = 0.0
    done: bool = False


_finished: OrderedDict[Hashable, Outcome[Any]] = OrderedDict()
_lock = threading.Lock()


def _recall(key: Hashable) -> Outcome[Any] | None:
    with _lock:
        if key in _finished:
            _finished.move_to_end(key)
        return _finished.get(key)


def _run(work: Work[T], arguments: tuple[Hashable, ...], report: Callable[[Outcome[T]], None]) -> Outcome[T]:
    value = None
    with closing(work(*arguments)) as steps:
        for fraction, value in steps:
            report(Outcome(value, fraction))
    outcome = Outcome(value, 1.0, True)
    with _lock:
        _finished[work, arguments] = outcome
        if len(_finished) > _KEPT:
            _finished.popitem(last=False)
    return outcome


class Jobs:
    """Runs each job to its end. `checkpoint` is called between steps, and cancels by raising."""

    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        self._checkpoint = checkpoint

    def get(self, work: Work[T], *arguments: Hashable, quick: bool = True) -> Outcome[T]:
        """`quick` says that the job may well end within a frame, so that it is worth a short wait."""
        return _recall((work, arguments)) or _run(work, arguments, lambda _: self._checkpoint())


class _Cancelled(Exception):
    pass


class _Job(threading.Thread):
    def __init__(self, work: Work[Any], arguments: tuple[Hashable, ...], notify: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._work, self._arguments, self._notify = work, arguments, notify
        self.outcome: Outcome[Any] = Outcome()
        self.error: Exception | None = None
        self.wanted = True
        self.cancelled = False

    def run(self) -> None:
        try:
            self.outcome = _run(self._work, self._arguments, self._report)
        except _Cancelled:
            return
        except Exception as error:  # raised again where the result is asked for
            self.error = error
        self._notify()

    def _report(self, outcome: Outcome[Any]) -> None:
        if self.cancelled:
            raise _Cancelled
        self.outcome = outcome
        self._notify()


class BackgroundJobs(Jobs):
    """Runs jobs on threads, which call `notify` when there is more to draw."""

    def __init__(self, notify: Callable[[], None]) -> None:
        super().__init__()
        self._notify = notify
        self._running: dict[Hashable, _Job] = {}
        self._ending: list[_Job] = []
        self._waited = False

    def get(self, work: Work[T], *arguments: Hashable, quick: bool = True) -> Outcome[T]:
        key = work, arguments
        job = self._running.get(key)
        if job is None:
            if finished := _recall(key):
                return finished
            job = self._running[key] = _Job(work, arguments, self._notify)
            job.start()
            if quick and not self._waited:
                job.join(_PATIENCE)
                self._waited = job.is_alive()
        job.wanted = True
        outcome = job.outcome
        if job.error or outcome.done:
            del self._running[key]
        if job.error:
            raise job.error
        return outcome

    @property
    def busy(self) -> bool:
        return any(job.is_alive() for job in self._running.values())

    @property
    def pending(self) -> bool:
        """Whether a job is running, or has ended since a figure last asked for it."""
        return bool(self._running)

    def wait(self, seconds: float) -> None:
        for job in self._running.values():
            if job.is_alive():
                job.join(seconds)
                return

    def sweep(self) -> None:
        """After a frame: cancels the jobs that it did not ask for."""
        self._waited = False
        self._ending = [job for job in self._ending if job.is_alive()]
        for key, job in list(self._running.items()):
            if not job.wanted:
                job.cancelled = True
                self._ending.append(self._running.pop(key))
            job.wanted = False

    def close(self) -> None:
        for job in self._running.values():
            job.wanted = False
        self.sweep()
        for job in self._ending:
            job.join()
