"""Pools of processes, and the one that runs scikit-learn, so that it never holds the window's interpreter."""

import atexit
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from hatspace.tasks.process import Worker, WorkerDiedError
from hatspace.tasks.progress import without_progress

T = TypeVar("T")

Executor = Callable[[Callable[[], Any]], Any]
"""Returns what a function returns, wherever it has it called: `call_here` or `POOL.call`."""

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def call_here(function: Callable[[], T]) -> T:
    """The executor that needs no process."""
    return function()


class WorkerPool:
    """Workers that any thread may call. Calls are short, so a job is cancelled by making no more of them."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker(niceness=5, **_ONE_THREAD) for _ in range(size)]
        self._idle = self._workers.copy()
        """The last one is used first, so that a second process starts only for two calls at once."""
        self._waiting: list[object] = []
        self._changed = threading.Condition()

    @property
    def has_queue(self) -> bool:
        """Whether a call is waiting for a worker."""
        return bool(self._waiting)

    def call(self, function: Callable[[], T]) -> T:
        """Returns `function()`, from the next free worker. The function and its result must pickle."""
        with self._borrowed() as worker:
            try:
                return worker.call(without_progress(function))
            except WorkerDiedError as error:
                raise RuntimeError("the scikit-learn process stopped") from error

    def kill(self) -> None:
        """Ends the processes. The next call starts another."""
        for worker in self._workers:
            worker.kill()
        with self._changed:
            for worker in self._idle:
                worker.close()

    @contextmanager
    def _borrowed(self) -> Iterator[Worker]:
        """First come, first served: with a semaphore, a job that has just had a worker can take it again."""
        ticket = object()
        with self._changed:
            self._waiting.append(ticket)
            try:
                self._changed.wait_for(lambda: self._idle and self._waiting[0] is ticket)
                worker = self._idle.pop()
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()
        try:
            yield worker
        finally:
            with self._changed:
                self._idle.append(worker)
                self._changed.notify_all()


POOL = WorkerPool(2)
atexit.register(POOL.kill)
