"""How an entry of H is coloured and written, here and in the data figure."""

from hatspace.figures.kit.marks import Role
from hatspace.figures.kit.numbers import MINUS
from hatspace.figures.kit.text import rich

NAME = "hat-matrix"

POSITIVE: Role = "fit"
NEGATIVE: Role = "accent"


def entry(value: float, decimals: int = 2) -> str:
    """Entries lie between −1 and 1, so fixed decimals line up and hold still."""
    return f"{round(value + 1e-12, decimals) + 0.0:.{decimals}f}".replace("-", MINUS)


def fitted_sum(index: int, prime: str = "") -> str:
    i = index + 1
    return rich(f"*ŷ*{prime}_{{{i}}} = Σ *H*_{{{i},j}} *y*{prime}_{{j}}")
