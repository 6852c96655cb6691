"""The one error that users are meant to read."""


class InputError(ValueError):
    """A file, an argument or a path cannot be used. The message is one line that names the cause."""
