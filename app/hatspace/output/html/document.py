"""The HTML of a web page. The controls and the stills come first, to show while the rest is read."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from string import Template

from hatspace.drawing.icons import icon_svg
from hatspace.drawing.marks import Role
from hatspace.drawing.theme import THEMES
from hatspace.output.html.script import bundled, web_resource
from hatspace.output.html.stills import StepStills, Still
from hatspace.output.xml_text import storable

_ICONS = "back", "next", "list", "play", "pause", "undo", "restore", "controls", "moon", "expand", "close"
_ROLES: tuple[Role, ...] = ("paper", "ink", "muted", "data", "fit", "accent")


@dataclass(frozen=True)
class WebPage:
    """All that goes into a page. Its words are plain text."""

    title: str
    theme: str
    steps: Sequence[StepStills]
    fonts: str
    """As CSS."""
    licences: str
    files: Mapping[str, bytes]
    """What the script reads, by name."""
    runtime_script: str = ""
    """The name of a `files_script` beside the page, which holds more of them."""


def html_of(page: WebPage) -> str:
    style, script = _colours() + web_resource("page.css"), bundled("page.js")
    icon = (resources.files("hatspace.resources") / "icon.svg").read_bytes()
    files = [
        f'<script type="text/plain" data-file="{name}">{b64encode(content).decode()}</script>'
        for name, content in page.files.items()
    ]
    if page.runtime_script:
        files.append(f'<script src="{page.runtime_script}"></script>')
    return Template(web_resource("page.html")).substitute(
        {name: icon_svg(name, "currentColor") for name in _ICONS},
        policy=_policy(script, (style, page.fonts), bool(page.runtime_script)),
        title=_text(page.title),
        theme=page.theme,
        favicon=data_address("image/svg+xml", icon),
        style=style,
        script=script,
        step_list="".join(
            f'<li><a href="#{number}">{_numbered(number, step)}</a></li>'
            for number, step in enumerate(page.steps, 1)
        ),
        stills="\n".join(_sections(page)),
        licences=_text(page.licences),
        fonts=page.fonts,
        files="\n".join(files),
    )


def files_script(files: Mapping[str, bytes]) -> bytes:
    """Files as a script, which is the one thing that a page on a disk may read from its folder."""
    encoded = {name: b64encode(content).decode() for name, content in files.items()}
    return f"globalThis.hatspaceFiles = {json.dumps(encoded)};\n".encode()


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _policy(script: str, styles: Sequence[str], shares_runtime: bool) -> str:
    """Lets the page run its own script and styles, and reach nothing but a runtime that it shares."""

    def source(text: str) -> str:
        return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    scripts = [source(script), "'wasm-unsafe-eval'", *["'self'"] * shares_runtime]
    return (
        f"default-src 'none'; script-src {' '.join(scripts)}; worker-src blob:; "
        f"style-src {' '.join(map(source, styles))}; img-src data: blob:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _colours() -> str:
    return "".join(
        f'[data-theme="{name}"] {{ {" ".join(f"--{role}: {theme.colours[role]};" for role in _ROLES)} }}\n'
        for name, theme in THEMES.items()
    )


def _sections(page: WebPage) -> Iterator[str]:
    for number, step in enumerate(page.steps, 1):
        moment = f' data-animation="{_text(step.animation)}" data-progress="{step.progress}"'
        moment = "" if step.progress is None else moment
        yield f'<section class="step" id="step-{number}" data-clicks="{step.clicks}"{moment}>'
        # With scripts on, this anchor would make a page scroll to the frame that shows the step.
        yield f'<noscript><a id="{number}"></a></noscript><h2>{_numbered(number, step)}</h2>'
        yield from (_figure(still, step.name) for still in step.stills)
        if step.notes:
            yield f'<p class="notes" dir="auto">{_text(step.notes)}</p>'
        yield "</section>"


def _figure(still: Still, name: str) -> str:
    width, height = still.size
    caption = f'<figcaption dir="auto">{_text(still.caption)}</figcaption>' if still.caption else ""
    panels = json.dumps([[int(edge) for edge in panel] for panel in still.panels])
    return (
        f'<figure class="{"" if still.in_handout else "opening"}" data-presses="{still.presses}">'
        f'<img width="{width}" height="{height}" alt="{_text(still.description or name)}"'
        f' data-panels="{panels}" src="{data_address("image/webp", still.webp)}">{caption}</figure>'
    )


def _numbered(number: int, step: StepStills) -> str:
    return f'<span class="number">{number}</span> <bdi>{_text(step.name)}</bdi>'


def _text(words: str) -> str:
    return escape(storable(words))
