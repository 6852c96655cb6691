"""The manual's pages as HTML, their sections, and the search through them."""

import re
from collections import Counter
from collections.abc import Iterable
from importlib import resources
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(str(resources.files("hatspace.resources") / "icon.svg")).parents[1]
"""The folder that holds the README and docs/: the top of a clone, or the installed package."""
FRONT_PAGE, SCHEME = "README.md", "manual"
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_BEFORE, _EXCERPT = 12, 60


class Section(NamedTuple):
    """A heading, and the text as far as the next."""

    page: str
    """The page's path from `ROOT`."""
    anchor: str
    level: int
    title: str
    text: str


class ManualPage(NamedTuple):
    """One file of the manual."""

    html: str
    sections: list[Section]
    pictures: list[str]
    """Their paths from `ROOT`."""


def read_manual() -> dict[str, ManualPage]:
    """Every page by its path: the README, those that it links to in that order, and then any others."""
    front = (ROOT / FRONT_PAGE).read_text("utf-8")
    found = sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").glob("*.md"))
    listed = [name for name in re.findall(r"^\| \[.*?\]\((.*?)\)", front, re.MULTILINE) if name in found]
    return {name: _page(name) for name in dict.fromkeys((FRONT_PAGE, *listed, *found))}


def search(pages: Iterable[ManualPage], words: list[str]) -> list[Section]:
    """The sections that hold every word: first by the words in their heading, then by the phrase."""
    words = [word.lower() for word in words]

    def rank(section: Section) -> tuple[int, int]:
        in_title = sum(word in section.title.lower() for word in words)
        return -in_title, -section.text.lower().count(" ".join(words))

    sections = (section for page in pages for section in page.sections)
    found = (each for each in sections if all(word in f"{each.title} {each.text}".lower() for word in words))
    return sorted(found, key=rank)


def excerpt(section: Section, words: list[str]) -> str:
    """A few words from around the first match."""
    text = section.text.lower()
    at = next((text.find(each) for each in (" ".join(words).lower(), words[0].lower()) if each in text), 0)
    start = text.rfind(" ", 0, max(0, at - _BEFORE)) + 1
    return "…" * bool(start) + section.text[start : start + _EXCERPT] + "…" * (start + _EXCERPT < len(text))


def _page(name: str) -> ManualPage:
    tokens = _MARKDOWN.parse((ROOT / name).read_text("utf-8"))
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open"]
    sections, seen = [], Counter[str]()
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        title = _text(tokens[start + 1])
        slug = re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")  # as GitHub makes it
        anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        tokens[start].attrSet("id", anchor)
        text = " ".join(" ".join(map(_text, tokens[start + 2 : end])).split())
        sections.append(Section(name, anchor, int(tokens[start].tag[1]), title, text))
    shown: list[str] = []
    for token, inside in pairwise(tokens):
        if token.type == "table_open":
            token.attrSet("width", "100%")
        elif pictures := [each for each in inside.children or () if each.type == "image"]:
            token.attrSet("class", "picture")
            for picture in pictures:
                shown.append(urljoin(name, str(picture.attrGet("src"))))
                picture.attrSet("src", f"{SCHEME}:/{shown[-1]}")
        elif token.type == "fence":
            token.content = token.content.rstrip("\n")
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # Qt pads only the cells of a table.
    html = html.replace("<pre>", '<table width="100%" class="code"><tr><td class="code"><pre>')
    html = html.replace("</pre>", "</pre></td></tr></table>")
    return ManualPage(re.sub(r"<thead>\s*<tr>(\s*<th></th>)+\s*</tr>\s*</thead>", "", html), sections, shown)


def _text(token: Token) -> str:
    if token.children:
        return "".join(map(_text, token.children))
    return " " if token.type == "softbreak" else "" if token.type == "html_inline" else token.content
