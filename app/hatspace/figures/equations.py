"""The equations of lines and curves, as text."""

from collections.abc import Iterable

from hatspace.figures.kit.numbers import FIGURE_SPACE, leading, number, signed
from hatspace.figures.kit.text import rich


def line_equation(
    slope: float,
    intercept: float,
    steady: bool,
    resolution: float = 0.0,
    left: str = "*ŷ*",
    right: str = "*x*",
    show_zero: bool = False,
) -> str:
    """`left` and `right` are in our own shorthand. An intercept far below `resolution` is rounding.

    `show_zero` writes an intercept of 0, for where that is the point being made.
    """
    intercept = 0.0 if abs(intercept) < 1e-7 * resolution else intercept
    zero = " + 0" if show_zero and slope and not (intercept or steady) else ""
    return f"{rich(left)} = {sum_of([(slope, right), (intercept, '')], steady)}{zero}"


def sum_of(terms: Iterable[tuple[float, str]], steady: bool) -> str:
    """Multiples of symbols in our own shorthand. At rest, 1x is x and a term of 0 is left out."""
    parts: list[str] = []
    for value, symbol in terms:
        text = (signed if parts else leading)(value, steady)
        if not steady and not value:
            continue
        if symbol:
            unit = not steady and number(abs(value)) == "1"
            text = (text[:-1] if unit else text.rstrip(FIGURE_SPACE)) + rich(symbol)
        parts.append(text)
    return " ".join(parts) or "0"
