"""Which files hold pages, and not a table."""

import re
from contextlib import suppress
from pathlib import Path

_PICTURES = ".png .jpg .jpeg .jfif .svg .svgz .webp .gif .bmp .tif .tiff .tga .pbm .pgm .ppm .xpm .xbm .ico"
_SUFFIXES = ".pdf", *_PICTURES.split()
PATTERNS = " ".join(f"*{suffix}" for suffix in _SUFFIXES)
SIGNATURES = b"%PDF-", b"\x89PNG", b"\xff\xd8\xff"
_TABLE = re.compile(rb"[^\0-\x1f<%/]+[,;\t][^\0-\x08]*\Z")

_SAVE_AS_PDF = "Hatspace takes slides as a PDF. Export them as one, and open that"
_SAVE_AS_PNG = "Hatspace cannot read this kind of picture. Save it as PNG or JPEG, and open that"
ADVICE = {
    **dict.fromkeys((".pptx", ".ppt", ".ppsx", ".odp", ".key"), _SAVE_AS_PDF),
    **dict.fromkeys((".heic", ".heif", ".avif", ".eps", ".emf", ".wmf"), _SAVE_AS_PNG),
}
"""For the slides and pictures that cannot be read, by suffix."""


def holds_pages(path: Path) -> bool:
    """Whether a file is for `read_pages`: by its first bytes if they tell, or else by its name."""
    start = b""
    with suppress(OSError):  # Either reader says why.
        if path.is_file():
            with path.open("rb") as stream:
                start = stream.read(64)
    is_named_so = path.suffix.lower() in (*_SUFFIXES, *ADVICE)
    return start.startswith(SIGNATURES) or (is_named_so and not _TABLE.match(start))
