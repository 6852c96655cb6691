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
        self._retired = False

    def call(self, work: Callable[[Progress], T], progress: Progress = lambda fraction: None) -> T:
        """Returns `work(progress)`, or raises its error. The work and its result must pickle."""
        child = self._running_child()
        try:
            kind, value = _exchange(child, work)
            while kind == "progress":
                progress(value)
                kind, value = _exchange(child, True)
        except BaseException:
            self.close()
            raise
        if kind == "error":
            raise value
        return value

    def kill(self) -> None:
        """Ends the process at once, from any thread. A call under way raises WorkerDiedError."""
        if child := self._child:
            child.kill()
            child.wait()

    def retire(self) -> None:
        """Kills the process, and also any that a call on another thread is just starting."""
        self._retired = True
        self.kill()

    def close(self) -> None:
        """Closes the pipes, and waits while the process tidies up and ends. Not beside a call."""
        if child := self._child:
            assert child.stdin
            with suppress(OSError):
                child.stdin.close()
            child.__exit__(*sys.exc_info())  # After Ctrl+C it waits only briefly.

    def _running_child(self) -> subprocess.Popen[bytes]:
        child = self._child
        if child is None or child.poll() is not None or (child.stdin and child.stdin.closed):
            self.kill()
            self.close()
            child = self._child = _start_child(self._niceness, self._environment)
        if self._retired:
            child.kill()
        return child


class CapturedProcess:
    """A program that starts at once and runs beside the caller, with its output kept."""

    def __init__(self, *command: str | os.PathLike[str]) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True, errors="replace"
        )

    def wait(self, seconds: float | None = None) -> subprocess.CompletedProcess[str]:
        """Its exit code and output, once it has ended. After this many seconds it is killed."""
        try:
            output = self._child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            self._child.kill()
            output = self._child.communicate()
        return subprocess.CompletedProcess(self._child.args, self._child.returncode, *output)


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


def _start_child(niceness: int, environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """Starts `python -m`, since multiprocessing would run a caller's unguarded script again."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(niceness)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # In a group of its own it misses Ctrl+C, which is for the parent to answer.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=flags,
    )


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
