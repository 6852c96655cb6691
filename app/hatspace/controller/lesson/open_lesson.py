"""The lesson in use: where it stands, whether it is saved, and the class's snapshots."""

from dataclasses import replace
from itertools import islice

import numpy as np

from hatspace.controller.history import Clock, History
from hatspace.controller.lesson import clicking
from hatspace.controller.lesson.scene_change import Checkpoint, SceneChange
from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.controller.messages import Messages
from hatspace.controller.scene.editor import GLIDE, SceneEditor
from hatspace.controller.signal import Signal
from hatspace.figures.clicks import as_shown, changes_of, further_lines
from hatspace.figures.differences import with_own_views
from hatspace.figures.scenes import has_other_words, refit_views
from hatspace.figures.slide import Slide
from hatspace.lesson.data import Data
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene, opening_scene

_STEP_GLIDE = 1.25 * GLIDE
_OWN_POINTS = "This step now has points of its own, and no longer keeps those of the step before."
_NOT_IN_STEP = (
    "This builds on what was changed while presenting, so it is not in the lesson either. "
    "Keep changes puts both into the step."
)


class OpenLesson:
    """Puts each change of the editor's scene into the step or click on show or, in class, beside the step."""

    def __init__(self, editor: SceneEditor, history: History, messages: Messages, clock: Clock) -> None:
        self.editor, self.history = editor, history
        self.state = LessonState().improvising(editor.scene)
        """The state as of the last edit or change of step; `now()` adds what has been done since."""
        self.saved = Lesson()
        """The lesson as it was last opened or saved. Its title and summary come from here."""
        self.step_numbers = False
        self.notation = ""
        """The name of the lesson's own notation, if it has one."""
        self.extras = self._saved_extras = Extras()
        self.snapshots: list[Slide] = []
        self.restored = False
        """Whether the lesson came from a recovery file, and so holds work that is in no history."""
        self.generation = 0
        """How often another lesson has taken this one's place."""
        self.changed: Signal[[]] = Signal()
        """The steps, the step on show, what is saved or the snapshots have changed."""
        self.leaving: Signal[[Slide]] = Signal()
        """The editor is about to glide to this slide."""
        self.arrived: Signal[[]] = Signal()
        """Another step or click is on show, or the same one afresh."""
        self.step_shown: Signal[[]] = Signal()
        """A step, or new words for it, has been put on show."""
        self._messages, self._clock = messages, clock
        self._first_scene = self._recorded = editor.scene
        """`_recorded` is the editor's `editable` scene as `state` has it."""
        self._saved_steps: dict[StepId, Step] = {}
        self._exported: list[Slide] = []
        self._before_edit = self._checkpoint()
        editor.editing.connect(self._begin_edit)
        editor.edited.connect(self._end_edit)
        editor.displaced.connect(self._skip_recording)

    # Where it stands

    def now(self) -> LessonState:
        """The state with every change so far, views and selection included."""
        state, editor = self.state, self.editor
        scene = editor.editable
        if editor.presenting and (points := self._last_points(scene)):
            left = state.improvised.get(state.current)
            is_known = left and (scene, points) == (self._recorded, left.last_points)
            return state if is_known else state.improvising(scene, points)
        if scene == self._recorded:
            return state
        if editor.presenting or state.current is None:
            return state.improvising(scene)
        if self._changes_click(scene):
            return state.click_edited(editor.clicks_made, self._recorded, scene)
        return state.edited(editor.before_clicks(self._recorded), editor.before_clicks(scene))

    def _changes_click(self, scene: Scene) -> bool:
        """Whether the change to this scene belongs to the click on show.

        Moved points and corrected words belong to the whole step, unless the click is still empty or a click
        so far has changed them.
        """
        made, old, step = self.editor.clicks_made, self._recorded, self.state.step
        if self.editor.presenting or not made or not step:
            return False
        if changes_of(step)[made - 1].is_empty:
            return True
        if has_other_words(old, scene):
            return has_other_words(step.scene, step.scenes[made])
        moves_points = scene.data != old.data and scene.data.has_columns_of(old.data)
        return not moves_points or step.scenes[made].data != step.scene.data

    def _last_points(self, opening: Scene) -> Data | None:
        """The points on show, if the last click has been made and the class has since changed its points."""
        step, points = self.state.step, self.editor.scene.data
        if not step or not 0 < self.editor.clicks_made == len(step.clicks):
            return None
        return None if points == step.last_points(opening.data) else points

    @property
    def edited(self) -> Lesson:
        """The lesson with every edit, and no improvisation."""
        return replace(
            self.saved,
            steps=tuple(self.now().steps.values()),
            step_numbers=self.step_numbers,
            notation=self.notation,
        )

    @property
    def to_save(self) -> Lesson:
        """The lesson or, if it has no steps, the scene as a lesson of one."""
        return self.edited if self.state.steps else Lesson((Step(self.editor.scene),))

    @property
    def unsaved(self) -> bool:
        return self.edited != self.saved or self.extras != self._saved_extras

    @property
    def at_risk(self) -> bool:
        """Whether closing would lose work: improvisations and drags of the opening scene are none."""
        data = self.editor.scene.data
        if self.unsaved or self.state.steps:
            return self.unsaved
        if not (data.edits or data.removed or data.excluded) or (
            data == self._first_scene.data and not self.restored
        ):
            return False
        opening = opening_scene().data.table
        return data.next_id > data.table.rows or not np.array_equal(
            data.table.columns[0].values, opening.columns[0].values
        )

    @property
    def worth_recovering(self) -> bool:
        """Whether a crash would lose work, improvisations included. Looking around is not work."""
        return self.unsaved or (bool(self.history.done or self.restored) and bool(self.now().improvised))

    @property
    def improvising(self) -> bool:
        """Whether the step on show has changes that were made while presenting."""
        return self.state.current is not None and self.state.current in self.now().improvised

    @property
    def saved_step(self) -> Step | None:
        """The current step as it was last saved; None while presenting, when edits are out of reach."""
        current = self.state.current
        return self._saved_steps.get(current) if current and not self.editor.presenting else None

    @property
    def lags(self) -> bool:
        """Whether a view or the selection has changed since `state` was brought up to date."""
        return self.state.current is not None and self.editor.editable != self._recorded

    def catch_up(self) -> None:
        """Brings `state` up to date, unless a gesture is under way."""
        if not self.editor.in_gesture and (state := self.now()) is not self.state:
            if self._changes_click(self.editor.editable):
                self.editor.join_click()
            else:
                self.editor.pass_clicks(self._recorded)
            self.state, self._recorded = state, self.editor.editable
            if state.current:
                self.changed.emit()

    # Opening and saving

    def begin(self, state: LessonState, saved: Lesson, extras: Extras, restored: bool = False) -> None:
        """Puts another lesson in the place of this one, and of its history."""
        self.editor.end_gesture()
        self.step_numbers, self.notation = saved.step_numbers, saved.notation
        self.show(state)
        self.saved, self._first_scene = saved, self.editor.scene
        self._saved_steps = dict(zip(state.ids, saved.steps, strict=False))
        self.extras = self._saved_extras = extras
        self.restored, self.generation = restored, self.generation + 1
        self.history.clear()
        self.changed.emit()

    def open(self, lesson: Lesson, extras: Extras | None = None) -> None:
        """Begins a lesson at its first step. If it has none, the scene stays, to start it from."""
        state = LessonState()
        state = state.followed_by(*lesson.steps) if lesson.steps else state.improvising(self.editor.scene)
        self.begin(state, lesson, extras or Extras())

    def set_extras(self, extras: Extras) -> None:
        self.extras = extras
        self.changed.emit()

    def set_step_numbers(self, shown: bool) -> None:
        self.step_numbers = shown
        self.show_words(self.state)

    def set_notation(self, name: str) -> None:
        self.notation = name
        self.show_words(self.state)

    def mark_saved(self, saved: Lesson, state: LessonState, extras: Extras) -> None:
        self.saved = saved
        self._saved_steps, self._saved_extras = state.steps, extras
        self.changed.emit()

    # Presenting

    def set_presenting(self, presenting: bool) -> None:
        self.editor.end_gesture()
        self.catch_up()
        self.editor.presenting = presenting
        self._skip_recording()
        # In front of a class, a press too many must not undo the lesson itself.
        self.history.lock() if presenting and self.state.steps else self.history.unlock()

    def set_snapshots(self, snapshots: list[Slide]) -> None:
        self.snapshots = snapshots
        self.changed.emit()

    def mark_exported(self, snapshots: list[Slide]) -> None:
        self._exported = list(snapshots)
        self.changed.emit()

    @property
    def snapshots_to_keep(self) -> list[Slide]:
        """The snapshots, for the next start to offer; none once all have been exported."""
        exported = set(map(id, self._exported))
        return [] if all(id(each) in exported for each in self.snapshots) else self.snapshots

    # Going from state to state

    def go(self, step_id: StepId | None, clicks: int | None = None) -> None:
        """Shows a step with so many of its clicks made. Without a number, the step on show stays as it is."""
        self.editor.end_gesture()
        if step_id is not self.state.current:
            self.show(replace(self.now(), current=step_id), clicks or 0)
        elif clicks is not None:
            while self.editor.clicks_made > clicks:
                self.take_back()
            while self.editor.clicks_made < clicks:
                self.click(playing=False)

    def click(self, playing: bool) -> None:
        """Makes the step's next click. Unless `playing`, its animation is at its end."""
        while self.editor.since_click and not self.editor.presenting:
            self.take_back()  # Or what was played by hand would seem to be part of the click.
        self.catch_up()
        assert self.state.step
        clicking.make_click(self.editor, self.state.step, playing, self.leaving)
        self._after_click()

    def take_back(self) -> None:
        """Takes back the last reveal."""
        self.catch_up()
        reveal, step = self.editor.reveals[-1], self.state.step
        if reveal.is_click and step:
            self.leaving.emit(clicking.slide_at(step, self.editor.clicks_made - 1, reveal.before))
        self.editor.take_back_reveal()
        if reveal.is_click:
            self._after_click()

    def count_as_click(self) -> None:
        """Lets an animation that was played by hand stand for the next click."""
        self.catch_up()
        self.editor.count_as_click()
        self._after_click()

    def _after_click(self) -> None:
        self._skip_recording()
        self.arrived.emit()
        self.show_words(self.state)

    def go_to_index(self, index: int) -> None:
        if 0 <= index < len(self.state.steps):
            self.go(self.state.ids[index])

    def show(self, state: LessonState, clicks: int = 0) -> None:
        """Takes on a state, and glides to its current step with so many clicks made."""
        editor, scene = self.editor, state.scene()
        step = state.step or Step(scene)
        coming = as_shown(replace(step, clicks=step.clicks[:clicks]), scene).scenes[-1]
        if coming != editor.scene:
            self.leaving.emit(clicking.slide_at(step, clicks, coming))
        animation = next((click.animation for click in step.clicks if click.animation), "")
        editor.show_step(scene, state.current, animation, _STEP_GLIDE)
        for _ in range(clicks):
            clicking.make_click(editor, step, playing=False)
        left = state.improvised.get(state.current)
        if editor.presenting and left and left.last_points and clicks == len(step.clicks):
            points = left.last_points
            editor.apply_without_undo(lambda scene: refit_views(replace(scene, data=points)), _STEP_GLIDE)
        self._recorded, self.state = editor.editable, state
        self.arrived.emit()
        self.show_words(state)

    def show_words(self, state: LessonState) -> None:
        """Takes on a state whose scene is already on show."""
        self.state = state
        self.step_shown.emit()
        self.changed.emit()

    # Edits of the scene, and their undoing

    def _restore(self, wanted: Checkpoint, left: Scene) -> None:
        """Returns to a checkpoint. `left` is the scene that the change to be undone or redone had left.

        In class, the clicks and lines that have been revealed since stay on show.
        """
        stays = self.editor.presenting and wanted.step.step_id is self.state.current
        clicks, lines = self.editor.clicks_made, self._lines_made
        self.go(wanted.step.step_id, wanted.clicks)
        shown = self.editor.scene
        self.state = self.now().with_states(wanted.step)
        self.editor.restore(wanted.scene, wanted.reveals)
        self._skip_recording()
        self.editor.apply_without_undo(lambda scene: with_own_views(scene, left, shown), GLIDE / 2)
        if stays:
            self.go(self.state.current, clicks)
            for line in islice(further_lines(self.editor.scene), max(0, lines - self._lines_made)):
                self.editor.reveal_line(line)
        self.changed.emit()

    @property
    def _lines_made(self) -> int:
        return sum(not reveal.animation for reveal in self.editor.since_click)

    def _skip_recording(self) -> None:
        """Keeps the latest change of the editor's scene out of the step, since it is no edit."""
        self._recorded = self.editor.editable

    def _checkpoint(self) -> Checkpoint:
        self.catch_up()
        return Checkpoint(self.editor.scene, self.editor.reveals, self.state.state_at(self.state.current))

    def _begin_edit(self) -> None:
        self._before_edit = self._checkpoint()

    def _end_edit(self, title: str, merge: bool) -> None:
        before, after = self._before_edit, self._checkpoint()
        when = self._clock() if merge else None
        self.history.add(SceneChange(title, self._restore, before, after, when, bool(self.editor.writing)))
        old, new = before.step.step, after.step.step
        if old and new and old.keep_points and not new.keep_points:
            self._messages.explain(_OWN_POINTS)
        elif old and old is new and after.step.improvised and not self.editor.presenting:
            self._messages.explain(_NOT_IN_STEP)
