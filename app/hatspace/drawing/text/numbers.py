"""Numbers as a textbook prints them."""

import math

from hatspace.drawing.text.markup import END, SUP

MINUS = "−"
FIGURE_SPACE = "\u2007"
_FIXED_WIDTH = 6


def number(value: float | None, fixed_width: bool = False, resolution: float = 0.0) -> str:
    """A value to about four significant digits, or as many as show steps of `resolution`.

    Zeros are trimmed only from a value that is exact. A `fixed_width` number keeps its width as it changes.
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
    if fixed_width and not suffix:
        decimals = min(decimals, max(digits, decimals_for(resolution) if resolution else 0))
    text = f"{size:.{decimals}f}"
    if not fixed_width and "." in text and abs(float(text) - size) <= 1e-11 * size:
        text = text.rstrip("0").rstrip(".")
    if fixed_width:
        text = text.ljust(_FIXED_WIDTH, FIGURE_SPACE)
    sign = MINUS if value < 0 and size else ""
    return f"{sign}{text}{suffix}"


def decimals_for(resolution: float) -> int:
    """The decimals that show steps of ten times `resolution` or less."""
    return -1 - math.floor(math.log10(resolution))


def rounded(value: float) -> float:
    """What `number` prints, without a resolution."""
    return float(round(value)) if 1e4 <= abs(value) < 999_950 else float(f"{value:.3e}")


def significant(value: float, digits: int) -> str:
    """A number to so many significant digits."""
    return number(float(f"{value:.{digits}g}"))


def exact_number(value: float) -> str:
    """A value with all its digits, for one that was chosen or typed."""
    return number(value, resolution=1e-15 * abs(value))


def fixed_format(value: float, size: float, resolution: float) -> str:
    """A changing number that shows steps of `resolution`, and keeps its width and notation up to `size`."""
    if not (0 < size < 1e300 and resolution > 1e-300 and abs(value) < 1e4 * size):
        return number(value, True, resolution)
    top, needed = math.floor(math.log10(size)), decimals_for(resolution)
    power = 0 if -3 <= top < max(6, top + needed + 1) else top
    needed, whole = min(needed + power, 15 - top + power), top - power + 1
    digits, scaled = max(4, needed, whole + needed - 1, whole - 1), abs(value) / 10.0**power
    own = math.floor(math.log10(float(f"{scaled:.{digits - 1}e}"))) if scaled else -1
    # The point is narrower than a digit, so it must not come and go.
    decimals = 0 if needed <= 0 and whole > 3 else max(1, needed, min(digits, digits - 1 - own))
    text = f"{scaled:.{decimals}f}"
    sign, pad = MINUS if value < 0 < float(text) else "", FIGURE_SPACE * (digits + 2 - len(text))
    return f"{sign}{text}{f'×{power_of_ten(power)}' if power else ''}{pad}"


def with_room_for_sign(text: str, fixed_width: bool) -> str:
    return FIGURE_SPACE + text if fixed_width and not text.startswith(MINUS) else text


def operand(text: str) -> str:
    """A number as a factor, a base or what is subtracted: in brackets if it has a sign or a power of ten."""
    text = text.strip(FIGURE_SPACE)
    return f"({text})" if text.startswith(MINUS) or "×" in text else text


def signed(value: float, fixed_width: bool = False, resolution: float = 0.0) -> str:
    """A further term of a sum: '+ 2' or '− 2'."""
    text = number(value, fixed_width, resolution)
    return f"{MINUS} {text[1:]}" if text.startswith(MINUS) else f"+ {text}"


def leading(value: float, fixed_width: bool = False, resolution: float = 0.0) -> str:
    """A number with text after it: at a fixed width it keeps room for a sign, and touches what follows."""
    text = number(value, fixed_width, resolution)
    return text.rstrip(FIGURE_SPACE).rjust(_FIXED_WIDTH + 1, FIGURE_SPACE) if fixed_width else text


def power_of_ten(power: int) -> str:
    return f"10{SUP}{str(power).replace('-', MINUS)}{END}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
