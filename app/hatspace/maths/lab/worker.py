"""Processes that run scikit-learn, so that it never holds the window's interpreter.

They are started as `python -m`, since multiprocessing would run a caller's unguarded script again. Each
answers one short request at a time, so a job is cancelled by asking no more, and it ends with its pipe.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from hatspace.maths.arrays import Floats
from hatspace.maths.lab.sampling import Batch
from hatspace.maths.lab.smoothers import Fits
from hatspace.tasks.process import start_module

MAX_WORKERS = 2

Process = subprocess.Popen[bytes]

_changed = threading.Condition()
_queue: list[object] = []
"""Requests in order of arrival; the first MAX_WORKERS are being served."""
_idle: list[Process] = []
_started: set[Process] = set()


def fit_in_worker(name: str, batch: Batch, complexities: Sequence[float], at: Floats) -> Fits:
    with _turn():
        process = _borrow()
        assert process.stdin and process.stdout
        try:
            pickle.dump((name, batch, complexities, at), process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except BaseException as error:
            _stop(process)
            if isinstance(error, Exception):
                raise RuntimeError("the scikit-learn process stopped") from error
            raise
        _idle.append(process)
    return iter(reply)


def is_crowded() -> bool:
    return len(_queue) > MAX_WORKERS


@contextmanager
def _turn() -> Iterator[None]:
    """First come, first served: with a semaphore, a job that has just had a worker can take it again."""
    ticket = object()
    try:
        with _changed:
            _queue.append(ticket)
            _changed.wait_for(lambda: ticket in _queue[:MAX_WORKERS])
        yield
    finally:
        with _changed:
            _queue.remove(ticket)
            _changed.notify_all()


def _borrow() -> Process:
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _stop(process)
        return process
    process = start_module(__name__, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    _started.add(process)
    return process


def _stop(process: Process) -> None:
    _started.discard(process)
    process.kill()
    process.wait()
    for pipe in filter(None, [process.stdin, process.stdout]):
        with suppress(OSError):
            pipe.close()


@atexit.register
def stop_workers() -> None:
    for process in list(_started):
        _stop(process)


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(5)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    from hatspace.maths.lab.estimators import fit_batch

    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(fit_batch(*pickle.load(requests)), replies)
            replies.flush()
    # The parent has gone: a normal exit would complain that the reply cannot be flushed.
    os._exit(0)


if __name__ == "__main__":
    _serve()
