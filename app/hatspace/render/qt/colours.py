"""A theme's colours as Qt's."""

from functools import lru_cache

from PySide6.QtGui import QColor

from hatspace.drawing.marks import Role
from hatspace.drawing.theme import Theme


@lru_cache(maxsize=1024)
def qcolour(theme: Theme, role: Role, opacity: float = 1.0, text: bool = False) -> QColor:
    """The colour of a role, or of letters in it if `text`. It is cached, so copy it before changing it."""
    colour = QColor(theme.text_colour(role) if text else theme.colours[role])
    colour.setAlphaF(theme.opacity(role, opacity))
    return colour
