"""The scene on show, and every way in which it changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from hatspace.controller.messages import Messages
from hatspace.controller.scene.playback import Playback
from hatspace.controller.scene.reveals import Reveal, without_reveals
from hatspace.controller.signal import Signal
from hatspace.drawing.picture import Target
from hatspace.figures.base import Animation
from hatspace.figures.scenes import animations_of, refit_views, with_initial_views
from hatspace.figures.settings import Text
from hatspace.figures.slide import Slide
from hatspace.figures.transition import between, moves_numbers
from hatspace.lesson.scene import Scene

GLIDE = 0.6
"""Seconds for a layer to fade or a view to move."""

SceneEdit = Callable[[Scene], Scene]


@dataclass
class _Glide:
    """The motion from an earlier scene to the present one."""

    start: Scene
    seconds: float
    elapsed: float = 0.0


class _GoodScene(NamedTuple):
    """A scene that was drawn without an error, and the lesson step that it belongs to."""

    scene: Scene
    step_id: object


class SceneEditor:
    """Owns the scene. A change to it is an `edit`, a `reveal` or an `apply_without_undo`."""

    def __init__(self, scene: Scene, messages: Messages) -> None:
        self.scene = self.visible = with_initial_views(scene)
        """`scene` is where things stand; `visible` is this frame of the way there, with any animation."""
        self.playback = Playback()
        self.offers: Callable[[Animation], bool] = lambda animation: True
        """Whether Play offers an animation that applies to the scene."""
        self.reveals: list[Reveal] = []
        """What playing and the clicker have done to the scene."""
        self.presenting = False
        """If not, a change by hand joins the step's click that is on show, and is taken back with it."""
        self.maximised = ""
        self.hover: Target | None = None
        self.dragged: Target | None = None
        self.writing: Text | None = None
        """The words that are being written, all of which show meanwhile."""
        self.writing_wanted: Signal[[]] = Signal()
        """The host should give the keys to the editor of the words on show."""
        self.changed: Signal[[]] = Signal()
        """Anything but the hover has changed."""
        self.hovered: Signal[[]] = Signal()
        self.editing: Signal[[]] = Signal()
        """An edit or a gesture is about to change the scene."""
        self.edited: Signal[[str, bool]] = Signal()
        """An edit or a gesture has ended. With its undo step's title, and whether quick repeats merge."""
        self.displaced: Signal[[]] = Signal()
        """This step cannot be drawn, so the scene of another is on show."""
        self._messages = messages
        self._step_id: object = None
        self._glide: _Glide | None = None
        self._before_gesture: Scene | None = None
        self._last_good = self._good_before = _GoodScene(self.scene, None)
        self.playback.changed.connect(self.changed.emit)

    # Edits

    def edit(
        self, title: str, change: SceneEdit, glide: float = GLIDE, merge: bool = False, refit: bool = True
    ) -> None:
        """Makes one undo step. With `merge`, quick repeats of the same title are one step together.

        Without `refit`, no view is chosen again, even if its subject has left it.
        """
        self.end_gesture()
        self.editing.emit()
        before = self.scene
        self._apply((lambda scene: refit_views(change(scene))) if refit else change, glide)
        if self.scene != before:
            self._end_edit(title, before, merge)

    def apply_without_undo(self, change: SceneEdit, glide: float = 0.0) -> None:
        """Makes a change of view or selection, or one frame of a gesture."""
        self._apply(lambda scene: with_initial_views(change(scene)), glide)

    def select(self, rows: tuple[int, ...]) -> None:
        self.apply_without_undo(lambda scene: replace(scene, selection=rows))

    def begin_gesture(self, dragged: Target | None = None) -> None:
        """Makes the changes from here to `end_gesture` one undo step."""
        self.end_gesture()
        self.editing.emit()
        self._before_gesture, self.dragged = self.scene, dragged
        self.changed.emit()

    @property
    def in_gesture(self) -> bool:
        """Whether a gesture is under way. An edit, an undo or a change of step ends one at once."""
        return self._before_gesture is not None

    def end_gesture(self, title: str = "Drag") -> None:
        before, self._before_gesture, self.dragged = self._before_gesture, None, None
        if before is not None:
            if self.scene != before:
                self._apply(refit_views, GLIDE)
                self._end_edit(title, before, merge=False)
            self.changed.emit()

    def show_step(self, scene: Scene, step_id: object, animation: str, glide: float) -> None:
        """Puts a lesson step on show, with nothing revealed. `step_id` is None where there is no lesson."""
        self.reveals, self._step_id = [], step_id
        self.show_everything()
        self.playback.choose(animation)
        self.apply_without_undo(lambda _: scene, glide)

    def restore(self, scene: Scene, reveals: list[Reveal]) -> None:
        """Returns to an earlier state of the same step."""
        self.reveals = reveals
        self.apply_without_undo(lambda _: scene, GLIDE / 2)

    def _end_edit(self, title: str, before: Scene, merge: bool) -> None:
        joined, later = self.reveals[: self._joined], self.reveals[self._joined :]
        self.reveals = [*joined, *(reveal.after_edit(before, self.scene) for reveal in later)]
        self.edited.emit(title, merge)

    def _apply(self, change: SceneEdit, glide: float) -> None:
        """Makes the change or, if it raises, reports that and leaves the scene as it was."""
        try:
            scene = change(self.scene)
            if scene == self.scene:
                return
            self._glide = _Glide(self._between(), glide) if glide else None
        except Exception as error:
            self._messages.report(error)
            return
        self.scene = scene
        self.changed.emit()

    # What is on show, besides the scene

    def maximise(self, figure: str) -> None:
        """Shows only this figure or, for "", all."""
        self.maximised = figure
        self.changed.emit()

    def set_writing(self, setting: Text | None) -> None:
        if setting is not self.writing:
            self.writing = setting
            self.changed.emit()

    def hover_over(self, target: Target | None) -> None:
        if target != self.hover:
            self.hover = target
            self.hovered.emit()

    def show_everything(self) -> None:
        """Ends a maximised figure, a hover and an animation, none of which fits a wholly new scene."""
        self.maximise("")
        self.hover_over(None)
        self.set_writing(None)
        self.playback.stop()

    def slide(self) -> Slide:
        """The scene and its animation as a slide, with no title or caption."""
        playback = self.playback
        progress = playback.progress if playback.animation else None
        return Slide(self._maximised(self.scene), animation=playback.name, progress=progress)

    # Reveals and animations

    def reveal(self, change: SceneEdit, glide: float, animation: str = "", is_click: bool = False) -> None:
        """Makes a change by playing or by the clicker, which is no edit and can be taken back."""
        self.end_gesture()
        before, shown = self.scene, self.playback.name
        self.apply_without_undo(change, glide)
        interrupted = shown if self.has_played(shown) else ""
        self.reveals = [*self.reveals, Reveal(before, self.scene, animation, is_click, interrupted)]

    def reveal_line(self, scene: Scene) -> None:
        self.reveal(lambda _: scene, GLIDE)

    def take_back_reveal(self) -> None:
        *self.reveals, reveal = self.reveals
        self.apply_without_undo(reveal.taken_back, GLIDE / 2)
        if reveal.animation or reveal.is_click:
            earlier = animations_of(self.scene).get(reveal.interrupted)
            self.playback.show(earlier, 1.0, playing=False) if earlier else self.playback.stop()
        self.changed.emit()

    def count_as_click(self) -> None:
        """Lets the last reveal stand for the step's next click."""
        self.reveals = [*self.reveals[:-1], replace(self.reveals[-1], is_click=True)]

    def join_click(self) -> None:
        """Makes the changes by hand part of the click on show, to be taken back with it."""
        last = self._joined
        click = replace(self.reveals[last - 1], after=self.editable)
        self.reveals = [*self.reveals[: last - 1], click, *self.reveals[last:]]

    def pass_clicks(self, old: Scene) -> None:
        """Lets the changes by hand since `editable` was `old` outlast the clicks on show."""
        last, new = self._joined, self.editable
        self.reveals = [*(each.after_edit(old, new) for each in self.reveals[:last]), *self.reveals[last:]]

    def before_clicks(self, editable: Scene) -> Scene:
        return without_reveals(editable, self.reveals[: self._joined])

    def has_played(self, animation: str) -> bool:
        return any(reveal.animation == animation for reveal in self.reveals)

    @property
    def clicks_made(self) -> int:
        """How many of the step's own clicks are on show."""
        return sum(reveal.is_click for reveal in self.reveals)

    @property
    def since_click(self) -> list[Reveal]:
        """The lines and the animations that came after the last of the step's own clicks."""
        first = max((index + 1 for index, each in enumerate(self.reveals) if each.is_click), default=0)
        return self.reveals[first:]

    @property
    def editable(self) -> Scene:
        """The scene that changes by hand go into: that of the click on show or, in class, the step's."""
        return without_reveals(self.scene, self.reveals[self._joined :])

    @property
    def _joined(self) -> int:
        """How many reveals `editable` includes."""
        return 0 if self.presenting else len(self.reveals) - len(self.since_click)

    @property
    def animations(self) -> dict[str, Animation]:
        """Those that Play offers, by name."""
        return {name: each for name, each in animations_of(self.scene).items() if self.offers(each)}

    @property
    def animation(self) -> Animation | None:
        """The animation on show, or else the one that Play would start."""
        offered, playback = self.animations, self.playback
        return playback.animation or offered.get(playback.chosen) or next(iter(offered.values()), None)

    def play(self, name: str = "", progress: float = 0.0, playing: bool = True) -> None:
        """Shows an animation from this point on. What it turns on is a reveal in a lesson, else an edit."""
        animation = animations_of(self.scene).get(name) if name else self.animation
        if animation is None:
            return
        if self._step_id is None:
            self.edit(animation.title, animation.prepare, glide=0)
        elif not self.has_played(animation.name) or animation.prepare(self.scene) != self.scene:
            self.reveal(lambda scene: refit_views(animation.prepare(scene)), 0, animation.name)
        self.playback.show(animation, progress, playing)

    # Frames

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    @property
    def moving_numbers(self) -> bool:
        """Whether the figures' numbers may be changing from frame to frame."""
        return self.in_gesture or (self._glide is not None and moves_numbers(self._glide.start, self.scene))

    def end_glide(self) -> None:
        self._glide = None

    def advance(self, seconds: float) -> None:
        """Moves the glide and the animation on, and brings `visible` up to date."""
        playback = self.playback
        playback.advance(seconds)
        if self._glide:
            self._glide.elapsed += seconds
            if self._glide.elapsed >= self._glide.seconds:
                self._glide = None
        scene = self._between()
        if playback.animation and playback.name not in animations_of(self.scene):
            playback.stop()
        if playback.animation:
            scene = playback.animation.at(scene, playback.progress)
        if self.writing and not self.presenting:  # A class must not see the items that are still to come.
            scene = self.writing.whole(scene)
        self.visible = self._maximised(scene)

    def mark_drawn(self) -> None:
        """Notes that the scene could be drawn, so that it can be returned to."""
        if not self._glide:
            if self.scene is not self._last_good.scene:
                self._good_before = self._last_good
            self._last_good = _GoodScene(self.scene, self._step_id)

    def return_to_last_good(self, although_drawn: bool = False) -> None:
        """Leaves a scene that cannot be drawn or, `although_drawn`, whose marks cannot be painted."""
        if although_drawn and self.scene is self._last_good.scene:
            self._last_good = self._good_before
        if self.scene is not self._last_good.scene or self.playback.animation or self._glide:
            self.scene, self._glide = self._last_good.scene, None
            self.playback.stop()
            if self._last_good.step_id is not self._step_id:
                self.reveals = []
                self.displaced.emit()
            self.changed.emit()

    def _between(self) -> Scene:
        glide = self._glide
        return between(glide.start, self.scene, glide.elapsed / glide.seconds) if glide else self.scene

    def _maximised(self, scene: Scene) -> Scene:
        return replace(scene, shown=(self.maximised,)) if self.maximised in scene.shown else scene
