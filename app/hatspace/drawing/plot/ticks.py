"""Round values along an axis, and their labels."""

import math
from dataclasses import dataclass

from hatspace.drawing.text.numbers import MINUS, number, power_of_ten


@dataclass(frozen=True)
class Ticks:
    """The values that are marked along an axis, and their labels."""

    values: tuple[float, ...]
    labels: tuple[str, ...]
    suffix: str = ""
    """What the axis title must add for the labels to be true: an offset, a power of ten."""


def round_step(at_least: float) -> float:
    """The smallest 1, 2 or 5 times a power of ten that is no smaller."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= at_least * (1 - 1e-9))


def linear_ticks(low: float, high: float, most: float, origin: float = 0.0) -> Ticks:
    """Ticks that are round when counted from `origin`."""
    step = round_step((high - low) / max(most, 2))
    steps = range(math.ceil((low - origin) / step), math.floor((high - origin) / step) + 1)
    values = tuple(origin + index * step for index in steps)
    if not values:
        return Ticks((), ())
    suffix, first = "", 0
    step_power = math.floor(math.log10(step * 1.001))
    if min(abs(steps[0]), abs(steps[-1])) * step >= 10.0 ** (step_power + 5):
        # Time stamps: the digits that all ticks share go into the title.
        block = round(10.0 ** (step_power + 2) / step)
        first = steps[0] // block * block
        suffix = f" {MINUS if first > 0 else '+'} {number(abs(first * step), resolution=step / 10)}"
    largest = max(abs(steps[0] - first), abs(steps[-1] - first), 1) * step
    power = 0 if 1e-3 <= largest < 1e6 else math.floor(math.log10(largest * 1.001))
    if power:
        suffix += f"  (×{power_of_ten(power)})"
    decimals = max(0, power - step_power)
    labels = (f"{(index - first) * step / 10.0**power:.{decimals}f}" for index in steps)
    return Ticks(values, tuple(label.replace("-", MINUS) for label in labels), suffix)


def log_ticks(low: float, high: float, most: float) -> Ticks:
    """Ticks for an axis whose values are base-10 logarithms."""
    stride = max(1, math.ceil((high - low) / max(most, 2)))
    factors = (1, 2, 5) if 3 * (high - low) <= most else (1,)
    ticks = [
        (power + math.log10(factor), _decade(factor, power))
        for power in range(math.floor(low / stride) * stride, math.floor(high) + 1, stride)
        for factor in factors
    ]
    inside = [tick for tick in ticks if low <= tick[0] <= high]
    return Ticks(tuple(value for value, _ in inside), tuple(label for _, label in inside))


def _decade(factor: int, power: int) -> str:
    return power_of_ten(power) if factor == 1 and abs(power) > 3 else number(factor * 10.0**power)
