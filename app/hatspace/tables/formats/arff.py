"""Weka's ARFF, which is comma-separated text below a list of its attributes."""

import re

from hatspace.errors import InputError

_DATA = re.compile(rb"^[ \t]*@data\b[^\n]*", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    rb"""^[ \t]*@attribute\s+('[^'\n]*'|"[^"\n]*"|[^\s{]+)""", re.IGNORECASE | re.MULTILINE
)
_SINGLE_QUOTED = re.compile(rb"(^|,)[ \t]*'((?:\\.|[^'\\\n])*+)'", re.MULTILINE)


def arff_as_csv(data: bytes) -> bytes:
    """The same lines, with the attributes' names in place of @data."""
    start = _DATA.search(data)
    if start is None:
        raise InputError("it is a Weka ARFF file with no @data line; export the table from it as CSV")
    head, body = data[: start.start()], data[start.end() :]
    if re.search(rb"\n[ \t]*\{", body):
        raise InputError("it is a sparse ARFF file, and that format is not read; export the table as CSV")
    text = re.sub(rb"(?m)^[ \t]*@.*", b"", head) + b",".join(_ATTRIBUTE.findall(head)) + body
    text = re.sub(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*%", b"# ", text)
    return _SINGLE_QUOTED.sub(_double_quoted, text) if b"'" in text else text


def _double_quoted(match: re.Match[bytes]) -> bytes:
    return match[1] + b'"' + re.sub(rb"\\(.)", rb"\1", match[2]).replace(b'"', b'""') + b'"'
