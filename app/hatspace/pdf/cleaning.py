"""Removes from a PDF's objects what draws nothing, so that a page gives away only what it shows."""

import re

from hatspace.pdf.objects import NAME, Objects, Stream, Value

_PRIVATE = frozenset(b"/Metadata /PieceInfo /LastModified /AF /AA /OPI /Ref /Alternates /F".split())
"""Keys of a stream. pdfTeX adds more of its own, with the path of each figure that it includes."""
_PRIVATE_TYPES = b"/Metadata", b"/EmbeddedFile", b"/Filespec", b"/Action", b"/Page", b"/Pages", b"/Catalog"
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
_JPEG_NOTES = frozenset({0xE1, *range(0xE3, 0xEE), 0xEF, 0xFE})
"""The segments with EXIF, XMP, IPTC and comments. Those that bear on colour stay."""
_JPEG_SCAN = 0xDA


def clean(objects: Objects) -> None:
    """Drops metadata, and each resource that its form does not use: many programs list all pages' as one."""
    everything = objects.by_number
    for number, value in everything.items():
        if objects.entries(value).get(b"/Type") in _PRIVATE_TYPES:
            everything[number] = b"null"
        elif isinstance(value, Stream):
            entries = {
                key: item
                for key, item in value.entries.items()
                if key not in _PRIVATE and not key.startswith(b"/PTEX.")
            }
            is_jpeg = value.filters == [b"/DCTDecode"]
            everything[number] = Stream(entries, _without_notes(value.stored) if is_jpeg else value.stored)
    for value in everything.values():
        entries = objects.entries(value)
        if b"/Resources" in entries:
            entries[b"/Resources"] = _used_resources(objects, value)


def _used_resources(objects: Objects, owner: Value) -> Value:
    resources = objects.entries(owner, b"/Resources")
    listed = [
        (kind, name, _unescaped(name), item)
        for kind in resources
        for name, item in objects.entries(resources, kind).items()
    ]
    used: dict[bytes, dict[bytes, Value]] = {}
    waiting = _drawings(objects, owner)
    while waiting:
        content = waiting.pop().content()
        if content is None:
            return resources
        names = set(map(_unescaped, set(re.findall(NAME, content))))
        for kind, name, plain, item in listed:
            # A default colour space is used without being named.
            if (plain in names or plain.startswith(b"/Default")) and name not in used.get(kind, {}):
                used.setdefault(kind, {})[name] = item
                inner = objects.entries(item, b"/SMask").get(b"/G", item)
                if b"/Resources" not in objects.entries(inner):  # It then has those of its owner.
                    waiting += _drawings(objects, inner)
    return used


def _drawings(objects: Objects, value: Value) -> list[Stream]:
    """The streams of operators in a form, a pattern or a font of drawn letters."""
    entries = objects.entries(value)
    drawings = [value] if b"/BBox" in entries else objects.entries(value, b"/CharProcs").values()
    return [each for each in map(objects.resolved, drawings) if isinstance(each, Stream)]


def _unescaped(name: bytes) -> bytes:
    return _ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), name)


def _without_notes(jpeg: bytes) -> bytes:
    kept, at = [jpeg[:2]], 2
    while at + 4 <= len(jpeg) and jpeg[at] == 0xFF and jpeg[at + 1] not in (_JPEG_SCAN, 0xFF):
        end = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if jpeg[at + 1] not in _JPEG_NOTES:
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, jpeg[at:]])
