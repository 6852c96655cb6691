"""Which animation is on show, and how far it has come."""

from hatspace.controller.signal import Signal
from hatspace.figures.base import Animation

SPEEDS = 0.25, 0.5, 1.0, 2.0, 4.0
_REST_BETWEEN_LOOPS = 0.8


class Playback:
    """The transport of the animations: position, speed and looping."""

    def __init__(self) -> None:
        self.changed: Signal[[]] = Signal()
        """Started, paused, stopped or set to another speed; not each frame."""
        self.chosen = ""
        """What Play starts; the first that is offered, if this one is not."""
        self.animation: Animation | None = None
        self.playing = False
        self.speed = 1.0
        self.loop = False
        self._elapsed = 0.0

    @property
    def name(self) -> str:
        return self.animation.name if self.animation else ""

    @property
    def progress(self) -> float:
        return min(1.0, self._elapsed / self.animation.seconds) if self.animation else 0.0

    @property
    def finished(self) -> bool:
        return self.progress == 1 and not self.playing

    def show(self, animation: Animation, progress: float, playing: bool) -> None:
        self.animation, self.chosen, self.playing = animation, animation.name, playing
        self._elapsed = progress * animation.seconds
        self.changed.emit()

    def stop(self) -> None:
        if self.animation:
            self.animation, self.playing = None, False
            self.changed.emit()

    def stop_if_finished(self) -> None:
        """Leaves an animation whose last frame would hide a change that is about to be made."""
        if self.finished:
            self.stop()

    def choose(self, name: str) -> None:
        self.chosen = name

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def toggle_loop(self) -> None:
        self.loop = not self.loop

    def advance(self, seconds: float) -> None:
        if not (self.playing and self.animation):
            return
        self._elapsed += seconds * self.speed
        if self.loop and self._elapsed > self.animation.seconds + _REST_BETWEEN_LOOPS:
            self._elapsed = 0.0
        elif not self.loop and self.progress == 1:
            self.playing = False
            self.changed.emit()
