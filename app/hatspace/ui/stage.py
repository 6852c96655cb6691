"""The scene on show, with its history, its motion and its one clock. Every board draws from here."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hatspace.controller.lesson.clicks import Click, without_clicks
from hatspace.drawing.picture import Target
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.errors import InputError
from hatspace.figures.base import Animation
from hatspace.figures.scenes import animations_of, refit_views, with_initial_views
from hatspace.figures.slide import Slide
from hatspace.figures.transition import between
from hatspace.lesson.scene import Scene
from hatspace.tasks.schedulers import ThreadedScheduler
from hatspace.ui.history import History
from hatspace.ui.playback import Playback

GLIDE = 0.6
"""Seconds for a layer to fade or a view to move."""
_FRAME_MS = 16
_NEWS_MS = 60


@dataclass
class _Glide:
    start: Scene
    seconds: float
    elapsed: float = 0.0


class _Drawn(NamedTuple):
    """A scene that was drawn without an error, and the lesson step that it belongs to."""

    scene: Scene
    place: object


class Stage(QObject):
    frame_due = Signal()
    """Draw `visible` now. However many changes came before, this is sent once."""
    changed = Signal()
    """Controls should catch up. It is not sent during a drag or for the frames of an animation."""
    failed = Signal(str)
    editing = Signal()
    """An edit or a gesture is about to change the scene."""
    edited = Signal(str, bool)
    """It has done so. With the title of its undo step, and whether quick repeats merge into that."""
    displaced = Signal()
    """This step cannot be drawn, so the scene of another is on show."""
    _news = Signal()

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = self.visible = with_initial_views(scene)
        """`scene` is where things stand; `visible` is this frame of the way there, with any animation."""
        self.title = self.caption = ""
        self.theme: Theme = LIGHT
        self.text_size = 1.0
        self.maximised = ""
        self.current = ""
        """The figure that the pointer was last on, on any board."""
        self.hover: Target | None = None
        self.dragged: Target | None = None
        self.place: object = None
        """Which lesson step the scene belongs to."""
        self.clicks: list[Click] = []
        """What playing and the clicker have done to the scene there."""
        self._last_good = self._good_before = _Drawn(self.scene, self.place)
        self.history = History(self)
        self.playback = Playback(self)
        self.jobs = ThreadedScheduler(self._news.emit)
        self.news_count = 0
        self._glide: _Glide | None = None
        self._before_gesture: Scene | None = None
        self._controls_stale = True
        self._ticked = 0.0
        self._soon, self._clock, self._after_news = (self._timer(ms) for ms in (0, _FRAME_MS, _NEWS_MS))
        self._news.connect(self._hear_news, Qt.ConnectionType.QueuedConnection)
        self.playback.changed.connect(self.refresh)

    # Changes

    def edit(
        self, title: str, change: Callable[[Scene], Scene], glide: float = GLIDE, merge: bool = False
    ) -> None:
        """One undo step. With `merge`, quick repeats of the same title are one step together."""
        self.end_gesture()
        self.editing.emit()
        before = self.scene
        if self._attempt(lambda: self._go(refit_views(change(before)), glide)) and self.scene != before:
            self._end_edit(title, before, merge)

    def look(self, change: Callable[[Scene], Scene], glide: float = 0.0) -> None:
        """A change of view or selection, which is no undo step."""
        self._attempt(lambda: self._go(with_initial_views(change(self.scene)), glide))

    def reveal(self, change: Callable[[Scene], Scene], glide: float, animation: str = "") -> None:
        """A click: a change that playing or the clicker makes, which is no edit and can be taken back."""
        self.end_gesture()
        before = self.scene
        self.look(change, glide)
        self.clicks = [*self.clicks, Click(before, self.scene, animation)]

    def take_back_click(self) -> None:
        *self.clicks, click = self.clicks
        if click.animation:
            self.playback.stop()
        self.look(click.taken_back, GLIDE / 2)

    def has_played(self, animation: str) -> bool:
        return any(click.animation == animation for click in self.clicks)

    @property
    def unrevealed(self) -> Scene:
        """The scene without its clicks."""
        return without_clicks(self.scene, self.clicks)

    def begin_gesture(self, dragged: Target | None = None) -> None:
        """The `look`s from here to `end_gesture` become one undo step."""
        self.end_gesture()
        self.editing.emit()
        self._before_gesture, self.dragged = self.scene, dragged
        self.refresh()

    @property
    def in_gesture(self) -> bool:
        """An edit, an undo or a change of step ends one, even while the button is still held."""
        return self._before_gesture is not None

    def end_gesture(self, title: str = "Drag") -> None:
        before, self._before_gesture, self.dragged = self._before_gesture, None, None
        if before is not None:
            if self.scene != before:
                self._attempt(lambda: self._go(refit_views(self.scene), GLIDE))
                self._end_edit(title, before, merge=False)
            self.refresh()

    def _end_edit(self, title: str, before: Scene, merge: bool) -> None:
        self.clicks = [click.after_edit(before, self.scene) for click in self.clicks]
        self.edited.emit(title, merge)

    def undo(self) -> None:
        self.end_gesture()
        if self.history.may_undo():
            self.history.undo()

    def redo(self) -> None:
        self.end_gesture()
        if self.history.may_redo():
            self.history.redo()

    def _go(self, scene: Scene, glide: float) -> None:
        if scene == self.scene:
            return
        self._glide = _Glide(self._between(), glide) if glide else None
        self.scene = scene
        self.refresh()

    def _attempt(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except Exception as error:
            self.report(error)
            return False
        return True

    def report(self, error: BaseException) -> None:
        """Tells the lecturer, without a dialog, and logs what was not the input's fault."""
        if isinstance(error, InputError):
            self.failed.emit(str(error))
        else:
            logging.getLogger("hatspace").error("unexpected error", exc_info=error)
            self.failed.emit(f"That did not work ({type(error).__name__}); the scene is as it was.")

    # Animations

    @property
    def animation(self) -> Animation | None:
        """The one on show, or else the one that Play would start."""
        offered = animations_of(self.scene)
        return (
            self.playback.animation or offered.get(self.playback.chosen) or next(iter(offered.values()), None)
        )

    def play(self, name: str = "", progress: float = 0.0, playing: bool = True) -> None:
        animation = animations_of(self.scene).get(name) if name else self.animation
        if animation is None:
            return
        if self.place is None:
            self.edit(animation.title, animation.prepare, glide=0)
        elif not self.has_played(animation.name) or animation.prepare(self.scene) != self.scene:
            self.reveal(lambda scene: refit_views(animation.prepare(scene)), 0, animation.name)
        self.playback.show(animation, progress, playing)

    def play_or_pause(self) -> None:
        playback = self.playback
        if playback.animation and not playback.finished:
            playback.show(playback.animation, playback.progress, not playback.playing)
        else:
            self.play()

    def slide(self) -> Slide:
        """This moment, for export."""
        playback = self.playback
        return Slide(self._maximise(self.scene), self.title, self.caption, playback.name, playback.progress)

    # Frames

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    @property
    def at_rest(self) -> bool:
        return not (
            self._soon.isActive() or self._clock.isActive() or self._after_news.isActive() or self.jobs.busy
        )

    def refresh(self, controls: bool = True) -> None:
        """Asks for a frame, after any attribute has been set."""
        self._controls_stale |= controls
        if not self._soon.isActive():
            self._soon.start()

    def skip_glide(self) -> None:
        self._glide = None
        self.draw_frame()

    def fall_back(self, error: Exception) -> None:
        """For a board that could not draw this frame."""
        self._drawn = False
        self.report(error)

    def fall_back_from_painted(self, error: Exception) -> None:
        """For a panel that could not paint a frame which had been counted as good."""
        self.report(error)
        if self.scene is self._last_good.scene:
            self._last_good = self._good_before
        self._return_to_last_good()

    def _return_to_last_good(self) -> None:
        if self.scene is not self._last_good.scene or self.playback.animation or self._glide:
            self.scene, self._glide = self._last_good.scene, None
            self.playback.stop()
            if self._last_good.place is not self.place:
                self.clicks = []
                self.displaced.emit()
            self.refresh()

    def draw_frame(self) -> None:
        was_moving = self._ticked
        now = time.perf_counter()
        self._soon.stop()
        self._advance(min(now - was_moving, 0.25) if was_moving else 0.0)
        self._drawn = self._attempt(self._compose)
        if self._drawn:
            self.frame_due.emit()
        self.jobs.sweep()
        if not self._drawn:
            self._return_to_last_good()
        elif not self._glide:
            if self.scene is not self._last_good.scene:
                self._good_before = self._last_good
            self._last_good = _Drawn(self.scene, self.place)
        moving = self._glide is not None or self.playback.playing
        self._ticked = now if moving else 0.0
        if moving:
            self._clock.start(max(1, _FRAME_MS - round(1000 * (time.perf_counter() - now))))
        if self._controls_stale and self.dragged is None:
            self._controls_stale = False
            self.changed.emit()

    def close(self) -> None:
        for timer in (self._soon, self._clock, self._after_news):
            timer.stop()
            timer.blockSignals(True)
        self.jobs.close()

    def _advance(self, seconds: float) -> None:
        self.playback.advance(seconds)
        if self._glide:
            self._glide.elapsed += seconds
            if self._glide.elapsed >= self._glide.seconds:
                self._glide = None

    def _compose(self) -> None:
        scene, playback = self._between(), self.playback
        if playback.animation and playback.name not in animations_of(self.scene):
            playback.stop()
        if playback.animation:
            scene = playback.animation.at(scene, playback.progress)
        self.visible = self._maximise(scene)

    def _between(self) -> Scene:
        glide = self._glide
        return between(glide.start, self.scene, glide.elapsed / glide.seconds) if glide else self.scene

    def _maximise(self, scene: Scene) -> Scene:
        return replace(scene, shown=(self.maximised,)) if self.maximised in scene.shown else scene

    def _hear_news(self) -> None:
        self.news_count += 1
        if not self._after_news.isActive():
            self._after_news.start()

    def _timer(self, milliseconds: int) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=milliseconds, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(self.draw_frame)
        return timer
