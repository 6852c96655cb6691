"""One-off work on a thread, alone or in a queue. The work is a function `work(progress)`."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from hatspace.tasks.process import Worker
from hatspace.tasks.progress import Cancelled, Progress

T = TypeVar("T")

Deliver = Callable[[Callable[[], None]], object]
"""Takes a callback from a task's thread, and has it called on the thread that is to hear of the task."""


def _call_at_once(callback: Callable[[], None]) -> None:
    callback()


class Task(Generic[T]):
    """Runs `work(progress)` on a new thread: at once, or when the task `after` has ended.

    `on_end(task)` is called however it ends, and `on_progress(fraction)` as it goes, both through `deliver`.
    A cancel takes effect at the work's next call of `progress`; work that makes none runs to its end.
    """

    def __init__(
        self,
        work: Callable[[Progress], T],
        on_end: "Callable[[Task[T]], object]" = lambda task: None,
        on_progress: Progress | None = None,
        deliver: Deliver = _call_at_once,
        after: "Task[Any] | None" = None,
    ) -> None:
        self._on_end, self._on_progress, self._deliver = on_end, on_progress, deliver
        self.fraction = 0.0
        self.wanted = True
        """False once it has been asked to stop."""
        self.cancelled = False
        """Whether it did stop before its end."""
        self.running = True
        """True until its end is delivered, or it is closed."""
        self.error: Exception | None = None
        self._result: T
        self._report_is_due = False
        self._thread = threading.Thread(target=self._run, args=(work, after), daemon=True)
        self._thread.start()

    def result(self) -> T:
        """What the work returned, once it has ended uncancelled. Raises its error if it failed."""
        if self.error:
            raise self.error
        return self._result

    def cancel(self) -> None:
        self.wanted = False

    def wait(self, seconds: float | None = None) -> bool:
        """Blocks until the work has ended, and returns whether it has."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def close(self) -> None:
        """Cancels it and waits for it. Nothing more is delivered."""
        self.wanted = self.running = False
        self.wait()

    def _run(self, work: Callable[[Progress], T], after: "Task[Any] | None") -> None:
        try:
            if after:
                after.wait()
                self._report(0.0)
            self._result = work(self._report)
        except Cancelled:
            self.cancelled = True
        except Exception as error:
            self.error = error
        self._deliver(self._tell_end)

    def _report(self, fraction: float) -> None:
        if not self.wanted:
            raise Cancelled
        self.fraction = fraction
        # One report at a time is on its way, so that quick work cannot flood a busy window.
        if self._on_progress and not self._report_is_due:
            self._report_is_due = True
            self._deliver(self._tell_progress)

    def _tell_progress(self) -> None:
        self._report_is_due = False
        if self.running and self._on_progress:
            self._on_progress(self.fraction)

    def _tell_end(self) -> None:
        if self.running:
            self.running = False
            self._on_end(self)


class TaskQueue:
    """Runs tasks one at a time, in the order given, each on a thread or in the queue's child process."""

    def __init__(self, deliver: Deliver = _call_at_once) -> None:
        self._deliver = deliver
        self._tasks: list[Task[Any]] = []
        self._worker = Worker(niceness=4, OPENBLAS_NUM_THREADS="1")
        self._closed = False

    @property
    def busy(self) -> bool:
        """Whether the end of any task has yet to be delivered."""
        return any(task.running for task in self._tasks)

    def run(
        self,
        work: Callable[[Progress], T],
        on_end: Callable[[Task[T]], object],
        on_progress: Progress | None = None,
        in_subprocess: bool = False,
    ) -> None:
        """Adds a task. With `in_subprocess` it shares no interpreter lock with us, and must pickle."""
        if self._closed:
            return
        if in_subprocess:
            work = partial(self._worker.call, work)

        def end(task: Task[T]) -> None:
            self._tasks = [each for each in self._tasks if each.running]
            on_end(task)

        last = self._tasks[-1] if self._tasks else None
        self._tasks.append(Task(work, end, on_progress, self._deliver, after=last))

    def cancel(self) -> None:
        """Cancels every task given so far."""
        for task in self._tasks:
            task.cancel()

    def close(self, finish: bool = True) -> None:
        """Waits for the tasks, after stopping them unless `finish`. Nothing more is run or delivered."""
        self._closed = True
        if not finish:
            self.cancel()
            self._worker.retire()
        for task in self._tasks:
            task.running = False
        for task in self._tasks:
            task.wait()
        self._worker.close()
