"""Going straight to a step: by choosing it in the overview, or by typing its number and Enter."""

from hatspace.controller.commands.table import ARROWS, Command, CommandTable
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.presentation import Presentation
from hatspace.controller.messages import Messages
from hatspace.controller.signal import Signal

_DIGITS = frozenset("0123456789")
_ENTER = "Return", "Enter"
_CHOOSING = (*_ENTER, "Space", "B", ".", "F5")
"""The last three are what a clicker has besides next and back."""
_MOST_DIGITS = 5
_PATIENCE, _PAUSE = 5.0, 1.0
"""Seconds until a number is forgotten, and until a lone digit is taken for its command."""


class Jumping:
    """The overview of all steps, and the number that is being typed.

    A host offers it each key before the commands, by the name that a command would give it, and calls
    `time_out` when `patience` seconds have passed since the last that it took, or since the last time out.
    It calls `interrupt` for any key that is not wanted.
    """

    def __init__(
        self, lesson: OpenLesson, presentation: Presentation, table: CommandTable, messages: Messages
    ) -> None:
        self.overview = False
        """Whether the overview is open."""
        self.marked = 0
        """The index of the step that Enter goes to from the overview."""
        self.digits: str | None = None
        """What has been typed; None unless a number is being typed."""
        self.pending: Command | None = None
        """The command of a lone digit, which runs unless the digit turns out to begin a number."""
        self._begun = ""
        """Digits whose commands have run, but which a slow typist may have meant to begin a number."""
        self.changed: Signal[[]] = Signal()
        self._lesson, self._presentation, self._table, self._messages = lesson, presentation, table, messages
        self._columns, self._presenting, self._generation = 1, False, lesson.generation
        lesson.changed.connect(self._follow)
        presentation.changed.connect(self._follow)

    def commands(self) -> list[Command]:
        return [
            Command(
                "step.overview",
                "Present",
                "All steps",
                lambda: self.close() if self.overview else self._open(),
                "Choose a step by its picture. While presenting, its number and Enter go there too",
                keys=("/", "Ctrl+J"),
                checked=lambda: self.overview,
                enabled=lambda: bool(self._count),
                order=10,
            )
        ]

    @property
    def listening(self) -> bool:
        """Whether any key can be for it."""
        return self.overview or (self._presentation.active and bool(self._count))

    @property
    def patience(self) -> float | None:
        return _PAUSE if self.pending else _PATIENCE if self.digits is not None or self._begun else None

    @property
    def typed_index(self) -> int | None:
        """The index of the step whose number has been typed, if there is such a step."""
        return int(self.digits) - 1 if self.digits and 1 <= int(self.digits) <= self._count else None

    def set_columns(self, columns: int) -> None:
        """Sets how many steps the host shows in a row."""
        self._columns = columns

    def wants(self, key: str) -> bool:
        """Whether a key, pressed without Ctrl or Alt, is for this and not for a command."""
        if self.overview:
            # No letter may change the slide behind the overview, where the lecturer cannot see it.
            return key != "/" and (key == "F5" or not (key[:1] == "F" and key[1:].isdigit()))
        if self.digits is not None:
            return key in _DIGITS or key in (*_ENTER, "Backspace", "Esc")
        return self.listening and key in _DIGITS and (key != "0" or bool(self._continued(key)))

    def press(self, key: str, on_keypad: bool = False) -> None:
        """Takes a key that it wants. A digit of the keypad is never a command."""
        if key in _DIGITS:
            lone = self.digits is None and not (self.overview or on_keypad)
            digits = self._continued(key) or (self.digits or "") + key
            self._type(digits[:_MOST_DIGITS], self._command_of(key) if lone else None)
        elif self.digits is not None and key == "Backspace":
            self._type(self.digits[:-1])  # still typing, so that one press too many removes no point
        elif self.digits is not None and key == "Esc":
            self._type(None)
        elif self.digits is not None and key in _ENTER:
            self._enter_number()
        elif key == "Esc":
            self.close()
        elif key in _CHOOSING:
            self.go(self.marked)
            if key == "F5":
                self._presentation.start()
        else:
            self._move(key)

    def time_out(self) -> None:
        """Ends the typing after a wait, and runs the command of a lone digit."""
        digits, command, self._begun = self.digits, self.pending, ""
        if digits is not None:
            self._type(None)
            if command and command.id in self._table.commands:
                self._table.run(command.id)
                self._begun = digits

    def interrupt(self) -> None:
        """Ends the typing for good, because a key of another kind has come."""
        self.time_out()
        self._begun = ""

    def go(self, index: int) -> None:
        self.close()
        self._presentation.unblank()
        self._lesson.go_to_index(index)

    def close(self) -> None:
        self.overview = False
        self._type(None)

    @property
    def _count(self) -> int:
        return len(self._lesson.state.steps)

    def _continued(self, digit: str) -> str:
        """The number that was begun with this digit after it, if there is such a step."""
        return self._begun + digit if self._begun and int(self._begun + digit) <= self._count else ""

    def _open(self) -> None:
        self._lesson.editor.end_gesture()
        self._lesson.catch_up()
        self.overview, self.marked = True, self._lesson.state.index
        self._type(None)

    def _type(self, digits: str | None, pending: Command | None = None) -> None:
        self.digits, self.pending, self._begun = digits, pending, ""
        if (index := self.typed_index) is not None:
            self.marked = index
        self.changed.emit()

    def _enter_number(self) -> None:
        digits, index = self.digits, self.typed_index
        self._type(None)
        if index is not None:
            self.go(index)
        elif digits:
            self._messages.announce(f"There is no step {int(digits)}; the last is {self._count}.")

    def _move(self, key: str) -> None:
        moves = {name: across + down * self._columns for name, (across, down) in ARROWS.items()}
        moves |= {"PgUp": -1, "PgDown": 1, "Home": -self._count, "End": self._count}
        wanted = self.marked + moves.get(key, 0)
        leaves_rows = not 0 <= wanted // self._columns <= (self._count - 1) // self._columns
        if not (key in ("Up", "Down") and leaves_rows):
            self.marked = max(0, min(wanted, self._count - 1))
        self._type(None)

    def _command_of(self, key: str) -> Command | None:
        found = (each for each in self._table.commands.values() if key in each.keys)
        return next((each for each in found if each.enabled is None or each.enabled()), None)

    def _follow(self) -> None:
        """Closes when a presentation starts or stops, and when the lesson goes."""
        now = self._presentation.active, self._lesson.generation
        if now != (self._presenting, self._generation) or not self._count:
            self._presenting, self._generation = now
            self.close()
        else:
            self.marked = min(self.marked, self._count - 1)
            self.changed.emit()
