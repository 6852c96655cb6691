"""Whether the lesson is being presented, and what lies over the figures in class."""

from typing import Literal, get_args

from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.state import LessonState
from hatspace.controller.messages import Messages
from hatspace.controller.signal import Signal
from hatspace.drawing.geometry import Point
from hatspace.drawing.text.numbers import count

PointerStyle = Literal["", "pointer", "spotlight"]
_KEYS = "PgDn goes on.  / shows all steps.  B blanks.  K snapshots.  Z points.  F7 swaps screens.  Esc stops."


class Presentation:
    """The state of presenting. Arranging windows on screens for it is the host's job."""

    def __init__(self, lesson: OpenLesson, messages: Messages) -> None:
        self.active = self.blanked = False
        self.pointer_style: PointerStyle = ""
        self.pointer_at: Point = 0.5, 0.5
        """As parts of the slide's width and height, so that pointing on the laptop points in the hall."""
        self.changed: Signal[[]] = Signal()
        """Started, stopped, blanked or unblanked."""
        self.pointed: Signal[[]] = Signal()
        """The large pointer has moved or has changed its style."""
        self._lesson, self._messages = lesson, messages

    def start(self) -> None:
        """Starts, and never toggles: some clickers send F5 and Esc by turns, and may be out of step."""
        if not self.active:
            self._set_active(True)
            self._messages.tell(_KEYS)

    def stop(self) -> None:
        if self.active:
            self._set_active(False)
            self._messages.withdraw(_KEYS)
            if note := improvisations_note(self._lesson.state):
                self._messages.tell(note)

    def toggle_blank(self) -> None:
        self.blanked = not self.blanked
        self.changed.emit()

    def unblank(self) -> bool:
        """Ends the blank, and says whether there was one."""
        was_blank = self.blanked
        if was_blank:
            self.toggle_blank()
        return was_blank

    def cycle_pointer(self) -> None:
        styles = get_args(PointerStyle)
        self.pointer_style = styles[(styles.index(self.pointer_style) + 1) % len(styles)]
        self.pointed.emit()

    def point_at(self, at: Point) -> None:
        self.pointer_at = at
        if self.pointer_style:
            self.pointed.emit()

    def _set_active(self, active: bool) -> None:
        self.active, self.blanked = active, False
        self._lesson.set_presenting(active)
        self.changed.emit()


def improvisations_note(state: LessonState) -> str:
    """A sentence on the steps that were changed while presenting; nothing if there are none."""
    changed = len(state.improvised) if state.steps else 0
    if not changed:
        return ""
    return (
        f"What you changed on {count(changed, 'step')} while presenting is not in the lesson; "
        "the Lesson menu keeps it or puts it away."
    )
