"""What the application says to the lecturer."""

import logging

from hatspace.controller.signal import Signal
from hatspace.errors import InputError


class Messages:
    """One signal for each kind of message. None is a dialog, so none can hold up a class."""

    def __init__(self) -> None:
        self.status: Signal[[str]] = Signal()
        """For the status line, which the class does not see."""
        self.warning: Signal[[str]] = Signal()
        """A problem. It may name a file or quote a cell, so the class must not see it."""
        self.notice: Signal[[str]] = Signal()
        """No problem, but worth showing over the figures. As private as a warning."""
        self.announcement: Signal[[str]] = Signal()
        """Words of our own over the figures, which the class may see."""
        self.outdated: Signal[[]] = Signal()
        """Whatever is still shown over the figures no longer applies."""
        self._told = ""

    def tell(self, text: str) -> None:
        self._told = text
        self.status.emit(text)

    def withdraw(self, text: str) -> None:
        """Clears the status line, unless something else has been told since."""
        if self._told == text:
            self.tell("")

    def warn(self, text: str) -> None:
        self.warning.emit(text)

    def explain(self, text: str) -> None:
        self.notice.emit(text)

    def announce(self, text: str) -> None:
        self.announcement.emit(text)

    def dismiss(self) -> None:
        self.outdated.emit()

    def report(self, error: BaseException) -> None:
        """Warns of an error, and logs it unless it was the input's fault."""
        if isinstance(error, InputError):
            self.warn(str(error))
        else:
            logging.getLogger("hatspace").error("unexpected error", exc_info=error)
            self.warn(f"That did not work ({type(error).__name__}); the scene is as it was.")
