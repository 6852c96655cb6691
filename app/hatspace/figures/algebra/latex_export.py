"""The lines on show as LaTeX that needs only amsmath and amssymb."""

import re

from hatspace.drawing.formula.notation import COLOURS, Formula, tokens
from hatspace.drawing.notation import GEOMETRY, Notation
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import BOLD, END, ITALIC, SUB, SUP, Extent, with_question_marks
from hatspace.drawing.text.numbers import MINUS
from hatspace.figures.algebra.topics import lines_shown, page_of, topic_of
from hatspace.lesson.scene import Scene
from hatspace.tasks.schedulers import InlineScheduler, Scheduler

_SYMBOLS = {
    "β": r"\beta",
    "ε": r"\varepsilon",
    "λ": r"\lambda",
    "μ": r"\mu",
    "σ": r"\sigma",
    "Σ": r"\Sigma",
    "ŷ": r"\hat{y}",
    "×": r"\times",
    "≈": r"\approx",
}
_SYMBOL = f"[{''.join(_SYMBOLS)}]"
_STYLES = {ITALIC: "{}", BOLD: r"\boldsymbol{{{}}}", SUB: "{{}}_{{{}}}", SUP: "{{}}^{{{}}}"}
_STYLED = f"([{ITALIC}-{SUP}])([^{END}]*){END}"


def _maths(text: str) -> str:
    text = re.sub(_STYLED, lambda part: _STYLES[part[1]].format(part[2]), text).replace("10{}^", "10^")
    text = re.sub(f"({_SYMBOL})(?=[A-Za-z0-9])", r"\1 ", text)
    return re.sub(_SYMBOL, lambda symbol: _SYMBOLS[symbol[0]], text).replace(MINUS, "-")


def _sentence(text: str) -> str:
    text = with_question_marks(text).replace("’", "'")
    return re.sub(f"(?:{_STYLED}|{_SYMBOL}|{MINUS})+", lambda part: f"${_maths(part[0])}$", text)


def formula_latex(formula: Formula) -> str:
    """A formula as LaTeX, with its numbers and without its colours."""
    numbers, written = iter(formula.numbers), []
    coloured: list[bool] = []
    previous = ""
    for token in tokens(formula.latex):
        if token == "{":
            coloured.append(previous in COLOURS)
        hidden = coloured[-1] if token == "{" else coloured.pop() if token == "}" else token in COLOURS
        if not hidden and token != r"\lit":
            written.append(with_question_marks(next(numbers).text()) if token == "#" else token)
        previous = token
    return " ".join(_maths("".join(written)).split())


def latex_of(scene: Scene, jobs: Scheduler | None = None, notation: Notation = GEOMETRY) -> str:
    """The lines on show as LaTeX. With a window's `jobs`, a running simulation is not waited for."""
    slide = DrawContext(
        1920, 1080, lambda text, size: Extent(0, 0, 0), jobs or InlineScheduler(), notation=notation
    )
    page = page_of(scene, slide)
    parts = [rf"\textbf{{{_sentence(notation.plain(topic_of(scene).title))}}}", ""]
    for note, formula in page.lines[: lines_shown(scene, page)]:
        if note:
            parts.append(f"{_sentence(note)}:")
        parts.append(rf"\[ {formula_latex(formula)} \]")
    return "\n".join([*parts, _sentence(page.remark)]).rstrip() + "\n"
