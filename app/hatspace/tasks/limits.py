"""Limits on a child process whose work a file controls, and a call of one that can be cancelled at once."""

import faulthandler
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from hatspace.tasks.process import Worker
from hatspace.tasks.progress import Progress
from hatspace.tasks.task import Task

T = TypeVar("T")

_MOST_MEMORY = 4 * 2**30
_POLL_SECONDS = 0.05


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Ends this process if the block takes longer, even inside a library. On Linux it caps memory too."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft <= _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, hard))
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def call_in_new_process(work: Callable[[Progress], T], progress: Progress) -> T:
    """Returns `work(progress)` from a new child, which a cancel kills. So the work must write no file."""
    with closing(Worker(OPENBLAS_NUM_THREADS="1")) as worker:
        task = Task(partial(worker.call, work))
        try:
            while not task.wait(_POLL_SECONDS):
                progress(task.fraction)
            progress(task.fraction)
        finally:
            worker.retire()
            task.wait()
    return task.result()
