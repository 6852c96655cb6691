"""Quiet work in the background, one piece at a time: on a thread, or in a process of its own.

A thread shares the interpreter's lock with the window, so work that holds it for long goes to the process.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from hatspace.errors import InputError
from hatspace.tasks.process import start_module


class Errands(QObject):
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._waiting = 0
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    def run(self, work: Callable[[], Any], done: Callable[[Future[Any]], None], apart: bool = False) -> None:
        """`done` is called on the window's thread. With `apart`, `work` and its result must pickle."""
        if not self._closed:
            self._waiting += 1
            if apart and self._child is None:
                self._child = start_module(__name__, OPENBLAS_NUM_THREADS="1")
            future = self._thread.submit(_ask, self._child, work) if apart else self._thread.submit(work)
            future.add_done_callback(lambda _: self._ended.emit(done, future))

    def close(self, finish: bool = True) -> None:
        self._closed = True
        if self._child and not finish:
            self._child.kill()
        self._thread.shutdown()
        self._end_child()

    def _deliver(self, done: Callable[[Future[Any]], None], future: Future[Any]) -> None:
        self._waiting -= 1
        if not self._closed:
            if isinstance(future.exception(), _Lost) and not self.busy:
                self._end_child()
            done(future)

    def _end_child(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()


class _Lost(InputError):
    pass


def _ask(child: Any, work: Callable[[], Any]) -> Any:
    try:
        pickle.dump(work, child.stdin, pickle.HIGHEST_PROTOCOL)
        child.stdin.flush()
        result, error = pickle.load(child.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        raise _Lost("work in the background stopped unexpectedly; the machine may be out of memory") from None
    if error:
        raise error
    return result


def _serve() -> None:
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.nice(4)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            work = pickle.load(orders)
            reply: tuple[Any, Exception | None]
            try:
                reply = work(), None
            except Exception as error:
                reply = None, error
            pickle.dump(reply, replies)
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
