"""The arguments of the Python functions as plain values. One of the wrong type raises InputError."""

import math
import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hatspace.errors import InputError


def _refusal(name: str, wanted: str, value: Any) -> InputError:
    return InputError(f"{name} must be {wanted}, not {' '.join(repr(value).split()):.40}")


def _plain(value: Any) -> Any:
    """A numpy scalar as Python's own."""
    return value.item() if getattr(value, "ndim", None) == 0 and hasattr(value, "item") else value


def whole_number(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise _refusal(name, "a whole number", value) from None


def real_number(name: str, value: Any) -> float:
    plain = _plain(value)
    if isinstance(plain, str | bytes) or hasattr(plain, "__len__"):
        raise _refusal(name, "a number", value)
    try:
        return float(plain)
    except OverflowError:
        return math.inf
    except (TypeError, ValueError):
        raise _refusal(name, "a number", value) from None


def flag(name: str, value: Any) -> bool:
    if not isinstance(plain := _plain(value), int) or plain not in (0, 1):
        raise _refusal(name, "True or False", value)
    return bool(plain)


def text(name: str, value: Any) -> str:
    """The value as a string; empty for None."""
    if not isinstance(value, str | None):
        raise _refusal(name, "text", value)
    return str(value or "")


def names(name: str, value: Any) -> tuple[str, ...]:
    """The value as a tuple of names. It may be one name, several or None."""
    if value is None:
        return ()
    value = _plain(value)
    given = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(each, str) for each in given):
        raise _refusal(name, "a name or a list of names", value)
    return tuple(map(str, given))


def assignments(name: str, value: Any) -> tuple[str, ...]:
    """The value as texts such as "data.pairs=false". It may be a dict, one such text, several or None."""
    if isinstance(value, Mapping):
        return tuple(f"{key}={_plain(each)}" for key, each in value.items())
    try:
        return names(name, value)
    except InputError:
        raise _refusal(name, 'a dict such as {"data.pairs": False}', value) from None


def pixel_size(name: str, value: Any) -> tuple[int, int]:
    try:
        width, height = (real_number(name, side) for side in value)
    except (TypeError, ValueError):
        width = height = math.nan
    if isinstance(value, bytes | set) or not (width.is_integer() and height.is_integer()):
        raise _refusal(name, "(width, height) in whole pixels", value)
    return int(width), int(height)


def file_path(name: str, value: Any) -> Path:
    """The value as a path, with `~` expanded."""
    try:
        path = os.fsdecode(value)
    except TypeError:
        raise _refusal(name, "a file name", value) from None
    if "\0" in path:
        raise _refusal(name, "a file name", value)
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise InputError(f"there is no home folder for {path!r}") from None
