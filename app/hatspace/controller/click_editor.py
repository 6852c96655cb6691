"""Adding, moving and removing the clicks of the step on show. Each is one undo step."""

from dataclasses import replace
from typing import NamedTuple

from hatspace.controller.display.display import Display
from hatspace.controller.history import Change
from hatspace.controller.lesson.click_names import differences, name_of
from hatspace.controller.lesson.editing import Rewording, current_state, rearrange
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.scene_change import SceneChange
from hatspace.controller.messages import Messages
from hatspace.errors import InputError
from hatspace.figures.clicks import ClickChange, as_shown, changes_of, with_clicks
from hatspace.figures.differences import with_changes
from hatspace.figures.scenes import has_other_words, settings_of
from hatspace.figures.settings import Answer
from hatspace.lesson.differences import is_another_table
from hatspace.lesson.format.checks import MAX_CLICKS
from hatspace.lesson.lesson import Click, Step
from hatspace.lesson.scene import Scene


class _Start(NamedTuple):
    """The step before the changes that the next click would take, and how many undo steps there were."""

    step: Step | None
    undo_steps: int


class ClickEditor:
    """Makes clicks of the latest changes.

    Those are the changes since the step or click came on show, or since the step was set up: given its
    title, its first caption, its text, another table or an answer to hold back.
    """

    def __init__(self, lesson: OpenLesson, display: Display, messages: Messages) -> None:
        self._lesson, self._editor, self._messages = lesson, lesson.editor, messages
        self._display, self._start, self._told = display, _Start(None, 0), ""
        lesson.arrived.connect(self._restart)
        lesson.history.added.connect(self._follow)

    def name_of(self, change: ClickChange) -> str:
        """What a click changes, in the notation on show."""
        return self._display.notation.plain(name_of(change))

    def pending(self, last_only: bool = False) -> ClickChange:
        """The click that `add` would make."""
        return self._split(last_only)[1]

    def add(self, last_only: bool = False) -> None:
        """Moves the latest changes, or the very last, into a new click. With none, the click is empty.

        Lines that the clicker has revealed become clicks too, so that the order is the one that was seen.
        """
        current_state(self._lesson)
        (step, new), made = self._split(last_only), self._editor.clicks_made
        lines = [ClickChange(x.before, Click(x.after)) for x in self._editor.since_click if not x.animation]
        changes = changes_of(step)
        changes[made:made] = [*lines, new]
        if len(changes) > MAX_CLICKS:
            raise InputError(f"a step can have at most {MAX_CLICKS:,} clicks")
        number = made + len(lines) + 1
        self._revise("Add click", with_clicks(step, step.scene, changes), number)
        what = "is empty: what you change now goes into it" if new.is_empty else f"is: {self.name_of(new)}"
        self._told = f"Click {number} {what}.  PgUp and PgDn try it."
        self._messages.tell(self._told)

    def remove(self) -> None:
        """Removes the click on show, and what it changed."""
        step, made = current_state(self._lesson).shown_step, self._editor.clicks_made
        changes = changes_of(step)
        del changes[made - 1]
        self._revise("Remove click", with_clicks(step, step.scene, changes), made - 1)

    def merge(self) -> None:
        """Makes the click on show part of the one before it, or of the step's own scene."""
        step, made = current_state(self._lesson).shown_step, self._editor.clicks_made
        clicks = list(step.clicks)
        click = clicks.pop(made - 1)
        if made == 1:
            keep = step.keep_points and click.scene.data == step.scene.data
            step = replace(step, scene=click.scene, caption=step.captions[1], keep_points=keep)
        else:
            earlier = clicks[made - 2]
            caption = earlier.caption if click.caption is None else click.caption
            clicks[made - 2] = Click(click.scene, caption, click.animation or earlier.animation)
        self._revise("Merge click", replace(step, clicks=tuple(clicks)), made - 1)

    def move(self, number: int) -> None:
        """Makes the click on show the one of this number, counted from 1."""
        step, made = current_state(self._lesson).shown_step, self._editor.clicks_made
        changes = changes_of(step)
        if made and number != made and 1 <= number <= len(changes):
            changes.insert(number - 1, changes.pop(made - 1))
            self._revise("Move click", with_clicks(step, step.scene, changes), number)

    def choose_animation(self, name: str) -> None:
        """Has the click on show play this. On the step's own scene, a new first click does."""
        step, made = current_state(self._lesson).shown_step, self._editor.clicks_made
        clicks = list(step.clicks)
        if made:
            clicks[made - 1] = replace(clicks[made - 1], animation=name)
        elif name:
            clicks.insert(0, Click(step.scene, animation=name))
        if tuple(clicks) != step.clicks:
            self._revise("Choose the click's animation", replace(step, clicks=tuple(clicks)), made or 1)

    def _revise(self, title: str, step: Step, clicks: int) -> None:
        self._messages.withdraw(self._told)
        rearrange(self._lesson, title, self._lesson.now().revised(step), clicks)

    # Which changes are the latest

    def _restart(self) -> None:
        self._start = _Start(self._lesson.now().step, len(self._lesson.history.done))

    def _follow(self, change: Change) -> None:
        if isinstance(change, Rewording):
            start, step = self._start.step, self._lesson.now().step
            is_first_caption = change.field == "caption" and not change.before and not change.click
            if change.field == "title" or (is_first_caption and start and step and start.scene == step.scene):
                self._restart()
        elif isinstance(change, SceneChange):
            old, new = change.before.scene, change.after.scene
            sets_up = is_another_table(old.data, new.data) or _holds_back(old, new)
            if has_other_words(old, new) or (sets_up and not self._editor.clicks_made):
                self._restart()

    def _split(self, last_only: bool) -> tuple[Step, ClickChange]:
        """The step without the latest changes, and those as a click."""
        state, made = self._lesson.now(), self._editor.clicks_made
        now = state.shown_step
        earlier = self._before_last() if last_only else self._before_latest()
        earlier = state.revised(earlier).shown_step if earlier else now
        if len(earlier.clicks) != len(now.clicks) or (made and changes_of(earlier)[made - 1].is_empty):
            earlier = now  # That click was added first, to be filled by these changes.
        caption = now.captions[made] if now.captions[made] != earlier.captions[made] else None
        played = [reveal.animation for reveal in self._editor.since_click]
        animation = self._editor.playback.name if self._editor.playback.name in played else ""
        scene = now.scenes[made]
        if made and now.clicks[made - 1].animation and earlier is not now:
            # Replaying turns on again whatever the animation needs, which may be just what was turned off.
            replayed = as_shown(now, state.scene()).scenes[made]
            scene = with_changes(scene, replayed, self._editor.editable) or scene
        step = replace(earlier, title=now.title, notes=now.notes)
        return step, ClickChange(earlier.scenes[made], Click(scene, caption, animation))

    def _before_latest(self) -> Step | None:
        """The step at the start or, if the last edits took back earlier ones, just before those edits."""
        (start, undo_steps), done = self._start, self._lesson.history.done
        if start is None or len(done) < undo_steps:
            return None
        made, before = self._editor.clicks_made, start
        known = set(differences(start.scenes[made], self._editor.editable))
        for change in reversed(done[undo_steps:]):
            if isinstance(change, SceneChange):
                changed = set(differences(change.before.scene, change.after.scene))
                if changed & known:  # It still stands, or it is what a later edit took back.
                    break
                known |= changed
                before = change.before.step.step or start
        return before

    def _before_last(self) -> Step | None:
        """The step before the last undo step, if that changed what is on show."""
        state, made = self._lesson.now(), self._editor.clicks_made
        last = next(reversed(self._lesson.history.done), None)
        if isinstance(last, Rewording) and (last.step_id, last.click) == (state.current, made) and state.step:
            return last.written(state.step, last.before)
        if isinstance(last, SceneChange) and (last.before.step.step_id, last.before.clicks) == (
            state.current,
            made,
        ):
            return last.before.step.step
        return None


def _holds_back(old: Scene, new: Scene) -> bool:
    return any(isinstance(each, Answer) and each.get(old) and not each.get(new) for each in settings_of(new))
