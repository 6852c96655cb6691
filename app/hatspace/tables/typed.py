"""The reading of one typed number."""

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.tables.cells.kinds import shape_of, with_plain_digits
from hatspace.tables.cells.numbers import NumberShape
from hatspace.tables.wording import quoted


def typed_number(text: str, decimal: str = ".") -> float:
    """The number in this text. Either mark is a decimal mark; `decimal` is the user's, and settles 1,234."""
    text = with_plain_digits(text.strip())
    shape = shape_of(text)
    if not isinstance(shape, NumberShape):
        raise InputError(f"{quoted(text)} is not a number")
    value = float(shape.read(np.frombuffer(text.encode(), np.uint8)[None])[0])
    if shape.ambiguous == "," != decimal and abs(value) >= 1:
        raise InputError(f"{quoted(text)} could be {value:g} or {value * 1000:.0f}; type one of those")
    if abs(value) > MAX_MAGNITUDE:
        raise InputError(f"{quoted(text)} is beyond {MAX_MAGNITUDE:g}, the largest size allowed")
    return value
