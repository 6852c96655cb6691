"""The slow sway of 3D cameras, which shows their depth to a hall."""

import math

from hatspace.drawing.easing import ease

_DEGREES = 4.0
_PERIOD = 8.0
_EASES_IN, _RESUMES_IN = 1.5, 0.8
"""Seconds to reach the full swing or come to rest, and to pick up speed after being held."""


class Sway:
    """An angle that swings with time. It belongs to the display, so no scene, undo step or file holds it."""

    def __init__(self) -> None:
        self.on = False
        self._holders: set[str] = set()
        self._seconds = self._swing = 0.0
        self._pace = 1.0

    @property
    def degrees(self) -> float:
        return _DEGREES * ease(self._swing) * math.sin(math.tau * self._seconds / _PERIOD)

    @property
    def held(self) -> bool:
        return bool(self._holders)

    @property
    def under_way(self) -> bool:
        """Whether it is on, or has yet to come to rest."""
        return self.on or self._swing > 0

    def hold(self, screen: str) -> None:
        """Keeps the angle as it is, while the pointer is down on this screen."""
        self._holders.add(screen)
        self._pace = 0.0 if self.under_way else 1.0

    def let_go(self, screen: str) -> None:
        self._holders.discard(screen)

    def advance(self, seconds: float) -> None:
        if self.held:
            return
        self._pace = min(1.0, self._pace + seconds / _RESUMES_IN)
        seconds *= ease(self._pace)
        self._swing = min(1.0, max(0.0, self._swing + (seconds if self.on else -seconds) / _EASES_IN))
        self._seconds = self._seconds + seconds if self.under_way else 0.0

    def rewind(self) -> None:
        """Returns to rest at once, for when there is nothing to sway."""
        self._seconds = self._swing = 0.0

    def stop(self) -> None:
        """Ends it at once, so that a picture that cannot be drawn is not tried at every frame."""
        self.on = False
        self.rewind()
