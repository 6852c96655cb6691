"""The three ways to run jobs: to their end at once, a little before each frame, or on threads."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable
from contextlib import closing
from typing import Any, Generic, TypeVar

from hatspace.tasks.jobs import Job, Outcome, cached_outcome, outcomes_of
from hatspace.tasks.pool import POOL, Executor, call_here
from hatspace.tasks.progress import Progress
from hatspace.tasks.task import Task

T = TypeVar("T")
_Outcomes = Generator[Outcome[Any], None, None]

_QUICK_SECONDS = 0.025
"""The wait for a new job on a thread, so that a quick one never shows as pending."""
_DEBOUNCE_SECONDS, _MOST_DEBOUNCES = 0.08, 12


class Scheduler(ABC):
    """Runs the jobs that figures ask for. A host calls `advance` before each frame and `sweep` after it."""

    def __init__(self, executor: Executor = POOL.call) -> None:
        self.executor = executor
        """Where a job is to make the calls that hold the interpreter for long: those of scikit-learn."""
        self.reports = 0
        """Grows whenever there is more to draw."""
        self._kept: dict[type, Any] = {}

    @abstractmethod
    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        """The outcome so far of `work(*arguments)`, which is started if need be. Raises the job's error.

        `quick` says that it may well end within a frame, and is worth a short wait. `debounce` holds back
        its start, so that the settings which a slider only passes through are cancelled before they cost.
        """

    def finish(self, work: Job[T], *arguments: Hashable) -> Outcome[T]:
        """The last outcome of a job that is cheap enough to run within the frame."""
        return _run_to_end(work, arguments, lambda: None)

    def kept(self, kind: type[T]) -> T:
        """This scheduler's one instance of a class, for work that one frame hands on to the next."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        instance: T = self._kept[kind]
        return instance

    def discard(self, kind: type) -> None:
        """Frees what `kept` holds of this class."""
        self._kept.pop(kind, None)

    @property
    def busy(self) -> bool:
        """Whether a job is running."""
        return False

    @property
    def pending(self) -> bool:
        """Whether a job is running, or has ended since a figure last asked for it."""
        return False

    def advance(self) -> None:  # noqa: B027
        """Before a frame: works on the jobs, if nothing else does."""

    def sweep(self) -> None:  # noqa: B027
        """After a frame: cancels the jobs that it did not ask for."""

    def close(self) -> None:  # noqa: B027
        """Cancels every job, and waits until they have stopped."""


def _run_to_end(work: Job[T], arguments: tuple[Hashable, ...], checkpoint: Callable[[], None]) -> Outcome[T]:
    if cached := cached_outcome(work, arguments):
        return cached
    with closing(outcomes_of(work, arguments)) as outcomes:
        while not (outcome := next(outcomes)).done:
            checkpoint()
    return outcome


class InlineScheduler(Scheduler):
    """Runs each job to its end at once. `checkpoint`, called between steps, cancels by raising."""

    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._checkpoint = checkpoint

    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        return _run_to_end(work, arguments, self._checkpoint)


class _Run(ABC):
    """A job that has been started, and that outlasts frames."""

    outcome: Outcome[Any] = Outcome()
    error: Exception | None = None
    asked_for = True
    """Since the last sweep."""

    @property
    @abstractmethod
    def running(self) -> bool: ...

    @abstractmethod
    def cancel(self) -> None: ...


R = TypeVar("R", bound=_Run)


class _BackgroundScheduler(Scheduler, Generic[R]):
    """Keeps each job running for as long as every frame asks for it."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._runs: dict[Hashable, R] = {}
        self._waited_in_vain = False
        """For a quick job, in this frame. No other is then waited for."""

    @abstractmethod
    def _start(self, outcomes: _Outcomes, debounce: bool) -> R: ...

    @abstractmethod
    def _wait_briefly(self, run: R) -> None: ...

    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        key = work, arguments
        run = self._runs.get(key)
        if run is None:
            if cached := cached_outcome(work, arguments):
                return cached
            run = self._runs[key] = self._start(outcomes_of(work, arguments), debounce)
            if quick and not debounce and not self._waited_in_vain:
                self._wait_briefly(run)
                self._waited_in_vain = run.running
        run.asked_for = True
        outcome, error = run.outcome, run.error
        if error or outcome.done:
            del self._runs[key]
        if error:
            raise error
        return outcome

    @property
    def busy(self) -> bool:
        return any(run.running for run in self._runs.values())

    @property
    def pending(self) -> bool:
        return bool(self._runs)

    def sweep(self) -> None:
        self._waited_in_vain = False
        for key, run in list(self._runs.items()):
            if not run.asked_for:
                self._runs.pop(key).cancel()
            run.asked_for = False

    def close(self) -> None:
        while self._runs:
            self._runs.popitem()[1].cancel()


class _SteppedRun(_Run):
    """A job that goes on only when it is stepped."""

    def __init__(self, outcomes: _Outcomes, held_back: bool) -> None:
        self._outcomes, self.held_back = outcomes, held_back
        self.last_turn = 0

    @property
    def running(self) -> bool:
        return not (self.outcome.done or self.error)

    def step(self) -> None:
        try:
            self.outcome = next(self._outcomes)
        except Exception as error:
            self.error = error

    def cancel(self) -> None:
        self._outcomes.close()


class SteppedScheduler(_BackgroundScheduler[_SteppedRun]):
    """Steps its jobs in turn for `budget` seconds before each frame. It starts no thread and no process.

    A step cannot be cut short, and `advance` makes at least one: with a budget of 0, exactly one.
    """

    def __init__(self, budget: float = 0.008) -> None:
        super().__init__(call_here)
        self._budget = budget

    def advance(self) -> None:
        ready = [run for run in self._runs.values() if not run.held_back]
        for run in self._runs.values():
            run.held_back = False
        self._step_in_turn(ready)

    def _start(self, outcomes: _Outcomes, debounce: bool) -> _SteppedRun:
        return _SteppedRun(outcomes, held_back=debounce)

    def _wait_briefly(self, run: _SteppedRun) -> None:
        if self._budget:
            self._step_in_turn([run])

    def _step_in_turn(self, runs: list[_SteppedRun]) -> None:
        deadline = time.monotonic() + self._budget
        while runs := [run for run in runs if run.running]:
            run = min(runs, key=lambda each: each.last_turn)
            run.step()
            self.reports = run.last_turn = self.reports + 1
            if time.monotonic() >= deadline:
                return


class _ThreadedRun(_Run):
    """A job on a thread of its own, which calls `report` after each step and after an error."""

    def __init__(self, outcomes: _Outcomes, debounce: bool, report: Callable[[], None]) -> None:
        self._outcomes, self._debounce, self._report = outcomes, debounce, report
        self.task = Task(self._work, self._note_error)

    @property
    def running(self) -> bool:
        return not self.task.wait(0)

    def cancel(self) -> None:
        self.task.cancel()

    def _work(self, progress: Progress) -> None:
        # The delay is longer while the pool has a queue, which a job that is soon cancelled would lengthen.
        for _ in range(_MOST_DEBOUNCES if self._debounce else 0):
            time.sleep(_DEBOUNCE_SECONDS)
            progress(0.0)
            if not POOL.has_queue:
                break
        with closing(self._outcomes):
            for outcome in self._outcomes:
                progress(outcome.fraction)
                self.outcome = outcome
                self._report()

    def _note_error(self, task: Task[None]) -> None:
        if task.error:
            self.error = task.error
            self._report()


class ThreadedScheduler(_BackgroundScheduler[_ThreadedRun]):
    """Runs each job on a thread, which calls `notify` when there is more to draw."""

    def __init__(self, notify: Callable[[], None]) -> None:
        super().__init__(POOL.call)
        self._notify = notify
        self._started: list[_ThreadedRun] = []
        """Cancelled runs too, until their threads have ended."""

    def wait(self, seconds: float) -> None:
        """Blocks until the oldest running job ends, or for this long."""
        if run := next((each for each in self._runs.values() if each.running), None):
            run.task.wait(seconds)

    def sweep(self) -> None:
        super().sweep()
        self._started = [run for run in self._started if run.running]

    def close(self) -> None:
        super().close()
        for run in self._started:
            run.task.wait()

    def _start(self, outcomes: _Outcomes, debounce: bool) -> _ThreadedRun:
        self._started.append(run := _ThreadedRun(outcomes, debounce, self._report))
        return run

    def _wait_briefly(self, run: _ThreadedRun) -> None:
        run.task.wait(_QUICK_SECONDS)

    def _report(self) -> None:
        self.reports += 1
        self._notify()
