"""Plain records to and from JSON. The text is laid out for a person to read: short things share a line."""

import json
import re

import numpy as np
from pydantic_core import from_json, to_json

from hatspace.errors import InputError
from hatspace.lesson.format.codecs import Plain
from hatspace.maths.arrays import Floats

_WIDTH = 100
_LINE_OF_ITEMS = re.compile(rf"(?s:.{{1,{_WIDTH}}})(?:\n|\Z)|.+\n?")


def parse_json(text: str) -> Plain:
    """The plain data in a text. Raises InputError if it is not JSON."""
    try:
        return from_json(text.encode(errors="replace"), cache_strings="keys")
    except ValueError as error:
        raise InputError(f"it is damaged, or is not a lesson ({error})") from None


def format_json(record: Plain) -> str:
    """The text of a whole file."""
    return _formatted(record, "") + "\n"


def _numbers(values: Floats) -> list[float | None]:
    """The values as JSON holds them: whole ones with no point, and missing ones as None."""
    whole = (np.abs(values) < 1e15) & (values == np.rint(values)) & ((values != 0) | ~np.signbit(values))
    numbers = values.astype(object)
    numbers[whole] = values[whole].astype(np.int64)
    numbers[~np.isfinite(values)] = None
    return list(numbers)


def _formatted(value: Plain, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, np.ndarray):
        value = _numbers(value)
    if isinstance(value, dict):
        brackets, lines = (
            "{}",
            [f"{json.dumps(key)}: {_formatted(item, inner)}" for key, item in value.items()],
        )
    elif not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    elif value and isinstance(value[0], dict | list):
        brackets, lines = "[]", [_formatted(item, inner) for item in value]
    else:
        one_to_a_line = to_json(value, indent=0).decode()[1:-1].strip("\n")
        brackets = "[]"
        lines = [line.rstrip(",\n").replace("\n", " ") for line in _LINE_OF_ITEMS.findall(one_to_a_line)]
    if sum(map(len, lines)) + 2 * len(lines) <= _WIDTH - len(indent) and not any("\n" in x for x in lines):
        return brackets[0] + ", ".join(lines) + brackets[1]
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"
