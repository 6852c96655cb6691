"""Calls of functions in a child process, for work that would hold the interpreter's lock for long.

Messages are pickles on the child's standard input and output. The parent sends the work. The child sends
any number of progress reports, waiting for a yes after each, and then the result or the error. So a child
whose parent cancels, or dies, tidies up and ends at its next report.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from hatspace.errors import InputError
from hatspace.tasks.progress import Cancelled, Progress

T = TypeVar("T")

_BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)


class WorkerDiedError(InputError):
    """The child process ended without an answer."""


class Worker:
    """A child process that serves one call at a time. It is started when needed, and again after it ends."""

    def __init__(self, niceness: int = 0, **environment: str) -> None:
        self._niceness, self._environment = niceness, environment
        self._child: subprocess.Popen[bytes] | None = None
        self._killed = False

    def call(self, work: Callable[[Progress], T], progress: Progress = lambda fraction: None) -> T:
        """Returns `work(progress)`, or raises its error. The work and its result must pickle."""
        child = self._running_child()
        try:
            kind, value = _exchange(child, work)
            while kind == "progress":
                progress(value)
                kind, value = _exchange(child, True)
        except BaseException:
            _close_input(child)
            with child:  # Waits while it tidies up, though only briefly after Ctrl+C.
                raise
        if kind == "error":
            raise value
        return value

    def kill(self) -> None:
        """Ends the worker for good, from any thread. A call under way or to come raises WorkerDiedError."""
        self._killed = True
        if child := self._child:
            child.kill()

    def close(self) -> None:
        """Ends the process and frees its pipes. No call may be under way."""
        if child := self._child:
            child.kill()
            _close_input(child)
            with child:
                self._child = None

    def _running_child(self) -> subprocess.Popen[bytes]:
        child = self._child
        if child is None or child.poll() is not None or (child.stdin and child.stdin.closed):
            self.close()
            child = self._child = start_module(__name__, str(self._niceness), **self._environment)
        if self._killed:
            child.kill()
        return child


def _exchange(child: subprocess.Popen[bytes], message: object) -> Any:
    assert child.stdin and child.stdout
    try:
        _send(message, child.stdin)
        return pickle.load(child.stdout)
    except _BROKEN_PIPE:
        child.kill()
        raise WorkerDiedError(
            "work in the background stopped unexpectedly; the machine may be out of memory"
        ) from None


def start_module(name: str, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
    """Starts `python -m`, since multiprocessing would run a caller's unguarded script again."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # In a group of its own it misses Ctrl+C, which is for the parent to answer.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=flags,
    )


def _close_input(child: subprocess.Popen[bytes]) -> None:
    assert child.stdin
    with suppress(OSError):
        child.stdin.close()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve(niceness: int) -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.nice(niceness)

    def report(fraction: float) -> None:
        try:
            _send(("progress", float(fraction)), replies)
            pickle.load(requests)
        except _BROKEN_PIPE:
            raise Cancelled from None

    with suppress(Cancelled, *_BROKEN_PIPE):
        while True:
            work = pickle.load(requests)
            try:
                reply = "result", work(report)
            except Exception as error:
                reply = "error", error
            _send(reply, replies)
    # The parent has gone: a normal exit would complain that the reply cannot be flushed.
    os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
