"""The objects of a PDF, read and written.

This reads only what PDFium, Qt and this module write: one plain cross-reference table, and no encryption.
A lecturer's own file goes through PDFium first.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

Value = Any
"""A dict by name, a list, a `Reference`, a `Stream`, or anything else as the bytes that spell it."""

HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"
NAME = rb"/[^\s\0/<>\[\](){}%]*"
_TOKEN = re.compile(
    rb"(?:[\s\0]|%[^\r\n]*)*+(?:(\d+)\s+\d+\s+R\b|(<<|>>|[\[\](]|<[^<>]*>|" + NAME + rb"|[^\s\0/<>\[\]()%]+))"
)
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_OBJECT = re.compile(rb"\s*\d+\s+\d+\s+obj")
_STREAM = re.compile(rb"\s*stream\r?\n")
_ENTRY = re.compile(rb"(\d+) +(\d+) *([nf]?)")
_MOST_INFLATED = 400_000_000


class Reference(NamedTuple):
    """The number of an indirect object."""

    number: int


class Stream(NamedTuple):
    """A stream's dictionary, without its length, and its bytes as they are stored."""

    entries: dict[bytes, Value]
    stored: bytes

    @classmethod
    def deflating(cls, entries: dict[bytes, Value], content: bytes) -> "Stream":
        return cls(entries | {b"/Filter": b"/FlateDecode"}, zlib.compress(content))

    @property
    def filters(self) -> list[Value]:
        filters = self.entries.get(b"/Filter", [])
        return filters if isinstance(filters, list) else [filters]

    def content(self) -> bytes | None:
        """The decoded bytes; None unless they are plain or simply deflated."""
        if self.filters == [b"/FlateDecode"] and b"/DecodeParms" not in self.entries:
            try:
                return zlib.decompressobj().decompress(self.stored, _MOST_INFLATED)
            except zlib.error:
                return None
        return None if self.filters else self.stored


class Objects:
    """A file's indirect objects by number, and its trailer. Raises ValueError for a file of another form."""

    def __init__(self, file: bytes) -> None:
        self._file, self._offsets = file, {}
        start = int(file[file.rindex(b"startxref") :].split()[1])
        end, number = file.index(b"trailer", start), 0
        for first, _, kind in _ENTRY.findall(file, start, end):
            if kind == b"n":
                self._offsets[number] = int(first)
            number = number + 1 if kind else int(first)
        self.trailer: dict[bytes, Value] = self._parse(end + len(b"trailer"))[0]
        self.by_number: dict[int, Value] = {number: self._object(number) for number in self._offsets}
        self._last = max(self.by_number)

    def resolved(self, value: Value) -> Value:
        return self.by_number.get(value.number, b"null") if isinstance(value, Reference) else value

    def entries(self, value: Value, *path: bytes) -> dict[bytes, Value]:
        """The dictionary that these keys lead to from a value; an empty one if there is none."""
        value = self.resolved(value)
        found = value.entries if isinstance(value, Stream) else value if isinstance(value, dict) else {}
        return self.entries(found.get(path[0]), *path[1:]) if path else found

    def forms(self) -> list[Reference]:
        """The forms in order, of a file whose pages do nothing but draw them."""
        pages = self.resolved(self.entries(self.trailer, b"/Root", b"/Pages")[b"/Kids"])
        named = (self.entries(page, b"/Resources", b"/XObject") for page in pages)
        # The names are numbered, so a shorter one comes first.
        return [each[name] for each in named for name in sorted(each, key=lambda name: (len(name), name))]

    def add(self, value: Value) -> Reference:
        self._last += 1
        self.by_number[self._last] = value
        return Reference(self._last)

    def reachable(self, start: Value) -> set[int]:
        """The numbers of all objects that a value leads to."""
        found: set[int] = set()
        waiting = [start]

        def note(reference: Reference) -> None:
            if reference.number in self.by_number and reference.number not in found:
                found.add(reference.number)
                waiting.append(self.by_number[reference.number])

        while waiting:
            with_references(waiting.pop(), note)
        return found

    def file(self) -> bytes:
        """A file of all that the trailer leads to."""
        numbers = self.reachable(self.trailer)
        body, offsets = written({number: self.by_number[number] for number in sorted(numbers)})
        return HEADER + body + ending([(body, offsets)], self.trailer)

    def _object(self, number: int) -> Value:
        if not (start := _OBJECT.match(self._file, self._offsets[number])):
            raise ValueError(f"object {number} is not where the table says")
        value, end = self._parse(start.end())
        if not (isinstance(value, dict) and (stream := _STREAM.match(self._file, end))):
            return value
        length = value.pop(b"/Length")
        length = self._object(length.number) if isinstance(length, Reference) else length
        return Stream(value, self._file[stream.end() : stream.end() + int(length)])

    def _parse(self, at: int) -> tuple[Value, int]:
        """The value that starts here, and its end."""
        if not (match := _TOKEN.match(self._file, at)):
            raise ValueError(f"there is no value at byte {at}")
        token, at = match[2], match.end()
        if match[1]:
            return Reference(int(match[1])), at
        if token == b"(":
            depth = 1
            for sign in _IN_STRING.finditer(self._file, at):
                depth += (sign[0] == b"(") - (sign[0] == b")")
                if not depth:
                    return self._file[at - 1 : sign.end()], sign.end()
            raise ValueError("a string does not end")
        if token not in (b"<<", b"["):
            return token, at
        items: list[Value] = []
        while True:
            item, at = self._parse(at)
            if item == b"]":
                return items, at
            if item == b">>":
                return dict(zip(items[::2], items[1::2], strict=True)), at
            items.append(item)


def with_references(value: Value, change: Callable[[Reference], Value]) -> Value:
    """The value with each reference in it changed."""
    if isinstance(value, Reference):
        return change(value)
    if isinstance(value, Stream):
        return Stream(with_references(value.entries, change), value.stored)
    if isinstance(value, dict):
        return {key: with_references(item, change) for key, item in value.items()}
    return [with_references(item, change) for item in value] if isinstance(value, list) else value


def reals(*values: float) -> list[bytes]:
    """Numbers as a PDF spells them, which is never with an exponent."""
    return [f"{value:.9f}".rstrip("0").rstrip(".").encode() for value in values]


def spelled(value: Value) -> bytes:
    if isinstance(value, Reference):
        return b"%d 0 R" % value.number
    if isinstance(value, Stream):
        entries = spelled(value.entries | {b"/Length": b"%d" % len(value.stored)})
        return b"%b\nstream\n%b\nendstream" % (entries, value.stored)
    if isinstance(value, dict):
        return b"<<%b>>" % b" ".join(key + b" " + spelled(item) for key, item in value.items())
    return b"[%b]" % b" ".join(map(spelled, value)) if isinstance(value, list) else bytes(value)


Run = tuple[bytes, dict[int, int]]
"""Objects that have been written one after another, and where each starts."""


def written(objects: Mapping[int, Value]) -> Run:
    body, offsets = bytearray(), {}
    for number, value in objects.items():
        offsets[number] = len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, spelled(value))
    return bytes(body), offsets


def ending(runs: Iterable[Run], trailer: dict[bytes, Value]) -> bytes:
    """The table and the trailer of a file that has the header and then these runs."""
    offsets: dict[int, int] = {}
    end = len(HEADER)
    for body, starts in runs:
        offsets |= {number: end + start for number, start in starts.items()}
        end += len(body)
    table = b"".join(b"%d 1\n%010d 00000 n \n" % each for each in sorted(offsets.items()))
    trailer = trailer | {b"/Size": b"%d" % (max(offsets) + 1)}
    return b"xref\n0 1\n0000000000 65535 f \n%btrailer\n%b\nstartxref\n%d\n%%%%EOF\n" % (
        table,
        spelled(trailer),
        end,
    )
