"""A page of the lecturer's PDF, or a picture, as an immutable value. Each is a PDF of one page."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from hatspace.errors import InputError, require_range

MAX_PAGES = 500
"""In one PDF."""
MAX_FILE_BYTES = 100_000_000
MAX_ATTACHED_BYTES = 250_000_000
"""In one lesson. Base64 adds a third, and the file must also hold the tables."""
MAX_TEXT = 4_000
"""The characters of a page's text that are kept."""
SIDES = 0.01, 1_000_000
"""The shortest and the longest, in points."""


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Attachment:
    """Bytes that a lesson holds once, however many pages use them. Only the digest is compared."""

    content: bytes = field(compare=False, repr=False)
    digest: str

    @classmethod
    def of(cls, content: bytes) -> "Attachment":
        return cls(content, digest_of(content))


class Fingerprint(NamedTuple):
    """Short hashes by which a page is known again in a newer PDF. Each is empty if the page lacks that."""

    look: str
    words: str
    heading: str


@dataclass(frozen=True)
class Pdf:
    """The file that pages came from. Of a page whose step was deleted, only its fingerprint is left."""

    name: str
    """Without its folder."""
    digest: str
    fingerprints: tuple[Fingerprint, ...] = field(compare=False, repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """A page or a picture. The one with no parts stands for none."""

    parts: tuple[Attachment, ...] = ()
    """Joined, they are its file. Fonts and images that pages share are in parts that they share."""
    width: float = 16.0
    height: float = 9.0
    text: str = ""
    heading: str = ""
    paper: Literal["white", "light", "dark", "any"] = "white"
    """A sheet is white. A transparent picture names the paper on which it can be seen."""
    pdf: Pdf | None = None
    number: int = 0
    """In `pdf`, from 1."""
    is_dark: bool = False
    """Whether white shows on it better than black."""

    @cached_property
    def digest(self) -> str:
        """Equal for pages with equal files."""
        return digest_of("".join(part.digest for part in self.parts).encode())

    def file(self) -> bytes:
        return b"".join(part.content for part in self.parts)

    def check(self) -> None:
        """Raises InputError for a page from a file whose values are out of range."""
        if not self.parts or len(set(self.parts)) < len(self.parts):
            raise InputError("a page needs one or more parts, and none twice")
        for side in (self.width, self.height):
            require_range("a side", side, *SIDES)
        require_range("the length of the text", max(len(self.text), len(self.heading)), 0, MAX_TEXT)
        if self.pdf:
            require_range("the page's number", self.number, 1, len(self.pdf.fingerprints))

    def _key(self) -> tuple[object, ...]:
        return (
            self.digest,
            self.width,
            self.height,
            self.text,
            self.heading,
            self.paper,
            self.pdf,
            self.number,
        )

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Page) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self.digest)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __repr__(self) -> str:
        return f"Page({self.digest[:12]})"


def attachments_of(pages: Iterable[Page]) -> list[Attachment]:
    """The parts of these pages, each once. Raises InputError if they are more than a lesson may hold."""
    parts = list(dict.fromkeys(part for page in pages for part in page.parts))
    if sum(len(part.content) for part in parts) > MAX_ATTACHED_BYTES:
        raise InputError(f"a lesson can hold at most {MAX_ATTACHED_BYTES // 10**6} MB of pages and pictures")
    return parts
