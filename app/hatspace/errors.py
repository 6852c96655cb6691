"""The one error that users are meant to read, and the checks that most often raise it."""


class InputError(ValueError):
    """A file, an argument or a path cannot be used. The message is one line that names the cause."""


def require_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,.10g} to {high:,.10g}, not {value}")


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"there is no {name} called {value!r:.80}; choose from {', '.join(choices)}")
