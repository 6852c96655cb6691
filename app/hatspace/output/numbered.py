"""Numbered pages: the mark that shows one to be ours, and those that an earlier export left."""

import hashlib
import os
import re
import struct
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hatspace.output.request import ExportRequest
from hatspace.storage.atomic import is_same_file

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_MARK = b"Hatspace page "
_DIGITS = 16
# How the pages of version 0.1 begin, which have no mark.
_UNMARKED = re.compile(
    rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{17}\0\0\0\tpHYs\0\0\x0e\xc3\0\0\x0e\xc3\x01.{8}IDATx\x01"
    rb'|<\?xml [^>]*>\s+<svg width="(\d+)" height="(\d+)" viewBox="0 0 \1 \2"\s+xmlns="[^"]*" '
    rb'xmlns:xlink="[^"]*" version="1.1">\s+(<title>[^<]*</title>\s+)?(<desc>[^<]*</desc>\s+)?<defs>',
    re.DOTALL,
)
_ONE_EXPORT_SECONDS = 0.1
"""The pages of one export took their names in one go."""
_LARGEST_PAGE = 2**28


class Leftovers(NamedTuple):
    """Files that are named like a request's pages, but that it does not write."""

    stale: list[Path]
    """Unchanged pages of an earlier export to the same name."""
    others: list[Path]


def marked(page: bytes, name: str) -> bytes:
    """A PNG or SVG with a digest of its name and contents, which no edited or renamed copy matches."""
    digest = hashlib.sha256(os.fsencode(_folded(name)) + page).hexdigest()
    mark = _MARK + digest[:_DIGITS].encode()
    if not page.endswith(_PNG_END):
        return page + b"<!-- " + mark + b" -->\n"
    chunk = b"tEXtComment\0" + mark
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return page[: -len(_PNG_END)] + chunk + _PNG_END


def leftovers_of(request: ExportRequest) -> Leftovers:
    written = request.paths
    if written == [request.path]:
        return Leftovers([], [])
    found = dict(sorted(_named_alike(request.path), key=lambda item: (len(item[0]), item[0])))
    names = {_folded(path.name) for path in written}
    left = [path for path in found.values() if _folded(path.name) not in names]
    unmarked = set(_unmarked_pages(found)) if left else set()
    stale = [
        path
        for path in left
        if (path in unmarked or _is_marked(path))
        and os.access(path, os.W_OK)
        and not any(is_same_file(path, source) for source in request.sources)
        and not any(each.is_symlink() and is_same_file(each, path) for each in written)
    ]
    return Leftovers(stale, [path for path in left if path not in stale])


def listed(paths: Sequence[Path]) -> str:
    names = [path.name for path in paths]
    return ", ".join(names) if len(names) <= 5 else f"{len(names)} files from {names[0]} to {names[-1]}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _named_alike(path: Path) -> Iterator[tuple[str, Path]]:
    """The files that are named like the request's pages, with their numbers as written.

    Another spelling counts where the disk takes it for the same.
    """
    pattern = re.compile(rf"{re.escape(_folded(path.stem))}-([0-9]{{2,}}){re.escape(_folded(path.suffix))}")
    try:
        files = list(path.parent.iterdir())
    except OSError:
        return
    for file in files:
        match = pattern.fullmatch(_folded(file.name))
        if match and is_same_file(file, path.with_stem(f"{path.stem}-{match[1]}")):
            yield match[1], path.with_stem(f"{path.stem}-{match[1]}")


def _contents(path: Path) -> bytes:
    try:
        plain = path.is_file() and not path.is_symlink() and path.stat().st_size < _LARGEST_PAGE
        return path.read_bytes() if plain else b""
    except OSError:
        return b""


def _is_marked(path: Path) -> bool:
    page = _contents(path)
    ending = _PNG_END if page.endswith(_PNG_END) else b""
    mark_length = len(marked(ending, "")) - len(ending)
    return page == marked(page[: -mark_length - len(ending)] + ending, path.name)


def _unmarked_pages(found: dict[str, Path]) -> Iterator[Path]:
    """The pages that version 0.1 wrote, which have no mark.

    They are encoded as it encodes, numbered from 1 with no gap, and not written singly.
    """
    for digits in {len(number) for number in found}:
        run: list[Path] = []
        while path := found.get(f"{len(run) + 1:0{digits}}"):
            run.append(path)
        run = list(filter(_is_unmarked, run))
        times = list(map(_named_at, run))
        for index, path in enumerate(run):
            neighbours = times[max(0, index - 1) : index] + times[index + 1 : index + 2]
            if any(abs(times[index] - time) < _ONE_EXPORT_SECONDS for time in neighbours):
                yield path


def _named_at(path: Path) -> float:
    """When a page was renamed into place; on Windows, when its draft was made."""
    return path.stat().st_ctime


def _is_unmarked(path: Path) -> bool:
    page = _contents(path)
    return bool(_UNMARKED.match(page)) and _MARK not in page[-100:]
