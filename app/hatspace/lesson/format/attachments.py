"""The pages and attachments of a file. Each is held once, and an option refers to a page by its index."""

import base64
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from hatspace.errors import InputError
from hatspace.lesson.format.checks import located
from hatspace.lesson.format.codecs import Plain
from hatspace.lesson.format.schema import PAGE, PDF
from hatspace.lesson.pages import Attachment, Page, attachments_of

Store = Callable[[str], bytes]
"""Gives the bytes with this digest, for a file that keeps its attachments beside it."""
_Scenes = Iterable[tuple[int, Plain]]


def encode_pages(scenes: _Scenes, with_data: bool) -> Plain:
    """The top-level keys for the pages in these records of scenes, which then hold their indices."""
    pages: dict[Page, int] = {}
    for option in _page_options(scenes):
        option["attached"] = pages.setdefault(option["attached"], len(pages))
    parts = {part: index for index, part in enumerate(attachments_of(pages))}
    pdfs = {pdf: index for index, pdf in enumerate(dict.fromkeys(page.pdf for page in pages if page.pdf))}
    record = {
        "pdfs": list(map(PDF.encode, pdfs)),
        "pages": [
            PAGE.encode(page)
            | {"parts": [parts[part] for part in page.parts]}
            | ({"pdf": pdfs[page.pdf]} if page.pdf else {})
            for page in pages
        ],
        "attachments": [
            {"sha256": part.digest} | ({"data": base64.b64encode(part.content).decode()} if with_data else {})
            for part in parts
        ],
    }
    return {key: items for key, items in record.items() if items}


def decode_pages(record: Plain, scenes: _Scenes, store: Store | None) -> None:
    """Puts the pages themselves in the place of their indices, in the scenes of a valid record."""
    pdfs, parts, pages = list(map(PDF.decode, record.get("pdfs", ()))), [], []
    for index, plain in enumerate(record.get("attachments", ())):
        with located(f"attachments[{index}]"):
            parts.append(_attachment(plain, store))
    for index, plain in enumerate(record.get("pages", ())):
        with located(f"pages[{index}]"):
            own = tuple(_item(parts, "attachment", each) for each in plain["parts"])
            pdf = _item(pdfs, "PDF", plain["pdf"]) if "pdf" in plain else None
            pages.append(replace(PAGE.decode(plain), parts=own, pdf=pdf))
            pages[-1].check()
    attachments_of(pages)
    for option in _page_options(scenes):
        option["attached"] = _item(pages, "page", option["attached"])


def _attachment(plain: Plain, store: Store | None) -> Attachment:
    try:
        content = store(plain["sha256"]) if store and "data" not in plain else base64.b64decode(plain["data"])
    except (KeyError, ValueError, OSError):
        raise InputError("the data of a page or picture are damaged or missing") from None
    attachment = Attachment.of(content)
    if attachment.digest != plain["sha256"]:
        raise InputError("the data of a page or picture are damaged")
    return attachment


def _item(items: list[Plain], kind: str, index: int) -> Plain:
    if not 0 <= index < len(items):
        raise InputError(f"there is no {kind} {index!s:.30}")
    return items[index]


def _page_options(scenes: _Scenes) -> Iterator[Plain]:
    for _, scene in scenes:
        for panel in scene.get("panels", ()):
            for value in panel.get("options", {}).values():
                if isinstance(value, dict) and "attached" in value:
                    yield value
