"""Formulas in plain Unicode, for alt text, bookmarks and wherever else nothing can be typeset."""

import re
from functools import lru_cache
from unicodedata import normalize
from xml.etree.ElementTree import Element, fromstring

from hatspace.drawing.text.latex import is_manageable
from hatspace.drawing.text.markup import CODE, END, ITALIC, SUB, SUP, TEX, unstyled, with_formulas

_SUBSCRIPTS = dict(zip("0123456789+−=(),aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_SUPERSCRIPTS = dict(zip("0123456789+−=()inT⊤′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀᵀ′*", strict=True))
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "˙": "\u0307", "→": "\u20d7"}
_SPACED = frozenset("=≈<>≤≥≠∼∈→⇒⟂⊥+−±×·")
_FORMULA = re.compile(f"{TEX}([^{END}]*){END}")
_SCRIPT = re.compile(f"([{SUB}{SUP}])((?:[{ITALIC}-{CODE}][^{END}]*{END}|[^{END}{ITALIC}-{CODE}])*){END}")


def spoken(markup: str) -> str:
    """A label's text with no markup, and with its formulas, superscripts and subscripts in Unicode."""
    text = _FORMULA.sub(lambda formula: _spoken_formula(formula[1]), markup)
    return unstyled(_SCRIPT.sub(_spoken_script, text))


def spoken_words(text: str) -> str:
    """A user's title or caption, likewise, on one line."""
    return " ".join(spoken(with_formulas(line)) for line in text.splitlines()).strip()


def _spoken_script(script: re.Match[str]) -> str:
    small, word = (_SUBSCRIPTS, "sub") if script[1] == SUB else (_SUPERSCRIPTS, "to the")
    runs_on = script.string[script.end() :][:1] not in " .,)"
    text = _script(unstyled(script[2]), small, word)
    return text if runs_on else text.rstrip()


@lru_cache(maxsize=1024)
def _spoken_formula(latex: str) -> str:
    from latex2mathml.converter import convert

    try:
        text = (
            _read(fromstring(convert(re.sub(r"(?<!\\)%", r"\\%", latex)))) if is_manageable(latex) else latex
        )
    except Exception:  # the parser raises a different type for each kind of slip
        text = latex
    # What could not be read keeps its words, without the signs of LaTeX.
    return normalize("NFC", " ".join(re.sub(r"\\[{}]?" if text != latex else r"[\\{}]", " ", text).split()))


def _read(element: Element) -> str:
    tag, parts = element.tag.rpartition("}")[2], [_read(child) for child in element]
    match tag, parts:
        case "mover", [base, accent] if accent.strip() in _ACCENTS:
            return _grouped(base) + _ACCENTS[accent.strip()]
        case "msub" | "munder", [base, below]:
            return base + _script(below, _SUBSCRIPTS, "sub")
        case "msup" | "mover", [base, above]:
            return base + _script(above, _SUPERSCRIPTS, "to the")
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, _SUBSCRIPTS, "sub") + _script(above, _SUPERSCRIPTS, "to the")
        case "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_script(degree, _SUPERSCRIPTS, 'root')}√{_grouped(base)}"
        case "mtable" | "mtr", _:
            return ("; " if tag == "mtable" else " ").join(parts)
        case "mspace", _:
            return " "
    # Bold and other mathematical alphabets become ordinary letters, which screen readers know.
    text = "".join(normalize("NFKC", each) if each > "\uffff" else each for each in element.text or "")
    return (f" {text} " if text in _SPACED else text) + "".join(parts)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if len(normalize("NFC", text)) == 1 or text.isalnum() else f"({text})"


def _script(text: str, small: dict[str, str], word: str) -> str:
    letters = text.replace(" ", "")
    return (
        "".join(map(small.__getitem__, letters))
        if set(letters) <= set(small)
        else f" {word} {_grouped(text)} "
    )
