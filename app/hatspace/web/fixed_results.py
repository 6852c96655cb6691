"""The results of scikit-learn, which no browser can run: recorded at export, and looked up in the page."""

import base64
import pickle
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from hatspace.drawing.picture import DrawContext
from hatspace.figures.slide import Slide, animated, compose
from hatspace.lesson.pages import digest_of
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import LEARNERS, Learner
from hatspace.tasks.jobs import Job, Outcome
from hatspace.tasks.schedulers import InlineScheduler, SteppedScheduler

T = TypeVar("T")
_Arguments = tuple[Hashable, ...]


def may_need_sklearn(scene: Scene) -> bool:
    """A quick test, which rules out most scenes."""
    options = (value for name in scene.shown for value in scene.panel(name).options.values())
    kept = (name for value in options for name, _ in getattr(value, "learners", ()))
    return any(LEARNERS[name].uses_sklearn for name in (scene.experiment.learner, *kept))


def _is_curve(arguments: _Arguments) -> bool:
    """Whether they are the data figure's `CurveRequest`. That figure is not imported until it is shown."""
    return len(arguments) == 1 and isinstance(getattr(arguments[0], "learner", None), Learner)


def _key_of(work: Job[Any], arguments: tuple[Any, ...]) -> str | None:
    """A name for a job that is the same in every process; None unless the job calls scikit-learn."""
    if _is_curve(arguments):
        # Without the range of x, so that the curve stays when the view is moved.
        (request,) = arguments
        rows = request.data.points()
        points = digest_of(rows.x.tobytes() + rows.y.tobytes())
        arguments = points, request.learner, request.complexity, request.seed
    if not any(isinstance(each, Learner) and each.uses_sklearn for each in arguments):
        return None
    return repr([work.__name__, *map(_spelled, arguments)])


def _spelled(argument: Any) -> object:
    """An argument with nothing of the process in it, and with 3 and 3.0 alike."""
    if isinstance(argument, Learner):
        return argument.name
    if hasattr(argument, "__dataclass_fields__"):
        argument = tuple(getattr(argument, name) for name in argument.__dataclass_fields__)
    if isinstance(argument, tuple):
        return list(map(_spelled, argument))
    return argument if argument is None or isinstance(argument, str) else f"{argument:.12g}"


class RecordingScheduler(InlineScheduler):
    """Runs each job to its end, and keeps the results of those that call scikit-learn."""

    def __init__(self, checkpoint: Callable[[], None]) -> None:
        super().__init__(checkpoint)
        self.results: dict[str, str] = {}

    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        outcome = super().get(work, *arguments)
        if (key := _key_of(work, arguments)) and key not in self.results:
            value: Any = outcome.value
            value = value._replace(request=None) if _is_curve(arguments) else value
            self.results[key] = base64.b64encode(pickle.dumps(value, 4)).decode()
        return outcome


class FixedScheduler(SteppedScheduler):
    """Steps jobs between frames, but takes those of scikit-learn from a record, or leaves them waiting."""

    def __init__(self, results: dict[str, str], budget: float = 0.012) -> None:
        super().__init__(budget)
        self.results = results
        self.missed = False
        """Whether a result that is not recorded has been asked for, since this was last cleared."""
        self._values: dict[str, Any] = {}

    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        key = _key_of(work, arguments)
        if key is None:
            return super().get(work, *arguments, quick=quick, debounce=debounce)
        if key not in self.results:
            self.missed = True
            # The data figure would await a curve for ever, and ask for no other.
            return Outcome(done=_is_curve(arguments))
        if key not in self._values:
            # The record comes from the export that also wrote this code into the page.
            self._values[key] = pickle.loads(base64.b64decode(self.results[key]))
        value = self._values[key]
        return Outcome(value._replace(request=arguments[0]) if _is_curve(arguments) else value, 1.0, True)


class DryScheduler(InlineScheduler):
    """Runs nothing of the lab, and notes which results of scikit-learn a drawing asks for."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: set[str] = set()

    def get(
        self, work: Job[T], *arguments: Hashable, quick: bool = True, debounce: bool = False
    ) -> Outcome[T]:
        if key := _key_of(work, arguments):
            self.keys.add(key)
        return Outcome()

    def finish(self, work: Job[T], *arguments: Hashable) -> Outcome[T]:
        return Outcome()


def results_needed(scene: Scene, context: DrawContext) -> set[str]:
    """The keys of the results that a scene's figures ask for."""
    if not may_need_sklearn(scene):
        return set()
    jobs = DryScheduler()
    compose(animated(Slide(scene)), replace(context, jobs=jobs))
    return jobs.keys
