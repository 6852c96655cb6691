"""Going back to the lecturer's scene: when the student asks, and when a result is lacking."""

from dataclasses import replace

from hatspace.controller.controller import Controller
from hatspace.controller.lesson.editing import current_state, rearrange
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.state import LessonState
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import Measure
from hatspace.lesson.scene import Scene
from hatspace.web.fixed_results import FixedScheduler, results_needed

FIXED = "This learner cannot run in a browser, so its results were computed in advance and are fixed."
REFUSED = "That would need the learner to be fitted again, which only the desktop app can do."


def _as_lectured(lesson: OpenLesson) -> LessonState:
    """The state without the changes to the step on show, and to the steps whose points it keeps."""
    state = current_state(lesson)
    improvised = dict(state.improvised)
    for step_id in reversed(state.ids[: state.index + 1]):
        improvised.pop(step_id, None)
        if not state.steps[step_id].keep_points:
            break
    return replace(state, improvised=improvised)


def reset(lesson: OpenLesson) -> None:
    """Shows the lecturer's scene at the same click, as one undo step."""
    rearrange(lesson, "Reset", _as_lectured(lesson), lesson.editor.clicks_made)


class ResultGuard:
    """Keeps the page to the scenes whose results of scikit-learn it has."""

    def __init__(self, controller: Controller, jobs: FixedScheduler, measure: Measure) -> None:
        self._controller, self._jobs, self._page = controller, jobs, DrawContext(1920, 1080, measure)
        self._last: tuple[object, Scene] | None = None
        """The step and click, and the scene, of the last frame at rest that had all its results."""

    def allows(self, scene: Scene) -> bool:
        return results_needed(scene, self._page) <= self._jobs.results.keys()

    @property
    def notice(self) -> str:
        return FIXED if results_needed(self._controller.editor.scene, self._page) else ""

    def check_frame(self) -> None:
        """Takes back a change for which a result is lacking. A glide may pass through such scenes."""
        editor, lesson, jobs = self._controller.editor, self._controller.lesson, self._jobs
        place, missed, jobs.missed = (lesson.state.current, editor.clicks_made), jobs.missed, False
        if not missed and not editor.gliding:
            self._last = place, editor.scene
        if not missed or (editor.gliding and self.allows(editor.scene)):
            return
        editor.playback.stop()
        if self._last and self._last[0] == place:
            scene = self._last[1]
            editor.apply_without_undo(lambda _: scene)
        elif not self.allows(editor.scene):
            lesson.show(_as_lectured(lesson), editor.clicks_made)
        self._controller.display.skip_glide()
        self._controller.messages.explain(REFUSED)
        jobs.missed = False
