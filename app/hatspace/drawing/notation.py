"""The notations: one table of symbols, and the placeholders such as [[slope]] that stand for them in text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from hatspace.drawing.text.markup import rich, split_formulas, tex

SYMBOLS = {
    # In the shorthand of `rich`, for geometry, statistics and learning. Lessons hold these names.
    "line": ("*y* = *mx* + *C*", "*ŷ* = *b*_{0} + *b*_{1}*x*", "*ŷ* = *w*_{0} + *w*_{1}*x*"),
    "line_terms": ("*mx* + *C*", "*b*_{0} + *b*_{1}*x*", "*w*_{0} + *w*_{1}*x*"),
    "mixture": ("*m* **x** + *C* **1**", "*b*_{0} **1** + *b*_{1} **x**", "*w*_{0} **1** + *w*_{1} **x**"),
    "slope": ("*m*", "*b*_{1}", "*w*_{1}"),
    "intercept": ("*C*", "*b*_{0}", "*w*_{0}"),
    "parameters": ("*m*, *C*", "*b*_{0}, *b*_{1}", "*w*_{0}, *w*_{1}"),
    "coefficient": ("*β*", "*β*", "*w*"),
    "fitted_coefficient": ("*β̂*", "*b*", "*w*"),
    "coefficients": ("**β**", "**β**", "**w**"),
    "estimate": ("**β̂**", "**β̂**", "**ŵ**"),
    "mean_x": ("*μ*_{x}", "*x̄*", "*x̄*"),
    "mean_y": ("*μ*_{y}", "*ȳ*", "*ȳ*"),
    "moment_xx": ("*σ*_{x}^{2}", "*M*_{xx}", "*M*_{xx}"),
    "moment_xy": ("*σ*_{xy}", "*M*_{xy}", "*M*_{xy}"),
    "projection": ("**h**", "**ŷ**", "**ŷ**"),
    "residual": ("**e**", "**e**", "**e**"),
    "cost": ("*E*", "SSE", "RSS"),
    "total": ("‖**y** − *μ*_{y}**1**‖^{2}", "SST", "TSS"),
    "explained": ("‖**h** − *μ*_{y}**1**‖^{2}", "SSR", "ESS"),
    "leverage": ("*H*_{ii}", "*h*_{ii}", "*H*_{ii}"),
    "hat_entry": ("*H*", "*h*", "*H*"),
    "count": ("*N*", "*n*", "*N*"),
    "weight": ("*w*", "*w*", "*a*"),
}

T = TypeVar("T")

_PLACEHOLDER = re.compile(r"(\\?)(\[\[([a-z_]+)\]\])")
_SUBSCRIPTS = str.maketrans("01i", "₀₁ᵢ")
_TO_LATEX = (
    (r"([A-Z]{3})", r"\\text{\1}"),
    (r"(?<=[*}]) (?=\*\*)", r"\\,"),
    (r"\*\*β(\u0302?)\*\*", r"\\boldsymbol{β}\1"),
    (r"\*\*(.)(\u0302?)\*\*", r"\\mathbf{\1}\2"),
    (r"\*", ""),
    (r"(\\[a-z]+\{.\}|.)\u0302", r"\\hat{\1}"),
    (r"(.)\u0304", r"\\bar{\1}"),
    (r"([_^])\{(.)\}", r"\1\2"),
    ("‖", r"\\|"),
    ("−", "-"),
)


def _as_plain(shorthand: str) -> str:
    text = shorthand.replace("*", "").replace("^{2}", "²")
    return re.sub(r"_\{(.+?)\}", lambda index: index[1].translate(_SUBSCRIPTS), text)


def _as_latex(shorthand: str) -> str:
    text = normalize("NFD", shorthand)
    for pattern, replacement in _TO_LATEX:
        text = re.sub(pattern, replacement, text)
    return text


def _as_markup(shorthand: str) -> str:
    # Typeset, since the text font lays its hat over the top of a β.
    return tex(r"\hat{\beta}") if "β̂" in shorthand else rich(shorthand)


_WRITERS = {"rich": _as_markup, "plain": _as_plain, "latex": _as_latex}


@lru_cache(maxsize=2048)
def _filled(text: str, column: int, form: str) -> str:
    def symbol(found: re.Match[str]) -> str:
        escaped, typed, name = found.groups()
        if escaped or name not in SYMBOLS:
            return typed
        written = _WRITERS[form](SYMBOLS[name][column])
        follows_command = form == "latex" and re.search(r"\\[A-Za-z]+$", text[: found.start()])
        return f" {written}" if follows_command else written

    return _PLACEHOLDER.sub(symbol, text)


def without_placeholders(text: str) -> str:
    """A user's text, escaped so that `Notation.plain` gives it back as it is."""
    return _PLACEHOLDER.sub(r"\\\2", text)


@dataclass(frozen=True)
class Notation:
    """One column of `SYMBOLS`. Its methods replace each [[name]] in a text; \\[[name]] is left as [[name]].

    A figure has it as `context.notation`. Titles and tips of settings may hold placeholders too.
    """

    name: str
    column: int
    intercept_first: bool
    """Whether terms run from the lowest power up, and a line's columns are [1 x]."""
    names_squares: bool
    """Whether the centred squares have names, and are not written as lengths."""
    bars_means: bool
    """Whether the mean of a variable is its letter under a bar, and not μ."""

    def rich(self, text: str) -> str:
        """Markup for a label, from the shorthand of `rich`. Never pass users' text."""
        return _filled(rich(text), self.column, "rich")

    def plain(self, text: str) -> str:
        """Unstyled text, for a menu, a tip, a message or a description."""
        return _filled(text, self.column, "plain")

    def latex(self, formula: str) -> str:
        return _filled(formula, self.column, "latex")

    def in_order(self, of_slope: T, of_intercept: T) -> tuple[T, T]:
        """Two things that belong to a line's slope and intercept, in the order in which they are written."""
        return (of_intercept, of_slope) if self.intercept_first else (of_slope, of_intercept)

    def words(self, text: str) -> str:
        """A lecturer's text, such as a caption: with LaTeX inside $...$, and unstyled symbols outside."""
        if "[[" not in text:
            return text
        parts = enumerate(split_formulas(text))
        return "".join(f"${self.latex(part)}$" if odd % 2 else self.plain(part) for odd, part in parts)


GEOMETRY = Notation("geometry", 0, False, False, False)
NOTATIONS = {
    each.name: each
    for each in (
        GEOMETRY,
        Notation("statistics", 1, True, True, True),
        Notation("learning", 2, True, True, True),
    )
}
