"""One frame as bytes: four for the length of a JSON text, the text, and the arrays that it refers to."""

import json
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.marks import Role
from hatspace.drawing.theme import Theme

Operation = tuple[Any, ...]
"""The name of a function in resources/web/marks.js, and its arguments."""
Span = tuple[int, int]
"""Where an array starts among the frame's arrays, in bytes, and how many items it has."""


@lru_cache(maxsize=2048)
def css(theme: Theme, role: Role, opacity: float = 1.0, text: bool = False) -> str:
    """The colour of a role, or of letters in it if `text`, as #RRGGBBAA."""
    colour = theme.text_colour(role) if text else theme.colours[role]
    return f"{colour}{round(255 * theme.opacity(role, opacity)):02x}"


def shades(colour: str, alphas: NDArray[Any]) -> bytes:
    """A palette of one colour at opacities out of 255, as red, green, blue and alpha."""
    palette = np.empty((len(alphas), 4), np.uint8)
    palette[:, :3], palette[:, 3] = list(bytes.fromhex(colour[1:])), np.rint(alphas)
    return palette.tobytes()


class Packet:
    """Collects the arrays of one frame."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._size = 0

    def floats(self, values: NDArray[Any]) -> Span:
        part, start = values.astype(np.float32).tobytes(), self._size
        self._parts.append(part)
        self._size += len(part)
        return start, values.size

    def raw(self, part: bytes) -> Span:
        start, padding = self._size, -len(part) % 4
        self._parts += part, bytes(padding)
        self._size += len(part) + padding
        return start, len(part)

    def packed(self, record: object) -> bytes:
        text = json.dumps(record, separators=(",", ":"), check_circular=False, default=float).encode()
        text += b" " * (-len(text) % 4)
        return b"".join([len(text).to_bytes(4, "little"), text, *self._parts])


def unpacked(frame: bytes) -> tuple[Any, bytes]:
    """The record and the arrays of a frame."""
    end = 4 + int.from_bytes(frame[:4], "little")
    return json.loads(frame[4:end]), frame[end:]
