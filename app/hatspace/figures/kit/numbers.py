"""Numbers as a textbook prints them."""

import math

from hatspace.figures.kit.text import END, SUP

MINUS = "−"
FIGURE_SPACE = "\u2007"
_STEADY_WIDTH = 6


def number(value: float | None, steady: bool = False, resolution: float = 0.0) -> str:
    """About four significant digits, or more if it takes more to show steps of `resolution`.

    Zeros are trimmed only from a value that is exact. A `steady` number keeps its width as it changes.
    """
    if value is None or not math.isfinite(value):
        return "undefined"
    # A hair more, so that an exact half such as 0.65625 rounds up, as it would by hand.
    size = abs(value) * (1 + 4e-16)
    if size < max(resolution * 1e-7, 1e-300):
        size = 0.0
    power = math.floor(math.log10(float(f"{size:.3e}"))) if size else -1
    digits = 4
    if size and resolution > 0:
        digits = min(15, max(digits, power - math.floor(math.log10(resolution))))
    suffix = ""
    if power < -3 or power >= max(6, digits):
        size, suffix, power = size / 10.0**power, f"×{power_of_ten(power)}", 0
    decimals = max(0, digits - 1 - power)
    text = f"{size:.{min(decimals, digits) if steady else decimals}f}"
    if not steady and "." in text and abs(float(text) - size) <= 1e-11 * size:
        text = text.rstrip("0").rstrip(".")
    if steady:
        text = text.ljust(_STEADY_WIDTH, FIGURE_SPACE)
    sign = MINUS if value < 0 and size else ""
    return f"{sign}{text}{suffix}"


def signed(value: float, steady: bool = False, resolution: float = 0.0) -> str:
    """A further term of a sum: '+ 2' or '− 2'."""
    text = number(value, steady, resolution)
    return f"{MINUS} {text[1:]}" if text.startswith(MINUS) else f"+ {text}"


def leading(value: float, steady: bool = False, resolution: float = 0.0) -> str:
    """A number with text after it: when steady it keeps room for a sign, and touches what follows."""
    text = number(value, steady, resolution)
    return text.rstrip(FIGURE_SPACE).rjust(_STEADY_WIDTH + 1, FIGURE_SPACE) if steady else text


def power_of_ten(power: int) -> str:
    return f"10{SUP}{str(power).replace('-', MINUS)}{END}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
