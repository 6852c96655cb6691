"""Markdown as paragraphs. Links, images and HTML are not read, so they show as they were typed."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import BOLD, CODE, FORMULA, ITALIC, TEX, plain
from hatspace.drawing.text.paragraphs import LINE_BREAK, Kind, Paragraph, TextSpan

MOST_FORMULAS = 60
"""Each takes milliseconds to typeset, so any further ones show as they were typed."""
_BULLETS = "•–•"
_DISPLAYED = re.compile(r"(?<!\\)\$\$((?:[^$\n]|\n(?![ \t]*\n))+)\$\$")
_CODE_OR_DISPLAYED = re.compile(f"(?s:```.*?```)|{_DISPLAYED.pattern}")
_EMPHASIS = {"strong": BOLD, "em": ITALIC}


@lru_cache(maxsize=64)
def paragraphs_of(markdown: str, notation: Notation) -> tuple[Paragraph, ...]:
    """The paragraphs in reading order. Every new line of the source is a new line on the slide."""
    source = "\n".join(plain(line.expandtabs(4)) for line in markdown.splitlines())
    # On one line, since a formula's own lines may start like bullets.
    source = _CODE_OR_DISPLAYED.sub(lambda found: found[0].replace("\n", " " if found[1] else "\n"), source)
    return tuple(_paragraphs(_parser().parse(source, {"formulas": count(1)}), notation))


@lru_cache(maxsize=64)
def title_lines_of(markdown: str, notation: Notation) -> tuple[Paragraph, ...]:
    """The same for a title slide: its first line is the title, the second the subtitle, the rest bylines."""
    lines = [
        tuple(spans)
        for paragraph in paragraphs_of(markdown, notation)
        for is_break, spans in groupby(paragraph.spans, lambda span: span.text == LINE_BREAK)
        if not is_break
    ]
    kinds: list[Kind] = ["title", "subtitle"]
    return tuple(Paragraph(kinds[at] if at < 2 else "byline", spans) for at, spans in enumerate(lines))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": False, "maxNesting": 100})
    parser.enable(["heading", "list", "blockquote", "fence", "newline", "escape", "backticks", "emphasis"])
    parser.disable("text_join")  # so that an escaped bracket starts no symbol of the notation
    parser.inline.ruler.before("escape", "formula", _formula)
    return parser


def _formula(state: StateInline, silent: bool) -> bool:
    """The parser's rule for $...$ and $$...$$."""
    found = _DISPLAYED.match(state.src, state.pos) or FORMULA.match(state.src, state.pos)
    if not found:
        return False
    if not silent:
        kind = "displayed" if found.re is _DISPLAYED else "formula"
        is_set = found[1].strip() and next(state.env["formulas"]) <= MOST_FORMULAS
        token = state.push(kind if is_set else "text_special", "", 0)
        token.content = found[1].strip() if is_set else found[0]
    state.pos = found.end()
    return True


def _paragraphs(tokens: list[Token], notation: Notation) -> Iterator[Paragraph]:
    numbers: list[Iterator[int] | None] = []
    bullet, quotes = "", 0
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        blocks: Iterable[tuple[Kind, list[TextSpan]]] = ()
        if token.type == "inline":
            kind: Kind = "quote" if quotes else "body"
            if before.type == "heading_open":
                kind = "heading" if before.tag == "h1" else "subheading"
            blocks = _around_formulas(kind, token.children or [], notation)
        elif token.type == "fence":
            lines = re.split(f"({LINE_BREAK})", token.content.rstrip())
            blocks = [("code", [TextSpan(line, CODE) for line in lines if line])]
        elif bullet and token.tag in ("ul", "ol", "li"):  # an item with no words of its own
            blocks = [("body", [])]
        for kind, spans in blocks:
            yield Paragraph(kind, tuple(spans), len(numbers), bullet)
            bullet = ""
        if token.tag in ("ul", "ol") and token.nesting > 0:
            numbers.append(count(int(token.attrs.get("start", 1))) if token.tag == "ol" else None)
        elif token.tag in ("ul", "ol"):
            numbers.pop()
        elif token.type == "list_item_open":
            bullet = f"{next(numbers[-1])}." if numbers[-1] else _BULLETS[min(len(numbers), 3) - 1]
        elif token.tag == "blockquote":
            quotes += token.nesting


def _around_formulas(
    kind: Kind, tokens: list[Token], notation: Notation
) -> Iterator[tuple[Kind, list[TextSpan]]]:
    """One paragraph of the source, cut at each formula that has a line of its own."""
    spans: list[TextSpan] = []
    emphasis: list[str] = []
    for token in [*tokens, Token("displayed", "", 0)]:
        styles = "".join(sorted(set(emphasis)))
        if token.type == "displayed":
            if printed := [at for at, span in enumerate(spans) if span.text.strip()]:
                first, *rest = spans[printed[0] : printed[-1] + 1]
                yield kind, [first._replace(text=first.text.lstrip()), *rest]
            if token.content:
                yield "formula", [TextSpan(rf"\displaystyle {notation.latex(token.content)}", TEX)]
            spans = []
        elif token.tag in _EMPHASIS:
            emphasis = [*emphasis, _EMPHASIS[token.tag]] if token.nesting > 0 else emphasis[:-1]
        elif token.tag == "br":
            spans.append(TextSpan(LINE_BREAK))
        elif token.type == "formula":
            spans.append(TextSpan(notation.latex(token.content), TEX))
        elif token.type == "code_inline":
            spans.append(TextSpan(token.content, CODE))
        elif token.content:
            spans.append(TextSpan(notation.plain(token.content), styles))
