"""A column of cells in one run of bytes, which costs no more memory than the file did."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import overload

import numpy as np

from hatspace.maths.arrays import Ints
from hatspace.tables.cells.kinds import ZERO_DIGITS, CellShape, display_text, read_shape
from hatspace.tables.cells.numbers import CellBytes


class PackedCells(Sequence[str]):
    """A column of cells, held as one run of bytes."""

    def __init__(self, lines: bytes) -> None:
        """`lines` is UTF-8, with a line feed after each cell."""
        self.lines = lines

    @cached_property
    def _starts(self) -> Ints:
        return np.concatenate([[0], np.flatnonzero(np.frombuffer(self.lines, np.uint8) == ord("\n")) + 1])

    def __len__(self) -> int:
        return len(self._starts) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        return display_text(self.raw(range(len(self))[index]))

    def raw(self, row: int) -> str:
        return self.lines[self._starts[row] : self._starts[row + 1] - 1].decode()

    def matching(self, pattern: str) -> Ints:
        """The rows whose whole cell matches, case and outer spaces aside."""
        text = "\n" + self.lines.decode()
        rows, row, place = [], 0, 0
        for match in re.finditer(rf"\n[^\S\n]*+(?:{pattern})[^\S\n]*+(?=\n)", text, re.IGNORECASE):
            row += text.count("\n", place, match.start())
            place = match.start()
            rows.append(row)
        return np.array(rows, np.intp)

    def containing(self, words: Sequence[bytes]) -> Ints:
        """The rows that hold one of these lower-case words. It is quick even for a million rows."""
        text = self.lines.lower()
        places = [match.start() for word in words for match in re.finditer(word, text)]
        return np.unique(self._starts.searchsorted(places, "right") - 1)

    def without(self, rows: Ints) -> "PackedCells":
        """The cells less these rows, which are ascending."""
        starts, ends = [0, *self._starts[rows + 1]], [*self._starts[rows], None]
        return PackedCells(b"".join(self.lines[start:end] for start, end in zip(starts, ends, strict=True)))

    def by_shape(self) -> Iterator[tuple[CellShape, Ints]]:
        """The rows of each shape. Shapes are few, so each is parsed once and read as an array."""
        shapes = self.lines.translate(ZERO_DIGITS).split(b"\n")[:-1]
        codes: dict[bytes, int] = defaultdict(count().__next__)
        coded = np.fromiter(map(codes.__getitem__, shapes), np.uint32, len(shapes))
        coded = coded.astype(np.min_scalar_type(len(codes)))  # Small integers are sorted by radix.
        del shapes
        rows, start = np.argsort(coded, kind="stable"), 0
        for shape, size in zip(codes, np.bincount(coded).tolist(), strict=True):
            yield read_shape(shape), rows[start : start + size]
            start += size

    def cell_bytes(self, rows: Ints) -> CellBytes:
        """The bytes of cells that are equally long."""
        length = int(self._starts[rows[0] + 1] - self._starts[rows[0]]) - 1
        windows = np.ndarray((len(self.lines) - length + 1, length), np.uint8, self.lines, strides=(1, 1))
        return windows[self._starts[rows]]
